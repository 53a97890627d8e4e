"""Reasons from one all-different group: the only place for a value, the last value for a place, or none at all."""

from collections.abc import Sequence

from puzzlekit.backends.engine import Constraint
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording, sentence

from .reason import Reason, saying


def reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    scope, members = constraint.scope, (constraint.member,)
    if any(constraint.terms.values()) or scope & state.engine.wide or not scope <= state.reasoner.answers:
        return Reason("hidden-single", members, saying("Too few choices are left." if variable is None else ""))
    if variable is not None:
        return Reason("hidden-single", members, witness=variable)
    every = _values_of(state, constraint)
    missing = sorted(every.difference(*map(state.values, scope))) if len(every) == len(scope) else []

    def detail(wording: Wording, _: bool) -> str:
        if missing and not wording.phrase(min(scope), (missing[0],), False):
            return f"No place is left for {wording.one(min(scope), missing[0])}."
        return "Too few choices are left to go round."

    return Reason("hidden-single", members, detail)


def clash(state: State, constraint: Constraint, source: int) -> Reason:
    """Striking the value of `source` from its group is about to fail."""
    taken = state.values(source)[0] + constraint.terms[source]
    rivals = [each for each, offset in constraint.terms.items() if state.value(each) == taken - offset]
    others = [each for each in rivals if each != source and each in state.reasoner.answers][:1]
    detail = (lambda wording, _: sentence(f"no choice is left for {wording.place(others[0])}")) if others else None
    return Reason("naked-single", (constraint.member,), detail, [source, *others])


def completed_by(state: State, variable: int) -> Constraint | None:
    """A group that needs all its values, and in which only this variable is still to place."""
    for group in state.engine.groups(variable):
        is_last = all(each in state.placed for each in group.scope - {variable}) and not any(group.terms.values())
        if is_last and state.engine.wide.isdisjoint(group.scope) and len(_values_of(state, group)) == len(group.scope):
            return group
    return None


def _values_of(state: State, group: Constraint) -> set[int]:
    return {value for each in group.scope for value in state.engine.program.values(each)}
