"""A rectangle of cell values: what every reader of cells returns."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from puzzlekit import limits
from puzzlekit.errors import InputError
from puzzlekit.model.places import Cell

T = TypeVar("T")
Shape = tuple[int, int]


class Board(Generic[T]):
    """Rows of hashable values, with None for a blank. Iterating gives the rows."""

    def __init__(self, codes: NDArray[Any], values: Sequence[T | None], lines: Sequence[int] = ()) -> None:
        # A cell is an index into a short list of values, so that a huge board costs one byte a cell.
        self._codes, self._values, self._lines = codes, values, lines
        self.shape: Shape = codes.shape

    @classmethod
    def flat(cls, shape: Shape, cells: Iterable[T | None]) -> "Board[T]":
        """A board from all its cells in reading order."""
        values: dict[T | None, int] = {}
        codes = [values.setdefault(value, len(values)) for value in cells]
        return cls(np.array(codes, dtype=np.intp).reshape(shape), tuple(values))

    @classmethod
    def sparse(cls, shape: Shape, items: Iterable[tuple[tuple[int, int], T]]) -> "Board[T]":
        """A board that is blank but for the given cells: the inverse of `items`."""
        given = dict(items)
        return cls.flat(shape, (given.get((row, col)) for row in range(shape[0]) for col in range(shape[1])))

    @property
    def rows(self) -> tuple[tuple[T | None, ...], ...]:
        return tuple(self)

    def __iter__(self) -> Iterator[tuple[T | None, ...]]:
        return (tuple(map(self._values.__getitem__, row)) for row in self._codes.tolist())

    def items(self) -> tuple[tuple[Cell, T], ...]:
        """Each cell that is not blank, with its value, in reading order."""
        values = self._values
        return tuple(
            (Cell(row, col), value)
            for row, codes in enumerate(self._codes.tolist())
            for col, code in enumerate(codes)
            if (value := values[code]) is not None
        )

    def filled(self, blank: T) -> tuple[tuple[T, ...], ...]:
        """The rows, with the given value for each blank."""
        return tuple(tuple(blank if value is None else value for value in row) for row in self)

    def array(self, blank: int = 0, dtype: DTypeLike = np.int64) -> NDArray[Any]:
        """A board of numbers as a new array."""
        table = np.array([blank if value is None else value for value in self._values], dtype=dtype)
        cells: NDArray[Any] = table[self._codes]
        return cells

    def error(self, cell: tuple[int, int], reason: str) -> InputError:
        """An error about one cell that names it and the line it was read from."""
        return InputError(f"{Cell(*cell)}: {reason}", self._lines[cell[0]] if self._lines else None)

    def __repr__(self) -> str:
        return f"<Board of {self.shape[0]}×{self.shape[1]}>"


def checked_shape(rows: int, cols: int, largest: int = limits.SIDE) -> Shape:
    if min(rows, cols) < 1:
        raise InputError("a board needs at least one row and one column")
    if max(rows, cols) > largest:
        raise InputError(f"the board is past the size limit: at most {largest:,} rows and {largest:,} columns")
    return rows, cols
