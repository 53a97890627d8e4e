"""Why there is no solution: clues and rules that clash, none of which can be spared."""

from collections.abc import Mapping

from puzzlekit.model import evaluator
from puzzlekit.model.model import Model

from .oracle import Oracle
from .shrinking import shrink


def clash(model: Model, oracle: Oracle) -> tuple[dict[int, int], list[int]]:
    """The givens and the rule members. A rule that the givens break outright is the plainest reason, so it is taken."""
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
    """For a dead end: each entry that no solution has, or if there is none, a few that no solution has together."""
    suspects = [{variable: value} for variable, value in sorted(entries.items()) if solution[variable] != value]
    wrong = [suspect for suspect in suspects if oracle.refutes({**givens, **suspect})]
    return wrong or [dict(shrink(sorted(entries.items()), lambda fewer: oracle.refutes({**givens, **dict(fewer)})))]
