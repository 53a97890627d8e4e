import numpy as np
import pytest

from puzzlekit.backends.base import Job
from puzzlekit.backends.sat.cadical import Solver
from puzzlekit.backends.sat.unit_propagation import Formula
from puzzlekit.deadline import NEVER


def solver_for(variables, *clauses):
    return Solver(Formula.of([np.array(clause, np.int32)[:, None] for clause in clauses], variables, NEVER), NEVER)


def test_a_model_covers_variables_that_no_clause_has():
    solver = solver_for(9, [2, 3], [-2])
    assert solver.variable() == 10
    model = solver.solve([], Job())
    assert len(model) == 21
    assert model[[-2, 3]].all()
    assert model[10] != model[-10]


def test_a_model_outlives_the_next_clause():
    solver = solver_for(3, [2, 3], [-2, 3])
    model = solver.solve((), Job())
    solver.add([[-3]])
    assert model[3]


def test_the_core_is_empty_when_the_clauses_clash_by_themselves():
    solver = solver_for(4, [2, 3], [-2, 3], [2, -3])
    assert solver.solve((4, -2), Job()) == [-2]
    solver.add([[-2, -3]])
    assert solver.solve((), Job()) == []
    assert solver.solve((4,), Job()) == []


def test_a_closed_solver_is_not_touched():
    solver = solver_for(2, [2])
    solver.close()
    solver.close()
    with pytest.raises(ValueError, match="closed"):
        solver.solve([], Job())
