"""Kakuro as a puzz.link link, whose size leaves out the top row and the left column of sums."""

from typing import Any

from puzzlekit import Cell, Grid, InputError
from puzzlekit.formats import Link, checked_number, puzzlink

_SUMS = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SUM = "[-0-9a-jA-Z]"


def read(cls: Any, link: Link) -> Any:
    """A dot or two sums for each inner wall, then a sum for each run that starts at the top or the left."""
    link.check_flags()
    grid = Grid(link.shape[0] + 1, link.shape[1] + 1)
    checked_number(max(grid.shape), range(1, cls.largest + 1), "with its sums, the size")
    inner = [cell for cell in grid if 0 not in cell]
    tokens, rest = puzzlink.take_tokens(link.body, len(inner), rf"\.|{_SUM}{{2}}", skip="k")
    white = {cell for cell, token in zip(inner, tokens, strict=True) if token is None}
    outer = _outer(grid, white)
    written = zip(inner + outer, tokens + puzzlink.read_tokens(rest, len(outer), _SUM), strict=True)
    # A sum counts only if it has a run. The site keeps, but neither shows nor checks, one that has been walled up.
    clues = [
        ((row, col), way, _SUMS.find(digit))
        for (row, col), token in written
        if token
        for way, digit, first in (("down", token[0], (row + 1, col)), ("across", token[-1], (row, col + 1)))
        if first in white and digit in _SUMS[1:]
    ]
    return cls(*grid.shape, set(grid) - white, clues)


def write(puzzle: Any) -> Link:
    grid, white = puzzle.grid, set(puzzle.grid).difference(puzzle.walls)
    if puzzle.givens or min(grid.shape) < 2 or any(0 in cell for cell in white):
        raise InputError("a link needs walls along the top and the left, and no givens; convert to text or json")
    digits = {(wall, way): _SUMS[total] for wall, way, total in puzzle.clues}
    both = {wall: digits.get((wall, "down"), "0") + digits.get((wall, "across"), "0") for wall in puzzle.walls}
    inner = ("." if both.get(cell) == "00" else both.get(cell) for cell in grid if 0 not in cell)
    outer = "".join(both[cell][cell.row > 0] for cell in _outer(grid, white))
    return Link("kakuro", (grid.rows - 1, grid.cols - 1), puzzlink.write_tokens(inner, skip="k") + outer)


def _outer(grid: Grid, white: set[Cell]) -> list[Cell]:
    """The walls that have a run, along the top and then down the left."""
    top = [Cell(0, col) for col in range(grid.cols) if (1, col) in white]
    return top + [Cell(row, 0) for row in range(grid.rows) if (row, 1) in white]
