"""Decide whether some clues and rules have a solution, where probing cannot tell.

A short search comes first and then the SAT solver. Both are metered in steps, so the result never depends on the clock.
"""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from puzzlekit.backends.base import UNLIMITED, OutOfSteps
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.model.blocks import Ints

from .state import Reasoner

if TYPE_CHECKING:
    from puzzlekit.backends.sat.session import Session

QUICK_STEPS, SEARCH_STEPS = 200, 3000


class Oracle:
    def __init__(self, reasoner: Reasoner, deadline: Deadline) -> None:
        self._reasoner, self._deadline = reasoner, deadline
        self._searching = True

    @cached_property
    def members(self) -> list[int]:
        """The rule members that constrain anything."""
        return self._reasoner.solver.members()

    def solution(
        self, givens: Mapping[int, int], members: Collection[int] | None = None, unlike: tuple[int, int] | None = None
    ) -> Ints | None:
        """Values of the declared variables that keep `members`, by default all, and differ from a (variable, value)."""
        if self._searching:
            try:
                return self._search(givens, members, unlike, SEARCH_STEPS)
            except OutOfSteps:
                self._searching = False
        if self._session is None:
            return self._search(givens, members, unlike, UNLIMITED)
        from puzzlekit.backends.sat.session import Fact, Switch

        facts = [*(Fact(*given) for given in givens.items()), *([Fact(*unlike, equal=False)] if unlike else [])]
        return self._session.solve([*map(Switch, self.members if members is None else members), *facts])

    def refutes(self, givens: Mapping[int, int], members: Collection[int] | None = None) -> bool:
        return self.solution(givens, members) is None

    def refutes_quickly(
        self, givens: Mapping[int, int], members: Collection[int], unlike: tuple[int, int] | None = None
    ) -> bool:
        """Whether a very short search is enough to show that there is no solution."""
        try:
            return self._search(givens, members, unlike, QUICK_STEPS) is None
        except OutOfSteps:
            return False

    @cached_property
    def _session(self) -> "Session | None":
        from puzzlekit.backends.sat.session import Session

        try:
            return Session(self._reasoner.program, self.members, deadline=self._deadline)
        except Unsupported:
            return None

    def _search(
        self, givens: Mapping[int, int], members: Collection[int] | None, unlike: tuple[int, int] | None, steps: int
    ) -> Ints | None:
        off = () if members is None else set(self.members).difference(members)
        return next(self._reasoner.solver.solutions(givens, 1, steps, self._deadline, off, unlike), None)
