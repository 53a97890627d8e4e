"""The form that a person types: a board of islands, and perhaps the line `bridges: 3`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzlekit.formats import Board, Legend, read_board, read_number, read_parts, write_board, write_parts
from puzzlekit_plugins import limits

if TYPE_CHECKING:
    from puzzlekit_plugins.hashi import Hashi

BRIDGES = range(1, limits.BRIDGES + 1)
NUMBERS = range(1, 4 * BRIDGES[-1] + 1)
UNNUMBERED = -1
CELLS = Legend({"?": UNNUMBERED}, numbers=NUMBERS, blanks=".0-_")


def read(cls: type[Hashi], text: str) -> Hashi:
    parts = read_parts(text, settings=["bridges"])
    return from_board(cls, read_board(parts["board"], CELLS), read_number(parts.get("bridges", "2"), BRIDGES))


def write(puzzle: Hashi) -> str:
    bridges = None if puzzle.bridges == 2 else puzzle.bridges
    return write_parts({"bridges": bridges, "board": write_board(to_board(puzzle), CELLS)})


def from_board(cls: type[Hashi], board: Board[int], bridges: int) -> Hashi:
    islands = board.items()
    return cls(*board.shape, tuple(dict(islands)), tuple(one for one in islands if one[1] != UNNUMBERED), bridges)


def to_board(puzzle: Hashi) -> Board[int]:
    numbers = dict.fromkeys(puzzle.islands, UNNUMBERED) | dict(puzzle.clues)
    return Board.sparse((puzzle.rows, puzzle.cols), numbers.items())
