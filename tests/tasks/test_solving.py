import itertools
from dataclasses import dataclass

import numpy as np
import pytest

import puzzlekit
from puzzlekit import InputError, InternalFault, Model, Puzzle, Undecided, Unsupported, all_different
from puzzlekit.backends import Backend
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.tasks.results import Interrupted


def scripted(*steps):
    """A backend that yields the given solutions and raises the given errors."""

    class Scripted(Backend):
        name = "scripted"

        def solutions(self, job):
            for step in steps:
                if isinstance(step, BaseException):
                    raise step
                yield np.array(step)

        def optimise(self, job, prove):
            return ((solution, False) for solution in self.solutions(job))

    return Scripted


@pytest.fixture
def model():
    model = Model()
    model.x = model.answer("x", 2, range(3))
    model.rule("they differ", all_different(model.x))
    return model


@pytest.mark.parametrize("steps", [[[1, 1]], [[0, 3]], [[0]], [[0.0, 1.0]], [[0, 1], [0, 1]]])
def test_a_wrong_answer_from_a_backend_is_a_fault(model, steps):
    with pytest.raises(InternalFault):
        puzzlekit.check(model, scripted(*steps))


def test_a_limit_reached_is_never_an_answer(model):
    late, never = scripted([0, 1], Undecided()), scripted(Undecided())
    assert puzzlekit.solve(model, never).status == "unknown"

    checked = puzzlekit.check(model, late)
    assert (checked.status, len(checked.solutions)) == ("unknown", 1)

    counted = puzzlekit.count(model, late).to_json()
    assert (counted["status"], counted["count"], counted["at_least"]) == ("unknown", None, 1)

    listed = puzzlekit.solve(model, late, limit=None)
    assert (listed.status, listed.complete, listed.count, listed.solution["x"].tolist()) == (
        "solved",
        False,
        None,
        [0, 1],
    )

    with pytest.raises(Undecided):
        list(puzzlekit.solutions(model, late))


def test_the_best_so_far_outlives_a_timeout_and_ctrl_c(model):
    model.maximise(model.x.sum())
    result = puzzlekit.solve(model, scripted([0, 1], [0, 2], Undecided()), best=True)
    assert (result.objective, result.optimal, result.stopped) == (2, False, True)
    with pytest.raises(Interrupted) as caught:
        puzzlekit.solve(model, scripted([0, 1], KeyboardInterrupt()), best=True)
    assert (caught.value.result.objective, caught.value.result.optimal) == (1, False)


def test_a_limit_that_is_reached_leaves_the_count_open(model):
    few, every = puzzlekit.solve(model, limit=2), puzzlekit.solve(model, limit=7)
    assert (len(few.solutions), few.complete, few.count, few.stopped) == (2, False, None, False)
    assert (len(every.solutions), every.complete, every.count) == (6, True, 6)


def test_listing_is_lazy():
    found = itertools.islice(puzzlekit.solutions(puzzlekit.load("lights-out", n=79)), 3)
    assert len({solution["presses"].tobytes() for solution in found}) == 3


def test_a_count_too_long_for_python_to_print():
    model = Model()
    model.rule("x is even", puzzlekit.linear_mod([[1] + [0] * 19_999], model.answer("x", 20_000), 0, 2))
    result = puzzlekit.count(model)
    assert result.count == 2**19_999
    assert result.to_json()["count"][-6:] == f"{pow(2, 19_999, 10**6):06}"
    assert "2^19999" in repr(result)


@pytest.mark.parametrize(
    ("backend", "error", "words"),
    [
        ("backtraking", InputError, "did you mean backtracking"),
        ("backtracking:prun=none", InputError, "did you mean prune"),
        ("backtracking:prune=prefx", InputError, "did you mean prefix"),
        ("backtracking:prefix", InputError, "backtracking:prune=prefix"),
        ("elimination", Unsupported, "elimination backend cannot take this model: .*linear"),
    ],
)
def test_a_bad_backend_is_refused_with_the_nearest_fix(model, backend, error, words):
    with pytest.raises(error, match=words):
        puzzlekit.solve(model, backend)


@dataclass(frozen=True)
class Plain(Puzzle):
    givens: tuple = ()
    rules_ignore_givens = True

    def declare(self, model):
        self.rules(model, model.answer("x", 3, range(3), given=self.givens))

    def rules(self, model, x):
        model.rule("they differ", all_different(x))


class Peeks(Plain):
    def rules(self, model, x):
        model.rule("the last counts the givens", x[2] == len(self.givens))


class PeeksLater(Plain):
    def rules(self, model, x):
        model.rule("the last counts the givens", puzzlekit.predicate(lambda last: last == len(self.givens), x[2]))


def test_puzzles_that_differ_only_in_givens_share_a_program():
    first, second = Plain(((0, 1),)), Plain(((0, 2), (1, 0)))
    assert model_of(first)._cache is model_of(second)._cache
    assert [puzzlekit.count(each).count for each in (first, second, Plain(), first)] == [2, 1, 6, 2]


@pytest.mark.parametrize("kind", [Peeks, PeeksLater])
def test_rules_that_depend_on_the_givens_are_not_shared(kind):
    assert [puzzlekit.solve(kind(givens)).solution["x"][2] for givens in ((), ((0, 1),))] == [0, 1]
