"""Drive a search kernel from Python: allocate its memory, run it in slices, and call predicates for it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from puzzlekit.backends.base import Job
from puzzlekit.deadline import Deadline
from puzzlekit.kernels import Kernel
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.program import Program

from . import layout as at
from .domains import ends
from .network import Network
from .search import REPORT, search

PLAIN_SLICE, COMPILED_SLICE = 64, 8192
"""Steps between two returns to Python."""
BATCH_WORDS = 2**15
PLAIN_SECONDS_PER_TERM = 5e-6
UNBOUNDED = 2**61


class Run(ABC):
    """The state of one search, which shares nothing that changes with any other."""

    kernel: Kernel[..., int]

    network: Network
    """Only a run that may ask about predicates has one."""

    def __init__(
        self, start: Ints, length: int, declared: int, terms: int, goal: int, wanted: int | None, jobs: int
    ) -> None:
        self.declared = declared
        self.memory = np.empty(length, np.int64)
        self.memory[: len(start)] = start
        self.store = store = self.memory.data
        store[at.GOAL], store[at.ALLOWANCE] = goal, UNBOUNDED
        store[at.WANTED] = UNBOUNDED if wanted is None else min(wanted, UNBOUNDED)
        rows = min(store[at.WANTED] * jobs, BATCH_WORDS // (declared + 1)) if goal == at.LIST else 1
        self.found = np.empty(max(rows, 1) * declared, np.int64)
        self.reports = np.zeros(jobs * REPORT, np.int64)
        self._plain_seconds = terms * jobs * PLAIN_SECONDS_PER_TERM

    def batches(self, job: Job) -> Iterator[Ints]:
        """Search to the end on the job's account, yielding solutions as they come.

        If the job's steps run out, a later call goes on from there, and reports the totals of both.
        """
        charged = self.store[at.CLOCK] // at.STEP
        while True:
            outcome = self.advance(job.deadline, charged + job.steps)
            store = self.store
            job.stats["nodes"] = store[at.NODES]
            if store[at.GOAL] == at.COUNT:
                job.found = store[at.SOLUTIONS]
            spent = store[at.CLOCK] // at.STEP - charged
            charged += spent
            job.steps -= spent
            if store[at.STORED]:
                yield self.collect()
            if outcome == at.FINISHED:
                return
            job.tick(0, "" if outcome == at.ASKING else f"{store[at.NODES]:,} nodes, {store[at.SOLUTIONS]:,} solutions")

    def advance(self, deadline: Deadline, last_step: int = UNBOUNDED) -> int:
        """Do one slice of work, and return why it ended."""
        compiled = self.kernel.prepare(deadline, self._plain_seconds)
        step = self.store[at.CLOCK] // at.STEP + (COMPILED_SLICE if compiled else PLAIN_SLICE)
        arrays, numbers = self._arguments()
        views = arrays if compiled else [array.data for array in arrays]
        outcome = self.kernel(*views, *numbers, self.declared, min(step, last_step) * at.STEP)
        store = self.store
        if outcome == at.ASKING:
            p = store[at.RUNNING]
            values = [self._value(store[term]) for term in range(store[p + at.FIRST], store[p + at.STOP], at.TERM)]
            store[at.FAILED] = 0 if self.network.ask(p, values) else p
        return outcome

    def collect(self) -> Ints:
        """Take the solutions that are waiting."""
        rows, self.store[at.STORED] = self.store[at.STORED], 0
        return self.found[: rows * self.declared].reshape(rows, self.declared).copy()

    @abstractmethod
    def _arguments(self) -> tuple[list[Any], tuple[int, ...]]: ...

    def _value(self, x: int) -> int:
        """The value of a fixed variable, for a predicate."""
        return ends(self.store, x)[0]


class PropagatingRun(Run):
    """`givens` has a row for each job, and `start` is the network's, perhaps with members switched off."""

    def __init__(self, network: Network, start: Ints, givens: Ints, goal: int, wanted: int | None) -> None:
        self.network, length = network, network.trail + 2 * network.level_room
        super().__init__(start, length, network.declared, network.terms, goal, wanted, len(givens))
        self.store[at.TRAIL_LIMIT] = len(self.memory) - network.level_room
        self.kernel = search if network.has_pieces else search.lean
        self._start, self._givens = start, givens.ravel()

    def advance(self, deadline: Deadline, last_step: int = UNBOUNDED) -> int:
        outcome = super().advance(deadline, last_step)
        self.make_room()
        return outcome

    def demand_cost_below(self, cost: int) -> None:
        """Take over a bound that another solver has reached. It is enforced from the next backtrack on."""
        store, p = self.store, self.store[at.OBJECTIVE]
        if store[p + at.ASLEEP] or cost <= store[p + at.CONSTANT]:
            store[p + at.CONSTANT], store[p + at.ASLEEP] = cost - 1, 0

    def make_room(self) -> None:
        """See that the trail can take another level."""
        if self.store[at.TRAIL_TOP] > self.store[at.TRAIL_LIMIT]:
            self.memory = np.concatenate([self.memory, np.empty(len(self.memory), np.int64)])
            self.store = self.memory.data
            self.store[at.TRAIL_LIMIT] = len(self.memory) - self.network.level_room

    def _arguments(self) -> tuple[list[Any], tuple[int, ...]]:
        return [self.memory, self._start, self._givens, self.reports, self.found], ()


def givens_row(owner: Network | Program, givens: Mapping[int, int]) -> Ints:
    """One job's givens, as a batch of one."""
    row = np.empty((1, owner.declared), np.int64)
    row.fill(at.FREE)
    cells = row.ravel().data
    for variable, value in givens.items():
        cells[variable] = value
    return row
