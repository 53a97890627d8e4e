"""What an author who knows NumPy or another solver writes first."""

from itertools import product

import numpy as np
import pytest

import puzzlekit
from puzzlekit import InputError, Model, ModelError, all_different


@pytest.mark.parametrize("reduce", [np.sum, np.prod, np.min, np.max, np.all, np.any])
@pytest.mark.parametrize("axis", [None, 0])
def test_numpy_s_reductions_take_expressions(reduce, axis):
    model = Model()
    model.rule("it is 1", reduce(model.answer("x", (2, 2)), axis=axis) == 1)
    boards = [np.reshape(values, (2, 2)) for values in product((0, 1), repeat=4)]
    expected = [board.tolist() for board in boards if (reduce(board, axis=axis) == 1).all()]
    assert sorted(solution["x"].tolist() for solution in puzzlekit.solutions(model)) == expected


@pytest.mark.parametrize("how", [{}, {"constant_values": 1}, {"mode": "wrap"}])
@pytest.mark.parametrize("backend", ["backtracking", "sat"])
def test_padding_gives_the_edge_of_a_board_neighbours(how, backend):
    def apart(board):
        padded = np.pad(board, ((0, 0), (2, 1)), **how)
        return ~(padded[:, :-3] & padded[:, 3:])

    model = Model()
    model.rule("{} is clear", apart(model.answer("x", (2, 4))))
    boards = [np.reshape(values, (2, 4)) for values in product((False, True), repeat=8)]
    found = sorted(solution["x"].tolist() for solution in puzzlekit.solutions(model, backend))
    assert found == [board.tolist() for board in boards if apart(board).all()]


def test_padding_is_never_blamed_for_a_broken_rule():
    model = Model()
    padded = np.pad(model.answer("x", 4), 1)
    model.rule("the last is set", padded[4] + padded[5] == 1)
    assert puzzlekit.check(model, answer={"x": [0, 0, 0, 0]}).broken == ["the last is set: see x 4"]


def test_values_given_one_by_one_are_told_to_be_a_list():
    x = Model().answer("x", 2, range(3))
    with pytest.raises(ModelError, match="as one list"):
        all_different(x[0], x[1])


def test_a_bare_model_has_no_text():
    with pytest.raises(InputError, match="only a puzzle"):
        puzzlekit.convert(Model(), "json")
