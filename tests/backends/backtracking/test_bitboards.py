"""The search on bitboards finds what the general search finds."""

from random import Random

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import Model, all_different
from puzzlekit.backends import Job
from puzzlekit.backends.backtracking import Backtracking, backend
from puzzlekit.backends.backtracking.bitboards import bitboard_store
from puzzlekit.model.lowering.rules import lower


def latin_square(n, low=1):
    model = Model()
    x = model.answer("x", (n, n), range(low, low + n))
    model.rule("rows", all_different(x, axis=1))
    model.rule("columns", all_different(x, axis=0))
    return model, x


def rows(batches):
    return [row for batch in batches for row in batch.tolist()]


def test_the_latin_squares_of_order_four_are_counted(tier):
    model, _ = latin_square(4)
    assert bitboard_store(lower(model)) is not None
    assert pk.count(model, "backtracking").count == 576


def test_a_search_that_outlasts_its_trial_repeats_nothing(monkeypatch):
    monkeypatch.setattr(backend, "BITBOARD_STEPS", 30)
    found = rows(Backtracking(lower(latin_square(4)[0])).solutions(Job(wanted=1000)))
    assert len(found) == len(set(map(tuple, found))) == 576


@pytest.mark.parametrize(("n", "low", "share"), [(3, 0, 0.1), (5, -2, 0.35), (8, 100, 0.55), (9, 1, 0.6), (11, 1, 0.7)])
def test_a_batch_agrees_with_single_jobs_and_with_the_general_search(n, low, share, tier):
    random, (model, x) = np.random.default_rng(n), latin_square(n, low)
    model.rule("a short group", all_different([x[0, 0], x[-1, -1]]))
    solver = Backtracking(lower(model))
    values = np.array([np.add.outer(random.permutation(n), random.permutation(n)).ravel() % n for _ in range(12)]) + low
    values[0, 0] = values[0, 1]
    given = random.random(values.shape) < share
    given[0, :2] = True
    batch, singles = solver.solve_batch(values, given, 500), []
    for row, mask, nodes in zip(values, given, batch.nodes, strict=True):
        givens = {k: int(row[k]) for k in np.flatnonzero(mask).tolist()}
        singles.append(rows(solver.solutions(job := Job(givens, wanted=500))))
        assert sorted(singles[-1]) == sorted(rows(solver.solutions(Job(givens))))  # with no limit, the general search
        assert job.stats["nodes"] == nodes
    assert batch.solutions.tolist() == [row for each in singles for row in each]
    assert batch.counts[0] == 0 < batch.counts.max()


@pytest.mark.parametrize("seed", range(10))
def test_domains_with_gaps_and_variables_in_no_group(seed):
    random, model = Random(seed), Model()
    x = model.answer("x", 7, [range(4), *(random.sample(range(4), random.randint(1, 4)) for _ in range(6))])
    model.rule("a house", all_different(x[:4]))
    model.rule("a group", all_different(x[3:6]))
    assert bitboard_store(lower(model)) is not None
    assert pk.count(model, "backtracking").count == pk.count(model, "sat").count
