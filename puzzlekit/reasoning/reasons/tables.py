"""Reasons from a table, which may stand for a whole rule or for all the rules of one clue."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from puzzlekit.backends.engine import Constraint
from puzzlekit.model.blocks import Ints
from puzzlekit.reasoning.loops import is_degree_rule
from puzzlekit.reasoning.state import State, values_in
from puzzlekit.reasoning.tabulating import Cases
from puzzlekit.reasoning.wording import Change, Wording, listed, sentence

from .counts import NAMED, count_reason
from .reason import Reason, saying

LISTED_CASES, WRITTEN_CASES = 4, 6
MOST_APART = 8
"""Of more rule members than this in one table, all are quoted."""


def reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    reasoner = state.reasoner
    if constraint.member < 0 or not constraint.scope <= reasoner.answers or constraint.scope & state.engine.wide:
        return Reason("single-rule", reasoner.members_of(constraint.member))
    cases = Cases(*state.engine.table(constraint))
    if (group := reasoner.group_in(constraint.member)) is not None:
        return _on_different_digits(state, (constraint.member, group), cases)
    members, needed = _fewest_members(state, constraint.member, cases, variable, left)
    if not constraint.scope <= reasoner.flags:
        return _listing_cases(state, constraint, cases, variable)._replace(members=members)
    if is_degree_rule(cases.allowed) and constraint.scope <= reasoner.links:
        return _at_a_dot(state, constraint, members, left)
    if variable is not None and not members[1:] and _is_a_count(needed.allowed):
        return count_reason(state, members[0], needed.variables, left[0])
    premises = _premises(state, needed, variable, left)

    def detail(wording: Wording, several: bool) -> str:
        if 0 < len(premises) <= NAMED and not several:
            return sentence(f"already {wording.claim(Change(each, (value,), ()) for each, value in premises)}")
        if variable is None or not premises:
            return ""
        return "With the marked places as they are, there is no other way to meet that."

    return Reason("single-rule", members, detail, is_plain=True)


def _at_a_dot(state: State, constraint: Constraint, members: tuple[int, ...], left: Sequence[int]) -> Reason:
    lines = sum(state.value(each) == 1 for each in constraint.scope)
    if not left:
        return Reason(
            "single-rule",
            members,
            saying("Three lines meet there." if lines > 2 else "A line ends there with no way on."),
        )
    if left[0]:
        said = "only-way-out", "A line has come there and has no other way on.", "as the line has no other way on"
    elif lines:
        said = "full-clue", "Two lines meet there already.", "or the line would branch"
    else:
        said = "dead-end", "A line that went there would have no way on.", "or the line would come to a dead end"
    return Reason(said[0], members, saying(said[1]), is_plain=True, brief=saying(said[2]))


def _listing_cases(state: State, constraint: Constraint, cases: Cases, variable: int | None) -> Reason:
    """On numbers, the cases that still fit are the best reason, if they are few."""
    fitting = _fitting(state, cases, cases.variables)
    unknown = [at for at, each in enumerate(cases.variables) if state.value(each) is None]
    if variable is None or fitting.bit_count() > LISTED_CASES:
        return Reason("single-rule", (constraint.member,))
    rows = cases.allowed[list(values_in(0, fitting))]

    def detail(wording: Wording, _: bool) -> str:
        if len(rows) < 2 or not 1 < len(unknown) <= NAMED:
            return ""
        return sentence(_only(wording, [cases.variables[at] for at in unknown], rows[:, unknown].tolist()))

    return Reason("single-rule", (constraint.member,), detail)


def _on_different_digits(state: State, members: tuple[int, ...], cases: Cases) -> Reason:
    """An equation is written out with each case that still fits, if they are few."""
    fitting = _fitting(state, cases, cases.variables)
    if not 0 < fitting.bit_count() <= WRITTEN_CASES:
        return Reason("single-rule", members)
    rows = [dict(zip(cases.variables, row, strict=True)) for row in cases.allowed[list(values_in(0, fitting))].tolist()]
    unknown = [each for each in cases.variables if not state.is_fixed(each)]

    def clause(wording: Wording, _: bool) -> str:
        ways = [wording.written_out({each: [value] for each, value in row.items()}) for row in rows]
        if all(ways):
            return f"only {listed(ways)} still fit{'s' * (not ways[1:])}"
        return _only(wording, unknown, [[row[each] for each in unknown] for row in rows])

    def detail(wording: Wording, several: bool) -> str:
        return sentence(clause(wording, several))

    return Reason("single-rule", members, detail, witness=fitting, cases=clause)


def _only(wording: Wording, variables: Sequence[int], rows: Sequence[Sequence[int]]) -> str:
    ways = ("(" + ", ".join(map(wording.value, variables, row)) + ")" for row in rows)
    return f"for {listed(map(wording.place, variables))}, only {listed(ways)} still fit{'s' * (not rows[1:])}"


def _fewest_members(
    state: State, first: int, cases: Cases, variable: int | None, left: Sequence[int]
) -> tuple[tuple[int, ...], Cases]:
    """As few of a table's rule members as are enough, and the cases that those allow."""
    reasoner = state.reasoner
    members = reasoner.members_of(first)
    for count in range(1, min(len(members), 3) if len(members) <= MOST_APART else 0):
        for fewer in combinations(members, count):
            if (part := reasoner.cases_of(fewer)) and _shows(state, part, part.variables, variable, left):
                return fewer, part
    return members, cases


def _premises(state: State, cases: Cases, variable: int | None, left: Sequence[int]) -> list[tuple[int, int]]:
    """The decided variables that the conclusion cannot do without."""
    kept = [each for each in cases.variables if state.is_fixed(each)]
    for each in list(kept):
        if _shows(state, cases, fewer := [other for other in kept if other != each], variable, left):
            kept = fewer
    return [(each, state.values(each)[0]) for each in kept if each in state.reasoner.choices]


def _shows(state: State, cases: Cases, read: Sequence[int], variable: int | None, left: Sequence[int]) -> bool:
    fitting = _fitting(state, cases, read)
    if variable is None or variable not in cases.variables:
        return not fitting
    having = _having(state, cases)[cases.variables.index(variable)]
    return not any(rows & fitting for value, rows in having.items() if value not in left)


def _fitting(state: State, cases: Cases, read: Sequence[int]) -> int:
    """The cases that fit what is known of some variables, as a bitset."""
    fitting = (1 << len(cases.allowed)) - 1
    for variable, having in zip(cases.variables, _having(state, cases), strict=True):
        if variable in read:
            fitting &= sum(having.get(value, 0) for value in state.values(variable))
    return fitting


def _having(state: State, cases: Cases) -> list[dict[int, int]]:
    """For each column and each value, the cases that have it, as a bitset."""

    def bitset(flags: Ints) -> int:
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    def find() -> tuple[Ints, list[dict[int, int]]]:
        columns = cases.allowed.T
        return cases.allowed, [{value: bitset(each == value) for value in set(each.tolist())} for each in columns]

    return state.reasoner.remembered(id(cases.allowed), find)[1]


def _is_a_count(allowed: Ints) -> bool:
    """Whether it allows just the cases whose number of true variables lies in some range."""
    totals, width = allowed.sum(axis=1), allowed.shape[1]
    every = np.bitwise_count(np.arange(1 << min(width, 16)))
    return bool(len(allowed) and len(allowed) == ((every >= totals.min()) & (every <= totals.max())).sum())
