"""The backend: it fits a program to the propagators, and gives each job a search of its own."""

from collections.abc import Collection, Iterator
from typing import ClassVar

import numpy as np

from puzzlekit.backends.base import UNLIMITED, UNPROVEN_STEPS, Backend, Job, mentioned_only
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.fitting import tabulated

from . import layout as at
from .batch import BatchResult, solve_batch
from .network import Network
from .ordered_plan import OrderedRun
from .runs import PropagatingRun, Run, givens_row

TABLE_CASES = 7000
"""The most cases for which a predicate or a non-linear rule is listed as a table."""
TABULATED_SIZE = 5000
"""The most variables in a program for which that is worth the time."""


class Backtracking(Backend):
    """Depth-first search, with propagation or with plain tests."""

    name = "backtracking"
    takes = frozenset(
        {f.Sum, f.Reified, f.Operation, f.Element}
        | {f.Linear, f.AllDifferent, f.Table, f.Predicate, f.Automaton, f.Connected}
    )
    options: ClassVar = {"prune": ("propagate", "prefix", "none")}

    def load(self, deadline: Deadline) -> None:
        program, self._propagating = self.program, self.settings["prune"] == "propagate"
        if self._propagating and program.size <= TABULATED_SIZE:
            program = tabulated(program, TABLE_CASES, deadline)
        self.network = Network(program, self._propagating)

    def solutions(self, job: Job) -> Iterator[Ints]:
        return self._run(job, at.LIST, job.wanted).batches(job)

    def count(self, job: Job) -> int:
        with mentioned_only(self.program, job) as part:
            for _ in self._run(part, at.COUNT, None).batches(part):
                pass
        return job.found

    def optimise(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        if not self._propagating or self.program.objective is None:
            yield from super().optimise(job, prove)
            return
        best = None
        for batch in self._run(job, at.IMPROVE, None).batches(job):
            if best is None and not prove:
                job.steps = min(job.steps, UNPROVEN_STEPS)
            best = batch[-1]
            yield best, False
        if best is not None:
            yield best, True

    def solve_batch(
        self,
        values: Ints,
        given: Flags,
        wanted: int | None,
        *,
        off: Collection[int] = (),
        steps: int = UNLIMITED,
        deadline: Deadline = NEVER,
    ) -> BatchResult:
        """Solve a job for each row of `values`, ignoring the objective and the rule members in `off`.

        Column k is declared variable k, and is a given where `given` is true. `wanted` and `steps` are for each job.
        """
        if not self._propagating:
            raise Unsupported("it solves a batch at once only with prune=propagate")
        givens = np.full((len(values), self.network.declared), at.FREE)
        np.copyto(givens[:, : values.shape[1]], values, where=given)
        return solve_batch(self.network, self.network.without(off), givens, wanted, steps, deadline)

    def _run(self, job: Job, goal: int, wanted: int | None) -> Run:
        network = self.network
        if self._propagating:
            return PropagatingRun(network, network.start, givens_row(network, job.givens), goal, wanted)
        return OrderedRun(network, job.givens, self.settings["prune"] == "prefix", goal, wanted)
