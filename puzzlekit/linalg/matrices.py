"""Matrices too large to write out: a list of the entries that are not zero, or one pattern repeated over a grid."""

import operator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError


@dataclass(frozen=True, eq=False)
class Sparse:
    """A matrix that holds `values[k]` at `(rows[k], cols[k])`. Entries at one place add up."""

    shape: tuple[int, int]
    rows: NDArray[np.int64]
    cols: NDArray[np.int64]
    values: NDArray[np.int64]

    def __repr__(self) -> str:
        return f"<Sparse of shape {self.shape}, entries: {np.size(self.values):,}>"


@dataclass(frozen=True)
class Stencil:
    """The square matrix of a grid on which every unknown acts on the equations around it in the same way.

    For each `(down, right, weight)` in `reach`, the unknown at cell (r, c) adds `weight` times its value to the
    equation at (r + down, c + right). Off the edge that is dropped or, with `wrap`, comes in on the other side.
    Unknowns and equations are numbered in reading order.
    """

    grid: tuple[int, int]
    reach: tuple[tuple[int, int, int], ...]
    wrap: bool = False

    @property
    def shape(self) -> tuple[int, int]:
        cells = self.grid[0] * self.grid[1]
        return cells, cells

    def sparse(self) -> Sparse:
        """Write out the entries."""
        height, width = self.grid
        down, right, weight = np.array(self.reach, dtype=np.int64).reshape(-1, 3).T
        unknown = np.arange(height * width)[:, None]
        row, col = unknown // width + down, unknown % width + right
        if self.wrap:
            row, col = row % height, col % width
        inside = (row >= 0) & (row < height) & (col >= 0) & (col < width)
        cols, entry = np.nonzero(inside)
        return Sparse(self.shape, (row * width + col)[inside], cols, weight[entry])


Matrix = NDArray[Any] | Sparse | Stencil


def listed(a: Matrix) -> Sparse:
    """The entries of a matrix in any form."""
    if isinstance(a, np.ndarray):
        rows, cols = np.nonzero(a)
        return Sparse((a.shape[0], a.shape[1]), rows, cols, a[rows, cols])
    return a.sparse() if isinstance(a, Stencil) else a


def nonzeros(a: Matrix) -> int:
    if isinstance(a, Stencil):
        return a.shape[0] * len(a.reach)
    return len(a.values) if isinstance(a, Sparse) else int(np.count_nonzero(a))


def independent_rows(matrix: NDArray[Any], deadline: Deadline) -> list[list[int]]:
    """Group the rows so that no two groups have an entry in the same column. The smallest group comes first."""
    group, last_user = np.arange(len(matrix)), np.full(matrix.shape[1], -1)
    for row, entries in enumerate(matrix):
        deadline.check()
        cols = np.flatnonzero(entries)
        users = last_user[cols]
        group[np.isin(group, group[users[users >= 0]])] = row
        last_user[cols] = row
    return sorted((np.flatnonzero(group == label).tolist() for label in dict.fromkeys(group.tolist())), key=len)


def valid_stencil(a: Stencil) -> Stencil:
    try:
        height, width = map(operator.index, a.grid)
        reach = tuple((operator.index(down), operator.index(right), operator.index(by)) for down, right, by in a.reach)
    except (TypeError, ValueError):
        raise InputError("a Stencil takes integers: a grid (rows, cols) and a reach of (down, right, weight)") from None
    if min(height, width) < 1:
        raise InputError(f"a Stencil's grid needs at least one row and one column, not {height}×{width}")
    if any(abs(number) >= 2**62 for each in reach for number in each):
        raise InputError("the numbers in a Stencil must be below 2^62; use a Sparse for larger ones")
    return Stencil((height, width), reach, bool(a.wrap))
