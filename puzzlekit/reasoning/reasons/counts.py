"""Reasons from sums: a clue that is full, one that needs all that is left, and the runs of a line."""

from collections.abc import Iterable, Sequence

from puzzlekit.backends.engine import Constraint
from puzzlekit.model import nodes
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Change, Wording, sentence

from .reason import Reason, saying

NAMED = 3
"""The most decided places that a reason lists. More are only marked."""


def reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    terms, answers, flags = constraint.terms, state.reasoner.answers, state.reasoner.flags
    if not terms.keys() <= answers:
        return None
    if variable is None or not terms.keys() <= flags or len({weight > 0 for weight in terms.values()}) > 1:
        return None
    return count_reason(state, constraint.member, terms.keys(), left[0])


def count_reason(state: State, member: int, scope: Iterable[int], value: int) -> Reason:
    """The open variables of a count all get this value, because of those that have the other."""
    others = [each for each in sorted(scope) if state.value(each) == 1 - value and each in state.reasoner.choices]
    is_full = not value or _is_an_upper_limit(state, member)

    def detail(wording: Wording, _: bool) -> str:
        if len(others) > NAMED:
            return "It already has all that it allows." if is_full else "Every other place is ruled out."
        return sentence(f"already {wording.claim(Change(each, (1 - value,), ()) for each in others)}") if others else ""

    return Reason("full-clue" if is_full else "all-needed", (member,), detail, is_plain=True)


def _is_an_upper_limit(state: State, member: int) -> bool:
    """Whether it was stated as "at most". Lowering forgets that if what is counted is the false cells."""
    condition = state.reasoner.model._rule_of(member).condition
    return isinstance(condition, nodes.Apply) and condition.op == "<=" and type(condition.operands[0]) is nodes.Reduce


def runs_reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    if not constraint.scope <= state.reasoner.flags:
        return None
    if variable is None:
        return Reason("overlap", (constraint.member,), saying("There is no way left to fit that in."))
    way = f"{'Every' if left[0] else 'No'} way to fit that in, with what is known so far, covers"
    return Reason("overlap", (constraint.member,), saying(f"{way} it.", f"{way} them."), witness=left[0], is_plain=True)
