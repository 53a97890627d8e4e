"""Kurotto."""

from collections.abc import Mapping
from typing import Any

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, answers, codes, fields, pieces
from puzzlekit_plugins import limits

CIRCLED, SHADED, LARGEST = 0.25, 0.85, 7  # the odds for the cells of a new puzzle, and the size of its pieces


class Kurotto(PencilPuzzle):
    """Shade cells so that each number adds up the sizes of the shaded pieces that share a side with it.

    A circle stays unshaded. An empty one, typed as ?, may have any total.
    """

    clues = fields.Numbers(range(10_000), unknown=True, circled=True)
    answer = answers.Shading(outside=clues)

    example_text = "...1...0/5..5.1../..5..1../7...12../..22...2/..2..4../..0.3..2/0...1..."
    puzzlink = codes.PuzzLink("kurotto", codes.HexNumbers(clues))
    largest = limits.PIECES_SIDE
    symmetric = True

    def rules(self, model: Model, shaded: Expr) -> None:
        known = self.clues.known
        model.rule(_touches, pieces(shaded).have_total(known.values, at=self.grid.neighbours(known.cells)), each=known)
        model.rule("some cell is shaded", shaded.any())

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        """Circles go in symmetric places, and most other cells are shaded as long as their pieces stay small."""
        grid, shaded = Grid(rows, cols), set[Cell]()
        circles = {at for cell in grid if chance.fraction() < CIRCLED for at in (cell, grid.opposite(cell))}
        for cell in chance.shuffled(sorted(set(grid) - circles)):
            if chance.fraction() < SHADED and max(map(len, grid.pieces(shaded | {cell}))) <= LARGEST:
                shaded.add(cell)
        return cls._counted(grid, circles, shaded)

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Any:
        doubt = chance.pick([cell for cell in self.grid if solution["cells"][cell] != rival["cells"][cell]])
        circles = {*self.clues.cells, doubt, self.grid.opposite(doubt)}
        return self._counted(self.grid, circles, {cell for cell in self.grid if solution["cells"][cell]} - circles)

    @classmethod
    def _counted(cls, grid: Grid, circles: set[Cell], shaded: set[Cell]) -> Any:
        piece = {cell: each for each in grid.pieces(shaded) for cell in each}
        clues = [(at, sum(map(len, {piece.get(to, ()) for to in grid.beside(at)}))) for at in circles]
        return cls(*grid.shape, clues), {"cells": grid.mask(shaded)}


def _touches(cell: Cell, total: int) -> str:
    if total == 0:
        return f"nothing beside {cell} is shaded"
    return f"the shaded pieces beside {cell} have {total} cell{'s' * (total > 1)} in all"
