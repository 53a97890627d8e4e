"""Binairo or Takuzu, which Simon Tatham calls Unruly."""

from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from puzzlekit import Answer, Cell, Grid, InputError, Model, Puzzle, Scene, hookimpl
from puzzlekit.formats import (
    Board,
    GameId,
    Legend,
    checked_clues,
    read_board,
    tatham,
    write_board,
    write_parts,
)
from puzzlekit_plugins import limits, titles

DISTINCT = "No two rows, and no two columns, may be the same."
VARIANT = "distinct|unique (?:rows|lines|columns)|no two rows"
CELLS = Legend({"O": 0, "X": 1, "○": 0, "●": 1}, numbers=range(2), blanks=".-_?")

EXAMPLE = """
..10...1
11....0.
....0.0.
.00.....
...0.0..
...1...0
..0.1.1.
.10.....
"""


@dataclass(frozen=True)
class Binairo(Puzzle):
    """Put 0 or 1 in every cell, so that each row and each column has as many of one as of the other.

    No three cells next to each other in a line are alike.
    """

    rows: int
    cols: int
    givens: tuple[tuple[Cell, int], ...] = ()
    distinct: Annotated[bool, DISTINCT] = False

    tatham = "unruly"
    bands = (0.6, 1)

    def __post_init__(self) -> None:
        object.__setattr__(self, "givens", checked_clues(self.givens, (self.rows, self.cols), range(2), "given"))
        if self.rows % 2 or self.cols % 2:
            raise InputError(f"the board is {self.rows}×{self.cols}; a variant with an odd side is not supported")
        if self.distinct and max(self.rows, self.cols) > limits.DISTINCT_BINAIRO_SIDE:
            raise InputError(f"with distinct lines, the size limit is {limits.DISTINCT_BINAIRO_SIDE} rows and columns")

    def declare(self, model: Model) -> None:
        cells = model.answer("cells", (self.rows, self.cols), given=self.givens)
        for name, lines in (("row", cells), ("column", cells.T)):
            model.rule(name + " {} has as many 0s as 1s", lines.sum(axis=1) == lines.shape[1] // 2)
            if self.distinct:
                first, second = np.triu_indices(len(lines), 1)
                pairs = list(zip(first + 1, second + 1, strict=True))
                model.rule(name + "s {} and {} differ", (lines[first] != lines[second]).any(axis=1), each=pairs)

        for axis in (1, 0):
            threes = Grid(self.rows, self.cols).windows(3, axis)
            ones = cells[threes].sum(axis=1)
            model.rule("{}, {} and {} are not all alike", (ones >= 1) & (ones <= 2), each=threes)

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

    @classmethod
    def read(cls, text: str, *, distinct: Annotated[bool | None, DISTINCT] = None) -> Self:
        parts, distinct = titles.read_switched(text, "distinct", VARIANT, distinct)
        board = read_board(parts["board"], CELLS)
        return cls(*board.shape, board.items(), distinct)

    def write(self) -> str:
        return write_parts({"distinct": self.distinct, "board": write_board(self._board(), CELLS)})

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        distinct = "u" in game.options("ud")
        return cls(*game.shape, tatham.read_two_colours(game.description, game.shape).items(), distinct)

    def to_tatham(self) -> GameId:
        return GameId(f"{self.cols}x{self.rows}{'u' * self.distinct}", tatham.write_two_colours(self._board()))

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.rows, self.cols).symbols(answer, {0: "0", 1: "1"})
        return scene.caption(DISTINCT) if self.distinct else scene

    def _board(self) -> Board[int]:
        return Board.sparse((self.rows, self.cols), self.givens)


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Binairo]
