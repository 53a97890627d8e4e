"""Minesweeper as a pencil puzzle, in which every number is shown from the start."""

from typing import Any

from puzzlekit import Cell, Chance, Expr, Model, PencilPuzzle, answers, codes, fields

MINED = 0.33  # the share of cells with a mine in a new puzzle


class Minesweeper(PencilPuzzle):
    """Put mines in some empty cells, so that each number counts the mines among the eight cells round it.

    A ? has no mine, and may touch any number of them.
    """

    clues = fields.Numbers(range(9), unknown=True)
    answer = answers.Symbols("mine", outside=clues)

    example_text = "....2..1/.522..4./....2..1/..3...42/.35...5./2...7..2/.....5../.32....0"
    puzzlink = codes.PuzzLink("mines", codes.HexNumbers(clues))

    def rules(self, model: Model, mines: Expr) -> None:
        known = self.clues.known
        near = mines[self.grid.neighbours(known.cells, diagonal=True)].sum(axis=1)
        model.rule(_touches, near == known.values, each=known)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 10, cols: int = 10) -> Any:
        mines = [[chance.fraction() < MINED for _ in range(cols)] for _ in range(rows)]
        return chance.clued(cls(rows, cols), {"cells": mines})


def _touches(cell: Cell, mines: int) -> str:
    return f"{cell} touches {mines or 'no'} mine{'s' * (mines != 1)}"
