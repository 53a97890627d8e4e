"""The regular constraint: a deterministic automaton accepts the word x[0] x[1] ... x[n−1]."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model.arguments import numbers
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.base import Global, Workspace, lines
from puzzlekit.model.expr import Axis, Expr, Operand
from puzzlekit.model.functions import element
from puzzlekit.model.names import numbered
from puzzlekit.model.nodes import Constant

State = TypeVar("State", bound=Hashable)


def automaton(
    values: Operand,
    moves: Mapping[tuple[State, Any], State],
    start: State,
    accept: Iterable[State],
    axis: Axis = None,
) -> Expr:
    """Reading the values in order leads from `start` to a state in `accept`, by `moves[state, value]`."""
    if not isinstance(moves, Mapping) or not all(isinstance(key, tuple) and len(key) == 2 for key in moves):
        raise ModelError("the moves of automaton() are a dict, as in {(state, value): next_state}")
    if isinstance(accept, str) or not isinstance(accept, Iterable):
        raise ModelError(f"automaton() accepts a list of states; write accept=[{accept!r}]")
    rows, final = lines(values, axis, "automaton()"), set(accept)
    steps = {(state, numbered(value, rows._names)): target for (state, value), target in moves.items()}
    names = dict.fromkeys([start, *(state for state, _ in steps), *steps.values()])
    states = {name: number for number, name in enumerate(names)}
    symbols = sorted(set(numbers([value for _, value in steps], "the values that automaton() reads")))
    following = np.full((len(states), len(symbols)), -1)
    for (state, value), target in steps.items():
        following[states[state], symbols.index(value)] = states[target]
    machine = Machine(tuple(symbols), following, np.array([name in final for name in states]))
    return Automaton(rows, machine)


@dataclass(frozen=True, eq=False)
class Machine:
    """A deterministic automaton that starts in state 0."""

    symbols: tuple[int, ...]
    following: Ints
    """The state after reading `symbols[k]` in state s is `following[s, k]`, or -1 if it may not be read there."""
    accepting: Flags


class Automaton(Global):
    name = "automaton()"

    def __init__(self, operand: Expr, machine: Machine) -> None:
        super().__init__(operand)
        self.machine = machine

    def decompose_rows(self, rows: Expr, new: Workspace) -> Expr:
        """The state after each value is looked up from the state before it."""
        machine = self.machine
        # One more state is a dead end, and column 0 is for any value that is no symbol.
        stuck, width = len(machine.following), len(machine.symbols) + 1
        following = np.full((stuck + 1, width), stuck)
        following[:-1, 1:] = np.where(machine.following < 0, stuck, machine.following)
        options = new.define(Constant(following.ravel()))
        columns = ((rows[..., None] == list(machine.symbols)) * np.arange(1, width)).sum(axis=-1)
        columns._high = width - 1  # at most one symbol matches, which the bounds of a sum cannot know
        state: Expr = Constant(np.zeros(len(rows), np.int64))
        for step in range(rows.shape[1]):
            state = new.define(element(options, state * width + columns[:, step]))
        return element(np.append(machine.accepting, False), state)
