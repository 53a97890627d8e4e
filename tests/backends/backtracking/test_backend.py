import itertools
from random import Random

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Model, all_different, predicate
from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.backends.base import Job, OutOfSteps
from puzzlekit.errors import Unsupported
from puzzlekit.kernels import pinned
from puzzlekit.model.lowering.rules import lower
from puzzlekit.testing import check_backend

PRUNES = Backtracking.options["prune"]


def queens(n, prune="propagate"):
    model = Model()
    columns = model.answer("columns", n, range(n))
    for slope in (0, 1, -1):
        model.rule("no two share a line", all_different(columns + slope * np.arange(n)))
    return Backtracking(lower(model), prune=prune)


def listed(backend, job):
    rows = []
    try:
        for batch in backend.solutions(job):
            rows += batch.tolist()
    except OutOfSteps:
        return rows, job.stats["nodes"], False
    return rows, job.stats["nodes"], True


@pytest.mark.parametrize("prune", PRUNES)
def test_the_conformance_kit(prune, tier):
    assert check_backend(f"backtracking:prune={prune}", models=40, seed=len(tier + prune)) == 40


@pytest.mark.parametrize(("prune", "nodes"), [("none", 986_409), ("prefix", 20_137)])
def test_the_values_placed_for_the_fill_in(prune, nodes):
    model = Model()
    digits = model.answer("digits", 9, range(1, 10))
    a, b, c, d, e, f, g, h, i = (digits[k] for k in range(9))
    model.rule("they differ", all_different(digits))
    model.rule("the product", (10 * a + b) * c == 10 * d + e)
    model.rule("the sum", 10 * d + e + 10 * f + g == 10 * h + i)
    with pinned("compiled"):
        assert listed(Backtracking(lower(model), prune=prune), Job()) == ([[1, 7, 4, 6, 8, 2, 5, 9, 3]], nodes, True)


@pytest.mark.parametrize("prune", PRUNES)
def test_a_cut_off_falls_at_the_same_node_in_either_tier(prune):
    results = []
    for tier in ("plain", "compiled"):
        with pinned(tier):
            results.append([listed(queens(8, prune), Job(steps=steps)) for steps in (1, 65, 300)])
    assert results[0] == results[1]
    assert not any(decided for *_, decided in results[0])
    assert 150 <= results[0][-1][1] <= 300


@pytest.mark.parametrize("prune", PRUNES)
def test_it_stops_at_the_solutions_that_are_wanted(prune, tier):
    backend = queens(6, prune)
    (first, early, _), (everything, late, _) = listed(backend, Job(wanted=2)), listed(backend, Job())
    assert (first, len(everything)) == (everything[:2], 4)
    assert early < late


@pytest.mark.parametrize(("wanted", "steps"), [(None, 10**6), (2, 10**6), (None, 12)])
def test_a_batch_gives_what_separate_jobs_give(wanted, steps, tier):
    backend, random = queens(7), np.random.default_rng(0)
    values, given = random.integers(7, size=(30, 7)), random.random((30, 7)) < 0.15
    batch = backend.solve_batch(values, given, wanted, steps=steps)
    jobs = [
        Job({k: int(row[k]) for k in np.flatnonzero(mask).tolist()}, wanted=wanted, steps=steps)
        for row, mask in zip(values, given, strict=True)
    ]
    rows, nodes, decided = zip(*(listed(backend, job) for job in jobs), strict=True)
    assert batch.solutions.tolist() == list(itertools.chain(*rows))
    assert batch.counts.tolist() == list(map(len, rows))
    assert (tuple(batch.nodes), tuple(batch.decided)) == (nodes, decided)
    assert all(decided) == (steps > 12)


def test_a_batch_with_no_givens_or_no_jobs(tier):
    backend, nothing = queens(5), np.zeros((1, 5), np.int64)
    assert backend.solve_batch(nothing, nothing > 0, None).counts.tolist() == [10]
    assert backend.solve_batch(nothing[:0], nothing[:0] > 0, None).solutions.shape == (0, 5)
    with pytest.raises(Unsupported, match="prune=propagate"):
        queens(5, "prefix").solve_batch(nothing, nothing > 0, None)


@pytest.mark.parametrize("prune", PRUNES)
def test_a_predicate_too_large_to_list_is_called(prune, tier):
    def holds(a, b):
        return (a * a + b) % 97 == 3

    model = Model()
    a, b = model.answer("a", (), range(90)), model.answer("b", (), range(90))
    model.rule("it holds", predicate(holds, a, b))
    found = listed(Backtracking(lower(model), prune=prune), Job())[0]
    assert sorted(found) == [[a, b] for a in range(90) for b in range(90) if holds(a, b)]


def test_the_best_knapsack_is_proven(tier):
    random = Random(1)
    weights, worths = ([random.randint(1, 60) for _ in range(12)] for _ in range(2))
    model = Model()
    taken = model.answer("taken", 12)
    model.rule("it fits", (taken * weights).sum() <= 150)
    model.maximise((taken * worths).sum())
    choices = np.array(list(itertools.product((0, 1), repeat=12)))
    result = puzzlekit.solve(model, "backtracking", best=True)
    assert (result.objective, result.optimal) == ((choices @ worths)[choices @ weights <= 150].max(), True)
