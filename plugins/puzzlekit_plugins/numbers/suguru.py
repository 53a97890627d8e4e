"""Suguru."""

from puzzlekit import Expr, Model, PencilPuzzle, all_different, answers, codes, fields
from puzzlekit_plugins import limits


class Suguru(PencilPuzzle):
    """Fill each room with the numbers from 1 to its size. Equal numbers never touch, not even at a corner."""

    holes = fields.Cells(look="hole")
    rooms = fields.Rooms(outside=holes, sizes=(3, 4, 5, 5, 5, 5, 5))
    givens = fields.Givens(blanks=".-_0?")
    answer = answers.Numbers(rooms)

    example_text = "https://puzz.link/p?suguru/8/8/kcmd5lb4qaag3jp2fj1ivgg01g5r33h3p3h3h1i2j4g4o1j2g"
    puzzlink = codes.PuzzLink(
        "suguru", codes.Borders(rooms), codes.HexNumbers(givens), codes.Bits(holes, optional=True)
    )
    known_as = ("Tectonic", "Number Blocks")
    largest = limits.NUMBERED_ROOMS_SIDE

    def rules(self, model: Model, cells: Expr) -> None:
        rooms, pairs = self.rooms, self.rooms.touching
        once = all_different(cells[rooms.cells], axis=1)
        model.rule("the room at {} has each of its numbers once", once, each=rooms.firsts, subject="the room at {}")
        model.rule("{} differs from {}, which it touches", all_different(cells[pairs], axis=1), each=pairs)
