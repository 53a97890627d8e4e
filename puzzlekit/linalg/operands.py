"""Turning what a caller passes into a matrix and a vector of the right kind of number, or saying what is wrong."""

import math
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg.matrices import Matrix, Sparse, Stencil, valid_stencil
from puzzlekit.linalg.memory import require_room, written_out
from puzzlekit.linalg.solution import Array

Convert = Callable[[Array], Array]

SLICE_ENTRIES = 20_000


def valid_modulus(modulus: Any) -> int:
    if not isinstance(modulus, int | np.integer) or modulus < 2:
        raise InputError(f"a modulus is an integer from 2 up, not {modulus!r}")
    return int(modulus)


def valid_system(a: Any, b: Any, convert: Convert) -> tuple[Matrix, Array]:
    """Check the shapes and convert the numbers. The results may share memory with the arguments."""
    matrix, vector = valid_matrix(a, convert), _array(b, "b")
    height = matrix.shape[0]
    if vector.shape not in [(height,), (height, 1), matrix.grid if isinstance(matrix, Stencil) else None]:
        raise InputError(f"b needs one number for each of the {height} rows of a, but has shape {vector.shape}")
    return matrix, convert(vector.reshape(-1))


def dense_system(a: Any, b: Any, convert: Convert, deadline: Deadline) -> tuple[Array, Array]:
    """`valid_system`, with the matrix written out in full."""

    def in_slices(values: Array) -> Array:
        pieces = []
        for piece in np.array_split(values.ravel(), 1 + values.size // SLICE_ENTRIES):
            deadline.check()
            pieces.append(convert(piece))
        return np.concatenate(pieces).reshape(values.shape)

    matrix, vector = valid_system(a, b, np.asarray)
    require_room("the matrix", (matrix.shape[0], matrix.shape[1]), convert(np.zeros(0)).dtype)
    return written_out(matrix, in_slices), in_slices(vector)


def integers(values: Array) -> Array:
    if values.dtype.kind in "iu":
        return values
    if values.dtype.kind == "b":
        return values.view(np.uint8)
    if values.dtype.kind == "f" and _is_whole(values).all():
        return values.astype(np.int64)
    whole = _each(_integer, values)
    return whole.astype(np.int64) if abs(whole).max(initial=0) < 2**63 else whole


def fractions(values: Array) -> Array:
    return _each(_fraction, values)


def floats(values: Array) -> Array:
    if values.dtype.kind not in "biu" and not (values.dtype.kind == "f" and values.itemsize <= 8):
        return _each(_float, values).astype(np.float64)
    if not np.isfinite(values).all():
        raise InputError(f"{values[~np.isfinite(values)][0]} is not a finite real number")
    return values.astype(np.float64, copy=False)


def rounded(values: Array) -> Array:
    """Which entries are floats with so many digits that they have probably been rounded."""
    entries = values.ravel().tolist()
    long = (isinstance(x, float) and (x % 1 or abs(x) > 2**53) and float(f"{x:.14g}") != x for x in entries)
    return np.fromiter(long, bool, values.size).reshape(values.shape)


def valid_matrix(a: Any, convert: Convert) -> Matrix:
    if isinstance(a, Stencil):
        return valid_stencil(a)
    if hasattr(a, "tocoo") and len(a.shape) == 2:
        entries = a.tocoo()
        a = Sparse(entries.shape, entries.row, entries.col, entries.data)
    if isinstance(a, Sparse):
        return _sparse(a, convert)
    matrix = _array(a, "a")
    if matrix.shape == (0,):
        matrix = matrix.reshape(0, 0)
    if matrix.ndim != 2:
        raise InputError(f"a must be a matrix, with rows of equal length, but has shape {matrix.shape}")
    return convert(matrix)


def _sparse(a: Sparse, convert: Convert) -> Sparse:
    if len(a.shape) != 2 or not all(isinstance(side, int | np.integer) and side >= 0 for side in a.shape):
        raise InputError(f"the shape of a Sparse is two integers from 0 up, not {a.shape}")
    rows, cols, values = _array(a.rows, "rows"), _array(a.cols, "cols"), _array(a.values, "values")
    if not rows.shape == cols.shape == values.shape == (values.size,):
        raise InputError("the rows, cols and values of a Sparse must be flat and of one length")
    for name, places, side in ("row", rows, a.shape[0]), ("column", cols, a.shape[1]):
        if len(places) and (places.dtype.kind not in "iu" or places.min() < 0 or places.max() >= side):
            raise InputError(f"each {name} of this Sparse must be an integer from 0 to {side - 1}")
    shape = int(a.shape[0]), int(a.shape[1])
    return Sparse(shape, rows.astype(np.int64, copy=False), cols.astype(np.int64, copy=False), convert(values))


def _array(given: Any, name: str) -> Array:
    if isinstance(given, np.ndarray) and np.any(getattr(given, "mask", False)):
        raise InputError(f"{name} has masked entries; fill them in first")
    try:
        array = np.asarray(given.toarray() if hasattr(given, "toarray") else given)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length") from None
    # NumPy rounds a list's large integers to floats if it also holds a float, or both 2^63 and -1.
    if isinstance(given, list | tuple) and array.dtype.kind == "f" and (abs(array) >= 2**53).any():
        return np.array(given, dtype=object)
    return array


def _each(convert: Callable[[Any], Any], values: Array) -> Array:
    return np.fromiter(map(convert, values.flat), dtype=object, count=values.size).reshape(values.shape)


def _is_whole(values: Any) -> Any:
    """Whether a float is an integer, and small enough that it cannot be a rounded neighbour."""
    return (np.trunc(values) == values) & (abs(values) <= 2 ** (np.finfo(np.result_type(values)).nmant + 1))


def _fraction(value: Any) -> Fraction:
    """A float stands for the decimal that it prints as, so 0.1 is 1/10."""
    if isinstance(value, int | np.integer | np.bool_):
        return Fraction(int(value))
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal) and value.is_finite():
        return Fraction(value)
    if isinstance(value, float | np.floating) and np.isfinite(value):
        return Fraction(int(value)) if not value % 1 and _is_whole(value) else Fraction(str(value))
    raise InputError(f"{value.item() if isinstance(value, np.generic) else value!r} is not a finite real number")


def _integer(value: Any) -> int:
    if type(value) is int:
        return value
    if (number := _fraction(value)).denominator != 1:
        raise InputError(f"{value} is not an integer, as every entry must be under a modulus")
    if isinstance(value, float | np.floating) and not _is_whole(value):
        raise InputError(f"{value} is too large for a float to hold exactly; give it as an integer")
    return number.numerator


def _float(value: Any) -> float:
    number = _fraction(value)
    if number and not math.ulp(0) <= abs(number) <= sys.float_info.max:
        raise InputError("an entry is outside the range of floating point; solve the system exactly instead")
    return float(number)
