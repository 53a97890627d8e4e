"""One job's search, which may take CP-SAT many runs.

CP-SAT lists every assignment of every variable, and knows nothing of the lazy constraints. So answers that it repeats,
and those that break a lazy constraint, are passed over; after too many, it starts again with them ruled out.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from puzzlekit.backends.base import Job
from puzzlekit.backends.cpsat.run import Run
from puzzlekit.backends.cpsat.translation import Translation
from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.backends.sat.connectivity import Connectivity
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families as f

_PATIENCE = 30
"""Solutions of no use that a run may give, beyond two for each one of use."""
_PATIENCE_WITH_PREDICATES = 20_000
"""Ruling out one case of a predicate teaches CP-SAT next to nothing, so a new start is seldom worth its cost."""
_UNPROVEN_WORK = 0.2
"""CP-SAT's deterministic time for improving a solution when no proof is asked for."""
_WORK_A_RUN = 0.02
_FIRST = TRUE + 1
"""The literal for variable 0, in the clauses that connectivity gives."""


class Search:
    def __init__(self, translation: Translation, job: Job) -> None:
        self._program, self._job, self._parameters = translation.program, job, translation.parameters
        self._model = translation.model.clone()
        for variable, value in sorted(job.givens.items()):
            job.deadline.check()
            self._model.add(self._variable(variable) == value)
        self._predicates = [family for family in translation.lazy if isinstance(family, f.Predicate)]
        low, high = self._program.bounds
        literals = np.where(low > 0, TRUE, np.where(high < 1, FALSE, np.arange(len(low)) + _FIRST))
        self._connectivities = [
            Connectivity(literals[variables], family.edges, TRUE)
            for family in translation.lazy
            if isinstance(family, f.Connected)
            for variables in family.variables
        ]
        # What the next run must avoid.
        self._clauses: dict[tuple[int, ...], None] = {}
        self._forbidden: dict[tuple[int, ...], dict[tuple[int, ...], None]] = {}

    def solutions(self, wanted: int | None) -> Iterator[Ints]:
        """Listing turns off most of the presolve, so for one or two solutions each run is asked for one."""
        answers, seen = self._program.answers, dict[bytes, None]()
        kind = np.min_scalar_type(-1 - int(abs(self._program.bounds[:, answers]).max(initial=0)))
        listing = wanted is None or wanted > 2 or bool(self._predicates)
        while True:
            patience, known = _PATIENCE_WITH_PREDICATES if self._predicates else _PATIENCE, len(seen)
            with self._run(enumerate_all_solutions=listing, linearization_level=0) as run:
                exhausted = True
                for values in run:
                    exhausted, key = listing, values[answers].astype(kind).tobytes()
                    if key not in seen and self._is_sound(values):
                        seen[key], patience = None, patience + 2
                        yield values
                        if not len(answers):
                            return
                    elif (patience := patience - 1) < 0:
                        break
            if run.finished and exhausted:
                return
            for key in list(seen)[known:]:
                self._forbid(answers.tolist(), np.frombuffer(key, kind).tolist())
            self._learn()

    def descend(self, prove: bool) -> Iterator[tuple[Ints, bool]]:
        objective = self._program.objective
        assert objective is not None
        terms, weights = np.array(objective.variables, np.int64), objective.weights
        best = next(self.solutions(1), None)
        if best is None:
            return
        yield best, False
        cost = cp_model.LinearExpr.weighted_sum(list(map(self._variable, terms.tolist())), weights.tolist())
        self._model.minimize(cost)
        work = math.inf if prove else _UNPROVEN_WORK
        while work > 0:
            self._model.add(cost < int(best[terms] @ weights))
            self._learn()
            sound = True
            with self._run(max_deterministic_time=work, absolute_gap_limit=0) as run:
                for values in run:
                    if sound := self._is_sound(values):
                        best = values
                        yield best, False
            if run.finished and sound:
                yield best, True
                return
            work -= run.work + _WORK_A_RUN

    def _run(self, **parameters: Any) -> Run:
        return Run(self._model, self._job, **self._parameters, **parameters)

    def _is_sound(self, values: Ints) -> bool:
        """Whether the lazy constraints hold. If not, note why for the next run."""
        sound = True
        for family in self._predicates:
            for variables, case in zip(family.variables.tolist(), values[family.variables].tolist(), strict=True):
                self._job.deadline.check()
                if not family.holds(*case):
                    self._forbid(variables, case)
                    sound = False
        if self._connectivities:
            positive = np.append(True, values[: self._program.size] > 0)
            model = np.concatenate([[False], positive, ~positive[::-1]])
            known = np.arange(len(model)) == TRUE
            for connectivity in self._connectivities:
                clauses = connectivity.cuts(model, known, self._job.deadline)
                self._clauses.update(dict.fromkeys(map(tuple, clauses)))
                sound &= not clauses
        return sound

    def _forbid(self, variables: Sequence[int], case: Sequence[int]) -> None:
        self._forbidden.setdefault(tuple(variables), {})[tuple(case)] = None

    def _learn(self) -> None:
        for clause in self._clauses:
            self._job.deadline.check()
            flags = [(self._variable(abs(literal) - _FIRST), literal > 0) for literal in clause]
            self._model.add_bool_or([flag if positive else ~flag for flag, positive in flags])
        for variables, cases in self._forbidden.items():
            self._job.deadline.check()
            if variables:
                self._model.add_forbidden_assignments(list(map(self._variable, variables)), list(cases))
            else:
                self._model.add_bool_or([])
        self._clauses, self._forbidden = {}, {}

    def _variable(self, number: int) -> cp_model.IntVar:
        return self._model.get_int_var_from_proto_index(number)
