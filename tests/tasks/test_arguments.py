"""The verbs as a script calls them, rightly and wrongly."""

import copy
import io
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.backends import Backend
from puzzlekit.deadline import Deadline

SUDOKU = pk.load("sudoku", "..../.1../1.43/.31.")
SOLVED = np.array([[2, 4, 3, 1], [3, 1, 2, 4], [1, 2, 4, 3], [4, 3, 1, 2]])


@pytest.fixture
def three():
    model = pk.Model()
    x = model.answer("x", 3, range(3))
    model.rule("all differ", pk.all_different(x))
    return model, x


@pytest.mark.parametrize(
    ("verb", "given", "says"),
    [
        (pk.solve, {"timeout": "5"}, "a timeout is a number"),
        (pk.grade, {"timeout": True}, "a timeout is a number"),
        (pk.solve, {"limit": True}, "a limit is a number"),
        (pk.solve, {"limit": 1.5}, "a limit is a number"),
        (pk.solutions, {"limit": "2"}, "a limit is a number"),
        (pk.count, {"jobs": 0}, "jobs is a number"),
        (pk.count, {"jobs": True}, "jobs is a number"),
        (pk.solve, {"backend": None}, "a backend is a name"),
        (pk.solve, {"backend": Backend}, "a backend is a name"),
        (pk.check, {"backend": {"cells": SOLVED}}, "a backend is a name"),
        (pk.compare, {"backends": 5}, "a backend is a name"),
        (pk.compare, {"task": ["count"]}, "there is no task"),
        (pk.convert, {"to": None}, "there is no format"),
        (pk.check, {"answer": SOLVED[:3]}, "cells must be 4 by 4"),
        (pk.scene_of, {"answer": {"cells": SOLVED / 2}}, "only whole numbers"),
    ],
)
def test_a_wrong_argument_is_refused_in_one_line(verb, given, says):
    with pytest.raises(pk.InputError, match=says) as refusal:
        verb(SUDOKU, **given)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("source", [5, b"1...", [[1, 2]], io.BytesIO(b"1...")])
def test_many_puzzles_come_only_as_text(source):
    with pytest.raises(pk.InputError, match="lines of text"):
        list(pk.load_all("sudoku", source))


def test_numpy_numbers_are_numbers():
    assert len(pk.solve(SUDOKU, limit=np.int8(2)).solutions) == pk.count(SUDOKU, jobs=np.int64(1)).count == 2
    assert type(Deadline(np.float32(60)).remaining) is float


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (SOLVED, "correct"),
        (SOLVED.tolist(), "correct"),
        (np.ma.masked_equal(SOLVED, 2), "incomplete"),
        (SOLVED[::-1], "wrong"),
    ],
)
def test_the_only_array_of_an_answer_needs_no_name(answer, status):
    assert pk.check(SUDOKU, answer=answer).status == status
    assert bool(pk.hint(SUDOKU, answer).mistakes) == (status == "wrong")


def test_a_copy_of_a_model_has_rules_of_its_own(three):
    model, x = three
    twin = copy.copy(model)
    twin.rule("the first is 0", x[0] == 0)
    assert (pk.count(model).count, pk.count(twin).count) == (6, 2)


@pytest.mark.parametrize("again", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_result_is_copied_without_its_loaded_solver(three, again):
    pytest.importorskip("ortools")
    assert pk.count(again(pk.solve(three[0], "cpsat")).puzzle).count == 6


def test_a_listing_keeps_to_the_model_as_it_was(three):
    model, x = three
    listed = pk.solutions(model)
    model.rule("the first is 0", x[0] == 0)
    model.answer("y")
    assert (len(list(listed)), pk.count(model).count) == (6, 4)


def test_changing_a_solution_or_leaving_a_listing_changes_no_later_result():
    first = next(pk.solutions(SUDOKU))["cells"]
    kept = first.tolist()
    first[:] = 0
    assert pk.solve(SUDOKU).solution["cells"].tolist() == kept


@pytest.mark.parametrize("verb", [pk.explain, partial(pk.solve, limit=None), partial(pk.count, backend="sat")])
def test_threads_that_share_a_puzzle_get_what_one_does(verb):
    def record(_):
        return verb(SUDOKU).to_json() | {"stats": None}

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(record, range(8))) == [record(0)] * 8
