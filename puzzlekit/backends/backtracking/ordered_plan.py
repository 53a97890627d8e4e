"""Plan a search without propagation: the order of the variables, and the level at which each test runs."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from puzzlekit.model.blocks import Domain, Ints

from . import layout as at
from .encoding import address
from .network import Network
from .ordered import IDLE, LEVEL, PLACED_AT, TEST, VALUE, walk
from .runs import Run


class OrderedRun(Run):
    """Answers come in declared order and then helpers. Unless `early`, every test waits for the last of them."""

    kernel = walk

    def __init__(self, network: Network, givens: Mapping[int, int], early: bool, goal: int, wanted: int | None) -> None:
        super().__init__(network.start, len(network.start), network.declared, network.terms, goal, wanted, jobs=1)
        self.network, program = network, network.program
        values, highs = program.bounds.astype(np.int64)
        free = (values != highs)[: network.declared]
        values[list(givens)], free[list(givens)] = list(givens.values()), False
        answers = np.flatnonzero(free & network.is_answer)
        order = np.concatenate([answers, np.flatnonzero(free & ~network.is_answer)])
        self._last, self._last_answer = len(order) * LEVEL, len(answers) * LEVEL

        levels = np.zeros(program.size + 1, np.int64)
        levels[order] = np.arange(1, len(order) + 1) * LEVEL
        for definition in program.definitions:
            levels[definition.results] = levels[definition.variables].max(axis=1, initial=0) if early else self._last
        everyone = address(np.arange(program.size))
        self.memory[everyone + VALUE], self.memory[everyone + PLACED_AT] = values, levels[:-1]
        self.store[at.FRAME_TOP] = 0
        self._plan = self._levels(order, network.latest(levels) if early else np.full(len(network.records), self._last))

    def _levels(self, order: Ints, due: Ints) -> Ints:
        network = self.network
        # An all-different goes last in its level, since the values that it rules out were mostly never tried.
        tests = np.lexsort((network.records[:, at.KIND] == at.DIFFERENT, due))
        first_test = self._last + LEVEL
        bounds = (first_test + np.searchsorted(due[tests], np.arange(len(order) + 2) * LEVEL)).tolist()
        plan, intervals = [0, 0, 0, *bounds[:2], 0, 0, 0, IDLE], list[int]()
        plan[TEST] = first_test
        for number, (variable, x) in enumerate(zip(order.tolist(), address(order).tolist(), strict=True), 1):
            first = bounds[-1] + len(intervals)
            intervals += _intervals(network.program.values(variable))
            plan += x, first, bounds[-1] + len(intervals), *bounds[number : number + 2], 0, 0, 0, IDLE
        return np.array(plan + network.propagators[tests].tolist() + intervals)

    def _arguments(self) -> tuple[list[Any], tuple[int, ...]]:
        return [self.memory, self._plan, self.found], (self._last, self._last_answer)

    def _value(self, x: int) -> int:
        return self.store[x + VALUE]


def _intervals(values: Domain) -> list[int]:
    return [values[0], values[-1]] if isinstance(values, range) else [end for value in values for end in (value, value)]
