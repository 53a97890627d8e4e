from pathlib import Path

import numpy as np
import pytest

from puzzlekit import Model, Unsupported, solve
from puzzlekit.backends.base import Job
from puzzlekit.backends.sat.cadical import REQUIREMENT, Solver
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


def test_a_pysat_without_the_private_functions_is_refused_with_the_versions_that_work(monkeypatch):
    monkeypatch.delattr("pysolvers.cadical195_cbudget")
    with pytest.raises(Unsupported, match="no cadical195_cbudget") as refusal:
        solve(Model(), "sat")
    assert REQUIREMENT in str(refusal.value)
    assert f'"{REQUIREMENT}"' in (Path(__file__).parents[3] / "pyproject.toml").read_text(encoding="utf-8")
