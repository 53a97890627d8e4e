"""Score a puzzle by the deepest reasoning that it needs, and then by how much of that it needs."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.model.lowering.rules import lower
from puzzlekit.model.model import Model
from puzzlekit.puzzle.steps import Difficulty

from . import probing_layout as on
from .state import Reasoner, State

DEPTHS = ("single rules", "pairs of rules", "subsets and short trials", "chains", "long chains", "search")
USUAL_ROUNDS = 10
"""The number of rounds of single rules that scores half a point."""


class Rating(NamedTuple):
    score: float
    """The greatest depth that was needed, plus a fraction for the amount of reasoning at that depth."""
    solved: bool
    """Whether reasoning fixed every answer, which leaves room for no second solution."""
    broken: bool
    """Whether it showed that there is no solution."""


def reasoner_of(model: Model, deadline: Deadline = NEVER) -> Reasoner:
    """The model's reasoner, which is shared by all models that differ from it only in givens."""
    if Reasoner not in model._cache:
        pieces = [range(block.start, block.stop) for block in model._blocks if block.name in model._meanings]
        model._cache[Reasoner] = Reasoner(lower(model), deadline, pieces)
    reasoner: Reasoner = model._cache[Reasoner]
    return reasoner


def rate(
    reasoner: Reasoner,
    givens: Mapping[int, int],
    off: Collection[int] = (),
    enough: float = math.inf,
    deadline: Deadline = NEVER,
) -> Rating:
    """Rate a position with the members in `off` ignored. Work may stop at any score that is at least `enough`."""
    return rate_state(State(reasoner, givens, off, deadline), enough)


def rate_state(state: State, enough: float = math.inf) -> Rating:
    """Reason on the state for as far as that goes, and rate the work that it took."""
    deepest = math.ceil(min(enough, on.SEARCH)) - 1
    outcome = state.deduce(deepest)
    if outcome in (on.SOLVED, on.BROKEN):
        uses = state.uses
        depth = max((depth for depth, count in enumerate(uses) if count), default=on.SINGLE)
        amount = uses[depth] - 1 + sum(uses[1:depth]) / 4 + uses[0] / 50 if depth else uses[0] / USUAL_ROUNDS
        return Rating(_score(depth, amount / (amount + 1)), outcome == on.SOLVED, outcome == on.BROKEN)
    if deepest < on.LONG:
        return Rating(float(deepest + 1), False, False)
    return Rating(_score(on.SEARCH, len(state.open_answers()) / (len(state.reasoner.answers) + 1)), False, False)


def band(score: float, bands: tuple[float, float]) -> Difficulty:
    """`bands` has the least scores of a medium and of a hard puzzle."""
    return "easy" if score < bands[0] else "medium" if score < bands[1] else "hard"


def _score(depth: int, fraction: float) -> float:
    return (depth * 1000 + math.floor(fraction * 1000)) / 1000
