"""Small puzzles that between them use every kind of field and of answer."""

from puzzlekit import PencilPuzzle, answers, codes, fields


class Free(PencilPuzzle):
    """Anything goes."""

    def rules(self, model, *arrays):
        pass


class Marks(Free):
    walls = fields.Cells("#")
    clues = fields.Numbers(range(20), unknown=True)
    pearls = fields.Symbols({"w": "white", "b": "black", "t": "tree", "k": "K"})
    arrows = fields.Arrows()
    answer = answers.Shading(outside=[walls, clues])


class Pointing(Free):
    arrows = fields.Arrows(range(12))
    answer = answers.Paths(outside=arrows), answers.Shading(outside=arrows)


class Slanted(Free):
    clues = fields.Corners(range(5), unknown=True)
    answer = answers.Symbols(["backslash", "slash"])
    puzzlink = codes.PuzzLink("gokigen", codes.SmallNumbers(clues))


class Counted(Free):
    trees = fields.Cells("T", "tree")
    counts = fields.Margins(range(8), sides=["top", "left"])
    answer = answers.Symbols("tent", outside=trees)


class Roomy(Free):
    rooms = fields.Rooms()
    clues = fields.RoomNumbers(rooms, range(30))
    open = fields.Setting(False, "Rooms may be empty.")
    answer = answers.Paths()
    puzzlink = codes.PuzzLink("country", codes.Borders(rooms), codes.HexNumbers(clues), flags={"e": open, "b": None})


class Dotted(Free):
    dots = fields.Pairs("white")
    less = fields.Pairs("<")
    lines = fields.Lines(arrow=True)
    across = fields.MarginLists("left")
    answer = answers.Borders()


class Caged(Free):
    n: int
    givens = fields.Givens()
    cages = fields.Cages(corners=True)
    second = fields.Numbers(range(5), apart=True)
    answer = answers.Numbers()


class Cornered(Free):
    walls = fields.Cells()
    answer = answers.Symbols(["empty", "triangle-top-left", "triangle-bottom-right"], outside=walls)


class Looped(Free):
    clues = fields.Numbers(range(5))
    answer = answers.Edges()


KINDS = [Marks, Pointing, Slanted, Counted, Roomy, Dotted, Caged, Cornered, Looped]


def random_puzzle(kind, chance):
    """`chance` is a `puzzlekit.Chance`."""
    from puzzlekit import Grid

    rows = chance.pick(range(2, 7))
    grid = Grid(rows, rows if kind is Caged else chance.pick(range(2, 7)))
    free = chance.shuffled(grid)

    def cells():
        return [free.pop() for _ in range(len(free) // 4)]

    def some(items):
        return [item for item in items if chance.fraction() < 0.3]

    def valued(places, values):
        return [(cell, chance.pick(values)) for cell in places]

    ways, areas = ["up", "down", "left", "right"], grid.random_cages(chance, [2, 3, 4])
    if kind is Marks:
        pearls, arrows = valued(cells(), ["white", "black", "tree", "K"]), valued(cells(), [(way,) for way in ways])
        return Marks(*grid.shape, cells(), valued(cells(), [0, 1, 7, 19, "?"]), pearls, arrows)
    if kind is Pointing:
        return Pointing(*grid.shape, valued(cells(), [(way, number) for way in ways for number in (0, 11, "?")]))
    if kind is Slanted:
        return Slanted(*grid.shape, valued(some(Grid(grid.rows + 1, grid.cols + 1)), [0, 1, 4, "?"]))
    if kind is Counted:
        lines = [("top", col) for col in range(grid.cols)] + [("left", row) for row in range(grid.rows)]
        return Counted(*grid.shape, cells(), [(*line, number) for line, number in valued(some(lines), range(8))])
    if kind is Roomy:
        numbers = valued(map(chance.pick, some(areas)), range(30))
        return Roomy(*grid.shape, grid.labels(areas), numbers, chance.fraction() < 0.5)
    if kind is Dotted:
        lists = [chance.pick([(), (1,), (12, 3)]) for _ in range(grid.rows)]
        dots = some(grid.pairs())
        less = [pair[:: chance.pick([1, -1])] for pair in some(grid.pairs()) if pair not in dots]
        return Dotted(*grid.shape, dots, less, some(grid.pairs(diagonal=True))[:3], lists)
    if kind is Caged:
        cages = valued(some(areas), range(1, 40))
        return Caged(rows, valued(cells(), range(1, rows + 1)), cages, valued(some(grid), range(5)))
    return Cornered(*grid.shape, cells()) if kind is Cornered else Looped(*grid.shape, valued(cells(), range(5)))
