"""The backend: it fits a program to the propagators, and gives each job a search of its own."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

import numpy as np

from puzzlekit.backends.base import UNLIMITED, UNPROVEN_STEPS, Backend, Job, OutOfSteps, mentioned_only
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.costs import cost
from puzzlekit.model.lowering.fitting import fit, tabulated

from . import layout as at
from .batch import BatchResult, solve_batch
from .bitboards import BitboardRun, bitboard_store
from .domains import ends
from .network import Network
from .ordered_plan import OrderedRun
from .piece_encoding import WALKED
from .restarts import FIRST_PATIENCE
from .runs import PropagatingRun, Run, givens_row
from .strengthening import may_strengthen, strengthened

TABLE_CASES = 7000
"""The most cases for which a predicate or a non-linear rule is listed as a table."""
TABULATED_SIZE = 5000
"""The most variables in a program for which that is worth the time."""
TRIAL_STEPS = 500
"""The work after which a search starts again on a strengthened program, if there may be one. Making that
takes longer than most searches do."""
BITBOARD_STEPS = 2000
"""The work after which a search on bitboards, which neither weighs variables nor restarts, gives way to the other."""


class Backtracking(Backend):
    """Depth-first search, with propagation or with plain tests."""

    name = "backtracking"
    takes = frozenset(
        {f.Sum, f.Reified, f.Operation, f.Element}
        | {f.Linear, f.AllDifferent, f.Table, f.Predicate, f.Automaton, f.Connected}
        | WALKED
    )
    options: ClassVar = {"prune": ("propagate", "prefix", "none")}

    def load(self, deadline: Deadline) -> None:
        program, self._propagating = self.program, self.settings["prune"] == "propagate"
        if self._propagating and program.size <= TABULATED_SIZE:
            program = tabulated(program, TABLE_CASES, deadline)
        elif not self._propagating and any(f.kind_of(each) in WALKED for each in program.constraints):
            program = fit(program, self.takes - WALKED, self.bits, deadline)
        self._tabulated = program
        self._strengthened: Network | None = None
        self._bitboards = bitboard_store(program) if self._propagating else None
        # Most searches on bitboards never need the network.
        self._network = Network(program, self._propagating) if self._bitboards is None else None
        self._may_strengthen = self._propagating and may_strengthen(program)

    @property
    def network(self) -> Network:
        """The rules just as they were stated, which is also what hints reason with."""
        self._network = self._network or Network(self._tabulated)
        return self._network

    def solutions(self, job: Job) -> Iterator[Ints]:
        return self._batches(job, at.LIST, job.wanted)

    def count(self, job: Job) -> int:
        with mentioned_only(self.program, job) as part:
            for _ in self._batches(part, at.COUNT, None):
                pass
        return job.found

    def optimise(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        if not self._propagating or self.program.objective is None:
            yield from super().optimise(job, prove)
            return
        best = job._incumbent
        for batch in self._batches(job, at.IMPROVE, None):
            if best is None and not prove:
                job.steps = min(job.steps, UNPROVEN_STEPS)
            if job._incumbent is None or cost(self._source, batch[-1]) < cost(self._source, job._incumbent):
                best = batch[-1]
                yield best, False
        if best is not None:
            yield best, True

    def forced(self, job: Job, steps: int) -> Mapping[int, int]:
        """The job's givens, and all the other values that failed-literal probing proves within these steps."""
        run = PropagatingRun(self.network, self.network.start, givens_row(self.network, job.givens), at.PROBE, None)
        while run.advance(job.deadline, steps) != at.SETTLED and run.store[at.CLOCK] < steps * at.STEP:
            job.deadline.check()
        if run.store[at.FAILED]:  # which the search will find for itself
            return job.givens
        spans = (ends(run.store, at.REGISTERS + each * at.VARIABLE) for each in range(self._source.declared))
        return {variable: low for variable, (low, high) in enumerate(spans) if low == high}

    def solve_batch(
        self,
        values: Ints,
        given: Flags,
        wanted: int | None,
        *,
        steps: int = UNLIMITED,
        deadline: Deadline = NEVER,
    ) -> BatchResult:
        """Solve a job for each row of `values`, ignoring the objective.

        Column k is declared variable k, and is a given where `given` is true. `wanted` and `steps` are for each job.
        """
        if not self._propagating:
            raise Unsupported("it solves a batch at once only with prune=propagate")
        givens = np.full((len(values), self.program.declared), at.FREE)
        np.copyto(givens[:, : values.shape[1]], values, where=given)
        run, trial_steps = self._first_run(givens, at.LIST, wanted)
        return solve_batch(run, min(steps, trial_steps), deadline)  # alone, a longer job would start again

    def _batches(self, job: Job, goal: int, wanted: int | None) -> Iterator[Ints]:
        """A search may begin with a short trial. If that does not finish, it starts again with better equipment."""
        if not self._propagating:
            yield from OrderedRun(self.network, job.givens, self.settings["prune"] == "prefix", goal, wanted).batches(
                job
            )
            return
        if (run := (job._paused or {}).get(self.name)) is None:
            givens = givens_row(self.program, job.givens)
            run, trial_steps = self._first_run(givens, goal, wanted)
            if trial_steps != UNLIMITED:
                if (batches := _trial(run, job, trial_steps)) is not None:
                    yield from batches
                    return
                run = _restarting_run(self._best_network(), givens, goal, wanted)
            if job._paused is not None:
                job._paused[self.name] = run
        if job._incumbent is not None and goal == at.IMPROVE and isinstance(run, PropagatingRun):
            run.demand_cost_below(cost(self._source, job._incumbent))
        yield from run.batches(job)

    def _first_run(self, givens: Ints, goal: int, wanted: int | None) -> tuple[Run, int]:
        """The run that a job starts with, and the steps after which it is given up for another."""
        if self._bitboards is not None and (goal == at.COUNT or wanted is not None):
            return BitboardRun(self._bitboards, givens, goal, wanted), BITBOARD_STEPS
        run = _restarting_run(self.network, givens, goal, wanted)
        return run, TRIAL_STEPS if self._may_strengthen else UNLIMITED

    def _best_network(self) -> Network:
        if self._may_strengthen and self._strengthened is None:
            self._strengthened = Network(strengthened(self.network.program))
        return self._strengthened or self.network


def _restarting_run(network: Network, givens: Ints, goal: int, wanted: int | None) -> PropagatingRun:
    start = network.start.copy()
    start[at.PATIENCE] = FIRST_PATIENCE
    return PropagatingRun(network, start, givens, goal, wanted)


def _trial(run: Run, job: Job, steps: int) -> list[Ints] | None:
    """All the run's solutions, or None if it does not end within these steps."""
    trial = Job(deadline=job.deadline, steps=min(job.steps, steps), stats=job.stats)
    try:
        batches = list(run.batches(trial))
    except OutOfSteps:
        return None
    job.found, job.steps = trial.found, job.steps - run.store[at.CLOCK] // at.STEP
    return batches
