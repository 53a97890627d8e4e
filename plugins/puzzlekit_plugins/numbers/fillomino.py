"""Fillomino, which Simon Tatham calls Filling."""

from typing import Self

import numpy as np

from puzzlekit import (
    Answer,
    Cell,
    Chance,
    Expr,
    Grid,
    InputError,
    Model,
    PencilPuzzle,
    Scene,
    answers,
    codes,
    division,
    fields,
)
from puzzlekit.formats import GameId
from puzzlekit_plugins import limits

SIZES = (2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7)


class Fillomino(PencilPuzzle):
    """Put a number in every cell, so that each block of equal numbers has as many cells as that number.

    Equal numbers that share a side are in the same block. A block may hold several givens, or none.
    """

    givens = fields.Givens(blanks=".-_0?")
    bars = fields.Pairs("bar")
    answer = answers.Numbers("area")

    known_as = ("Filling", "Polyominous")
    example_text = "10x10:4b7b7e3a77b2b36a5b42a346a65f4b3436b5144b6f42a777a54b2a77b6b53a5e4b3b1"
    tatham = codes.Tatham("filling", codes.Characters(givens, "123456789", first=1, others={"0": None}))
    puzzlink = codes.PuzzLink(
        "fillomino fillomino01",
        codes.HexNumbers(givens),
        codes.Bars(bars, optional=True),
        refused={"t": "blocks of at most three cells"},
    )
    largest = limits.PIECES_SIDE
    droppable = ("givens",)
    symmetric = True
    bands = (1, 1.5)

    def rules(self, model: Model, cells: Expr) -> None:
        blocks = division(cells[:, :-1] != cells[:, 1:], cells[:-1] != cells[1:])
        model.rule(self._block_has, blocks.have_size(cells))
        one, other = (cells[[pair[side] for pair in self.bars]] for side in (0, 1))
        model.rule("the numbers at {} and {} differ", one != other, each=self.bars)

    def _block_has(self, row: int, col: int) -> str:
        size = dict(self.givens).get(cell := Cell(row - 1, col - 1))
        return f"the block at {cell} has " + (f"{size} cell{'s' * (size > 1)}" if size else "the size of its number")

    def draw(self, answer: Answer) -> Scene:
        """A finished board has its blocks outlined."""
        scene, cells = super().draw(answer), answer["cells"]
        return scene if np.ma.is_masked(cells) else scene.regions(np.asarray(cells))

    def to_tatham(self) -> GameId:
        if max(self.givens.values, default=0) > (most := min(max(self.rows, self.cols, 3), 9)):
            raise InputError(f"Simon Tatham's filling has no given above {most} at this size; convert to text or json")
        return super().to_tatham()

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Self | None:
        """Cover the board with blocks, and lay them afresh wherever two of one size touch."""
        grid, sizes = Grid(rows, cols), [size for size in SIZES if size <= max(rows, cols, 3)]
        blocks, freed, pairs = dict[Cell, tuple[Cell, ...]](), set(grid), list(grid.pairs())
        for _ in range(10 * rows * cols):
            blocks |= {cell: block for block in grid.random_cages(chance, sizes, cells=freed) for cell in block}
            if not (clashes := [a for a, b in pairs if blocks[a] != blocks[b] and len(blocks[a]) == len(blocks[b])]):
                return cls(rows, cols, [(cell, len(block)) for cell, block in blocks.items()])
            clash = chance.pick(clashes)
            freed = {cell for near in [clash, *grid.beside(clash)] for cell in blocks[near]}
        return None
