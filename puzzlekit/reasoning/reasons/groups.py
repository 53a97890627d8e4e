"""Reasons from one all-different group: the only place for a value, the last value for a place, or none at all."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from puzzlekit.backends.engine import Constraint
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording, listed

from .reason import Reason, saying

LISTED = 4


def reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    scope, members = constraint.scope, (constraint.member,)
    if any(constraint.terms.values()) or scope & state.engine.wide or not scope <= state.reasoner.answers:
        return Reason("hidden-single", members, saying("Too few choices are left." if variable is None else ""))
    if variable is not None:
        return Reason("hidden-single", members, witness=variable)
    every = _values_of(state, constraint)
    choices = {each: set(state.values(each)) for each in sorted(scope)}
    places = {value: {each for each in scope if value in choices[each]} for value in sorted(every)}

    def detail(wording: Wording, _: bool) -> str:
        cells, values = _crowded(choices), _crowded(places) if len(every) == len(scope) else ()
        if wording.phrase(first := min(scope), (min(every),), False) or not (cells or values):
            return "Too few choices are left to go round."
        if cells and not 0 < len(values) <= len(cells):
            shared = (
                wording.value(first, value) for value in sorted(set[int]().union(*map(choices.__getitem__, cells)))
            )
            return f"{listed(map(wording.place, cells))} have only {listed(shared)} between them."
        if not (room := sorted(set[int]().union(*map(places.__getitem__, values)))):
            return f"No place is left for {wording.one(first, values[0])}."
        named = listed(wording.value(first, value) for value in values)
        return f"Only {listed(map(wording.place, room))} {'are' if room[1:] else 'is'} left for {named}."

    return Reason("hidden-single", members, detail)


def _crowded(options: Mapping[int, set[int]]) -> tuple[int, ...]:
    """The fewest keys that have fewer options between them than they need, as in Hall's theorem, if those are few."""
    for size in range(1, LISTED + 1):
        for keys in combinations([key for key, each in options.items() if len(each) < size], size):
            if len(set[int]().union(*map(options.__getitem__, keys))) < size:
                return keys
    return ()


def clash(state: State, constraint: Constraint, source: int) -> Reason:
    """Striking the value of `source` from its group is about to fail."""
    taken = state.values(source)[0] + constraint.terms[source]
    rivals = [each for each, offset in constraint.terms.items() if state.value(each) == taken - offset]
    others = [each for each in rivals if each != source and each in state.reasoner.answers][:1]
    claims = [(each, state.values(each)[0]) for each in (source, *others) if each in state.reasoner.answers]

    def detail(wording: Wording, _: bool) -> str:
        return f"Already {wording.has(*claims[0])}, and the last choice left is that {wording.has(*claims[1])}."

    return Reason("naked-single", (constraint.member,), detail if claims[1:] else None, [source, *others])


def completed_by(state: State, variable: int) -> Constraint | None:
    """A group that needs all its values, and in which only this variable is still to place."""
    for group in state.engine.groups(variable):
        is_last = all(each in state.placed for each in group.scope - {variable}) and not any(group.terms.values())
        if is_last and state.engine.wide.isdisjoint(group.scope) and len(_values_of(state, group)) == len(group.scope):
            return group
    return None


def _values_of(state: State, group: Constraint) -> set[int]:
    return {value for each in group.scope for value in state.engine.program.values(each)}
