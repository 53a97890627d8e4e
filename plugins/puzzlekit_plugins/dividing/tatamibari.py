"""Tatamibari: rectangles that are laid like tatami mats."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, Placements, answers, codes, fields

AREAS = (1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 6, 6, 8, 9, 9)
SIGNS = ("plus", "upright", "minus")  # by the sign of the height less the width


class Tatamibari(PencilPuzzle):
    """Divide the board into rectangles that each hold one sign, so that no four of them meet at a point.

    A + is in a square, a | in a rectangle that is taller than wide, and a − in one that is wider. A ? may be in any.
    """

    signs = fields.Symbols({"+": "plus", "|": "upright", "-": "minus", "?": "?"})
    answer = answers.Borders()

    example_text = "https://puzz.link/p?tatamibari/10/10/l1k3k31k3g1l3i3g3h33n3h11h1j3h1g31g3k1h3h11h3g3g2i2h"
    puzzlink = codes.PuzzLink(
        "tatamibari", codes.Table(signs, {"1": "upright", "2": "minus", "3": "plus", ".": "?"}, "g")
    )
    droppable = ()
    bands = (0.5, 0.56)

    def rules(self, model: Model, borders: tuple[Expr, Expr]) -> None:
        rectangles = Placements.rectangles(self.grid, self.signs, _fits)
        rectangles.divide(model, borders, "rectangle").one_each("the {1} at {0} has its rectangle".format, self.signs)
        (right, below), blocks = borders, self.grid.blocks(2, 2)
        meeting = (right[:-1] + right[1:] + below[:, :-1] + below[:, 1:]).ravel()
        model.rule("four rectangles do not meet at the bottom right of {}", meeting <= 3, each=blocks)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Self:
        mats = Grid(rows, cols).random_rectangles(chance, AREAS, crossing=False)
        return cls(rows, cols, [_sign_in(mat, chance) for mat in mats])

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self:
        """Sign a rectangle that is in doubt afresh, or cut it in two if that makes no four meet."""
        mat, *others = chance.pieces_in_doubt(solution, rival)
        mat, others = (mat, others) if mat[1:] or not others else (others[0], [mat, *others[1:]])
        axis, cut = chance.pick((0, 1)), chance.pick(mat)
        parts = [[at for at in mat if (at[axis] < cut[axis]) == side] for side in (True, False)]
        labels = np.array(self.grid.labels([*others, *parts]))
        is_crossed = any(len({*block}) == 4 for block in labels.flat[self.grid.blocks(2, 2).index].tolist())
        signs = [_sign_in(part, chance) for part in ([mat] if is_crossed else parts) if part]
        return replace(self, signs=[each for each in self.signs if each[0] not in mat] + signs)


def _sign_in(mat: Sequence[Cell], chance: Chance) -> tuple[Cell, str]:
    tall, wide = mat[-1].row - mat[0].row, mat[-1].col - mat[0].col
    return chance.pick(mat), SIGNS[(tall > wide) - (tall < wide)]


def _fits(sign: str, height: Any, width: Any) -> Any:
    return {"plus": height == width, "upright": height > width, "minus": height < width, "?": True}[sign]
