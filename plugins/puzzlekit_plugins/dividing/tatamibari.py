"""Tatamibari: rectangles that are laid like tatami mats."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from puzzlekit import Chance, Expr, Grid, Model, PencilPuzzle, Placements, answers, codes, fields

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

    def rules(self, model: Model, borders: tuple[Expr, Expr]) -> None:
        rectangles = Placements.rectangles(self.grid, self.signs, _fits)
        rectangles.divide(model, borders, "rectangle").one_each("the {1} at {0} has its rectangle".format, self.signs)
        (right, below), blocks = borders, self.grid.blocks(2, 2)
        meeting = (right[:-1] + right[1:] + below[:, :-1] + below[:, 1:]).ravel()
        model.rule("four rectangles do not meet at the bottom right of {}", meeting <= 3, each=blocks)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Self:
        mats = Grid(rows, cols).random_rectangles(chance, AREAS, crossing=False)
        sides = [(mat, mat[-1].row - mat[0].row, mat[-1].col - mat[0].col) for mat in mats]
        return cls(rows, cols, [(chance.pick(mat), SIGNS[(tall > wide) - (tall < wide)]) for mat, tall, wide in sides])

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self:
        """Move a sign within a rectangle that is in doubt."""
        mat = chance.pieces_in_doubt(solution, rival)[0]
        return replace(self, signs=[(chance.pick(mat) if at in mat else at, sign) for at, sign in self.signs])


def _fits(sign: str, height: Any, width: Any) -> Any:
    return {"plus": height == width, "upright": height > width, "minus": height < width, "?": True}[sign]
