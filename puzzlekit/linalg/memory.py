"""Writing a matrix out in full, and refusing one that would not fit in memory."""

from collections.abc import Callable

import numpy as np
from numpy.typing import DTypeLike

from puzzlekit import limits
from puzzlekit.errors import InputError
from puzzlekit.linalg.matrices import Matrix, listed
from puzzlekit.linalg.solution import Array

OBJECT_BYTES = 64
"""About what a Python integer or fraction takes, with the pointer to it."""


def capacity(dtype: DTypeLike) -> int:
    """The most entries of this type that one matrix may have."""
    kind = np.dtype(dtype)
    return limits.MATRIX_BYTES // (OBJECT_BYTES if kind.hasobject else kind.itemsize)


def require_room(what: str, shape: tuple[int, int], dtype: DTypeLike) -> None:
    if max(shape[0] * shape[1], *shape) > capacity(dtype):
        raise InputError(f"{what} is {shape[0]:,}×{shape[1]:,}, past the limit of {capacity(dtype):,} entries")


def written_out(a: Matrix, convert: Callable[[Array], Array]) -> Array:
    """Every entry, as the type of number that `convert` gives."""
    if isinstance(a, np.ndarray):
        return convert(a)
    entries = listed(a)
    values = convert(entries.values)
    matrix = np.zeros(a.shape, dtype=values.dtype)
    np.add.at(matrix, (entries.rows, entries.cols), values)
    return matrix
