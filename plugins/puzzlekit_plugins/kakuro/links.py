"""Kakuro as a puzz.link link, whose size leaves out the top row and the left column of sums."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzlekit import Cell, Grid, InputError
from puzzlekit.formats import Board, Link, checked_number, puzzlink
from puzzlekit_plugins.kakuro.typed import Wall, from_board, written_walls

if TYPE_CHECKING:
    from puzzlekit_plugins.kakuro import Kakuro

_SUMS = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SUM = "[-0-9a-jA-Z]"


def from_puzzlink(cls: type[Kakuro], link: Link) -> Kakuro:
    """A dot or two sums for each inner wall, then a sum for each run that starts at the top or the left."""
    link.check_flags()
    grid = Grid(link.shape[0] + 1, link.shape[1] + 1)
    checked_number(max(grid.shape), range(1, cls.largest + 1), "with its sums, the size")
    inner = _inner(grid)
    tokens, rest = puzzlink.take_tokens(link.body, len(inner), rf"\.|{_SUM}{{2}}", skip="k")
    written = dict.fromkeys(grid, "00") | dict(zip(inner, tokens, strict=True))
    white = {cell for cell, token in written.items() if token is None}
    outer = _outer(grid, white)
    for cell, digit in zip(outer, puzzlink.read_tokens(rest, len(outer), _SUM), strict=True):
        written[cell] = f"{digit}{digit}"
    # A sum counts only if it has a run. The site keeps, but neither shows nor checks, one that has been walled up.
    walls = {
        (row, col): Wall(_sum(token[0]) * ((row + 1, col) in white), _sum(token[-1]) * ((row, col + 1) in white))
        for (row, col), token in written.items()
        if token
    }
    return from_board(cls, Board[int | Wall].sparse(grid.shape, walls.items()))


def to_puzzlink(puzzle: Kakuro) -> Link:
    grid, walls = Grid(puzzle.rows, puzzle.cols), dict(written_walls(puzzle))
    white = set(grid) - walls.keys()
    if puzzle.givens:
        raise InputError("a link cannot hold given digits; convert to text or json")
    if min(grid.shape) < 2 or any(0 in cell for cell in white):
        raise InputError("a link needs a board inside a top row and a left column of walls; convert to text or json")
    tokens = {cell: _SUMS[wall.down] + _SUMS[wall.across] if any(wall) else "." for cell, wall in walls.items()}
    inner = puzzlink.write_tokens(map(tokens.get, _inner(grid)), skip="k")
    outer = "".join(_SUMS[max(walls[cell])] for cell in _outer(grid, white))
    return Link("kakuro", (puzzle.rows - 1, puzzle.cols - 1), inner + outer)


def _inner(grid: Grid) -> list[Cell]:
    return [cell for cell in grid if 0 not in cell]


def _outer(grid: Grid, white: set[Cell]) -> list[Cell]:
    """The walls that have a run, along the top and then down the left."""
    top = [Cell(0, col) for col in range(grid.cols) if (1, col) in white]
    return top + [Cell(row, 0) for row in range(grid.rows) if (row, 1) in white]


def _sum(digit: str) -> int:
    """A dash or a dot is no sum."""
    return max(0, _SUMS.find(digit))
