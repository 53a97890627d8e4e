"""CaDiCaL, made stoppable.

This calls PySAT's extension module and not its wrapper class. On the main thread the wrapper takes over SIGINT and
jumps out of the solver, which leaves the signal blocked and the solver ready to abort the process. Told that it is on
another thread, the extension leaves signals alone, and Python raises KeyboardInterrupt between two slices of work.
"""

import weakref
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np
import pysolvers

from puzzlekit.backends.base import Job
from puzzlekit.backends.sat.unit_propagation import Formula
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.model.blocks import Flags

REQUIREMENT = "python-sat>=1.9.dev27,<1.10"
_CALLED = ("new", "del", "set", "add_cl", "cbudget", "solve_lim", "acc_stats", "core", "model")
"""The functions that are used here. They are private to PySAT, so another release may not have them."""
_LEAVE_SIGNALS_ALONE = 0
_SLICE_PROPAGATIONS = 400_000
_PROPAGATIONS_A_STEP = 300
_SLICE_CONFLICTS = range(20, 4_000)
_OPTIONS = {"phase": 0, "lucky": 0, "stabilizeonly": 1}
"""Most literals of a puzzle are false. The lucky guesses would be tried again in every slice, and short slices seldom
reach the stable mode, which is the one that fills a large grid."""


class Solver:
    def __init__(self, formula: Formula, deadline: Deadline) -> None:
        if missing := [name for name in _CALLED if not hasattr(pysolvers, f"cadical195_{name}")]:
            raise Unsupported(f'this PySAT has no cadical195_{missing[0]}; run pip install "{REQUIREMENT}"')
        self._handle = pysolvers.cadical195_new()
        self.close = weakref.finalize(self, pysolvers.cadical195_del, self._handle, None)
        self.close.atexit = False
        self._variables = formula.variables
        self._slice = 200
        self.conflicts = self.decisions = self.propagations = 0
        try:
            self._load(formula, deadline)
        except BaseException:
            self.close()
            raise

    def variable(self) -> int:
        self._variables += 1
        self._declare()
        return self._variables

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        """Add clauses of Python integers. After this, asking for the last model or core would abort the process."""
        deque(map(pysolvers.cadical195_add_cl, repeat(self._open()), clauses), maxlen=0)

    def solve(self, assumptions: Sequence[int], job: Job) -> Flags | list[int]:
        """A model, as the truth of each literal, or else those of the assumptions that cannot all hold.

        A slice is sized by the work done in the last one, never by the clock, so that the answer is repeatable.
        """
        handle, verdict = self._open(), 0
        while not verdict:
            job.tick()
            pysolvers.cadical195_cbudget(handle, min(self._slice, job.steps))
            verdict = pysolvers.cadical195_solve_lim(handle, assumptions, _LEAVE_SIGNALS_ALONE)
            totals = pysolvers.cadical195_acc_stats(handle)
            conflicts, propagations = totals["conflicts"] - self.conflicts, totals["propagations"] - self.propagations
            self.conflicts, self.decisions = totals["conflicts"], totals["decisions"]
            self.propagations = totals["propagations"]
            # In turns with another solver, steps stand for time, and a conflict in a large formula takes far longer.
            job.steps -= conflicts if job._paused is None else max(conflicts, propagations // _PROPAGATIONS_A_STEP)
            job.stats.update(conflicts=self.conflicts, decisions=self.decisions)
            if not verdict:
                fitting = min(conflicts * _SLICE_PROPAGATIONS // (propagations + 1), 2 * self._slice)
                self._slice = min(max(fitting, _SLICE_CONFLICTS.start), _SLICE_CONFLICTS.stop)
                job.deadline.check(f"{self.conflicts:,} conflicts so far")
        if verdict < 0:
            return list(pysolvers.cadical195_core(handle, list(assumptions)) or [])
        positive = np.fromiter(pysolvers.cadical195_model(handle), np.int32, self._variables) > 0
        return np.concatenate([[False], positive, ~positive[::-1]])

    def _load(self, formula: Formula, deadline: Deadline) -> None:
        for option, value in _OPTIONS.items():
            pysolvers.cadical195_set(self._handle, option, value)
        self._declare()
        known = np.flatnonzero(formula.truth[: formula.variables + 1])
        units = known * formula.truth[known]
        for block in [*np.array_split(units[None], len(units) // 200_000 + 1, axis=1), *formula.blocks]:
            deadline.check()
            self.add(zip(*block.tolist(), strict=True))  # zip reuses one tuple, which spares the garbage collector

    def _declare(self) -> None:
        """A model stops at the highest variable seen, so show it the highest."""
        self.add([(self._variables, -self._variables)])

    def _open(self) -> object:
        if not self.close.alive:
            raise ValueError("the solver is closed")
        return self._handle
