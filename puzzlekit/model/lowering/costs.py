"""What a solution costs, and how to ask for a cheaper one of a backend that has no notion of an objective."""

from dataclasses import replace

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.families import Linear
from puzzlekit.model.lowering.program import Program


def cost(program: Program, solution: Ints) -> int:
    """What the objective comes to, from the values of the declared variables."""
    assert program.objective is not None
    values = solution[: program.declared].tolist() + program._added[0].tolist()
    for family in program.definitions:
        for row, result in enumerate(family.results.tolist()):
            values[result] = family.function(row)([values[variable] for variable in family.inputs(row)])
    terms = zip(program.objective.variables, program.objective.weights.tolist(), strict=True)
    return int(sum(values[variable] * weight for variable, weight in terms))


def cheaper_than(program: Program, solution: Ints) -> Program:
    """The same program, allowing only solutions that cost less than this one."""
    assert program.objective is not None
    variables, weights = np.array(program.objective.variables, dtype=np.int64), program.objective.weights
    bound = np.array([cost(program, solution) - 1], dtype=weights.dtype)
    limit = Linear(variables[None], np.array([-1]), np.array(weights)[None], "<=", bound)
    return replace(program, constraints=(*program.constraints, limit))
