"""Clauses for all-different, tables and parity. Each row is enforced only while its literal in `when` is true."""

import itertools

import numpy as np

from puzzlekit.backends.sat import cardinality, circuits
from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.backends.sat.grouping import by_length
from puzzlekit.backends.sat.integers import SAFE, Integers
from puzzlekit.linalg.matrices import Stencil, listed
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families


def all_different(integers: Integers, family: families.AllDifferent, when: Ints) -> None:
    """Each value is taken at most once, and at least once if there are none to spare."""
    cnf = integers.cnf
    narrow = ~(integers.wide[family.variables] | (abs(family.offsets) >= SAFE)).any(axis=1)
    rows, columns = np.nonzero((family.variables >= 0) & narrow[:, None])
    entries, values, literals = integers.choices(family.variables[rows, columns])
    values = values + family.offsets[rows, columns].astype(np.int64)[entries]
    order = np.lexsort((values, rows[entries]))
    cnf.deadline.check()
    owners, values = rows[entries][order], values[order]
    opens = np.ones(len(order), bool)
    opens[1:] = (owners[1:] != owners[:-1]) | (values[1:] != values[:-1])
    owners = owners[opens]
    spare = np.bincount(owners, minlength=len(family)) - np.bincount(rows, minlength=len(family))
    cnf.add(-when[spare < 0])
    for groups, takers in by_length(np.cumsum(opens) - 1, literals[order], len(owners)):
        cardinality.at_most_one(cnf, takers, when[owners[groups]])
        needed = spare[owners[groups]] == 0
        cnf.add_any(takers[needed], when[owners[groups[needed]]])
    for row in np.flatnonzero(~narrow).tolist():
        terms = zip(family.inputs(row), family.offsets[row].tolist(), strict=False)
        numbers = [integers.number(variable) + offset for variable, offset in terms]
        cnf.expect(25 * len(numbers) * sum(len(number.terms) for number in numbers))
        for first, second in itertools.combinations(numbers, 2):
            cnf.clause(-int(when[row]), -circuits.is_zero(cnf, first - second))


def table(integers: Integers, family: families.Table, when: Ints) -> None:
    """Some allowed row is chosen. It gives each variable its value, and each value needs a chosen row that has it."""
    cnf, count = integers.cnf, len(family)
    cnf.expect(3 * count * family.allowed.size)
    chosen = cnf.fresh(count, len(family.allowed))
    cnf.add_any(chosen, when)
    for variables, column in zip(family.variables.T, family.allowed.T, strict=True):
        distinct, places = np.unique(column, return_inverse=True)
        has = integers.equals(variables[:, None], distinct)
        cnf.add(-chosen, has[:, places])
        cnf.add_any(has, when)
        groups = (np.arange(count)[:, None] * len(distinct) + places).ravel()
        cnf.add_supports(groups, chosen.ravel(), has.ravel(), when.repeat(len(distinct)))
        only_these(integers, variables, distinct, when)


def only_these(integers: Integers, variables: Ints, values: Ints, when: Ints) -> None:
    """Rule out at once the other values of the variables that are narrow."""
    narrow = np.flatnonzero(~integers.wide[variables])
    entries, possible, literals = integers.choices(variables[narrow])
    others = ~np.isin(possible, values[abs(values) < 2 * SAFE].astype(np.int64))
    integers.cnf.add(-when[narrow[entries[others]]], -literals[others])


def parity(integers: Integers, system: families.Congruence, when: Ints) -> None:
    """A system mod 2, as an exclusive or of the lowest bits in each equation."""
    integers.cnf.expect(80 * len(when) if isinstance(system.matrix, Stencil) else 0)
    matrix = listed(system.matrix)
    variables = np.array(system.variables, np.int64)
    flag = ~integers.wide[variables] & (integers.span[variables] <= 1)
    odd = np.empty(len(variables), np.int32)
    odd[flag] = integers.flags(variables[flag])
    odd[~flag] = [[*integers.bits(variable), FALSE][0] for variable in variables[~flag].tolist()]
    odd = np.where(integers.program.bounds[0, variables] % 2 == 1, -odd, odd)
    used = matrix.values % 2 == 1
    for rows, literals in by_length(matrix.rows[used], odd[matrix.cols[used]], len(when)):
        flipped = system.target[rows] % 2 == 1
        if literals.size:
            literals[flipped, 0] *= -1
        else:
            literals = np.where(flipped, TRUE, FALSE)[:, None]
        cardinality.even(integers.cnf, literals, when[rows])
