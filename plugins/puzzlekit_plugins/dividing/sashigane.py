"""Sashigane, which is named after a carpenter's square."""

from typing import Any

import numpy as np

from puzzlekit import Expr, Model, PencilPuzzle, answers, codes, fields, table

WAYS = [fields.Arrow("left"), fields.Arrow("right"), fields.Arrow("up"), fields.Arrow("down")]
TOKENS = {"-" * (size > 15) + f"{size:x}": size for size in range(256)} | dict(zip("ijgh", WAYS, strict=True))
# The steps over a cell's top, bottom, left and right. Each leads to the corner: 1 down or right, and -1 up or left.
INWARD, ONWARD = [(1, 0), (0, -1)], [(-1, 0), (0, 1), (1, 1), (-1, -1)]
PARTS = [a + b for a in INWARD for b in INWARD] + [part for a in ONWARD for part in ((*a, 0, 0), (0, 0, *a))]


class Sashigane(PencilPuzzle):
    """Divide the board into L shapes that are one cell wide. An L may hold several clues, or none.

    A circle is the corner of an L, and a number in it is that L's size. An arrow is an end, and points to the corner.
    """

    circles = fields.Numbers(range(3, 1000), unknown=True, circled=True)
    arrows = fields.Arrows()
    answer = answers.Borders()

    example_text = "https://puzz.link/p?sashigane/10/10/hminhlhkhmhnhlggrhnhp4kjzngogtjkjmio"
    _body = codes.Table([circles, arrows], {**TOKENS, ".": "?", "@": None, "%": None}, "k")  # @ and % say nothing
    puzzlink = codes.PuzzLink("sashigane", _body)

    def rules(self, model: Model, borders: tuple[Expr, Expr]) -> None:
        (right, below), circles, arrows, sized = borders, self.circles, self.arrows, self.circles.known
        across: Any = model.helper("across", right.shape, range(-1, 2))
        down: Any = model.helper("down", below.shape, range(-1, 2))
        model.rule("an L crosses the right of {} unless a border is there", (across == 0) == right)
        model.rule("an L crosses the bottom of {} unless a border is there", (down == 0) == below)
        framed: Any = np.pad(down, ((1, 1), (0, 0))), np.pad(across, ((0, 0), (1, 1)))
        steps = self.grid.sides(*framed)
        model.rule("{} lies in an L, which turns just once", table(steps, PARTS, axis=-1))

        joins, pointed = answers.Lines.within(borders), np.eye(4, dtype=int)[list(map(WAYS.index, arrows.values))]
        is_end = (joins.arms(arrows.cells, most=1) == pointed).all(axis=1)
        model.rule("the arrow at {} ends an L and points to its corner", is_end, each=arrows)
        model.rule("the circle at {} is the corner of an L", joins.turns(circles.cells), each=circles)
        model.rule("the L at {} has {} cells", joins.arms(sized.cells).sum(axis=1) + 1 == sized.values, each=sized)
