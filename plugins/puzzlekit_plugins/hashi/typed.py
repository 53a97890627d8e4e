"""The form that a person types: a board of islands, and perhaps the line `bridges: 3`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated

from puzzlekit.formats import Board, Legend, plain_text, read_board, read_number, read_parts, write_board, write_parts
from puzzlekit_plugins import limits, titles

if TYPE_CHECKING:
    from puzzlekit_plugins.hashi import Hashi

BRIDGES = range(1, limits.BRIDGES + 1)
NUMBERS = range(1, 4 * BRIDGES[-1] + 1)
UNNUMBERED = -1
MOST = "The most bridges that may join two islands."
_MOST = r"(?:up to|at most|max\w*\.?) (?:[134]|one|three|four) bridges?|(?:triple|quadruple) bridges"
CELLS = Legend({"?": UNNUMBERED}, numbers=NUMBERS, blanks=".0-_")
_NAME = re.compile(r"(?m)^ *(?:bridges|(?:Bridges|BRIDGES)(?: +(?![1-4]\b|(?i:one|two|three|four)\b)\S+)?)[ \t,;]*$")
"""The puzzle's other name, with nothing after it that could be a number of bridges."""


def read(cls: type[Hashi], text: str, *, bridges: Annotated[int | None, MOST] = None) -> Hashi:
    parts = read_parts(_NAME.sub("# a title", plain_text(text)), settings=["bridges"])
    if bridges is None and "bridges" not in parts:
        titles.refuse(parts["board"], _MOST, "write the most between two islands as in bridges: 3")
    bridges = read_number(parts.get("bridges", "2"), BRIDGES) if bridges is None else bridges
    return from_board(cls, read_board(parts["board"], CELLS), bridges)


def write(puzzle: Hashi) -> str:
    bridges = None if puzzle.bridges == 2 else puzzle.bridges
    return write_parts({"bridges": bridges, "board": write_board(to_board(puzzle), CELLS)})


def from_board(cls: type[Hashi], board: Board[int], bridges: int) -> Hashi:
    islands = board.items()
    return cls(*board.shape, tuple(dict(islands)), tuple(one for one in islands if one[1] != UNNUMBERED), bridges)


def to_board(puzzle: Hashi) -> Board[int]:
    numbers = dict.fromkeys(puzzle.islands, UNNUMBERED) | dict(puzzle.clues)
    return Board.sparse((puzzle.rows, puzzle.cols), numbers.items())
