"""A score from the deepest rung that a puzzle needs, and then from how much it needs it."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.model.lowering.rules import lower
from puzzlekit.model.model import Model
from puzzlekit.puzzle.steps import Difficulty

from . import notes as on
from .desk import Desk, Ladder

RUNGS = ("single rules", "pairs of rules", "subsets and short trials", "chains", "long chains", "search")
USUAL_WAVES = 10
"""The waves of single rules that score half a point."""


class Rating(NamedTuple):
    score: float
    """The number of the deepest rung, and a fraction for the amount of reasoning on it."""
    solved: bool
    """Whether the ladder settled every answer, which leaves room for no second solution."""
    broken: bool
    """Whether it showed that there is no solution."""


def ladder_of(model: Model, deadline: Deadline = NEVER) -> Ladder:
    """Shared by the models that differ only in givens."""
    if Ladder not in model._cache:
        model._cache[Ladder] = Ladder(lower(model), deadline)
    ladder: Ladder = model._cache[Ladder]
    return ladder


def rate(
    ladder: Ladder,
    givens: Mapping[int, int],
    off: Collection[int] = (),
    enough: float = math.inf,
    deadline: Deadline = NEVER,
) -> Rating:
    """Rate a position with the members in `off` ignored. Work may stop at any score that is at least `enough`."""
    desk = Desk(ladder, givens, off, deadline)
    notes = desk.notes
    notes[on.HIGHEST] = highest = math.ceil(min(enough, on.SEARCH)) - 1
    outcome = desk.do(on.CLIMB)
    if outcome in (on.SOLVED, on.BROKEN):
        uses = notes[on.USES : on.USES + on.SEARCH].tolist()
        rung = max((rung for rung, count in enumerate(uses) if count), default=on.SINGLE)
        amount = uses[rung] - 1 + sum(uses[1:rung]) / 4 + uses[0] / 50 if rung else uses[0] / USUAL_WAVES
        return Rating(_score(rung, amount / (amount + 1)), outcome == on.SOLVED, outcome == on.BROKEN)
    if highest < on.LONG:
        return Rating(float(highest + 1), False, False)
    return Rating(_score(on.SEARCH, len(desk.open_answers()) / (len(ladder.program.answers) + 1)), False, False)


def band(score: float, bands: tuple[float, float]) -> Difficulty:
    """`bands` has the least scores of a medium and of a hard puzzle."""
    return "easy" if score < bands[0] else "medium" if score < bands[1] else "hard"


def _score(rung: int, fraction: float) -> float:
    return (rung * 1000 + math.floor(fraction * 1000)) / 1000
