"""Distinct sum, the rule of killer cages and cross sums: x[i] ≠ x[j] for all i < j, and Σ x[i] = total."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import comb

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model.constraints.all_different import all_different
from puzzlekit.model.constraints.automaton import Automaton, Machine
from puzzlekit.model.expr import Expr, Operand
from puzzlekit.model.nodes import as_expr

_MOST_STATES = 1024


def distinct_sum(values: Operand, total: Operand) -> Expr:
    """The values are all different and add up to `total`.

    As one constraint this rules out more than the two do apart: neither alone denies a 2 to two cells that make 4.
    """
    line, wanted = as_expr(values).ravel(), as_expr(total)
    if wanted.shape:
        raise ModelError("distinct_sum() is on one group, with one total; make a rule for each group")
    numbers = range(line._low, line._high + 1)
    subsets = (comb(line._high + 1 - line._low, size) for size in range(min(line.size, _MOST_STATES) + 1))
    if wanted._low < wanted._high or line._present is not None or not line.size or sum(subsets) > _MOST_STATES:
        return all_different(line) & (line.sum() == wanted)
    return Automaton(line, _machine(numbers, line.size, wanted._low))


@dataclass(frozen=True, eq=False)
class DistinctSumMachine(Machine):
    """An automaton that accepts different numbers with this total. A solver may use the total instead of the moves."""

    total: int


@lru_cache(maxsize=1024)
def _machine(numbers: range, length: int, total: int) -> Machine:
    """A state is the ways left to finish, each a set of numbers. Beginnings that leave the same ways share one."""
    ways = frozenset(frozenset(way) for way in combinations(numbers, length) if sum(way) == total)
    states, listed = {ways: 0}, [ways]
    following = []
    for state in listed:
        row = [-1] * len(numbers)
        for number in frozenset().union(*state):
            rest = frozenset(way - {number} for way in state if number in way)
            if rest not in states:
                states[rest] = len(listed)
                listed.append(rest)
            row[number - numbers.start] = states[rest]
        following.append(row)
    accepting = np.array([frozenset() in state for state in listed])
    return DistinctSumMachine(tuple(numbers), np.array(following), accepting, total)
