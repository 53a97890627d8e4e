"""Divide a proof into the deductions that a player is told.

Some moves are never told by themselves: those that change no answer, and those that only strike a placed value from its
row. Each is remembered with the variables that it changed, and becomes part of every later deduction that reads them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from . import probing_layout as on
from .findings import Finding
from .moves import Move, Propagation, Refutation, Use
from .state import State

Untold = dict[int, dict[Propagation, None]]
"""For each variable, the untold moves that narrowed it, as an ordered set."""


class Change(NamedTuple):
    """The values that a variable has left, and those that it has just lost."""

    variable: int
    left: tuple[int, ...]
    gone: tuple[int, ...]


@dataclass
class Deduction:
    form: Literal["rule", "only place", "last value", "trial", "search", "piece", "finding"]
    changes: list[Change]
    """In the last deduction of a trial: the variable with no value left, or the value with no place, if either."""
    members: list[int]
    """The rules to name."""
    support: list[int] = field(default_factory=list)
    """The all-differents by which placed values rule out others on the way."""
    involved: set[int] = field(default_factory=set)
    chain: list["Deduction"] = field(default_factory=list)
    """For a trial, what follows from supposing the value that is gone, ending in the contradiction."""
    units: dict[int, frozenset[int]] = field(default_factory=dict)
    """The variables of each rule member that acts here only as an all-different, like a sudoku's row or box."""
    piece: int = -1
    """The helper that stands for the piece, if it places one."""
    finding: Finding | None = None
    depth: int = 0
    """For a trial, how deep the probing was."""

    @property
    def technique(self) -> str:
        if self.finding:
            return self.finding.technique
        return "two-rules" if self.depth == on.PAIR else _TECHNIQUES[self.form]


_TECHNIQUES = {
    "rule": "single-rule",
    "only place": "hidden-single",
    "last value": "naked-single",
    "trial": "forcing-chain",
    "search": "case-split",
    "piece": "only-placement",
}


def deduction_of(state: State, finding: Finding) -> Deduction:
    """What a finding comes to, on a state in which it has not been used yet."""
    changes = [Change(variable, (value,), ()) for variable, value in finding.placed]
    for variable in dict.fromkeys(variable for variable, _ in finding.removed):
        before = state.values(variable)
        if gone := tuple(value for value in before if (variable, value) in finding.removed):
            changes.append(Change(variable, tuple(value for value in before if value not in gone), gone))
    return Deduction("finding", changes, list(finding.members), involved=set(finding.involved), finding=finding)


def deductions(state: State, moves: Sequence[Move], goal: int | None, untold: Untold | None = None) -> list[Deduction]:
    """Play the moves on the state. They place the variable `goal`, or with none they end in a contradiction."""
    untold, told, wide = dict(untold or {}), [], state.engine.wide
    last_read = {variable: place for place, move in enumerate(moves) for variable in move.reads | move.writes}
    for place, move in enumerate(moves):
        if isinstance(move, Refutation):
            told.append(_trial(state, move, untold))
            continue
        if isinstance(move, Use):
            told.append(deduction_of(state, move.finding))
            told[-1].support = _members(_moves_behind(untold, move.reads | move.writes))
            state.play(move.script)
            continue
        before = {variable: state.values(variable) for variable in sorted(move.constraint.scope)}
        state.play(move.script)
        if state.failed:
            return [*told, _contradiction(state, move, before, untold)]
        changed = [each for each, values in before.items() if each in wide or state.values(each) != values]
        plain = not _at_a_glance(state, move) and move.constraint.kind != "all-different"
        ending = goal is not None and state.is_fixed(goal)
        shown = []
        for variable in state.reasoner.answers.intersection(changed):
            left = state.values(variable)
            needed = variable == goal or last_read.get(variable, 0) > place
            if len(left) == 1 < len(before[variable]) and (needed or (plain and ending)):
                shown.append(Change(variable, tuple(left), ()))
            elif needed and plain and not ending and variable not in wide:
                shown.append(Change(variable, tuple(left), tuple(sorted(set(before[variable]) - set(left)))))
        if shown:
            told.append(_with_reasons(state, move, sorted(shown), untold))
        if ending:
            break
        behind = _moves_behind(untold, move.reads) | {move: None}
        for variable in set(changed).difference(change.variable for change in shown):
            untold[variable] = untold.get(variable, {}) | behind
    return told


