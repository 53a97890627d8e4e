"""Score a puzzle by the hardest technique that it needs, and then by how much of that it needs."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.model.lowering.rules import lower
from puzzlekit.model.model import Model
from puzzlekit.puzzle.steps import Difficulty

from . import probing_layout as on
from .ladder import Rung, ladder_of
from .state import Reasoner, State
from .techniques import ONE_RULE, RANKS, SEARCH

USUAL_ROUNDS = 10
"""The number of rounds of single rules that scores half a point."""
USUAL_SIZE = 8
"""A finding of this size counts as two."""


class Rating(NamedTuple):
    score: float
    """The rating of the hardest rung that was needed, and more for the amount of work on that rung."""
    solved: bool
    """Whether reasoning fixed every answer, which leaves room for no second solution."""
    broken: bool
    """Whether it showed that there is no solution."""
    technique: str | None = None
    """The hardest that was needed, unless single rules were enough."""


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


def rate_state(state: State, enough: float = math.inf, hardest: str = "case-split") -> Rating:
    """Reason on the state for as far as that goes with techniques up to the `hardest`, and rate the work."""
    ladder = ladder_of(state.reasoner)
    uses = [0.0] * len(ladder.rungs)
    while (outcome := state.settle()) == on.STUCK:
        for place, rung in enumerate(ladder.rungs):
            if rung.rating >= enough or RANKS[rung.technique] > RANKS[hardest]:
                return Rating(rung.rating, False, False)
            if work := _apply(rung, state):
                uses[place] += work
                break
        else:
            share = len(state.open_answers()) / (len(state.reasoner.answers) + 1)
            return Rating(_score(SEARCH, SEARCH + 1, share), False, False, "case-split")
    solved, rounds = outcome == on.SOLVED, state.rounds
    if not any(uses):
        return Rating(_score(0, ONE_RULE, rounds / (rounds + USUAL_ROUNDS)), solved, not solved)
    place = max(place for place, work in enumerate(uses) if work)
    rung, amount = ladder.rungs[place], uses[place] - 1 + sum(uses[:place]) / 4 + rounds / 50
    return Rating(_score(rung.rating, ladder.top_of(place), amount / (amount + 1)), solved, not solved, rung.technique)


def _apply(rung: Rung, state: State) -> float:
    """Use all that a rung finds, so that the order of the variables has no say. Return the work, or 0 if stuck."""
    if rung.finder is None:
        state.remove(refuted := state.refutations(rung.depth)[:, : on.EFFORT].tolist())
        return bool(refuted)
    if not (found := list(rung.finder(state))):
        return 0
    state.remove(candidate for finding in found for candidate in finding.removed)
    for variable, value in (candidate for finding in found for candidate in finding.placed):
        state.assume(variable, value)
    return 1 + min(finding.size for finding in found) / USUAL_SIZE


def band(score: float, bands: tuple[float, float]) -> Difficulty:
    """`bands` has the least scores of a medium and of a hard puzzle."""
    return "easy" if score < bands[0] else "medium" if score < bands[1] else "hard"


def _score(least: float, top: float, fraction: float) -> float:
    return (round(least * 1000) + math.floor((top - least) * fraction * 1000)) / 1000
