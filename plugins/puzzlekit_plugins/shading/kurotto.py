"""Kurotto."""

from typing import Any

from puzzlekit import Cell, Chance, Expr, Grid, Model, PencilPuzzle, answers, codes, fields, pieces
from puzzlekit_plugins import limits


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
        circles = {at for cell in grid if chance.fraction() < 0.27 for at in (cell, grid.opposite(cell))}
        for cell in chance.shuffled(sorted(set(grid) - circles)):
            if chance.fraction() < 0.85 and max(map(len, grid.pieces(shaded | {cell}))) <= max(rows, cols) * 0.7:
                shaded.add(cell)
        size = {cell: piece for piece in grid.pieces(shaded) for cell in piece}
        return cls(rows, cols, [(at, sum(map(len, {size.get(to, ()) for to in grid.beside(at)}))) for at in circles])


def _touches(cell: Cell, total: int) -> str:
    if total == 0:
        return f"nothing beside {cell} is shaded"
    return f"the shaded pieces beside {cell} have {total} cell{'s' * (total > 1)} in all"
