"""Add to the bare reason of one rule what a player must read off the board to check it."""

from collections.abc import Mapping, Sequence
from functools import cache

from puzzlekit.model.evaluator import Standing
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Change, Wording, sentence

from .reason import Reason

PREMISES = 5
"""The most places whose values a reason lists."""
FAULT_WORDS = 8
"""About how long a diagnosis is. Whether there is one depends on the rule's sentence, which must not divide steps."""

Values = Mapping[int, Sequence[int]]


def with_working(state: State, reason: Reason, behind: Sequence[int], changes: list[Change], before: Values) -> Reason:
    """The rule has made the `changes` or, with none, is about to fail. `before` has the values that those replaced."""
    reasoner = state.reasoner
    if reason.technique != "single-rule" or not reason.members or reason.cases:
        return reason

    def values_for(members: Sequence[int]) -> Values:
        scope = set[int]().union(*map(reasoner.answers_of, members)) - state.engine.wide
        return {each: before.get(each) or state.values(each) for each in sorted(scope)}

    stated = [each for each in reason.members if each != reasoner.group_in(reason.members[0])]
    own = values_for(stated)
    if not own.keys() <= reasoner.flags:
        nearby = values_for([*stated, *behind])
        return _on_numbers(state, reason, own, nearby if len(nearby) <= PREMISES else own, changes)
    if reason.members[1:] or reasoner.pieces or (reason.detail and changes) or len(changes) > PREMISES:
        return reason
    decided = {each: left[0] for each, left in own.items() if not left[1:]}
    if changes and decided and len(decided) + len(changes) == len(own) <= PREMISES:  # as in "if this, then that"
        known = [Change(each, (value,), ()) for each, value in decided.items()]
        return reason._replace(detail=lambda wording, _: sentence(f"already {wording.claim(known)}"), is_plain=True)
    return _by_diagnosis(state, reason, decided, changes)


def _on_numbers(state: State, reason: Reason, own: Values, read: Values, changes: list[Change]) -> Reason:
    changed, known = [change.variable for change in changes], []
    for variable, left in read.items():
        gone = tuple(value for value in state.engine.program.values(variable) if value not in left)
        struck = {state.value(peer) for group in state.engine.groups(variable) for peer in group.scope}
        if gone and [variable] != changed and not (left[1:] and struck.issuperset(gone)):
            known.append(Change(variable, tuple(left), gone))

    def detail(wording: Wording, several: bool) -> str:
        if written := wording.written_out(own):
            return f"That now reads {written}."
        if said := reason.detail(wording, several) if reason.detail else "":
            return said
        return sentence(f"here {wording.claim(known)}") if 0 < len(known) <= PREMISES else ""

    return reason._replace(detail=detail, witness=reason.witness if changes else tuple(known), is_plain=False)


def _by_diagnosis(state: State, reason: Reason, decided: Mapping[int, int], changes: list[Change]) -> Reason:
    """Say what is wrong with the rule or, if it has decided something, what would be wrong otherwise."""
    model, (member,) = state.reasoner.model, reason.members

    @cache
    def fault() -> str | None:
        others = [
            {**decided, change.variable: change.gone[0] if change.gone else 1 - change.left[0]} for change in changes
        ]
        first, *rest = {Standing(model, entries).diagnosis(member) for entries in others or [{**decided}]}
        return None if rest else first

    def detail(wording: Wording, several: bool) -> str:
        if said := reason.detail(wording, several) if reason.detail else "":
            return said
        if not (clause := " ".join(["fault"] * FAULT_WORDS) if wording.is_blind else fault()):
            return ""
        if several and not changes[1:] and any(map(str.isdigit, clause)):  # the figure may hold for the first only
            return ""
        return f"Otherwise {clause}." if changes else f"{clause[0].upper()}{clause[1:]}."

    return reason._replace(detail=detail, witness=(reason.witness, *{change.left for change in changes}))
