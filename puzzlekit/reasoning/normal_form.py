"""Small changes to a program that make it read as a player would write it."""

from dataclasses import replace

import numpy as np

from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program

PLACE_VALUE = 100


def with_pairs_as_groups(program: Program) -> Program:
    """`x != y` between two answers that are not just flags becomes `all_different([x, y])`."""
    constraints: list[f.Constraint | f.Congruence] = []
    for family in program.constraints:
        if isinstance(family, f.Linear) and family.relation == "!=" and family.variables.shape[1] == 2:
            first, second = family.coefficients.T
            pairs = (first == -second) & (first != 0) & (family.bounds == 0)
            pairs &= np.isin(family.variables, program.answers).all(axis=1)
            pairs &= ~((program.bounds[0] >= 0) & (program.bounds[1] <= 1))[family.variables].all(axis=1)
            if pairs.any():
                variables = family.variables[pairs]
                constraints.append(f.AllDifferent(variables, family.members[pairs], np.zeros_like(variables)))
                constraints += [] if pairs.all() else [family.select(~pairs)]
                continue
        constraints.append(family)
    return replace(program, constraints=tuple(constraints))


def without_whole_sums(program: Program) -> Program:
    """A sum of long numbers is left out if it is also stated by columns, with helpers as carries.

    A solver gains by having both, but the whole sum makes a reason that nobody can check. Search still uses it.
    """
    sums = [family for family in program.constraints if isinstance(family, f.Linear) and family.relation == "=="]
    if not program.has_helpers or not sums:
        return program
    is_answer, in_columns = np.zeros((2, program.size + 1), bool)
    is_answer[program.answers] = is_answer[-1] = in_columns[-1] = True  # the last entry is for the padding id, -1
    for family in sums:
        in_columns[family.variables[~is_answer[family.variables].all(axis=1)]] = True
    constraints: list[f.Constraint | f.Congruence] = []
    for each in program.constraints:
        if isinstance(each, f.Linear) and each in sums:
            is_long = abs(each.coefficients).max(axis=1, initial=0) >= PLACE_VALUE
            if (is_whole := is_long & (is_answer & in_columns)[each.variables].all(axis=1)).any():
                constraints += [] if is_whole.all() else [each.select(~is_whole)]
                continue
        constraints.append(each)
    return program if tuple(constraints) == program.constraints else replace(program, constraints=tuple(constraints))
