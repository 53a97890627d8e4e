"""Implied sums, cages and chains never change the solutions, and they do shorten the search."""

import itertools
from random import Random

import numpy as np
import pytest

import puzzlekit as pk
from benchmarks.classics import golomb_ruler, magic_square
from puzzlekit import Chance, Grid, Model, all_different, distinct_sum
from puzzlekit.backends import Job
from puzzlekit.backends.backtracking import Backtracking, backend, hall_sets, restarts
from puzzlekit.backends.backtracking.strengthening import Cage, Chain, strengthened
from puzzlekit.kernels import pinned
from puzzlekit.model.lowering.implied_sums import implied_sums, stated_sums
from puzzlekit.model.lowering.rules import lower
from puzzlekit.testing import check_backend


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(backend, "TRIAL_STEPS", 0)


def listed(model, name):
    return sorted(each["x"].ravel().tolist() for each in pk.solutions(model, name))


def killer(seed, n=4):
    """A Latin square with cages, some of them plain sums. It has the shifted square as a solution, and often more."""
    random, model = Random(seed), Model()
    low = random.choice([0, 1, 1, -2, 70])
    answer = np.add.outer(random.sample(range(n), n), random.sample(range(n), n)) % n + low
    x = model.answer("x", (n, n), range(low, low + n))
    model.rule("rows", all_different(x, axis=1))
    model.rule("columns", all_different(x, axis=0))
    for cage in Grid(n, n).random_cages(Chance(seed), [2, 3, 4], distinct=answer):
        total, kind = sum(int(answer[cell]) for cell in cage), random.random()
        if kind < 0.85:
            model.rule("cage", distinct_sum(x[cage], total) if kind < 0.6 else x[cage].sum() == total)
    return model


@pytest.mark.parametrize("seed", range(12))
def test_cages_and_implied_sums_keep_every_solution(seed, at_once, tier):
    model = killer(seed, 4 + seed % 2 * (tier == "compiled"))
    expected, program = listed(model, "sat"), lower(model)
    assert listed(model, "backtracking") == expected != []
    implied = implied_sums(program, stated_sums(program))
    assert len(implied.totals)
    assert (np.array(expected) @ implied.coefficients.T == implied.totals).all()


def test_an_innie_is_derived():
    model = Model()
    x = model.answer("x", 4, range(1, 5))
    model.rule("they differ", all_different(x))
    model.rule("a cage", distinct_sum(x[:3], 7))
    cages = [each for each in strengthened(lower(model)).constraints if isinstance(each, Cage)]
    assert ([3], [1 << 3]) in [(each.inputs(0), each.combinations.tolist()) for each in cages]


@pytest.mark.parametrize("values", [range(13), range(-6, 7), range(60, 72), (0, 1, 3, 4, 9, 70, 71, 140)])
@pytest.mark.parametrize("with_helpers", [False, True])
def test_a_chain_keeps_every_ruler(values, with_helpers, at_once, tier):
    model = Model()
    x = model.answer("x", 4, values)
    gaps = pk.stack([b - a for a, b in itertools.combinations(x, 2)])
    if with_helpers:
        model.rule("the gaps", (named := model.helper("gaps", 6, range(200))) == gaps)
    model.rule("they rise", x[:-1] < x[1:])
    model.rule("the gaps differ", all_different(named if with_helpers else gaps))
    assert any(isinstance(each, Chain) for each in strengthened(lower(model)).constraints)
    rulers = itertools.combinations(values, 4)
    expected = [list(each) for each in rulers if len({b - a for a, b in itertools.combinations(each, 2)}) == 6]
    assert listed(model, "backtracking") == expected


def test_the_shortest_rulers_are_the_published_ones():
    with pinned("compiled"):
        results = [pk.solve(golomb_ruler(n), best=True) for n in range(5, 10)]
    assert [(each.objective, each.optimal) for each in results] == [(k, True) for k in (11, 17, 25, 34, 44)]  # A003022
    assert results[-1].stats["nodes"] < 12_000  # it is 19,731 without the chain


def test_restarting_at_every_failure_loses_and_repeats_nothing(monkeypatch, at_once):
    monkeypatch.setattr(backend, "FIRST_PATIENCE", 1)
    monkeypatch.setattr(restarts, "NEAR_THE_ROOT", -1)
    with pinned("plain"):  # a compiled kernel has the constant built in
        assert check_backend("backtracking", models=30, seed=5) == 30
        assert pk.count(magic_square(3), "backtracking").count == 8
        assert pk.count(pk.load("queens", n=8), "backtracking").count == 92


@pytest.mark.parametrize("n", [6, 7, 8])
def test_restarts_find_a_magic_square_in_a_short_search(n):
    with pinned("compiled"):
        assert len(next(Backtracking(lower(magic_square(n))).solutions(Job(wanted=1, steps=20_000)))) == 1


def test_both_tiers_restart_alike():
    results = []
    for tier in ("plain", "compiled"):
        with pinned(tier):
            result = pk.solve(magic_square(6), "backtracking")
        results.append((result.solution["cells"].tolist(), result.stats["nodes"]))
    assert results[0] == results[1]


@pytest.mark.parametrize("holes", [range(0, 57, 3), range(100, 119), range(5000, 5019)])
def test_too_many_pigeons_among_others_are_refuted_in_a_short_search(holes):
    model = Model()
    model.rule("they differ", all_different(model.answer("x", 25, [holes] * 20 + [range(holes[-1] + 30)] * 5)))
    with pinned("compiled"):
        assert list(Backtracking(lower(model)).solutions(Job(steps=20_000))) == []


@pytest.mark.parametrize("seed", range(10))
def test_checking_for_hall_sets_at_every_node_loses_nothing(seed, monkeypatch):
    monkeypatch.setattr(hall_sets, "FIRST_CHECK", 0)
    monkeypatch.setattr(hall_sets, "RARITY", 0)
    random, model = Random(seed), Model()
    domains = [sorted(random.sample(range(0, 45, 5), random.randint(2, 3))) for _ in range(7)]
    offsets = [random.choice([0, 0, 5]) for _ in domains]
    model.rule("they differ", all_different(model.answer("x", 7, domains) + offsets))
    expected = [list(each) for each in itertools.product(*domains) if len(set(np.add(each, offsets))) == 7]
    with pinned("plain"):
        assert listed(model, "backtracking") == expected
