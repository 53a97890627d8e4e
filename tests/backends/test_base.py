import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import Model
from puzzlekit.backends import Backend, Job
from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.model.lowering.rules import lower


@pytest.mark.parametrize("backend", ["auto", "backtracking:prune=prefix", "sat", "cpsat", "python-constraint"])
def test_answers_that_no_rule_mentions_are_multiplied_in(backend):
    model = Model()
    x = model.answer("x", 40, range(9), given={39: 4})
    model.rule("the first two rise", x[0] < x[1])
    assert pk.count(model, backend).count == 36 * 9**37


@pytest.mark.parametrize(
    "array",
    [
        lambda program: program.bounds,
        lambda program: program.answers,
        lambda program: program.objective.weights,
        lambda program: program.definitions[0].results,
        lambda program: program.constraints[0].variables,
        lambda program: program.constraints[0].allowed,
        lambda program: program.constraints[1].machine.following,
        lambda program: program.constraints[2].matrix.values,
    ],
)
def test_a_program_cannot_be_changed(array):
    model = Model()
    x = model.answer("x", 2)
    model.rule("a table", pk.table(x, [(0, 1)]))
    model.rule("an automaton", pk.runs(x, [1]))
    model.rule("an equation", pk.linear_mod([[1, 1]], x, 1, 2))
    model.minimise(x[0] & x[1])
    with pytest.raises(ValueError, match="read-only"):
        array(lower(model)).flat[0] = 1


def test_a_backend_cannot_change_the_givens_that_it_is_judged_by():
    class Meddler(Backend):
        name = "meddler"

        def solutions(self, job):
            job.givens[0] = 0
            yield np.zeros(1, np.int64)

    model = Model()
    model.answer("x", given={(): 1})
    with pytest.raises(TypeError, match="assignment"):
        pk.solve(model, Meddler)


def test_reading_a_long_row_counts_as_work():
    model = Model()
    model.rule("they differ", pk.all_different(model.answer("x", 2048, range(2048))))
    job = Job(steps=20)
    with pytest.raises(pk.Undecided):
        Backtracking(lower(model), prune="prefix").count(job)
    assert job.stats["nodes"] < 10
