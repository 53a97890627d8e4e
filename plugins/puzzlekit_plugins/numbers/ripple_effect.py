"""Ripple Effect."""

from functools import partial

from puzzlekit import Cell, Expr, Model, PencilPuzzle, all_different, answers, codes, fields
from puzzlekit_plugins import limits


class RippleEffect(PencilPuzzle):
    """Fill each room with the numbers from 1 to its size, keeping equal numbers far enough apart.

    Two 3s in a row or a column have at least three cells between them, and so on for every number.
    """

    holes = fields.Cells(look="hole")
    rooms = fields.Rooms(outside=holes, sizes=(1, 2, 3, 4, 4, 5, 5, 6, 7))
    givens = fields.Givens(blanks=".-_0?")
    answer = answers.Numbers(rooms)

    example_text = "https://puzz.link/p?ripple/10/10/chbetqr55f43d8gkm4behks36q5urjvd7uu9m1n4k2h1h16l3j5n1y1t2h5k1k"
    puzzlink = codes.PuzzLink(
        "ripple hakyukoka", codes.Borders(rooms), codes.HexNumbers(givens), codes.Bits(holes, optional=True)
    )
    known_as = ("Hakyuu", "Hakyukoka")
    largest = limits.NUMBERED_ROOMS_SIDE

    def rules(self, model: Model, cells: Expr) -> None:
        rooms = self.rooms
        once = all_different(cells[rooms.cells], axis=1)
        model.rule("the room at {} has each of its numbers once", once, each=rooms.firsts, subject="the room at {}")
        for number in range(1, max(rooms.sizes, default=0) + 1):
            holds = cells == number
            for axis, side in enumerate(self.grid.shape):
                stretches = self.grid.windows(min(number + 1, side), axis)
                model.rule(partial(_apart, number), holds[stretches].sum(axis=1) <= 1, each=stretches)


def _apart(number: int, *stretch: Cell) -> str:
    return f"two {number}s from {stretch[0]} to {stretch[-1]} would be too close"
