"""Conditions that work both on variables, to solve a puzzle, and on a NumPy array of numbers, to generate one."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from puzzlekit import Expr, automaton, stack, table

State = TypeVar("State", bound=Hashable)
Values = Any
"""An `Expr`, or a NumPy array of numbers."""


def related(first: Values, second: Values, test: Callable[[Any, Any], Any], n: int) -> Values:
    """Entry by entry, two numbers from 1 to n pass a test. As a table, this rules out every value that cannot."""
    if not isinstance(first, Expr):
        return test(first, second)
    numbers = np.arange(1, n + 1)
    return table(stack([first, second], axis=-1), np.argwhere(test(numbers[:, None], numbers)) + 1, axis=-1)


def accepted(
    values: Values, start: State, step: Callable[[State, int], State | None], ends: Callable[[State], bool], n: int
) -> Values:
    """Reading numbers from 1 to n leads from `start`, by `step`, to a state that `ends`. A step to None fails."""
    if not isinstance(values, Expr):
        state = start
        for number in values.tolist():
            if (following := step(state, number)) is None:
                return False
            state = following
        return ends(state)
    moves: dict[tuple[State, int], State] = {}
    states, newest = {start: None}, [start]
    for _ in range(values.size):
        steps = (((state, number), step(state, number)) for state in newest for number in range(1, n + 1))
        found = {move: following for move, following in steps if following is not None}
        newest = [state for state in dict.fromkeys(found.values()) if state not in states]
        moves |= found
        states |= dict.fromkeys(newest)
    return automaton(values, moves, start, list(filter(ends, states))) if moves else values[0] < 1
