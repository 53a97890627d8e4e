"""Trace and check splits: in each case, a chain must either end in a contradiction or rule the value out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from .findings import Finding, Supposition, assuming
from .moves import Case, Move, Propagation, Split, cost, following, leading_to, script_of, thinned
from .state import State

COMPARED = 6
"""The findings whose cases are traced, to tell the shortest."""


def replay(state: State, moves: Iterable[Move], opening: Sequence[int] = ()) -> None:
    """Play a script and then the moves, but a split only if its cases still hold by then."""
    script = list(opening)
    for move in moves:
        if isinstance(move, Split):
            state.play(script)
            script = list(move.script) if _holds(state, move) else []
        else:
            script += move.script
    state.play(script)


def by_ways(state: State, findings: Iterable[Finding]) -> list[Split]:
    """The shortest split that shows anything that one of the findings removes, if one can be traced."""
    splits = []
    for finding in sorted(findings, key=lambda finding: finding.size)[:COMPARED]:
        logs = [following(state, way) for way in finding.ways]
        for variable, value in finding.removed:
            chains = (tuple(moves if fails else leading_to(moves, [variable])) for moves, fails in logs)
            splits.append(Split(variable, value, tuple(map(Case, finding.ways, chains)), finding))
    splits.sort(key=lambda split: cost([split]))
    return next(([split] for each in splits if (split := checked(state, each))), [])


def checked(state: State, split: Split) -> Split | None:
    """The split without the links that it can do without, or None if its log was too long to keep."""
    if not _holds(state, split):
        return None
    chains = (thinned(list(chain), partial(_settles, state, split, supposed)) for supposed, chain in split.cases)
    return replace(split, cases=tuple(Case(case.supposed, tuple(next(chains))) for case in split.cases))


def _holds(state: State, split: Split) -> bool:
    is_complete = not any(value in state.values(each) for each, value in split.absent)
    return is_complete and all(_settles(state, split, *case) for case in split.cases)


def _settles(state: State, split: Split, supposed: Supposition, chain: Sequence[Propagation]) -> bool:
    mark = state.checkpoint()
    state.play([*assuming(supposed), *script_of(chain)])
    is_settled = state.failed or split.value not in state.values(split.variable)
    state.undo(mark)
    return is_settled
