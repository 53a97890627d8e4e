"""List as a table an equation between long products of digits that all differ.

Clause learning does badly on a large multiplier, while ten different digits can be arranged in only a few million ways.
"""

import itertools
import math
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Domain, Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.fitting import pruned
from puzzlekit.model.lowering.inlining import Inliner
from puzzlekit.model.lowering.program import Program

LARGE_PRODUCT = 2**26
_CASES = 4_000_000
_CASES_AT_ONCE = 50_000
_ROWS = 5_000


def product_tables(program: Program, deadline: Deadline, optional: Collection[int] = ()) -> Program:
    """Each table leans on an all-different rule, which therefore must not be among the `optional` members."""
    large = np.zeros(program.size + 1, bool)
    for each in program.definitions:
        if isinstance(each, f.Operation) and each.operator in ("*", "**"):
            large[each.results] = abs(program.bounds[:, each.results]).max(axis=0) >= LARGE_PRODUCT
    if not large.any():
        return program
    groups = [
        set(family.inputs(row))
        for family in program.constraints
        if isinstance(family, f.AllDifferent)
        for row, member in enumerate(family.members.tolist())
        if member not in optional and not family.offsets[row].any()
    ]
    inliner, kept = Inliner(program, deadline), list[f.Constraint | f.Congruence]()
    for family in program.constraints:
        if isinstance(family, f.Linear) and family.relation == "==":
            stays = np.ones(len(family), bool)
            for row in np.flatnonzero(large[family.variables].any(axis=1)).tolist():
                deadline.check()
                test = inliner.predicate(family, row)
                scope = test.inputs(0)
                domains = set(map(program.values, scope))
                if len(domains) == 1 and any(map(set(scope).issubset, groups)) and not inliner.is_wide(family, row):
                    allowed = _arrangements(domains.pop(), len(scope), test.holds, deadline)
                    if allowed is not None:
                        kept.append(f.Table(test.variables, test.members, allowed))
                        stays[row] = False
            family = family.select(stays)
        kept.append(family)
    return pruned(replace(program, constraints=tuple(kept)))


def _arrangements(values: Domain, count: int, holds: Callable[..., Any], deadline: Deadline) -> Ints | None:
    """The rows of different values on which the test holds, unless there are too many to try or to keep."""
    if not count <= len(values) <= _CASES_AT_ONCE or math.perm(len(values), count) > _CASES:
        return None
    head = next(head for head in range(count) if math.perm(len(values) - head, count - head) <= _CASES_AT_ONCE)
    tails = np.array(list(itertools.permutations(range(len(values) - head), count - head))).T.copy()
    rows: list[tuple[int, ...]] = []
    for start in itertools.permutations(values, head):
        deadline.check()
        cases = np.array([value for value in values if value not in start])[tails]
        found = np.flatnonzero(np.broadcast_to(holds(*start, *cases), cases.shape[1]))
        rows += [(*start, *tail) for tail in cases[:, found].T.tolist()]
        if len(rows) > _ROWS:
            return None
    return np.array(rows, np.int64).reshape(len(rows), count)
