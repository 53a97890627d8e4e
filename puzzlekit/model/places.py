"""Addresses on a board: one cell, and many groups of cells held as one array."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import ModelError


class Cell(NamedTuple):
    """A row and a column, counted from 0. People read it counted from 1, as r1c1."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.col + 1}"


class CellPairs(tuple[tuple[Cell, Cell], ...]):
    """Pairs of cells. As an index they give an array of two columns, even when there are none."""

    __slots__ = ()


class Groups:
    """Groups of cells that may differ in size, such as cages or lines of sight.

    `cells[groups]` has a row for each group, and sums and constraints along that row skip its padding.
    """

    def __init__(self, shape: tuple[int, ...], index: NDArray[np.int64]) -> None:
        self.shape = shape
        self.index = index
        """A row for each group: positions in the flattened board, and -1 for padding."""

    @classmethod
    def of(cls, shape: tuple[int, ...], groups: Iterable[Sequence[tuple[int, ...]]]) -> "Groups":
        """Pack lists of cells on a board of the given shape."""
        listed = list(groups)
        sizes = np.array([len(group) for group in listed], dtype=np.int64)
        index = np.full((len(listed), int(sizes.max(initial=0))), -1)
        if cells := [cell for group in listed for cell in group]:
            try:
                flat = np.ravel_multi_index(tuple(zip(*cells, strict=True)), shape)
            except (TypeError, ValueError):
                raise _stray(cells, shape) from None
            index[np.arange(index.shape[1]) < sizes[:, None]] = flat
        return cls(shape, index)

    def __repr__(self) -> str:
        return f"<Groups: {len(self)} on a board of shape {self.shape}>"

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, group: int) -> tuple[Cell, ...]:
        return tuple(Cell(*divmod(flat, self.shape[-1])) for flat in self.index[group].tolist() if flat >= 0)

    def __iter__(self) -> Iterator[tuple[Cell, ...]]:
        return map(self.__getitem__, range(len(self)))


def _stray(cells: Iterable[Any], shape: tuple[int, ...]) -> ModelError:
    """The error for the first of the cells that is not on the board."""
    board = "×".join(map(str, shape))
    for cell in cells:
        if np.shape(cell) != (len(shape),) or np.asarray(cell).dtype.kind not in "iu":
            break
        if not all(0 <= step < length for step, length in zip(cell, shape, strict=True)):
            return ModelError(f"{Cell(*cell) if len(cell) == 2 else cell} is off the board of {board}")
    return ModelError(f"a group lists cells of the board of {board}, and {cell!r:.40} is not one")


def side_by_side(rows: int, cols: int) -> NDArray[np.int64]:
    """The pairs of flat positions that touch in a grid: first those within rows, then those within columns."""
    grid = np.arange(rows * cols).reshape(rows, cols)
    pairs = [(grid[:, :-1], grid[:, 1:]), (grid[:-1], grid[1:])]
    return np.concatenate([np.stack(pair, axis=-1).reshape(-1, 2) for pair in pairs])
