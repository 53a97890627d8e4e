"""Give one form to a rule that can be written in two ways, so that both are graded and explained alike."""

from dataclasses import replace

import numpy as np

from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program


def with_pairs_as_groups(program: Program) -> Program:
    """`x != y` between two answers becomes `all_different([x, y])`."""
    constraints: list[f.Constraint | f.Congruence] = []
    for family in program.constraints:
        if isinstance(family, f.Linear) and family.relation == "!=" and family.variables.shape[1] == 2:
            first, second = family.coefficients.T
            pairs = (first == -second) & (first != 0) & (family.bounds == 0)
            pairs &= np.isin(family.variables, program.answers).all(axis=1)
            if pairs.any():
                variables = family.variables[pairs]
                constraints.append(f.AllDifferent(variables, family.members[pairs], np.zeros_like(variables)))
                constraints += [] if pairs.all() else [family.select(~pairs)]
                continue
        constraints.append(family)
    return replace(program, constraints=tuple(constraints))
