"""Hitori, which Simon Tatham calls Singles."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from string import ascii_letters, digits
from typing import Any, Self

import numpy as np

from puzzlekit import Answer, Chance, Grid, InputError, Model, Puzzle, Scene, connected, hookimpl
from puzzlekit.formats import Board, GameId, Legend, Link, checked_clues, puzzlink, read_board, tatham, write_board
from puzzlekit_plugins.hitori import setting

NUMBERS = range(1000)
CELLS: Legend[int] = Legend(numbers=NUMBERS, blanks=".?")
SINGLES = {symbol: number for number, symbol in enumerate(digits + ascii_letters) if number}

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
    numbers: tuple[tuple[int | None, ...], ...]  # a cell with None repeats nothing

    tatham = "singles"
    puzzlink = ("hitori",)
    bands = (1.2, 1.5)

    def __post_init__(self) -> None:
        grid = Grid(self.rows, self.cols)
        if len(self.numbers) != self.rows or any(len(row) != self.cols for row in self.numbers):
            raise InputError(f"this Hitori needs {self.rows} rows of {self.cols} numbers; give them, or generate them")
        checked_clues(
            Board.flat(grid.shape, (number for row in self.numbers for number in row)).items(),
            grid.shape,
            NUMBERS,
            "number",
        )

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

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str:
        return "{} [is|are] shaded" if values[0] else "{} [stays|stay] unshaded"

    def draw(self, answer: Answer) -> Scene:
        return Scene(self.rows, self.cols).clues(np.array(self.numbers, dtype=object)).shading(answer)

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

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

    @classmethod
    def read(cls, text: str) -> Self:
        return cls._from_board(read_board(text, CELLS))

    def write(self) -> str:
        return write_board(self.numbers, CELLS, spaced=True)

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        game.options("d")
        return cls._from_board(tatham.read_symbols(game.description, game.shape, SINGLES))

    def to_tatham(self) -> GameId:
        largest = max(self.rows, self.cols)
        if not all(number and number <= largest for row in self.numbers for number in row):
            raise InputError(f"a game ID of this size needs a number from 1 to {largest} in every cell")
        return GameId(f"{self.cols}x{self.rows}", tatham.write_symbols(self.numbers, SINGLES))

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        link.check_flags()
        return cls._from_board(puzzlink.read_base36(link.body, link.shape, unknown=None))

    def to_puzzlink(self) -> Link:
        return Link("hitori", (self.rows, self.cols), puzzlink.write_base36(self.numbers))

    @classmethod
    def _from_board(cls, board: Board[int]) -> Self:
        return cls(*board.shape, board.rows)


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Hitori]
