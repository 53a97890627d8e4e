"""Divide a proof into the deductions that a player is told.

A move that only changes helpers or lowered variables, or only strikes a placed value from its row, is never told by
itself. It is owed by the variables that it changed, and is credited in each deduction that reads them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from puzzlekit.backends.backtracking import layout as at

from . import probing_layout as on
from .moves import Move
from .state import State, variable_at

Owed = dict[int, dict[Move, None]]


class Change(NamedTuple):
    variable: int
    left: tuple[int, ...]
    gone: tuple[int, ...]


@dataclass
class Deduction:
    form: Literal["rule", "only place", "last value", "trial", "search"]
    changes: list[Change]
    """In the last deduction of a trial: the variable with no value left, or the value with no place, if either."""
    members: list[int]
    """The rules to name."""
    support: list[int] = field(default_factory=list)
    """The all-differents by which placed values rule out others on the way."""
    involved: set[int] = field(default_factory=set)
    chain: list["Deduction"] = field(default_factory=list)
    """For a trial, what follows from supposing the value that is gone, ending in the contradiction."""


def deductions(state: State, moves: Sequence[Move], goal: int | None, owed: Owed | None = None) -> list[Deduction]:
    """Play the moves on the state. They place `goal`, or with none they end in a contradiction."""
    owed, told = dict(owed or {}), []
    last_read = {variable: place for place, move in enumerate(moves) for variable in move.reads | move.writes}
    for place, move in enumerate(moves):
        if move.kind == on.SUPPOSE:
            told.append(_trial(state, move, owed))
            continue
        before = {variable: state.values(variable) for variable in sorted(state.reasoner.scope(move.subject))}
        state.do(on.PLAY, move.script)
        if state.failed:
            return [*told, _contradiction(state, move, before, owed)]
        changed = [
            each for each, values in before.items() if each in state.reasoner.wide or state.values(each) != values
        ]
        plain = not _rules_out(state, move) and state.store[move.subject + at.KIND] != at.DIFFERENT
        ending = goal is not None and state.value(goal) is not None
        shown = []
        for variable in state.reasoner.answers.intersection(changed):
            left = state.values(variable)
            needed = variable == goal or last_read.get(variable, 0) > place
            if len(left) == 1 < len(before[variable]) and (needed or (plain and ending)):
                shown.append(Change(variable, tuple(left), ()))
            elif needed and plain and not ending and variable not in state.reasoner.wide:
                shown.append(Change(variable, tuple(left), tuple(sorted(set(before[variable]) - set(left)))))
        if shown:
            told.append(_credited(state, move, sorted(shown), owed))
        if ending:
            break
        debts = _debts(owed, move.reads) | {move: None}
        for variable in set(changed).difference(change.variable for change in shown):
            owed[variable] = owed.get(variable, {}) | debts
    return told


def _trial(state: State, move: Move, owed: Owed) -> Deduction:
    variable = variable_at(move.subject)
    mark = state.mark
    state.do(on.PLAY, (on.SUPPOSE, move.subject, move.detail))
    chain = deductions(state, move.inner, None, owed)
    state.do(on.PLAY, (on.UNDO, mark, 0, on.DROP, move.subject, move.detail))
    change = Change(variable, tuple(state.values(variable)), (move.detail,))
    members = [member for link in chain for member in link.members]
    support = [*(member for link in chain for member in link.support), *_members(owed.get(variable, ()))]
    involved = set[int]().union(*(link.involved for link in chain))
    return Deduction("trial", [change], _once(members), _once(support), involved, chain)


def _contradiction(state: State, move: Move, before: dict[int, Sequence[int]], owed: Owed) -> Deduction:
    changes = []
    if move.kind == on.STRIKE:
        (source,) = move.reads
        offsets = state.reasoner.offsets(move.subject)
        taken = before[source][0] + offsets[source]
        clashing = [each for each in before if each != source and before[each] == (taken - offsets[each],)]
        changes = [Change(each, (), tuple(before[each])) for each in clashing[:1] if each in state.reasoner.answers]
    elif state.store[move.subject + at.KIND] == at.DIFFERENT and state.reasoner.wide.isdisjoint(before):
        every = {value for variable in before for value in state.reasoner.network.program.values(variable)}
        if len(every) == len(before) and before.keys() <= state.reasoner.answers:
            missing = sorted(every.difference(*before.values()))
            changes = [Change(min(before), (), (value,)) for value in missing[:1]]
    ending = _credited(state, move, changes, owed)
    if not changes:
        if ending.form == "only place":  # a group cannot fail by itself, so name what narrowed it
            ending.members = _once(ending.members + ending.support)
        ending.form = "rule"
    return ending


def _credited(state: State, move: Move, changes: list[Change], owed: Owed) -> Deduction:
    struck = _rules_out(state, move) and bool(changes or move.kind == on.STRIKE)
    about = {change.variable for change in changes} if struck and changes else state.reasoner.scope(move.subject)
    moves = [*_debts(owed, move.reads | about), move]
    strikes = [each for each in moves if _rules_out(state, each)]
    runs = [each for each in reversed(moves) if each.kind == on.RUN and not _rules_out(state, each)]
    involved = set(state.reasoner.answers).intersection(set[int]().union(*(each.reads for each in moves)))
    if struck:
        return Deduction("last value", changes, _members([move, *strikes, *runs]), [], involved)
    lone = state.store[move.subject + at.KIND] == at.DIFFERENT and not any(
        state.reasoner.offsets(move.subject).values()
    )
    form: Literal["only place", "rule"] = "only place" if lone and len(runs) == 1 else "rule"
    return Deduction(form, changes, _members(runs) or _members(strikes), _members(strikes), involved)


def _rules_out(state: State, move: Move) -> bool:
    """Whether the move is one that a player makes at a glance: a value is taken, or is not one of the group's."""
    return move.kind == on.STRIKE or state.reasoner.only_narrows(move.subject)


def _debts(owed: Owed, variables: Iterable[int]) -> dict[Move, None]:
    return {move: None for variable in sorted(variables) for move in owed.get(variable, ())}


def _members(moves: Iterable[Move]) -> list[int]:
    return _once(move.member for move in moves if move.member >= 0)


def _once(members: Iterable[int]) -> list[int]:
    return list(dict.fromkeys(members))
