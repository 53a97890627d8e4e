"""Strengthen a program for a long search: add implied sums, and give sums of different values their own propagator.

The solutions stay the same. Hints never see the result, since an implied constraint belongs to no one rule.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.distinct_sum import DistinctSumMachine
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.differences import Difference, differences, rising_chains
from puzzlekit.model.lowering.implied_sums import implied_sums, stated_sums
from puzzlekit.model.lowering.program import Program

from . import layout as at

LARGEST = 1024
"""The most variables in a program that is strengthened, since the work is done on dense matrices."""
LARGEST_VALUE = 2**20
MOST_COMBINATIONS = 400
_NOBODY = np.array([at.NO_MEMBER])


@dataclass(frozen=True, eq=False)
class Cage(f.Constraint):
    """One row of variables whose values differ and are one of the `combinations`, each a bitset of values."""

    combinations: Ints
    onlookers: Ints
    """Pairs of an outside variable and a bitset of the terms that it must differ from."""


@dataclass(frozen=True, eq=False)
class Differences(f.Constraint):
    """Each row is a gap, an upper and a lower, where gap = upper − lower."""


@dataclass(frozen=True, eq=False)
class Chain(f.Constraint):
    """One row: a mark, a gap, the next mark and so on, where the gaps are positive and all different."""


def may_strengthen(program: Program) -> bool:
    """A quick test that is true for every program that `strengthened` can improve."""
    if program.size > LARGEST or not any(isinstance(each, f.AllDifferent) for each in program.constraints):
        return False
    has_sums = any(map(_is_sum, program.constraints)) or any(map(differences, program.definitions))
    return has_sums and int(abs(program.bounds).max(initial=0)) < LARGEST_VALUE


def strengthened(program: Program) -> Program:
    return _with_chains(_with_cages(program))


def _with_cages(program: Program) -> Program:
    stated, differ = stated_sums(program), _differing(program)
    implied = implied_sums(program, stated)
    added: list[f.Constraint] = []
    caged = set()
    for sums in (stated, implied):
        for row, total in zip(sums.coefficients, sums.totals.tolist(), strict=True):
            variables = np.flatnonzero(row)
            if row.min() >= 0 and (cage := _cage(program, variables, total, differ)):
                added.append(cage)
                caged.add((frozenset(variables.tolist()), total))
            elif sums is implied:
                added.append(f.Linear(variables[None], _NOBODY, row[None, variables], "==", np.array([total])))
    kept = [each for each in program.constraints if not _is_replaced(each, caged)]
    return replace(program, constraints=(*kept, *added))


def _with_chains(program: Program) -> Program:
    """Where there is a chain, every difference gets the lighter propagator in place of the general one for sums."""
    chains = [
        [chain[0].lower, *(v for step in chain for v in (step.gap, step.upper))] for chain in rising_chains(program)
    ]
    if not chains:
        return program
    rows: list[Difference] = []

    def without_differences(family: Any) -> Any:
        rows.extend((found := differences(family)).values())
        return family.select(np.delete(np.arange(len(family)), list(found))) if found else family

    definitions, constraints = (
        tuple(map(without_differences, each)) for each in (program.definitions, program.constraints)
    )
    added = (
        Differences(np.array(rows), _NOBODY.repeat(len(rows))),
        *(Chain(np.array([each]), _NOBODY) for each in chains),
    )
    return replace(program, definitions=definitions, constraints=(*constraints, *added))


def _is_sum(family: f.Constraint | f.Congruence) -> bool:
    if isinstance(family, f.Linear):
        return (
            family.relation == "==" and family.variables.shape[1] > 1 and abs(family.coefficients).max(initial=0) == 1
        )
    return isinstance(family, f.Automaton) and isinstance(family.machine, DistinctSumMachine)


def _is_replaced(family: f.Constraint | f.Congruence, caged: set[tuple[frozenset[int], int]]) -> bool:
    if not (isinstance(family, f.Automaton) and isinstance(family.machine, DistinctSumMachine)):
        return False
    groups = [family.inputs(row) for row in range(len(family))]
    return all(len(set(each)) == len(each) and (frozenset(each), family.machine.total) in caged for each in groups)


def _differing(program: Program) -> Flags:
    """For each two variables, whether some constraint keeps them apart."""
    differ = np.zeros((program.size, program.size), bool)
    for family in program.constraints:
        is_cage = isinstance(family, f.Automaton) and isinstance(family.machine, DistinctSumMachine)
        if isinstance(family, f.Family) and (is_cage or isinstance(family, f.AllDifferent)):
            for row in range(len(family)):
                if not (isinstance(family, f.AllDifferent) and family.offsets[row].any()):
                    differ[np.ix_(group := family.inputs(row), group)] = True
    np.fill_diagonal(differ, False)
    return differ


def _cage(program: Program, variables: Ints, total: int, differ: Flags) -> Cage | None:
    """None unless the variables all differ, their values fit in one word, and few sets of values have the total."""
    is_small, count = (program.bounds[0] >= 0) & (program.bounds[1] < at.WORD), len(variables)
    sees = differ[:, variables]
    if not is_small[variables].all() or sees[variables].sum() < count * (count - 1):
        return None
    low, high = int(program.bounds[0, variables].min()), int(program.bounds[1, variables].max())
    if (combinations := _combinations(low, high, count, total)) is None:
        return None
    sees[variables] = False
    outside = np.flatnonzero(is_small & (sees.sum(axis=1) > 1))
    onlookers = np.column_stack([outside, sees[outside] @ (1 << np.arange(count))])
    return Cage(variables[None], _NOBODY, np.array(combinations, np.int64), onlookers)


@lru_cache(maxsize=2**14)
def _combinations(low: int, high: int, count: int, total: int) -> tuple[int, ...] | None:
    """The sets of `count` values from `low` to `high` that add up to `total`, or None if there are too many."""
    slack = count * (count - 1) // 2
    if count > high - low + 1 or not count * low + slack <= total <= count * high - slack:
        return ()
    if not count:
        return (0,)
    with_high, without = (
        _combinations(low, high - 1, count - 1, total - high),
        _combinations(low, high - 1, count, total),
    )
    if with_high is None or without is None or len(with_high) + len(without) > MOST_COMBINATIONS:
        return None
    return (*without, *(each | 1 << high for each in with_high))
