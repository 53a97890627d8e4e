"""Find the variables that are differences of two others, and what follows when such differences must all differ.

Along a chain a < b < c < ..., the gaps b − a, c − b and so on add up to the whole span. If the gaps are all different,
k of them span at least 1 + 2 + ... + k, which neither the all-different nor any one equation can see.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program

SHORTEST_CHAIN = 3


class Difference(NamedTuple):
    """gap = upper − lower"""

    gap: int
    upper: int
    lower: int


def differences(family: f.Family | f.Congruence) -> dict[int, Difference]:
    """By row, the definitions and equations that say a + b = c and no more. The gap is the later of a and b."""
    if isinstance(family, f.Sum) and family.variables.shape[1] >= 2:
        variables = np.column_stack([family.variables, family.results])
        coefficients, constants = np.pad(family.coefficients, ((0, 0), (0, 1)), constant_values=-1), family.constants
    elif isinstance(family, f.Linear) and family.relation == "==" and family.variables.shape[1] >= 3:
        variables, coefficients, constants = family.variables, family.coefficients, family.bounds
    else:
        return {}
    is_ternary = (np.count_nonzero(coefficients, axis=1) == 3) & (abs(coefficients).max(axis=1) == 1)
    found = {}
    for row in np.flatnonzero(is_ternary & (abs(coefficients.sum(axis=1)) == 1) & (constants == 0)).tolist():
        signs = coefficients[row] * coefficients[row].sum()
        lower, gap = sorted(variables[row, signs > 0].tolist())
        found[row] = Difference(gap, int(variables[row, signs < 0][0]), lower)
    return found


def rising_chains(program: Program) -> Iterator[list[Difference]]:
    """Chains of variables that are each required to be less than the next, whose gaps are in one all-different."""
    rising = set(_rising_pairs(program))
    steps = [
        each
        for family in (*program.definitions, *program.constraints)
        for each in differences(family).values()
        if (each.lower, each.upper) in rising
    ]
    for family in program.constraints if steps else ():
        if isinstance(family, f.AllDifferent):
            for row in np.flatnonzero(~family.offsets.any(axis=1)).tolist():
                group = set(family.inputs(row))
                if len(chain := _longest([each for each in steps if each.gap in group])) >= SHORTEST_CHAIN:
                    yield chain


def _rising_pairs(program: Program) -> Iterator[tuple[int, int]]:
    """The pairs (a, b) for which a constraint says a < b, or more."""
    for family in program.constraints:
        if isinstance(family, f.Linear) and family.relation == "<=" and family.variables.shape[1] >= 2:
            weights = family.coefficients
            is_pair = (np.count_nonzero(weights, axis=1) == 2) & (weights[:, 0] * weights[:, 1] == -1)
            for row in np.flatnonzero(is_pair & (family.bounds < 0)).tolist():
                first, second = family.inputs(row)[:2]
                yield (first, second) if weights[row, 0] > 0 else (second, first)


def _longest(steps: list[Difference]) -> list[Difference]:
    """The longest path along the steps, by Bellman–Ford relaxation, that has no variable twice."""
    ending_at: dict[int, list[Difference]] = {}
    for _ in steps:
        before = sum(map(len, ending_at.values()))
        for step in steps:
            path = [*ending_at.get(step.lower, []), step]
            is_simple = all(each.lower != step.upper for each in path) and all(e.gap != step.gap for e in path[:-1])
            if is_simple and len(path) > len(ending_at.get(step.upper, [])):
                ending_at[step.upper] = path
        if sum(map(len, ending_at.values())) == before:
            break
    return max(ending_at.values(), key=len, default=[])
