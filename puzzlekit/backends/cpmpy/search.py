"""The search of the cpmpy backend, as its worker process runs it. A process has one search at a time."""

import ctypes
import signal
import sys
from collections.abc import Iterator
from typing import Any

import cpmpy as cp
import numpy as np
from cpmpy.exceptions import CPMpyException
from cpmpy.expressions import variables as naming
from cpmpy.solvers.solver_interface import ExitStatus

from puzzlekit.backends.cpmpy.processes import Question
from puzzlekit.backends.cpmpy.solvers import traits
from puzzlekit.backends.cpmpy.translation import Translation
from puzzlekit.errors import Unsupported
from puzzlekit.model.blocks import Ints

_PR_SET_PDEATHSIG = 1
_FIRST_BATCH, _GROWTH = 128, 8
"""A solver that enumerates cannot be paused, so it is asked afresh for ever larger numbers of solutions."""

_under_way: Iterator[Ints] = iter(())


def prepare() -> None:
    """A solver that holds the interpreter's lock would not notice that its caller was killed, so ask Linux to."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def begin(question: Question) -> Ints | None:
    global _under_way
    _under_way = iter(())  # the last search frees its solver before the state that it stands on is reset
    _forget_earlier_searches()
    _under_way = _Search(question).solutions()
    return advance()


def advance() -> Ints | None:
    """The next solution, or several as the rows of a matrix, or None after the last."""
    try:
        return next(_under_way, None)
    except (CPMpyException, ImportError, NotImplementedError) as error:
        raise Unsupported(f"CPMpy says: {' '.join(str(error).split()).rstrip('.'):.200}") from None


def _forget_earlier_searches() -> None:
    """The names of CPMpy's own variables, and the numbers of Z3's terms, count up and can steer a search."""
    naming._IntVarImpl.counter = naming._BoolVarImpl.counter = 0
    if z3 := sys.modules.get("z3.z3"):
        vars(z3)["_main_ctx"] = None


class _Search:
    def __init__(self, question: Question) -> None:
        self._question, self._program, self._traits = question, question.program, traits(question.solver)

    def solutions(self) -> Iterator[Ints]:
        translation = Translation(self._program, self._question.givens)
        self._variables, self._constraints = translation.variables, translation.constraints
        if translation.is_refuted:
            return
        few = self._question.wanted in (1, 2) and self._traits.is_incremental
        can_enumerate = self._traits.enumerates and not self._program.has_helpers and not self._question.descending
        yield from self._enumerated() if can_enumerate and not few else self._one_by_one()

    def _one_by_one(self) -> Iterator[Ints]:
        solver = self._solver()
        while solver.solve(**self._traits.parameters):
            values = self._values()
            yield values[: self._program.declared]
            if (further := self._cheaper(values) if self._question.descending else self._different(values)) is None:
                return
            self._constraints.append(further)
            if self._traits.is_incremental:
                solver += further
            else:
                solver = self._solver()
        self._insist(solver, ExitStatus.UNSATISFIABLE)

    def _enumerated(self) -> Iterator[Ints]:
        """CPMpy's own variables may repeat a solution, so those that were seen are passed over."""
        seen, limit = set[bytes](), min(self._question.wanted or _FIRST_BATCH, _FIRST_BATCH)
        fresh: list[Ints] = []

        def note() -> None:
            values = self._values()[: self._program.declared]
            if (key := values.tobytes()) not in seen:
                seen.add(key)
                fresh.append(values)

        while True:
            solver = self._solver()
            found = solver.solveAll(display=note, solution_limit=limit, **self._traits.parameters)
            if fresh:
                yield np.array(fresh)
                fresh.clear()
            if found < limit:
                return self._insist(solver, ExitStatus.OPTIMAL, ExitStatus.UNSATISFIABLE)
            limit *= _GROWTH

    def _solver(self) -> Any:
        name = self._question.solver
        try:
            if not cp.SolverLookup.lookup(name).supported():
                raise Unsupported(f"CPMpy finds no working installation of {name}")
            solver = cp.SolverLookup.get(name)
        except (AssertionError, ValueError):
            raise Unsupported(f"CPMpy has no solver called {name}") from None
        solver += self._constraints
        solver.user_vars.update(self._variables)  # or one that no constraint has would get no value
        return solver

    def _values(self) -> Ints:
        return np.array([variable.value() for variable in self._variables], dtype=np.int64)

    def _different(self, values: Ints) -> Any:
        """The constraint that some answer has another value, or None if none can."""
        pairs = [(self._variables[at], int(values[at])) for at in self._program.answers.tolist()]
        changes = [variable != value for variable, value in pairs if variable.lb < variable.ub]
        return cp.any(changes) if changes else None

    def _cheaper(self, values: Ints) -> Any:
        objective = self._program.objective
        assert objective is not None
        terms = [(int(at), weight) for at, weight in zip(objective.variables, objective.weights.tolist(), strict=True)]
        if not (terms := [(at, weight) for at, weight in terms if weight]):
            return None
        cost = cp.sum([weight * self._variables[at] for at, weight in terms])
        return cost <= sum(weight * int(values[at]) for at, weight in terms) - 1

    def _insist(self, solver: Any, *finished: Any) -> None:
        """CPMpy also returns no solution when a solver gives up, which must not pass for a proof that there is none."""
        if solver.status().exitstatus not in finished:
            raise Unsupported(f"{self._question.solver} gave up on it")
