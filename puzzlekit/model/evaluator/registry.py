"""How the evaluator finds the judge of a global constraint, and what a judge is given."""

import math
from functools import singledispatch
from typing import TypeAlias

import numpy as np

from puzzlekit.errors import InternalFault
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.base import Global, GlobalArray

Line: TypeAlias = list[int]


@singledispatch
def may_hold(node: Global, low: Line, high: Line) -> bool:
    """Whether the constraint might hold on one row whose entries lie between `low` and `high`.

    It must be exact when the two are equal. Otherwise False means that no way of filling in the row can work.
    """
    raise InternalFault(f"the evaluator has no case for {type(node).__name__}")


@singledispatch
def may_hold_rows(node: Global, low: Ints, high: Ints | None) -> Flags:
    """`may_hold` for every row of every answer. `high` is None on complete answers. Register this for speed."""
    test, flat = may_hold.dispatch(type(node)), (math.prod(low.shape[:-1]), low.shape[-1])
    least = low.reshape(flat).tolist()
    most = least if high is None else high.reshape(flat).tolist()
    return np.array([test(node, *row) for row in zip(least, most, strict=True)], dtype=bool).reshape(low.shape[:-1])


@singledispatch
def at_fault(node: Global, low: Line, high: Line) -> list[int] | None:
    """The places in a broken row that a player should look at, or None for all of them. Padding is left out."""
    return None


@singledispatch
def at_fault_in(node: GlobalArray, entry: int, low: Line, high: Line) -> list[int]:
    """`at_fault` for one of the conditions that share a row."""
    return list(range(len(low)))
