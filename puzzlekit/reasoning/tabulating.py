"""List the cases in which some rule members all hold, so that one table can stand for them however they were written.

A table is propagated to domain consistency: a value stays only while some case that still fits has it.
"""

from collections.abc import Collection, Hashable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program

TRIED_CASES = 2**14
"""Members whose variables have more combinations of values than this are not listed."""
TRIED_ARRANGEMENTS = 10 * 9 * 8 * 7 * 6 * 5
"""The same for variables that must all differ: six different digits."""
LARGEST = 2**30
"""Nor are those with a number past this, whose products could overflow."""
REMEMBERED = 2000

_tables: dict[Hashable, Ints] = {}
"""By the form of the rules. Most members of a rule have the same form, and so do those of the next puzzle."""


class Cases(NamedTuple):
    variables: tuple[int, ...]
    allowed: Ints


class _Unlistable(Exception):
    pass


class Tabulator:
    """It lists the members of one program, unless they depend on a variable that is `barred`."""

    def __init__(self, program: Program, barred: Collection[int] = ()) -> None:
        self._program, self._barred = program, barred
        self._forms: dict[f.Family, list[tuple[Hashable, list[int]]]] = {}

    def cases(self, members: Sequence[int], nested: bool = False, distinct: bool = False) -> Cases | None:
        """The declared variables of the members, and the values on which they all hold. None if there are too many.

        With `nested`, it is None too unless one of the members has all the variables. With `distinct`, only the cases
        in which they all differ are listed.
        """
        recipe, counts = _Recipe(distinct), []
        try:
            for member in members:
                for family, row in self._rows.get(member, ()):
                    if not isinstance(family, f.Linear | f.Table):
                        return None
                    self._add_row(recipe, family, row)
                counts.append(len(recipe.variables))
        except _Unlistable:
            return None
        alone = (self.cases([member]) for member in members)
        if nested and counts[0] < counts[-1] and all(not each or len(each.variables) < counts[-1] for each in alone):
            return None
        if (table := _tables.get(form := tuple(recipe.form))) is None:
            if len(_tables) >= REMEMBERED:
                _tables.clear()
            table = _tables[form] = recipe.table()
        return Cases(tuple(recipe.variables), table)

    def _add_row(self, recipe: "_Recipe", family: f.Family, row: int) -> int:
        if family not in self._forms:
            self._forms[family] = _forms(family)
        form, inputs = self._forms[family][row]
        slots = tuple([recipe.slots[each] if each in recipe.slots else self._add(recipe, each) for each in inputs])
        return recipe.add((form, slots), (family, row, slots))

    def _add(self, recipe: "_Recipe", variable: int) -> int:
        if variable in self._barred or variable in self._large:
            raise _Unlistable
        if variable in self._definitions:
            slot = self._add_row(recipe, *self._definitions[variable])
        else:
            values = self._program.values(variable)
            recipe.count *= recipe.choices(values)
            if recipe.count > (TRIED_ARRANGEMENTS if recipe.is_distinct else TRIED_CASES):
                raise _Unlistable
            slot = recipe.add(values, values)
            if values[1:]:
                recipe.variables.append(variable)
        recipe.slots[variable] = slot
        return slot

    @cached_property
    def _large(self) -> frozenset[int]:
        return frozenset(np.flatnonzero(abs(self._program.bounds).max(axis=0, initial=0) > LARGEST).tolist())

    @cached_property
    def _definitions(self) -> dict[int, tuple[f.Family, int]]:
        families = self._program.definitions
        return {result: (each, row) for each in families for row, result in enumerate(each.results.tolist())}

    @cached_property
    def _rows(self) -> dict[int, list[tuple[Any, int]]]:
        rows: dict[int, list[tuple[Any, int]]] = {}
        for family in self._program.constraints:
            for row, member in enumerate(np.asarray(family.members).tolist()):
                rows.setdefault(member, []).append((family, row))
        return rows


class _Recipe:
    """A straight-line program. Each step is a variable's domain, or a row that reads the slots of earlier steps."""

    def __init__(self, is_distinct: bool) -> None:
        self.is_distinct = is_distinct
        self.form: list[Hashable] = [is_distinct]
        self.steps: list[Any] = []
        self.slots: dict[int, int] = {}
        self.variables: list[int] = []
        self.count = 1
        self._values: set[int] = set()

    def choices(self, values: Sequence[int]) -> int:
        """At most how many of its values the next variable can take, whatever those before it have."""
        if not self.is_distinct or len(values) > TRIED_ARRANGEMENTS:
            return len(values)
        self._values.update(values)
        return min(len(values), max(len(self._values) - len(self.variables), 1))

    def add(self, form: Hashable, step: Any) -> int:
        self.form.append(form)
        self.steps.append(step)
        return len(self.steps) - 1

    def table(self) -> Ints:
        domains = tuple(step for step in self.steps if isinstance(step[0], int) and step[1:])
        tried = _combinations(domains, self.is_distinct)
        values: list[Ints] = []
        columns, holds = iter(tried.T), np.ones(len(tried), bool)
        for step in self.steps:
            if isinstance(step[0], int):
                values.append(next(columns) if step[1:] else np.full(len(tried), step[0]))
                continue
            family, row, slots = step
            function, inputs = family.function(row), [values[slot] for slot in slots]
            if isinstance(family, f.Table):  # which alone cannot test many cases at once
                result = np.array([*map(function, np.array(inputs).reshape(len(slots), len(tried)).T.tolist())])
            else:
                result = function(inputs)
            values.append(np.broadcast_to(result, len(tried)))
            if isinstance(family, f.Constraint):
                holds &= values[-1] != 0
        return f.frozen(tried[holds])


@lru_cache(maxsize=8)
def _combinations(domains: tuple[Sequence[int], ...], distinct: bool) -> Ints:
    """A row for each way to take a value from every domain."""
    rows = np.zeros((1, 0), np.int64)
    for domain in domains:
        rows = np.column_stack([rows.repeat(len(domain), axis=0), np.tile(domain, len(rows))])
        if distinct:
            rows = rows[(rows[:, :-1] != rows[:, -1:]).all(axis=1)]
    return f.frozen(np.asfortranarray(rows))


def _forms(family: f.Family) -> list[tuple[Hashable, list[int]]]:
    """For each row: all that its function depends on, and its variables."""
    numbers: list[Any] = [()] * len(family)
    shared: Hashable = None
    if isinstance(family, f.Linear | f.Reified | f.Sum):
        constants = family.constants if isinstance(family, f.Sum) else family.bounds
        if abs(terms := np.column_stack([family.coefficients, constants])).max(initial=0) > LARGEST:
            raise _Unlistable
        numbers, shared = [row.tobytes() for row in terms.astype(np.int64)], getattr(family, "relation", None)
    elif isinstance(family, f.Table):
        shared = family.allowed.shape, family.allowed.astype(np.int64).tobytes()
    elif isinstance(family, f.Operation):
        shared = family.operator
    rows = zip(numbers, family.variables.tolist(), (family.variables >= 0).sum(axis=1).tolist(), strict=True)
    return [((type(family), shared, own), inputs[:count]) for own, inputs, count in rows]
