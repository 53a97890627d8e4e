"""Where one rule can be met in only a few ways, whatever follows from every one of them is true.

Sudoku solvers know this as a region forcing chain. Each way is followed by single rules alone, so nothing is nested.
"""

from collections.abc import Iterator
from functools import partial
from math import prod

import numpy as np

from puzzlekit.backends.engine import Constraint, Kind

from . import probing_layout as on
from .findings import Finder, Finding, Literal, Supposition, assuming
from .state import Reasoner, State
from .wording import Wording, quoted

KINDS: tuple[Kind, ...] = ("linear", "table", "automaton")
MOST_WAYS = 10
MOST_OPEN = 10
"""A rule with more open places than this is passed over, since one way would take too long to say."""


def source(reasoner: Reasoner) -> dict[str, Finder]:
    return {"every-way": _findings} if any(map(reasoner.engine.members, KINDS)) else {}


def _findings(state: State) -> Iterator[Finding]:
    reasoner, off = state.reasoner, set(state.reasoner.silenced(state.off))
    listed = np.array(sorted(reasoner.answers - state.engine.wide), np.int64)
    possible, bases = state.masks(listed), state.engine.bases(listed).tolist()
    for constraint in reasoner.remembered(_findings, partial(_constraints, reasoner)):
        if constraint.member in off or not (ways := _ways(state, constraint)):
            continue
        mark, gone = state.checkpoint(), possible.copy()
        for way in ways:
            state.play([on.REWIND, mark, 0, *assuming(way)])
            if state.settle() != on.BROKEN and not np.bitwise_and(gone, ~state.masks(listed), out=gone).any():
                break
        state.undo(mark)
        losers = ((int(listed[at]), bases[at], int(gone[at])) for at in np.flatnonzero(gone).tolist())
        removed = [(each, v) for each, base, bits in losers for v in state.values(each) if bits >> v - base & 1]
        if removed:
            values, members = state.engine.program.values, reasoner.members_of(constraint.member)
            absent = [(each, v) for each in constraint.scope for v in values(each) if v not in state.values(each)]
            words = partial(_words, members)
            yield Finding("every-way", words, (), removed, absent, members, constraint.scope, size=len(ways), ways=ways)


def _constraints(reasoner: Reasoner) -> list[Constraint]:
    """Those whose ways can be put into words: they are on answers, or on placements."""
    engine = reasoner.engine
    return [
        each
        for each in map(engine.constraint, engine.handles)
        if each.member >= 0 and each.kind in KINDS and engine.wide.isdisjoint(each.scope)
        if len(each.scope) > 2 and (each.scope <= reasoner.answers or each.scope <= reasoner.pieces)
    ]


def _ways(state: State, constraint: Constraint) -> list[Supposition]:
    """The values of its open variables that the constraint allows by itself. There are none if they are too many."""
    scope = [each for each in sorted(constraint.scope) if not state.is_fixed(each)]
    if not 1 < len(scope) <= MOST_OPEN:
        return []
    mark, every = state.checkpoint(), prod(len(state.values(each)) for each in scope)
    ways: list[Supposition] = []
    waiting: list[Supposition] = [()]
    while waiting and len(ways) + len(waiting) <= MOST_WAYS:
        state.play([on.REWIND, mark, 0, *assuming(chosen := waiting.pop()), on.RUN, constraint.handle, 0])
        if state.failed:
            continue
        if (variable := next((each for each in scope if not state.is_fixed(each)), None)) is None:
            ways.append(tuple(Literal(each, state.values(each)[0], True) for each in scope))
        else:
            waiting += [(*chosen, Literal(variable, value, True)) for value in state.values(variable)]
    state.undo(mark)
    is_choice = scope[0] not in state.reasoner.pieces or all(any(each.value for each in way) for way in ways)
    return ways if is_choice and not waiting and 1 < len(ways) < every else []


def _words(members: tuple[int, ...], wording: Wording, _: str) -> str:
    return f"to settle the marked places so that {quoted(wording, members)}"
