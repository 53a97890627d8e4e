"""Replace each small rule, and all the rules of one clue together, by a table of the cases that they allow.

Reasoning then draws from them all that a player can, and two ways of writing a rule are graded alike. Where no two
answers may be equal, as in a fill-in, an equation's table has only the cases in which its digits all differ.
"""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program
from puzzlekit.model.places import Cell, Groups
from puzzlekit.model.rules import Rule

from .tabulating import Cases, Tabulator

KEPT_CASES = 600
"""A longer table is slower than the constraints that it would replace."""
FEW_CASES = 20
"""An equation with no more cases in different digits is a puzzle by itself, and a table would give its answer away."""


class WholeRule(NamedTuple):
    """One table. The engine knows it by its first member."""

    members: tuple[int, ...]
    cases: Cases
    group: int | None = None
    """The all-different member that the table takes into account too, if any."""


def whole_rules(
    program: Program, rules: Sequence[Rule], tabulator: Tabulator, deadline: Deadline
) -> dict[int, WholeRule]:
    """By its first member, each table that is worth having."""
    found, taken = dict[int, WholeRule](), set[int]()
    for members, must_nest in _about_one_thing(rules):
        deadline.check()
        if (cases := tabulator.cases(members, must_nest)) and _is_worth_keeping(cases):
            found[members[0]] = WholeRule(members, cases)
            taken.update(members)
    for group, member in _on_different_digits(program):
        deadline.check()
        cases = None if member in taken else tabulator.cases([member], distinct=True)
        if cases and FEW_CASES < len(cases.allowed) <= KEPT_CASES and np.isin(cases.variables, program.answers).all():
            found[member] = WholeRule((member,), cases, group)
            taken.add(member)
    for member in _in_several_parts(program):
        deadline.check()
        if member not in taken and (cases := tabulator.cases([member])) and _is_worth_keeping(cases):
            found[member] = WholeRule((member,), cases)
    return found


def with_tables(program: Program, tables: Collection[WholeRule]) -> Program:
    """The program with the tables in place of their members' constraints."""
    if not tables:
        return program
    replaced = [member for table in tables for member in table.members]
    constraints: list[f.Constraint | f.Congruence] = []
    for family in program.constraints:
        if isinstance(family, f.Linear | f.Table) and (gone := np.isin(family.members, replaced)).any():
            constraints += [] if gone.all() else [family.select(~gone)]
        else:
            constraints.append(family)
    return replace(program, constraints=(*table_families(tables), *constraints))


def table_families(tables: Collection[WholeRule]) -> Iterator[f.Table]:
    alike: dict[int, list[WholeRule]] = {}
    for table in tables:
        alike.setdefault(id(table.cases.allowed), []).append(table)
    for rows in alike.values():
        variables = np.array([row.cases.variables for row in rows])
        yield f.Table(variables, np.array([row.members[0] for row in rows]), rows[0].cases.allowed)


def _is_worth_keeping(cases: Cases) -> bool:
    return bool(cases.variables) and 0 < len(cases.allowed) <= KEPT_CASES


def _in_several_parts(program: Program) -> list[int]:
    """The members that are more than one constraint on declared variables. One such is propagated in full already."""
    families = [family for family in program.constraints if isinstance(family, f.Linear | f.Table)]
    if not families:
        return []
    members = np.concatenate([family.members for family in families])
    is_derived = np.concatenate([(family.variables >= program.declared).any(axis=1) for family in families])
    found, counts = np.unique(np.concatenate([members, members[is_derived]]), return_counts=True)
    return list(found[(counts > 1) & (found >= 0)].tolist())


def _on_different_digits(program: Program) -> Iterator[tuple[int, int]]:
    """If one all-different has every answer: its member, with that of each equation that is more than a plain sum.

    Plain sums are left to the techniques on cages.
    """
    groups = (each for each in program.constraints if isinstance(each, f.AllDifferent) and not each.offsets.any())
    wholes = (each for each in groups if len(each) == 1 and np.array_equal(np.sort(each.variables[0]), program.answers))
    if whole := next(wholes, None):
        for family in program.constraints:
            if isinstance(family, f.Linear) and family.relation == "==":
                is_plain = ((abs(family.coefficients) <= 1) & (family.variables < program.declared)).all(axis=1)
                yield from ((int(whole.members[0]), member) for member in family.members[~is_plain].tolist())


def _about_one_thing(rules: Sequence[Rule]) -> Iterator[tuple[tuple[int, ...], bool]]:
    """Members that have the same item in `each`, and whether one of them must cover all the others' variables.

    A clue is the same clue in any list. Another item, such as a cell or a number, says less.
    """
    about: dict[tuple[Hashable, Hashable], list[int]] = {}
    for rule in rules:
        if rule.each is None or not len(rule.each):
            continue
        width, (among, items) = (rule.stop - rule.start) // len(rule.each), _items(rule.each)
        for start, item in zip(range(rule.start, rule.stop, width or 1), items, strict=False):
            about.setdefault((among, item), []).extend(range(start, start + width))
    return ((tuple(members), among is not None) for (among, _), members in about.items() if members[1:])


def _items(each: Sequence[Any] | Groups) -> tuple[Hashable, Sequence[Hashable]]:
    """A key for the list, or None if it is one of clues, and a key for each item."""
    if isinstance(each, Groups):
        return (each.index.shape, each.index.tobytes()), range(len(each))
    try:
        whole = frozenset(each)
    except TypeError:
        return id(each), range(len(each))
    first = each[0]
    is_clue = isinstance(first, tuple) and len(first) > 1 and type(first[0]) is Cell and type(first[1]) is not Cell
    return None if is_clue else whole, each
