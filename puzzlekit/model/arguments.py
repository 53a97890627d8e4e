"""The fixed numbers that an author passes, checked and put in one form."""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model.blocks import Ints


def number(value: Any, what: str) -> int:
    try:
        return _exact(value)
    except (TypeError, ModelError):
        raise ModelError(f"{what} is a fixed whole number, not {value!r:.60}") from None


def numbers(values: Any, what: str) -> list[int]:
    try:
        return list(map(_exact, values))
    except (TypeError, ModelError):
        raise ModelError(f"{what} are a list of fixed whole numbers, such as [1, 2], not {values!r:.60}") from None


def number_rows(rows: Any, width: int, rule: str) -> Ints:
    """Rows of `width` numbers each. `rule` begins the message if they are anything else."""
    if isinstance(rows, np.ndarray) and rows.shape[1:] == (width,):
        return integers(rows)
    listed = []
    for row in rows if isinstance(rows, Iterable) else [rows]:
        try:
            exact = list(map(_exact, row))
        except (TypeError, ModelError):
            exact = None
        if exact is None or len(exact) != width:
            raise ModelError(f"{rule}, but one is {row!r:.60}")
        listed.append(exact)
    return _narrowest([each for row in listed for each in row]).reshape(len(listed), width)


def integers(values: Any) -> Ints:
    """A private copy as 64-bit integers, or as Python's own if any is too large for that."""
    if type(values) is int and abs(values) < 2**62:
        return np.array(values, np.int64)
    if isinstance(values, np.ndarray) and (values.dtype.kind in "bi" or not values.size):
        return values.astype(np.int64)
    array = np.array(values, dtype=object)
    try:
        return _narrowest(list(map(_exact, array.flat))).reshape(array.shape)
    except TypeError:
        raise ModelError(f"a model holds only whole numbers and arrays of them, not {values!r:.60}") from None
    except ModelError:
        raise ModelError(f"only fixed numbers can stand where {values!r:.60} does, not variables") from None


def _exact(value: Any) -> int:
    """Anything but a whole number raises TypeError, except that an expression raises ModelError."""
    return int(value) if isinstance(value, np.bool_) else operator.index(value)


def _narrowest(exact: list[int]) -> Ints:
    return np.array(exact, dtype=np.int64 if all(abs(each) < 2**62 for each in exact) else object)
