"""Constraints on the last digit of an equation. With few unknowns they are listed as a table of allowed digits."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from puzzlekit import Expr, table

_MOST_CASES = 10_000


def ends_in_zero(value: Callable[[Any], Any], digits: Expr, unknowns: Collection[int], base: int) -> Expr | bool:
    """`value(digits)` is a multiple of the base. It reads only the digits at `unknowns`, and fits a machine word."""
    if not unknowns or base ** len(unknowns) > _MOST_CASES:
        holds: Expr | bool = value(digits) % base == 0
        return holds
    cases = np.indices((base,) * len(unknowns)).reshape(len(unknowns), -1)
    fitting = value(dict(zip(unknowns, cases, strict=True))) % base == 0
    return table(digits[np.array(list(unknowns))], cases.T[fitting])
