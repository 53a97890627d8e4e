from itertools import product

import numpy as np
import pytest

from puzzlekit import Model, ModelError, linear_mod, solutions
from puzzlekit.linalg import Sparse, Stencil


@pytest.mark.parametrize(
    "matrix",
    [
        [[1, 2]],
        Sparse((1, 2), [0, 0], [0, 1], [1, -1]),
        Sparse((1, 2), np.array([0, 0]), np.array([0, 1]), np.array([10**30, 2])),
    ],
)
@pytest.mark.parametrize("backend", ["elimination", "sat"])
def test_every_form_of_a_matrix_means_the_same(matrix, backend):
    model = Model()
    model.rule("it is 1", linear_mod(matrix, model.answer("x", 2, range(3)), 1, np.int64(3)))
    expected = [[a, b] for a, b in product(range(3), repeat=2) if (a + 2 * b) % 3 == 1]
    assert sorted(found["x"].tolist() for found in solutions(model, backend)) == expected


def test_the_authors_arrays_stay_writeable():
    model, ones = Model(), np.ones(1, np.int64)
    model.rule("it is odd", linear_mod(Sparse((2, 2), ones, ones, ones), model.answer("x", 2), np.arange(2), 2))
    assert [found["x"][1] for found in solutions(model)] == [1, 1]
    assert ones.flags.writeable


@pytest.mark.parametrize(
    ("matrix", "modulus", "words"),
    [
        ([[1] * 6], 2.0, "whole number"),
        ([1] * 6, 2, "a row for each"),
        (Sparse((1, 6), [0], [-1], [1]), 2, "from 0 to 5"),
        (Sparse((1, 6), [0], [0], [1.5]), 2, "not an integer"),
        (Stencil((2, 3), [(0, 0)]), 2, "down, right, weight"),
        (Stencil((3, 2), [(0, 1, 1)]), 2, r"grid of \(3, 2\)"),
    ],
)
def test_a_mistake_is_named_in_the_authors_terms(matrix, modulus, words):
    with pytest.raises(ModelError, match=words):
        linear_mod(matrix, Model().answer("x", (2, 3)), 1, modulus)
