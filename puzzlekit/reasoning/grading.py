"""Score a puzzle by the hardest technique that it needs, and then by how much of that it needs."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.model.model import Model
from puzzlekit.puzzle.steps import Difficulty

from . import probing_layout as on
from .findings import Finder
from .ladder import ladder_of
from .moves import moves_in
from .state import Reasoner, State
from .techniques import ONE_RULE, SEARCH, rank_of, technique_named
from .trace import Trace, position

USUAL_ROUNDS = 10
"""The number of rounds of single rules that scores half a point."""
GLANCE = 0.5
"""What a round counts for if no rule needs more than a glance."""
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
    """The hardest that was used, unless only single rules were."""


def reasoner_of(model: Model, deadline: Deadline = NEVER) -> Reasoner:
    """The model's reasoner, which is shared by all models that differ from it only in givens."""
    if Reasoner not in model._cache:
        model._cache[Reasoner] = Reasoner(model, deadline)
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
    uses, longest = [0.0] * len(ladder.rungs), 0
    while (outcome := state.settle()) == on.STUCK:
        if any(_apply(finder, state) for finder in ladder.unpropagated):
            continue
        for place, rung in enumerate(ladder.rungs):
            if rung.rating >= enough or rank_of(rung.technique) > rank_of(hardest):
                used = [each.technique for each, work in zip(ladder.rungs, uses, strict=True) if work]
                return Rating(rung.rating, False, False, used[-1] if used else None)
            if rung.finder:
                work = _apply(rung.finder, state)
            else:
                rounds, refuted = state.refutations(rung.depth, longest)
                state.remove(refuted[:, : on.EFFORT].tolist())
                work, longest = (1, max(longest, rounds)) if len(refuted) else (0, longest)
            if work:
                uses[place] += work
                break
        else:
            share = len(state.open_answers()) / (len(state.reasoner.answers) + 1)
            return Rating(_score(technique_named("case-split").rating, SEARCH + 1, share), False, False, "case-split")
    solved, rounds = outcome == on.SOLVED, state.rounds
    if not any(uses):
        work = rounds * (GLANCE if solved and _is_seen_at_a_glance(state) else 1)
        return Rating(_score(0, ONE_RULE, work / (work + USUAL_ROUNDS)), solved, not solved)
    place = max(place for place, work in enumerate(uses) if work)
    rung = ladder.rungs[place]
    hardest_work = sum(work for each, work in zip(ladder.rungs, uses, strict=True) if each.rating == rung.rating)
    amount = hardest_work - 1 + (sum(uses) - hardest_work) / 4 + rounds / 50
    fraction = _with_length(rung.depth, longest, amount / (amount + 1))
    if rung.rating == ONE_RULE and (joining := set(state.reasoner.joining).difference(state.off)):
        # Patterns are spotted nearby, so it counts for more than their number whether connections must be traced.
        fraction = (fraction + (not rate_state(state.afresh(joining), ladder.top_of(place)).solved)) / 2
    return Rating(_score(rung.rating, ladder.top_of(place), fraction), solved, not solved, rung.technique)


def _is_seen_at_a_glance(state: State) -> bool:
    """Whether a player can finish it without tracing connections, and without keeping anything in mind.

    On a board of two values with nothing to connect, that is one last cell at a time.
    """
    reasoner = state.reasoner
    if reasoner.two_valued:
        return state.afresh(reasoner.joining).settle(last_only=not reasoner.joining) == on.SOLVED
    if reasoner.has_groups:  # its techniques tell the levels apart
        return False
    return _needs_no_notes(state.afresh(reasoner.joining))


def _needs_no_notes(state: State) -> bool:
    """Whether single rules finish it if each sees only the marks on the board.

    A mark is a value, or the least that one can be, as the first of two bridges is.
    """
    waiting, answers = state.engine.starting, state.reasoner.answers - state.engine.wide
    while True:
        offers = (move for kind, move in moves_in(state.engine, state.survey(waiting)) if kind == on.OFFER)
        narrowed = ((each, left) for move in offers for each, left in move.left.items() if each in answers)
        gone = {
            (each, value)
            for each, left in narrowed
            for value in state.values(each)
            if value < left[0] or (len(left) == 1 and value > left[0])
        }
        if not gone:
            return not len(state.open_answers())
        state.remove(gone)
        waiting = []


def _with_length(depth: int, rounds: int, fraction: float) -> float:
    """Among chains of one depth, the rounds of the longest that was needed count before the amount of work does."""
    if depth < on.CHAIN:
        return fraction
    least = on.MOST_ROUNDS[depth - 1] + 1
    if depth == on.LONG:
        return 1 - least / (rounds + fraction)
    return (rounds - least + fraction) / (on.MOST_ROUNDS[depth] + 1 - least)


def _apply(finder: Finder, state: State) -> float:
    """Use all that it finds, so that the order of the variables has no say. Return the work, or 0 if it is stuck."""
    if not (found := list(finder(state))):
        return 0
    state.remove(candidate for finding in found for candidate in finding.removed)
    for variable, value in (candidate for finding in found for candidate in finding.placed):
        state.assume(variable, value)
    return 1 + min(finding.size for finding in found) / USUAL_SIZE


def hardest_single(state: State) -> str | None:
    """The hardest technique of a state that single rules finished, or None if there was nothing to do."""
    trace = Trace(_as_written(state), "bottleneck")
    trace.finish()
    return trace.hardest


def finishes(state: State, hardest: str) -> bool:
    """Whether the techniques up to the `hardest` place every answer of a new state."""
    if technique_named(hardest).rating < ONE_RULE:
        return Trace(_as_written(state), hardest).finish()
    return rate_state(state, hardest=hardest).solved


def _as_written(state: State) -> State:
    return position(state.reasoner, state.placed, off=state.off, deadline=state.deadline)


def band(score: float, bands: tuple[float, float]) -> Difficulty:
    """`bands` has the least scores of a medium and of a hard puzzle."""
    return "easy" if score < bands[0] else "medium" if score < bands[1] else "hard"


def _score(least: float, top: float, fraction: float) -> float:
    return (round(least * 1000) + math.floor((top - least) * fraction * 1000)) / 1000
