"""Find every value that each answer variable takes in some solution. Those with just one value are the backbone.

Each solution is a witness for all the values in it. So a variable needs one question for each of its values that no
witness has shown yet, and one more to prove that it has no other.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from puzzlekit import limits
from puzzlekit.backends.auto import FEW_VARIABLES, Auto
from puzzlekit.backends.base import UNLIMITED, Backend, Job, OutOfSteps
from puzzlekit.backends.elimination import Elimination
from puzzlekit.errors import InputError, Unsupported
from puzzlekit.model.blocks import Ints
from puzzlekit.model.model import Model

if TYPE_CHECKING:
    from puzzlekit.backends.sat.session import Session

LISTED = 8
"""Solutions that are listed first. Most puzzles have fewer, and then nothing else need be asked."""
FIRST_CONFLICTS, MORE_CONFLICTS = 200, 8
"""A hard question is put off, and asked again with so many times the effort, so that it holds up no easy one."""

Question: TypeAlias = Callable[[int, int], Ints | None]
"""Given a variable and an effort, finds a solution in which it has a value not seen so far, or None if none has."""


class Backbone:
    """`seen` has the values found for each answer variable, which are all of its values once it is not `unproven`."""

    def __init__(self, model: Model, job: Job) -> None:
        self._model, self._job = model, job
        self._answers = [each for block in model._blocks if block.is_answer for each in range(block.start, block.stop)]
        self.seen: dict[int, set[int]] = {variable: set() for variable in self._answers}
        self.unproven = {each for each in self._answers if each not in model._givens and self._domain(each)[1:]}
        self.questions = 0

    def witnesses(self, backend: Backend) -> Iterator[Ints]:
        """Do the work, and yield each solution before it is believed, so that the caller can verify it."""
        listed = 0
        self._job.wanted = LISTED
        with closing(each for each in backend.solutions(self._job)) as batches:
            for solution in islice(chain.from_iterable(map(np.atleast_2d, batches)), LISTED):
                listed += 1
                yield from self._noted(solution)
        if listed < LISTED:
            self.unproven = set()
            return
        opening = backend.opening(self._job)[0] if isinstance(backend, Auto) else backend
        if isinstance(opening, Elimination):
            yield from self._by_nullspace(opening, solution)
            return
        _check_size(sum(len(self._domain(variable)) for variable in self.unproven))
        if session := self._session(backend):
            with session:
                yield from self._by_questions(partial(self._ask_clauses, session))
        else:
            yield from self._by_questions(partial(self._ask_backend, backend, {}))

    def _by_questions(self, ask: Question) -> Iterator[Ints]:
        effort = FIRST_CONFLICTS
        while self.unproven:
            for variable in sorted(self.unproven):
                self._job.deadline.check(f"{len(self.unproven):,} places to go")
                try:
                    while len(self.seen[variable]) < len(self._domain(variable)):
                        if (solution := ask(variable, effort)) is None:
                            break
                        yield from self._noted(solution)
                except OutOfSteps:
                    continue
                self.unproven.remove(variable)
            effort = min(effort * MORE_CONFLICTS, UNLIMITED)

    def _ask_clauses(self, session: "Session", variable: int, effort: int) -> Ints | None:
        """One SAT solver answers every question, and keeps what it learns. One question covers all unseen values."""
        from puzzlekit.backends.sat.session import Fact

        self.questions += 1
        seen = sorted(self.seen[variable])
        solution = session.solve([Fact(variable, value, equal=False) for value in seen], effort)
        if solution is None and len(seen) == 1:
            session.fix([Fact(variable, seen[0])])
        return solution

    def _ask_backend(self, backend: Backend, tried: dict[int, Iterator[int]], variable: int, _: int) -> Ints | None:
        """Any backend can be asked for a solution with one more given."""
        for value in tried.setdefault(variable, iter(self._domain(variable))):
            if value not in self.seen[variable]:
                self.questions += 1
                job = Job({**self._job.givens, variable: value}, self._job.deadline, wanted=1)
                if (found := next(backend.solutions(job), None)) is not None:
                    solution: Ints = np.atleast_2d(found)[0]
                    return solution
        return None

    def _session(self, backend: Backend) -> "Session | None":
        """A few variables with many values are arithmetic, which plain search does better than clauses."""
        program, job = backend._source, self._job
        is_arithmetic = program.declared <= FEW_VARIABLES and any(self._domain(each)[2:] for each in self.unproven)
        if backend.name != "sat" and (is_arithmetic or not isinstance(backend, Auto)):
            return None
        from puzzlekit.backends.sat.session import Session

        givens: Mapping[int, int] = backend._presolved(job) if isinstance(backend, Auto) else job.givens
        self.unproven -= givens.keys()
        try:
            session = Session(program, (), givens, job.deadline)
        except Unsupported:
            return None
        job._backend = "sat"
        job.stats.clear()
        return session

    def _by_nullspace(self, backend: Elimination, solution: Ints) -> Iterator[Ints]:
        """Solutions of linear equations mod m differ by sums of patterns, so a variable moves in steps of their gcd."""
        patterns, modulus = backend.nullspace(replace(self._job)), backend._modulus
        for pattern in patterns:
            yield np.where(pattern, (solution.astype(np.int64) + pattern) % modulus, solution)
        steps = np.gcd(np.gcd.reduce(patterns, axis=0).astype(np.int64), modulus)
        _check_size(int((modulus // steps).sum()))
        for variable in self.unproven:
            step = int(steps[variable])
            self.seen[variable] = set(range(int(solution[variable]) % step, modulus, step))
        self.unproven = set()

    def _noted(self, solution: Ints) -> Iterator[Ints]:
        yield solution
        for values, value in zip(self.seen.values(), solution[self._answers].tolist(), strict=True):
            values.add(value)

    def _domain(self, variable: int) -> range | tuple[int, ...]:
        return self._model._block_of(variable).values(variable)


def _check_size(values: int) -> None:
    if values > limits.CANDIDATES:
        raise InputError(f"the open places may take {values:,} values in all, past the limit of {limits.CANDIDATES:,}")
