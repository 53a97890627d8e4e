"""Slitherlink, which Simon Tatham calls Loopy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from puzzlekit import Answer, Cell, Chance, Grid, InputError, Model, Puzzle, Scene, hookimpl, single_loop
from puzzlekit.formats import Board, GameId, Legend, Link, checked_clues, puzzlink, read_board, tatham, write_board
from puzzlekit_plugins.slitherlink import answers, setting

CELLS = Legend(numbers=range(5), blanks=".-_?")
TATHAM = {str(number): number for number in range(5)}

EXAMPLE = """
3.3.12.
212..3.
.2..22.
2.2.1.2
.22..3.
.2..222
.23.1.2
"""


@dataclass(frozen=True)
class Slitherlink(Puzzle):
    """Join the dots to make one loop that never crosses or touches itself.

    A number tells how many sides of its cell are part of the loop.
    """

    rows: int
    cols: int
    clues: tuple[tuple[Cell, int], ...] = ()

    tatham = "loopy"
    puzzlink = ("slither", "slitherlink")
    symmetric = True
    bands = (1.65, 3)

    def __post_init__(self) -> None:
        object.__setattr__(self, "clues", checked_clues(self.clues, (self.rows, self.cols), range(5)))

    def declare(self, model: Model) -> None:
        grid = Grid(self.rows, self.cols)
        horizontal = model.answer("horizontal", (self.rows + 1, self.cols))
        vertical = model.answer("vertical", (self.rows, self.cols + 1))

        sides = grid.sides(horizontal, vertical)[grid.mask(cell for cell, _ in self.clues)]
        numbers = [number for _, number in self.clues]
        model.rule("the loop takes {1} of the sides of {0}".format, sides.sum(axis=1) == numbers, each=self.clues)

        # One loop implies these two, but they let a hint or a complaint point at a single dot.
        ends = grid.ends(horizontal, vertical)
        lines = ends.sum(axis=2)
        model.rule(lambda *dot: f"the loop does not branch at {self._dot(*dot)}", lines <= 2)
        model.rule(lambda *dot: f"the loop does not stop at {self._dot(*dot)}", (2 * ends <= lines[..., None]).all(2))
        model.rule("the lines make one loop", single_loop(horizontal, vertical))

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

    @classmethod
    def read(cls, text: str) -> Self:
        return cls._from_board(read_board(text, CELLS))

    def write(self) -> str:
        return write_board(self._board(), CELLS)

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        if (tiling := game.options("td").get("t", "0")) != "0":
            raise InputError(f"the game ID is for Loopy on tiling t{tiling}, a variant that is not supported")
        return cls._from_board(tatham.read_symbols(game.description, game.shape, TATHAM))

    def to_tatham(self) -> GameId:
        return GameId(f"{self.cols}x{self.rows}t0", tatham.write_symbols(self._board(), TATHAM))

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        link.check_flags(f="the loop must visit every dot")
        return cls._from_board(puzzlink.read_small_numbers(link.body, link.shape, unknown=None))

    def to_puzzlink(self) -> Link:
        return Link("slither", (self.rows, self.cols), puzzlink.write_small_numbers(self._board()))

    def read_answer(self, text: str) -> Mapping[str, Any]:
        return answers.read(text, self.rows, self.cols)

    def draw(self, answer: Answer) -> Scene:
        return Scene(self.rows, self.cols, "dots").clues(self.clues).edges(answer)

    @classmethod
    def propose(cls, chance: Chance, *, rows: int = 7, cols: int = 7) -> Self:
        return cls(rows, cols, setting.numbers(chance, Grid(rows, cols)))

    def place(self, array: str, index: tuple[int, ...]) -> str:
        row, col = index
        cell = Cell(min(row, self.rows - 1), min(col, self.cols - 1))
        near, far = ("top", "bottom") if array == "horizontal" else ("left", "right")
        return f"the {near if cell == index else far} of {cell}"

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str:
        return "a line runs along {}" if values[0] else "{} [has|have] no line"

    def _dot(self, row: int, col: int) -> str:
        """Name a dot, whose row and column count from 1, by a cell beside it."""
        corner = f"{'top' if row <= self.rows else 'bottom'} {'left' if col <= self.cols else 'right'}"
        return f"the {corner} corner of r{min(row, self.rows)}c{min(col, self.cols)}"

    @classmethod
    def _from_board(cls, board: Board[int]) -> Self:
        return cls(*board.shape, board.items())

    def _board(self) -> Board[int]:
        return Board.sparse((self.rows, self.cols), self.clues)


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Slitherlink]
