"""What the generator asks of a puzzle in the making. All work is metered in steps, so the clock has no say."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from puzzlekit.backends.base import OutOfSteps
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Ints
from puzzlekit.model.model import Model
from puzzlekit.reasoning.grading import finishes, rate, rate_state, reasoner_of
from puzzlekit.reasoning.state import Reasoner, State
from puzzlekit.reasoning.techniques import ONE_RULE, SEARCH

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

    def score(self, ceiling: float) -> float | None:
        """Its score, if that is below the ceiling and it has exactly one solution."""
        rating = rate(self.reasoner, self.givens, self.off, min(ceiling, ONE_RULE), self.deadline)
        if ceiling > ONE_RULE and not (rating.solved or rating.broken):
            # A second solution is far cheaper to find than it is to get stuck at every depth.
            found, complete = self.search(2, SEARCH_STEPS if ceiling > SEARCH else QUICK_STEPS)
            if len(found) == 2:
                return None
            rating = rate(self.reasoner, self.givens, self.off, ceiling, self.deadline)
            rating = rating._replace(solved=rating.solved or (complete and bool(found)))
        return rating.score if rating.solved and rating.score < ceiling else None

    def is_finished_by(self, technique: str) -> bool:
        """Whether that technique and the easier ones place every answer."""
        return finishes(State(self.reasoner, self.givens, self.off, self.deadline), technique)

    def search(self, wanted: int, steps: int) -> tuple[list[Ints], bool]:
        """Up to `wanted` solutions, and whether the steps were enough."""
        found: list[Ints] = []
        try:
            found.extend(self.reasoner.solver.solutions(self.givens, wanted, steps, self.deadline, self.off))
        except OutOfSteps:
            return found, False
        return found, True

    def reasoned(self, ceiling: float = ONE_RULE) -> State:
        """What is left open by the depths that are wholly below the ceiling, or else by single rules."""
        state = State(self.reasoner, self.givens, self.off, self.deadline)
        rate_state(state, math.floor(min(ceiling, SEARCH)))
        return state
