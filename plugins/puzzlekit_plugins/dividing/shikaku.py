"""Shikaku, which Simon Tatham calls Rectangles."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np

from puzzlekit import Chance, Expr, Grid, Model, PencilPuzzle, Placements, answers, codes, fields

AREAS = (2, 3, 4, 4, 5, 6, 6, 8, 8, 9, 10, 12)


class Shikaku(PencilPuzzle):
    """Divide the board into rectangles that each hold one number, which is its area."""

    clues = fields.Numbers(range(1, 250_001), unknown=True)
    answer = answers.Borders()

    known_as = ("Rectangles", "Divide by Box")
    example_text = "10x10:b3c4b4m9i6b4b4a8n3h5d8c5a2_12a6a4_3_3a2f2b3d"
    tatham = codes.Tatham("rect", codes.Decimals(clues), ignored="ea")
    puzzlink = codes.PuzzLink("shikaku", codes.HexNumbers(clues))
    droppable = ()
    bands = (0.38, 0.5)

    def rules(self, model: Model, borders: tuple[Expr, Expr]) -> None:
        cover = Placements.rectangles(self.grid, self.clues).divide(model, borders, "rectangle")
        cover.one_each("the {1} at {0} has a rectangle of its own".format, self.clues)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Self:
        rectangles = Grid(rows, cols).random_rectangles(chance, AREAS)
        return cls(rows, cols, [(chance.pick(each), len(each)) for each in rectangles])

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self | None:
        """Move a number within its rectangle, beside a border that is in doubt."""
        if self.rows * self.cols < 25:  # chance is enough, and a level out of reach is given up sooner
            return None
        row, col = chance.pick([at for name in solution for at in np.argwhere(solution[name] != rival[name]).tolist()])
        across, down = np.append(0, solution["right"][row].cumsum()), np.append(0, solution["below"][:, col].cumsum())
        own = [cell for cell in self.grid if (down[cell.row], across[cell.col]) == (down[row], across[col])]
        return replace(self, clues=[(chance.pick(own) if at in own else at, area) for at, area in self.clues])
