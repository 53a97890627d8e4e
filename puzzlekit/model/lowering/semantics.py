"""Compute a family's row on plain values. The arithmetic works on arrays of values as well."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.automaton import Machine

Function: TypeAlias = Callable[[Sequence[Any]], Any]

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "min": lambda a, b: a + (b - a) * (b < a),
    "max": lambda a, b: a + (b - a) * (b > a),
}


def weighted(coefficients: Ints) -> Function:
    weights = coefficients.tolist()
    return lambda values: sum(map(operator.mul, weights, values))


def compared(coefficients: Ints, relation: str, bound: int) -> Function:
    total, holds = weighted(coefficients), OPERATORS[relation]
    return lambda values: holds(total(values), bound) * 1


def accepted_by(machine: Machine) -> Function:
    moves = [dict(zip(machine.symbols, after, strict=True)) for after in machine.following.tolist()]

    def accepts(values: Sequence[int]) -> bool:
        state = 0
        for value in values:
            if (state := moves[state].get(value, -1)) < 0:
                return False
        return bool(machine.accepting[state])

    return accepts


def is_connected(edges: Sequence[Sequence[int]], values: Sequence[int]) -> bool:
    """The values are the nodes and then a link for each edge."""
    count = len(values) - len(edges)
    usable = [(a, b) for (a, b), link in zip(edges, values[count:], strict=True) if link & values[a] & values[b]]
    return sum(values[:count]) - _merges(usable, count) <= 1


def is_loop(edges: Ints, values: Sequence[int]) -> bool:
    """Where every corner has no line or two, the lines are loops, and one edge of each joins nothing new."""
    drawn = edges[np.flatnonzero(values)]
    degrees = np.bincount(drawn.ravel())
    return set(degrees.tolist()) <= {0, 2} and _merges(drawn.tolist(), len(degrees)) == len(drawn) - 1


def _merges(edges: Sequence[Sequence[int]], count: int) -> int:
    """How many of the edges join two pieces that were apart."""
    leader = list(range(count))

    def find(node: int) -> int:
        while leader[node] != node:
            leader[node] = leader[leader[node]]
            node = leader[node]
        return node

    merges = 0
    for a, b in edges:
        first, second = find(a), find(b)
        leader[first] = second
        merges += first != second
    return merges
