"""Aqre."""

from puzzlekit import Cell, Expr, Model, PencilPuzzle, answers, codes, connected, fields


class Aqre(PencilPuzzle):
    """Shade one connected piece, so that no four cells in a line are all shaded or all unshaded.

    A number counts the shaded cells of its room.
    """

    rooms = fields.Rooms(sizes=(1, 2, 3, 4, 4, 5, 6, 8, 10))
    clues = fields.RoomNumbers(rooms, range(10_000))
    loose = fields.LooseBorders(rooms)
    contrast = fields.Setting(False, "Of two cells that face each other across a border, exactly one is shaded.")
    answer = answers.Shading()

    example_text = "https://puzz.link/p?aqre/10/10/6ofmmdlkdupslvjsmq16up1cmbtm3hlqq71ej3g620g00461422g01g2233g2"
    puzzlink = codes.PuzzLink("aqre", codes.Borders(rooms, loose=loose), codes.HexNumbers(clues), flags={"b": contrast})
    bands = (1.5, 3)

    def rules(self, model: Model, shaded: Expr) -> None:
        in_room = shaded[self.rooms.at(self.clues.cells)].sum(axis=1)
        model.rule("the room at {} has {} shaded", in_room == self.clues.values, each=self.clues)
        for fours in (self.grid.windows(4, axis) for axis in (1, 0)):
            model.rule(_not_all_shaded, ~shaded[fours].all(axis=1), each=fours)
            model.rule(_not_all_unshaded, shaded[fours].any(axis=1), each=fours)
        model.rule("the shaded cells are all in one piece", connected(shaded))
        if self.contrast:
            borders = self.rooms.borders
            model.rule("exactly one of {} and {} is shaded", shaded[borders].sum(axis=1) == 1, each=borders)


def _not_all_shaded(*four: Cell) -> str:
    return f"the four cells from {four[0]} to {four[-1]} are not all shaded"


def _not_all_unshaded(*four: Cell) -> str:
    return f"one of the four cells from {four[0]} to {four[-1]} is shaded"
