"""Minimal unsatisfiable subsets (MUS): clues and rules that have no solution together, and are all needed for that."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from puzzlekit.model import evaluator
from puzzlekit.model.model import Model

from .oracle import Oracle

T = TypeVar("T")


def shrink(items: Iterable[T], suffices: Callable[[list[T]], bool]) -> list[T]:
    """Cut the items down to a part that still suffices, and from which no single item can be left out.

    It tries to drop halves, then quarters and so on. The earliest items are the first to go.
    """
    kept = list(items)
    length = len(kept)
    while kept:
        length, start = (min(length, len(kept)) + 1) // 2, 0
        while start < len(kept):
            if suffices(fewer := kept[:start] + kept[start + length :]):
                kept = fewer
            else:
                start += length
        if length == 1:
            break
    return kept


def conflict(model: Model, oracle: Oracle) -> tuple[dict[int, int], list[int]]:
    """A minimal set of givens and rule members with no solution. A rule that the givens break is preferred."""
    givens, members = dict(sorted(model._givens.items())), oracle.members
    for member in evaluator.Standing(model, givens).broken()[:1]:
        members = [member]
    # What a short search shows is what a person can check, and it leaves the thorough pass little to do.
    for refutes in (oracle.refutes_quickly, oracle.refutes):
        if refutes(givens, members):
            members = shrink(members[::-1], lambda fewer: refutes(givens, fewer))[::-1]  # noqa: B023
            givens = dict(shrink(givens.items(), lambda fewer: refutes(dict(fewer), members)))  # noqa: B023
    return givens, members


def wrong_entries(
    givens: Mapping[int, int], entries: Mapping[int, int], solution: list[int], oracle: Oracle
) -> list[dict[int, int]]:
    """Each of the player's entries that no solution has or, if there is none, a few that no solution has together."""
    suspects = [{variable: value} for variable, value in sorted(entries.items()) if solution[variable] != value]
    wrong = [suspect for suspect in suspects if oracle.refutes({**givens, **suspect})]
    return wrong or [dict(shrink(sorted(entries.items()), lambda fewer: oracle.refutes({**givens, **dict(fewer)})))]
