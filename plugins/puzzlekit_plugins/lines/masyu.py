"""Masyu, which Simon Tatham calls Pearl."""

from puzzlekit import Cell, Model, PencilPuzzle, answers, codes, fields

BLACK_AT_EDGE = "the black circle at {} has no room for a line of two cells towards the edge, so it sends one away"
WHITE_AT_EDGE = "the loop goes straight through the white circle at {}, so it runs along the edge there"
TWO_BLACKS = "a line from the black circle at {} could not run straight on through the one at {}, so it runs away"
THREE_WHITES = "a line along the three white circles could not turn next to {}, between {} and {}, so it crosses them"
FLANKED = (
    "a line from the black circle at {} between the white ones at {} and {} would make both run beside it, "
    "and one of them into the black circle's other line, so it runs the other way"
)


class Masyu(PencilPuzzle):
    """Draw one loop that passes every white and black circle. It joins the middles of cells, and never meets itself.

    It goes straight through a white circle, and turns in the cell before it or the cell after it, or in both.
    It turns at a black circle, and goes straight through the cells before it and after it.
    """

    circles = fields.Symbols(dict.fromkeys("wWoO○", "white") | dict.fromkeys("bB*●", "black"))
    everywhere = fields.Setting(False, "The loop passes through every cell.")
    answer = answers.Paths()

    known_as = ("Pearl", "Pearls")
    example_text = "10x10:aWaWcWcWBbWaWfWbWeBbWeWfWbBeWWaWWbBeWdBdWlBcBa"
    tatham = codes.Tatham(
        "pearl", codes.Characters(circles, others={"W": "white", "B": "black"}), ignored="dn", least=5
    )
    puzzlink = codes.PuzzLink("mashu masyu pearl", codes.Triples(circles), flags={"f": everywhere})

    def rules(self, model: Model, lines: answers.Lines) -> None:
        white, black = ([clue for clue in self.circles if clue[1] == colour] for colour in ("white", "black"))
        at_white, at_black = self.circles.of("white"), self.circles.of("black")
        model.rule("the loop goes straight through the {1} circle at {0}".format, lines.straight(at_white), each=white)
        turns_soon = lines.arms(at_white, most=2).sum(axis=1) < 4
        model.rule("the loop turns next to the {1} circle at {0}".format, turns_soon, each=white)
        model.rule("the loop turns at the {1} circle at {0}".format, lines.turns(at_black), each=black)
        runs_on = (lines.arms(at_black, most=2) != 1).all(axis=1)
        model.rule("each line from the {1} circle at {0} runs straight for two cells".format, runs_on, each=black)
        lines.form_one_loop(model, everywhere=self.everywhere)

    def patterns(self, model: Model, lines: answers.Lines) -> None:
        white, black = set(self.circles.of("white")), set(self.circles.of("black"))

        def teach(name: str, said: str, groups: list[list[Cell]], way: int, length: int) -> None:
            """From the first cell of each group, a line runs that way for at least so many cells."""
            arms = lines.arms([group[0] for group in groups], most=length)[:, way]
            model.pattern(name, said, arms == length, each=list(map(tuple, groups)))

        def seen(cells: set[Cell], others: set[Cell], *steps: tuple[int, int]) -> list[list[Cell]]:
            """Each of the cells that has one of the others at every one of the steps, together with those."""
            groups = ([cell, *(Cell(cell.row + y, cell.col + x) for y, x in steps)] for cell in sorted(cells))
            return [group for group in groups if others.issuperset(group[1:])]

        for way, (y, x) in enumerate([(0, -1), (0, 1), (-1, 0), (1, 0)]):
            cramped = [[cell] for cell in sorted(black) if (cell.row - 2 * y, cell.col - 2 * x) not in self.grid]
            teach("edge-circle", BLACK_AT_EDGE, cramped, way, 2)
            beside = (((cell.row + x, cell.col + y), (cell.row - x, cell.col - y), cell) for cell in sorted(white))
            along = [[cell] for one, other, cell in beside if one not in self.grid or other not in self.grid]
            teach("edge-circle", WHITE_AT_EDGE, along, way, 1)
            teach("adjacent-blacks", TWO_BLACKS, seen(black, black, (-y, -x)), way, 2)
            teach("three-whites", THREE_WHITES, seen(white, white, (abs(x), abs(y)), (-abs(x), -abs(y))), way, 1)
            teach("flanked-black", FLANKED, seen(black, white, (x - y, y - x), (-x - y, -y - x)), way, 2)
