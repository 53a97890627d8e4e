"""Creek."""

from typing import Any

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, answers, at_corners, codes, connected, fields


class Creek(PencilPuzzle):
    """Shade cells so that each number on a corner counts the shaded cells round it.

    The unshaded cells are all in one piece.
    """

    clues = fields.Corners(range(5), unknown=True)
    answer = answers.Shading()

    example_text = "1.0.2.2./......../.12111.1/...32..0/....2.3./.2....../...21.1./1.1..2.."
    puzzlink = codes.PuzzLink("creek", codes.SmallNumbers(clues), flags={"c": None}, refused={"d": "the old encoding"})

    def rules(self, model: Model, shaded: Expr) -> None:
        known = self.clues.known
        model.rule(self._touches, shaded[at_corners(self.grid, known.cells)].sum(axis=1) == known.values, each=known)
        model.rule("the unshaded cells are all in one piece", connected(~shaded))
        model.rule("some cell is shaded", shaded.any())

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        """The inside of a winding loop is a narrow creek, so that keeping it in one piece decides many cells."""
        crossings = Grid(rows, cols).random_loop(chance)[1].cumsum(axis=1)[:, :-1]
        return chance.clued(cls(rows, cols), {"cells": crossings % 2 == 0})

    def _touches(self, corner: Cell, number: int) -> str:
        return f"{self.grid.corner_name(*corner)} touches {number or 'no'} shaded cell{'s' * (number != 1)}"
