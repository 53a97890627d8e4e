"""The difficulty that a puzzle in the making must have: a band of scores, and perhaps its hardest technique."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from puzzlekit.generating.position import Position
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.reasoning.state import State


class Merit(NamedTuple):
    """Of a position that has one solution and is not too hard. The greater is the nearer to the target."""

    is_wanted: bool
    score: float


@dataclass(frozen=True)
class Target:
    floor: float = 0
    """The least score that is wanted."""
    ceiling: float = math.inf
    """The least that is too much."""
    technique: str | None = None

    def merit(self, position: Position) -> Merit | None:
        if (rating := position.rating(self.ceiling, self.technique)) is None:
            return None
        return Merit(rating.score >= self.floor and self.technique in (None, rating.technique), rating.score)

    def reasoned(self, position: Position) -> State:
        """What is left open by the reasoning that is allowed."""
        return position.reasoned(self.ceiling, self.technique)


def scores_of_levels(puzzle: Puzzle) -> dict[str, tuple[float, float]]:
    """For each level, its least score and the least that is too much."""
    medium, hard = puzzle.bands
    return {"easy": (0, medium), "medium": (medium, hard), "hard": (hard, math.inf)}
