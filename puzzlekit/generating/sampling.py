"""A random solution of any model: guess at random while the rules allow it, and let a solver finish."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import isqrt
from typing import TYPE_CHECKING

from puzzlekit.backends.base import OutOfSteps
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.generating.position import SEARCH_STEPS, Position
from puzzlekit.model.blocks import Ints
from puzzlekit.model.model import Model

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

Guesses = list[tuple[int, int]]

TRIES_EACH = 3
CONFLICTS = 20_000


def random_solution(model: Model, chance: "Chance", deadline: Deadline) -> Ints | None:
    start = Position.of(model, deadline)
    guesses = _guesses(start, chance)
    for kept in _fewer(guesses):
        found, complete = _with(start, kept).search(1, SEARCH_STEPS)
        if found:
            return found[0]
        if not complete and len(kept) <= isqrt(len(guesses)):  # any fewer would give every seed much the same answer
            return _by_clauses(start, kept)
    return None


def _guesses(start: Position, chance: "Chance") -> Guesses:
    """Values for one open variable after another, until none is open or single rules refute several in a row."""
    guesses: Guesses = []
    state = start.reasoned()
    while not state.failed and len(still_open := state.open_answers()):
        variable = chance.pick(still_open.tolist())
        values = state.values(variable)
        drawn = chance.shuffled(values) if len(values) < 64 else [chance.pick(values) for _ in range(TRIES_EACH)]
        for value in drawn[:TRIES_EACH]:
            if not (state := _with(start, [*guesses, (variable, value)]).reasoned()).failed:
                guesses.append((variable, value))
                break
    return guesses


def _fewer(guesses: Guesses) -> Iterator[Guesses]:
    while guesses:
        yield guesses
        guesses = guesses[: len(guesses) * 2 // 3]
    yield []


def _with(start: Position, guesses: Guesses) -> Position:
    return replace(start, givens={**start.givens, **dict(guesses)})


def _by_clauses(start: Position, guesses: Guesses) -> Ints | None:
    from puzzlekit.backends.sat.session import Fact, Session

    with (
        suppress(Unsupported, OutOfSteps),
        Session(start.reasoner.program, (), start.givens, start.deadline) as session,
    ):
        for kept in _fewer(guesses):
            if (found := session.solve([Fact(*guess) for guess in kept], CONFLICTS)) is not None:
                return found
    return None