def _trial(state: State, move: Refutation, untold: Untold) -> Deduction:
    mark = state.checkpoint()
    state.assume(move.variable, move.value)
    chain = deductions(state, move.chain, None, untold)
    state.undo(mark)
    state.remove([(move.variable, move.value)])
    change = Change(move.variable, tuple(state.values(move.variable)), (move.value,))
    members = [member for link in chain for member in link.members]
    support = [*(member for link in chain for member in link.support), *_members(untold.get(move.variable, ()))]
    involved = set[int]().union(*(link.involved for link in chain))
    return Deduction("trial", [change], _once(members), _once(support), involved, chain, depth=move.depth)


def _contradiction(state: State, move: Propagation, before: dict[int, Sequence[int]], untold: Untold) -> Deduction:
    changes, answers = [], state.reasoner.answers
    if move.source is not None:
        offsets = move.constraint.terms
        taken = before[move.source][0] + offsets[move.source]
        clashing = [each for each in before if each != move.source and before[each] == (taken - offsets[each],)]
        changes = [Change(each, (), tuple(before[each])) for each in clashing[:1] if each in answers]
    elif move.constraint.kind == "all-different" and state.engine.wide.isdisjoint(before):
        every = {value for variable in before for value in state.engine.program.values(variable)}
        if len(every) == len(before) and before.keys() <= answers:
            missing = sorted(every.difference(*before.values()))
            changes = [Change(min(before), (), (value,)) for value in missing[:1]]
    ending = _with_reasons(state, move, changes, untold)
    if not changes:
        if ending.form == "only place":  # a group cannot fail by itself, so name what narrowed it
            ending.members = _once(ending.members + ending.support)
        ending.form = "rule"
    return ending


def _with_reasons(state: State, move: Propagation, changes: list[Change], untold: Untold) -> Deduction:
    """The deduction that a move makes, with the rules of the untold moves that it rests on."""
    struck = _at_a_glance(state, move) and bool(changes or move.source is not None)
    about = {change.variable for change in changes} if struck and changes else move.constraint.scope
    moves = [*_moves_behind(untold, move.reads | about), move]
    strikes = [each for each in moves if _at_a_glance(state, each)]
    runs = [each for each in reversed(moves) if not _at_a_glance(state, each)]
    involved = _looked_at(moves) & state.reasoner.answers
    units = _units(state, moves)
    if struck:
        return Deduction("last value", changes, _members([move, *strikes, *runs]), [], involved, units=units)
    form: Literal["only place", "rule"] = "only place" if _is_unit(move) and len(runs) == 1 else "rule"
    return Deduction(form, changes, _members(runs) or _members(strikes), _members(strikes), involved, units=units)


def _looked_at(moves: list[Propagation]) -> set[int]:
    """What the moves read. A rule that may read the whole board, as the size of a piece may, counts only its terms."""
    roaming = [move.constraint for move in moves if len(move.constraint.scope) > len(move.constraint.terms) + 1]
    if not roaming:
        return set[int]().union(*(move.reads for move in moves))
    near = set[int]().union(*(constraint.terms for constraint in roaming))
    return near.union(*(move.reads for move in moves if move.constraint.member < 0 and move.reads & near))


def _units(state: State, moves: list[Propagation]) -> dict[int, frozenset[int]]:
    """The variables of each rule member that these moves use only to say that its variables differ."""
    units: dict[int, frozenset[int]] = {}
    others = set()
    for move in moves:
        if _is_unit(move):
            units[move.constraint.member] = move.constraint.scope
        elif state.reasoner.only_narrows(move.constraint):
            units.setdefault(move.constraint.member, move.constraint.scope)
        else:
            others.add(move.constraint.member)
    return {member: scope for member, scope in units.items() if member not in others}


def _is_unit(move: Propagation) -> bool:
    """Whether the move's constraint is an all-different on the values themselves, with no offsets."""
    return move.constraint.kind == "all-different" and not any(move.constraint.terms.values())


def _at_a_glance(state: State, move: Propagation) -> bool:
    """Whether a player makes the move without thinking: a value is taken, or is not one of the group's."""
    return move.source is not None or state.reasoner.only_narrows(move.constraint)


def _moves_behind(untold: Untold, variables: Iterable[int]) -> dict[Propagation, None]:
    return {move: None for variable in sorted(variables) for move in untold.get(variable, ())}


def _members(moves: Iterable[Propagation]) -> list[int]:
    return _once(move.constraint.member for move in moves if move.constraint.member >= 0)


def _once(members: Iterable[int]) -> list[int]:
    return list(dict.fromkeys(members))
