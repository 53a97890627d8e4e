"""Many related questions to one solver, which keeps what it learns. Generators and explanations are built on this."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from puzzlekit.backends.base import UNLIMITED, Job, OutOfSteps
from puzzlekit.backends.sat import Sat
from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.backends.sat.encoding import Encoding
from puzzlekit.backends.sat.search import Search
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering.fitting import fit
from puzzlekit.model.lowering.program import Program


class Switch(NamedTuple):
    """A rule member must hold, or, if it is off, need not. A switch that a question leaves out is as good as off."""

    member: int
    on: bool = True


class Fact(NamedTuple):
    """A declared variable has a value, or, if not `equal`, has any other."""

    variable: int
    value: int
    equal: bool = True


Assumption: TypeAlias = Switch | Fact


class Session:
    """The members in `switched` hold only when they are assumed. All others, and the `givens`, always hold.

    A question that uses up its `conflicts` raises `OutOfSteps`, one that passes its deadline raises `Undecided`, and
    the session stays usable. The same questions in the same order get the same answers.
    """

    def __init__(
        self,
        program: Program,
        switched: Collection[int] = (),
        givens: Mapping[int, int] | None = None,
        deadline: Deadline = NEVER,
    ) -> None:
        self._program, self._deadline = program, deadline
        fitted = fit(replace(program, objective=None), Sat.takes, Sat.bits, deadline)
        self._encoding = Encoding(fitted, deadline, switched)
        self._search = Search(self._encoding, givens or {}, deadline)
        self._equal: dict[tuple[int, int], int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the solver now, without waiting for the session to be collected."""
        self._search.solver.close()

    @property
    def conflicts(self) -> int:
        """The conflicts met so far."""
        return self._search.solver.conflicts

    def fix(self, assumptions: Iterable[Assumption]) -> None:
        """Make these hold for good, which is cheaper than assuming them each time. No core will name them."""
        self._search.solver.add([[self._literal(each)] for each in assumptions])

    def exclude(self, solution: Ints) -> None:
        """For good, allow only answers that differ from those in these values of the declared variables."""
        self._search.exclude(np.asarray(solution, np.int64))

    def solve(
        self, assumptions: Iterable[Assumption] = (), conflicts: int = UNLIMITED, deadline: Deadline | None = None
    ) -> Ints | None:
        """The values of the declared variables in a solution, or None if there is none."""
        found = self._ask(list(assumptions), conflicts, deadline)
        return None if isinstance(found, list) else self._encoding.decoder.values(found)[: self._program.declared]

    def core(
        self, assumptions: Iterable[Assumption], conflicts: int = UNLIMITED, deadline: Deadline | None = None
    ) -> list[Assumption] | None:
        """Some of the assumptions, in their order, that leave no solution, or None if there is one under them all."""
        found = self._ask(list(assumptions), conflicts, deadline)
        return found if isinstance(found, list) else None

    def minimise(
        self, core: Iterable[Assumption], conflicts: int = UNLIMITED, deadline: Deadline | None = None
    ) -> list[Assumption]:
        """Shrink a core until none of it can be dropped, trying the last first.

        Each try has `conflicts` to spend. One that runs out keeps its assumption, so the result is always a core.
        """
        untried, needed = list(dict.fromkeys(core)), list[Assumption]()
        while untried:
            candidate = untried.pop()
            try:
                smaller = self.core(untried + needed, conflicts, deadline)
            except OutOfSteps:
                smaller = None
            if smaller is None:
                needed.insert(0, candidate)
            else:
                kept = set(smaller)
                untried, needed = ([each for each in part if each in kept] for part in (untried, needed))
        return untried + needed

    def _ask(
        self, assumptions: list[Assumption], conflicts: int, deadline: Deadline | None
    ) -> Flags | list[Assumption]:
        by_literal: dict[int, Assumption] = {}
        for each in assumptions:
            by_literal.setdefault(self._literal(each), each)
        job = Job(deadline=deadline or self._deadline, steps=min(conflicts + 2, UNLIMITED))
        found = self._search.find(job, list(by_literal))
        if not isinstance(found, list):
            return found
        failed = set(found)
        return [each for literal, each in by_literal.items() if literal in failed]

    def _literal(self, assumption: Assumption) -> int:
        if isinstance(assumption, Switch):
            switch = self._encoding.switches[assumption.member]
            return switch if assumption.on else -switch
        variable, value, equal = assumption
        if (literal := self._equal.get((variable, value))) is None:
            literal = self._equal[variable, value] = self._equality(int(variable), int(value))
        return literal if equal else -literal

    def _equality(self, variable: int, value: int) -> int:
        if value not in self._program.values(variable):
            return FALSE
        parts = self._encoding.decoder.literals_for(np.array([variable]), np.array([value])).tolist()
        if len(parts) <= 1:
            return int(parts[0]) if parts else TRUE
        whole = self._search.solver.variable()
        self._search.solver.add([[whole, *(-part for part in parts)], *([-whole, part] for part in parts)])
        return whole
