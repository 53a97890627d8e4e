"""The form that a person types: the board inside its margin of clues."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from puzzlekit import InputError
from puzzlekit.formats import Board, Legend, plain_text, read_board, write_board
from puzzlekit_plugins.skyscrapers.clues import clues_of

if TYPE_CHECKING:
    from puzzlekit_plugins.skyscrapers import Skyscrapers

CELLS = Legend(numbers=range(1, 100), blanks=".0-_")


def read(cls: type[Skyscrapers], text: str) -> Skyscrapers:
    board = read_board(_with_corners(text), CELLS, square=True, largest=cls.largest + 2)
    n = board.shape[0] - 2
    if n < 1:
        raise InputError("a board needs a margin of clues on all four sides, with . where there is none")
    for cell, number in board.items():
        if cell.row in (0, n + 1) and cell.col in (0, n + 1):
            raise board.error(cell, "a corner must be blank, since the outer rows and columns are the clues")
        if number > n:
            raise board.error(cell, f"{number} is too large for a board of {n}×{n} inside its margin of clues")
    top, *rows, bottom = board
    margins = [top[1:-1], bottom[1:-1], [row[0] for row in rows], [row[-1] for row in rows]]
    return cls(n, clues_of(margins), Board.flat((n, n), (cell for row in rows for cell in row[1:-1])).items())


def write(puzzle: Skyscrapers) -> str:
    top, bottom, left, right = puzzle.margins
    inside = zip(left, Board.sparse((puzzle.n, puzzle.n), puzzle.givens), right, strict=True)
    rows = [[None, *top, None], *([first, *row, last] for first, row, last in inside), [None, *bottom, None]]
    return write_board(rows, CELLS, spaced=True)


def _with_corners(text: str) -> str:
    """Fill in the corners if the top and bottom margins leave them out."""
    lines = plain_text(text).splitlines()
    rows = [at for at, line in enumerate(lines) if re.fullmatch(r"[\s|]*(?:[0-9._-]{1,2}(?:[\s|]+|$))+", line)]
    widths = [len(lines[at].replace("|", " ").split()) for at in rows]
    n = len(rows) - 2
    if n > 0 and widths == [n, *[n + 2] * n, n]:
        for at in (rows[0], rows[-1]):
            lines[at] = " ".join([".", *lines[at].replace("|", " ").split(), "."])
        return "\n".join(lines)
    return text
