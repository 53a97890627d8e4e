r"""The form that a person types: a board whose walls show their sums as `down\across`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, Self

from puzzlekit import Cell
from puzzlekit.formats import Board, Legend, Record, read_board, split_boards, write_board
from puzzlekit_plugins.kakuro.clues import DIGITS, Clue

if TYPE_CHECKING:
    from puzzlekit_plugins.kakuro import Kakuro

_ROW = re.compile(r"[\s#X]*[0-9]*\\|[\s#X]+$")
_TOP_ROW = re.compile(r"\s*[#X](?:[\s,;]+(?:[#X]|[0-9]+\\))+\s*")


class Wall(NamedTuple):
    """A wall as it is written: its two sums, with 0 for none."""

    down: int = 0
    across: int = 0

    def __str__(self) -> str:
        return f"{self.down or ''}\\{self.across or ''}"

    @classmethod
    def parse(cls, token: str) -> Self:
        if not (sums := re.fullmatch(r"(?:([0-9]{1,3})|[-#xX*.]?)\\(?:([0-9]{1,3})|[-#xX*.]?)", token)):
            raise ValueError(token)
        return cls(*(int(total or 0) for total in sums.groups()))


CELLS: Legend[int | Wall] = Legend(
    dict.fromkeys("#X*■█", Wall()),
    numbers=DIGITS,
    blanks=".0_",
    parse=Wall.parse,
    expected=r". for a cell to fill, # for a wall, and down\across for sums, as in 17\ or \4 or 17\4",
)


def read(cls: type[Kakuro], text: str) -> Kakuro:
    return from_board(cls, read_board(text, CELLS, largest=cls.largest))


def write(puzzle: Kakuro) -> str:
    board = Board.sparse((puzzle.rows, puzzle.cols), [*written_walls(puzzle), *puzzle.givens])
    return write_board(board, CELLS, spaced=True)


def split(lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
    """After an empty line, a row with only walls and sums down is the top of another board."""
    held: list[tuple[int, str]] = []
    for line in lines:
        # Two rows together show that the empty line is not one of those in a double-spaced board.
        together = len(held) > 2 and all(_ROW.match(text) for _, text in held[-3:-1])
        if together and not held[-1][1].strip() and _TOP_ROW.fullmatch(line[1]):
            yield from split_boards(held)
            held = []
        held.append(line)
    yield from split_boards(held)


def from_board(cls: type[Kakuro], board: Board[int | Wall]) -> Kakuro:
    walls = {cell: wall for cell, wall in board.items() if isinstance(wall, Wall)}
    clues = [Clue(cell, "across", wall.across) for cell, wall in walls.items() if wall.across]
    clues += [Clue(cell, "down", wall.down) for cell, wall in walls.items() if wall.down]
    givens = [(cell, digit) for cell, digit in board.items() if isinstance(digit, int)]
    return cls(*board.shape, tuple(walls), tuple(clues), tuple(givens))


def written_walls(puzzle: Kakuro) -> list[tuple[Cell, Wall]]:
    totals = {(wall, way): total for wall, way, total in puzzle.clues}
    return [(cell, Wall(totals.get((cell, "down"), 0), totals.get((cell, "across"), 0))) for cell in puzzle.walls]
