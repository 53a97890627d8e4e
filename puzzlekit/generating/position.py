"""What the generator asks of a puzzle in the making. All work is metered in steps, so the clock has no say."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from puzzlekit.backends.base import OutOfSteps
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Ints
from puzzlekit.model.model import Model
from puzzlekit.reasoning.grading import Rating, finishes, rate_state, reasoner_of
from puzzlekit.reasoning.state import Reasoner, State
from puzzlekit.reasoning.techniques import ONE_RULE, SEARCH, TECHNIQUES, rank_of, technique_named
from puzzlekit.reasoning.trace import Trace, position

QUICK_STEPS, SEARCH_STEPS = 300, 20_000


@dataclass(frozen=True)
class Position:
    """A model with some givens, and with the rule members in `off` ignored."""

    reasoner: Reasoner
    givens: Mapping[int, int]
    off: Collection[int]
    deadline: Deadline

    @classmethod
    def of(cls, model: Model, deadline: Deadline) -> Self:
        return cls(reasoner_of(model, deadline), model._givens, (), deadline)

    def state(self) -> State:
        return State(self.reasoner, self.givens, self.off, self.deadline)

    def rating(self, ceiling: float, hardest: str | None = None) -> Rating | None:
        """Its rating, if it has one solution, a score below the ceiling, and no need of more than the `hardest`."""
        hardest = hardest or "case-split"
        rating = rate_state(self.state(), min(ceiling, ONE_RULE))
        if _is_single(hardest):
            return self._named(rating, hardest) if rating.solved and rating.score < ceiling else None
        if ceiling > ONE_RULE and not (rating.solved or rating.broken):
            # A second solution is far cheaper to find than it is to get stuck at every depth.
            may_search = ceiling > SEARCH and hardest == "case-split"
            found, complete = self.search(2, SEARCH_STEPS if may_search else QUICK_STEPS)
            if len(found) == 2:
                return None
            rating = rate_state(self.state(), ceiling, hardest)
            rating = rating._replace(solved=rating.solved or (may_search and complete and bool(found)))
        return rating if rating.solved and rating.score < ceiling else None

    def _named(self, rating: Rating, single: str) -> Rating | None:
        """A rating does not tell the techniques within single rules apart, since that takes a far slower trace."""
        if not self.is_finished_by(single):
            return None
        easier = next_easier(single)
        return rating if easier and self.is_finished_by(easier) else rating._replace(technique=single)

    def is_finished_by(self, technique: str) -> bool:
        """Whether that technique and the easier ones place every answer."""
        return finishes(self.state(), technique)

    def search(self, wanted: int, steps: int) -> tuple[list[Ints], bool]:
        """Up to `wanted` solutions, and whether the steps were enough."""
        found: list[Ints] = []
        try:
            found.extend(self.reasoner.solver.solutions(self.givens, wanted, steps, self.deadline, self.off))
        except OutOfSteps:
            return found, False
        return found, True

    def reasoned(self, ceiling: float = ONE_RULE, hardest: str | None = None) -> State:
        """What is left open by the depths that are wholly below the ceiling, or else by single rules."""
        if hardest and _is_single(hardest):
            (trace := Trace(position(self.reasoner, self.givens, (), self.off, self.deadline), hardest)).finish()
            return trace.state
        state = self.state()
        rate_state(state, ceiling if hardest else math.floor(min(ceiling, SEARCH)), hardest or "case-split")
        return state


def next_easier(technique: str) -> str | None:
    return list(TECHNIQUES)[rank - 1] if (rank := rank_of(technique)) else None


def _is_single(technique: str) -> bool:
    return technique_named(technique).rating < ONE_RULE
