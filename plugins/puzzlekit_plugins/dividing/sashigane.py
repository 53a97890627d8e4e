"""Sashigane, which is named after a carpenter's square."""

from typing import Any

import numpy as np

from puzzlekit import Expr, Model, PencilPuzzle, answers, codes, fields

SIZES = {"-" * (size > 15) + f"{size:x}": size for size in range(256)}
OTHERS = {".": "?", "@": None, "%": None}  # a question mark without a circle says nothing
ARROWS = {"i": fields.Arrow("left"), "j": fields.Arrow("right"), "g": fields.Arrow("up"), "h": fields.Arrow("down")}


class Sashigane(PencilPuzzle):
    """Divide the board into L shapes that are one cell wide.

    A circle is the corner of an L, and a number in it is the size of that L. An arrow is an end of an L, and points
    to its corner. An L may hold several clues, or none.
    """

    circles = fields.Numbers(range(3, 1000), unknown=True, circled=True)
    arrows = fields.Arrows()
    answer = answers.Borders()

    example_text = "https://puzz.link/p?sashigane/10/10/hminhlhkhmhnhlggrhnhp4kjzngogtjkjmio"
    puzzlink = codes.PuzzLink("sashigane", codes.Table([circles, arrows], SIZES | ARROWS | OTHERS, "k"))

    def rules(self, model: Model, borders: tuple[Expr, Expr]) -> None:
        joins, circles, arrows, sized = answers.Lines.within(borders), self.circles, self.arrows, self.circles.known
        model.rule("an L is one cell wide at {}", joins.ends.sum(axis=-1) <= 2)
        # Each step along an arm leads one way, to the corner. So one step leaves each cell that is not a corner.
        steps: Any = 0
        for axis, joined in enumerate((joins.vertical, joins.horizontal)):
            onward: Any = model.helper(f"onward {axis}", joined.shape)
            after = np.outer([1 - axis, axis], [0, 1])
            steps += np.pad(onward & joined, after) + np.pad(~onward & joined, after[:, ::-1])
        model.rule("{} is the corner of an L, or on an arm that leads to one", steps + joins.turns() == 1)

        model.rule("the circle at {} is the corner of an L", joins.turns(circles.cells), each=circles)
        model.rule("the L at {} has {} cells", joins.arms(sized.cells).sum(axis=1) + 1 == sized.values, each=sized)
        pointed = np.eye(4, dtype=int)[[[*ARROWS.values()].index(arrow) for arrow in arrows.values]]
        is_end = (joins.arms(arrows.cells, most=1) == pointed).all(axis=1)
        model.rule("the arrow at {} is an end of an L that runs the way it points", is_end, each=arrows)
