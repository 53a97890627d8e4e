"""Counts of flags that differ in length and bound, which the sat backend encodes together."""

from itertools import product

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.backends.sat import counters

FLAGS = 12
BOARDS = np.array(list(product((0, 1), repeat=FLAGS)))


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_all_solutions_are_those_of_brute_force(seed, exact, monkeypatch):
    random, calls, between = np.random.default_rng(seed), [], counters.between
    monkeypatch.setattr(counters, "between", lambda *parts: calls.append(between(*parts)))
    weights = np.zeros((8, FLAGS), int)
    planted = random.permutation(FLAGS) % 2
    for row, length in zip(weights, range(5, 13), strict=True):
        # The signs are such that from 2 to length - 2 of the row's literals are true in the planted solution.
        places, trues = random.permutation(FLAGS)[:length], random.integers(2, length - 1)
        row[places] = np.where(planted[places] == (np.arange(length) < trues), 1, -1)
    weights = np.vstack([weights, [np.arange(FLAGS) // 2 == at for at in (0, 1, 2)]])  # rows of two join in
    bounds, model = weights @ planted, pk.Model()
    sums = (model.answer("x", FLAGS) * weights).sum(axis=1)
    model.rule("the counts hold", sums == bounds if exact else sums <= bounds)
    wanted = BOARDS[(np.equal if exact else np.less_equal)(BOARDS @ weights.T, bounds).all(axis=1)]
    assert sorted(each["x"].tolist() for each in pk.solutions(model, "sat")) == wanted.tolist() != []
    assert calls
