"""The rule of a nonogram's line: its maximal runs of true values have given lengths. It is built as an automaton."""

import itertools
from collections.abc import Iterable

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model.arguments import numbers
from puzzlekit.model.constraints.automaton import Automaton, Machine
from puzzlekit.model.constraints.base import lines
from puzzlekit.model.constraints.table import table
from puzzlekit.model.expr import Axis, Expr, Operand
from puzzlekit.model.nodes import condition


def runs(values: Operand, lengths: Iterable[int], axis: Axis = None) -> Expr:
    """The unbroken stretches of true values have these lengths, in this order."""
    listed = [length for length in numbers(lengths, "the lengths of runs()") if length]
    if any(length < 0 for length in listed):
        raise ModelError(f"runs() cannot have a negative length: {listed}")
    rows = lines(condition(values, "runs()"), axis, "runs()")
    if sum(listed) > rows.shape[-1]:
        return table(rows, [], axis=-1)
    # A state is a place in the tightest such line, with a 0 before and after each run; any 0 may repeat.
    tightest = np.array([0, *itertools.chain.from_iterable([1] * length + [0] for length in listed)])
    state = np.arange(len(tightest))
    following = np.full((len(state), 2), -1)
    following[state[:-1], tightest[1:]] = state[1:]
    following[tightest == 0, 0] = state[tightest == 0]
    return Automaton(rows, Machine((0, 1), following, state >= len(state) - 2))
