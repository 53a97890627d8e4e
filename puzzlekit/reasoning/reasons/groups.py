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
    every = {value for each in scope for value in state.reasoner.program.values(each)}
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
