"""An implied bound for a long count of flags that short clauses have nearly used up.

If at most k of some literals are true, and they hold g disjoint clauses, only k - g can be true beyond the first of
each clause. That is a pigeonhole argument, which clause learning takes exponentially long to find by itself.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from puzzlekit.backends.sat import counters
from puzzlekit.backends.sat.cnf import TRUE, Cnf
from puzzlekit.backends.sat.integers import Integers
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.families import Linear

LONG, LONGEST, SHORT = 24, 500, 6
"""The least and the most literals of such a count, and the most of such a clause."""
TIGHT = 2 / 3
"""The share of the bound that the clauses must use."""


def require(integers: Integers, families: Sequence[tuple[Linear, Ints]]) -> None:
    """Each family comes with the switches of its rows."""
    counts = [each for each in _counts(integers, families, range(LONG, LONGEST + 1)) if 1 < each[1] < len(each[0]) - 1]
    if not counts:
        return
    short = _counts(integers, families, range(2, SHORT + 1))
    clauses = [[-each for each in row] for row, most, when in short if when == TRUE and most == len(row) - 1]
    for literals, most, when in counts:
        free, packed = set(literals), []
        for clause in sorted(filter(free.issuperset, clauses), key=len):
            if free.issuperset(clause):
                free.difference_update(clause)
                packed.append(clause)
        if len(packed) >= TIGHT * most:
            surplus = [flag for clause in packed for flag in _beyond_the_first(integers.cnf, clause)]
            _at_most(integers.cnf, [*surplus, *sorted(free)], most - len(packed), when)


def _counts(
    integers: Integers, families: Sequence[tuple[Linear, Ints]], lengths: range
) -> Iterator[tuple[list[int], int, int]]:
    """For each bound on a number of distinct flags: its literals, the most that may be true, and its switch."""
    for family, switches in families:
        if family.relation == "!=" or family.variables.shape[1] < lengths.start:
            continue
        used, is_flag = family.variables >= 0, (integers.low == 0) & (integers.span == 1)
        plain = (is_flag[family.variables] & (abs(family.coefficients) == 1) | ~used).all(axis=1)
        for row in np.flatnonzero(plain & np.isin(used.sum(axis=1), lengths)).tolist():
            flags, signs = integers.flags(family.variables[row, used[row]]), family.coefficients[row, used[row]]
            literals, most = (flags * signs).tolist(), int(family.bounds[row] + (signs < 0).sum())
            if len(set(literals)) == len(literals):
                yield literals, most, int(switches[row])
                if family.relation == "==":
                    yield [-each for each in literals], len(literals) - most, int(switches[row])


def _beyond_the_first(cnf: Cnf, clause: list[int]) -> Iterator[int]:
    """For each literal but the first, a flag that is true if both it and an earlier one are."""
    for place, literal in enumerate(clause[1:], 1):
        cnf.add(-literal, -np.array(clause[:place]), flag := cnf.variable())
        yield flag


def _at_most(cnf: Cnf, literals: list[int], most: int, when: int) -> None:
    if most < 0:
        cnf.clause(-when)
    elif most < len(literals):
        counters.between(cnf, np.array(literals), *np.array([[len(literals)], [0], [most], [when]]))
