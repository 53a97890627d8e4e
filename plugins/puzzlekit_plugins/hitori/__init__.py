"""Hitori, which Simon Tatham calls Singles."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from puzzlekit import Answer, Chance, Grid, InputError, Model, Puzzle, Scene, connected, hookimpl
from puzzlekit.formats import Board, Legend, checked_cells, checked_clues, read_board, write_board
from puzzlekit_plugins import limits
from puzzlekit_plugins.hitori import links, setting

NUMBERS = range(limits.HITORI_NUMBER + 1)


def _too_large(token: str) -> int:
    if token.isdecimal() and token[0] != "0":
        raise InputError(f"{token:.20} is past the limit: a number in Hitori is at most {NUMBERS[-1]}")
    raise ValueError(token)


CELLS = Legend(numbers=NUMBERS, blanks=".?", parse=_too_large, expected=f"0 to {NUMBERS[-1]} or . ?")

EXAMPLE = """
5 6 7 2 5 4 3 4
3 7 2 1 6 2 4 7
6 8 1 2 2 3 3 6
8 6 5 6 3 7 1 2
6 2 3 7 1 3 7 7
3 3 3 5 2 6 8 1
5 1 2 3 2 4 7 7
1 3 6 1 4 8 2 4
"""


@dataclass(frozen=True)
class Hitori(Puzzle):
    """Shade cells so that no number shows twice in a row or a column.

    Shaded cells never share a side, and the unshaded cells are all in one piece.
    """

    rows: int
    cols: int
    numbers: tuple[tuple[int | None, ...], ...]
    """A cell with None repeats nothing."""

    tatham = "singles"
    puzzlink = ("hitori",)
    bands = (1.2, 1.5)

    def __post_init__(self) -> None:
        checked_cells((), (self.rows, self.cols))
        if len(self.numbers) != self.rows or any(len(row) != self.cols for row in self.numbers):
            raise InputError(f"the puzzle needs {self.rows} rows of {self.cols} numbers; give them, or generate them")
        board = Board.flat((self.rows, self.cols), (number for row in self.numbers for number in row))
        checked_clues(board.items(), board.shape, NUMBERS, "number")

    def declare(self, model: Model) -> None:
        grid = Grid(self.rows, self.cols)
        shaded = model.answer("cells", grid.shape)

        numbers = np.array([[-1 if number is None else number for number in row] for row in self.numbers])
        for line, index in zip(("row", "column"), np.indices(grid.shape), strict=True):
            # A label stands for one number in one line, and matters only if several cells have it.
            labels = np.where(numbers < 0, -1, index * len(NUMBERS) + numbers)
            found, times = np.unique(labels[labels >= 0], return_counts=True)
            repeated = found[times > 1]
            twins = grid.regions(np.where(np.isin(labels, repeated), labels, -1))
            about = [divmod(label + len(NUMBERS), len(NUMBERS)) for label in repeated.tolist()]
            model.rule(line + " {} shows at most one {}", (~shaded)[twins].sum(axis=1) <= 1, each=about)

        pairs = grid.pairs()
        model.rule("{} and {} are not both shaded", shaded[pairs].sum(axis=1) <= 1, each=pairs)
        model.rule("the unshaded cells are all in one piece", connected(~shaded))

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

    @classmethod
    def read(cls, text: str) -> Self:
        board = read_board(text, CELLS)
        return cls(*board.shape, board.rows)

    def write(self) -> str:
        return write_board(self.numbers, CELLS, spaced=True)

    from_tatham, to_tatham = classmethod(links.from_tatham), links.to_tatham
    from_puzzlink, to_puzzlink = classmethod(links.from_puzzlink), links.to_puzzlink

    def draw(self, answer: Answer) -> Scene:
        return Scene(self.rows, self.cols).clues(np.array(self.numbers, dtype=object)).shading(answer)

    @classmethod
    def propose(
        cls, chance: Chance, *, rows: int = 8, cols: int = 8, difficulty: str = "medium"
    ) -> tuple[Self, Mapping[str, Any]] | None:
        if min(rows, cols) < 2 or max(rows, cols) < 3:  # too few lines cross to tell which of two twins is shaded
            return None
        grid = Grid(rows, cols)
        shaded = setting.shading(chance, grid)
        hidden = [cell for cell in grid if shaded[cell]]
        numbers = setting.repeated(chance, setting.latin(chance, grid), shaded, hidden, setting.CLOSENESS[difficulty])
        return cls(rows, cols, tuple(map(tuple, numbers.tolist()))), {"cells": shaded}

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self | None:
        if self.rows * self.cols < 16:  # chance is enough, and a level out of reach is given up sooner
            return None
        numbers = setting.mended(chance, np.array(self.numbers), solution["cells"], rival["cells"])
        return replace(self, numbers=tuple(map(tuple, numbers.tolist())))

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str:
        return "{} [is|are] shaded" if values[0] else "{} [stays|stay] unshaded"


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Hitori]
