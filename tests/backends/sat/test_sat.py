import itertools
import math
from random import Random

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import limits
from puzzlekit.backends.sat import Sat, cardinality, encoding, integers, linear, sums
from puzzlekit.errors import Unsupported
from puzzlekit.testing import check_backend
from puzzlekit.testing.backends import check_sample
from puzzlekit.testing.samples import Sample


def listed(model, name):
    return sorted(tuple(each[name].ravel().tolist()) for each in pk.solutions(model, Sat))


def test_conformance():
    assert check_backend(Sat, models=30) == 30


@pytest.mark.slow
@pytest.mark.parametrize(
    "limits_of",
    [
        [(encoding, "_TABLE_CASES", 0), (linear, "_FEW", 0), (cardinality, "PAIRWISE", 2)],
        [(encoding, "_TABLE_CASES", 0), (integers, "NARROW", 1)],
    ],
    ids=["counters", "binary"],
)
def test_the_encodings_for_large_models_on_small_ones(monkeypatch, limits_of):
    for limit in limits_of:
        monkeypatch.setattr(*limit)
    assert all(check_sample(Sat, Sample(Random(f"sat/{number}"))) for number in range(35))


@pytest.mark.slow
@pytest.mark.parametrize("by_adder", [False, True])
@pytest.mark.parametrize("relation", ["__le__", "__eq__", "__ne__", "__ge__"])
def test_long_sums_as_rules_and_as_conditions(monkeypatch, relation, by_adder):
    if by_adder:
        monkeypatch.setattr(sums.Sums, "fits_totalizer", lambda *_: False)
    for weights, bound in [([1] * 7, 1), ([1] * 7, 6), ([1, -1, 1, 1, -1, 1, 1], 2), ([3, -5, 2, 2, 7, 2, -4], 4)]:
        truth = {x: getattr(int(np.dot(x, weights)), relation)(bound) for x in itertools.product(range(2), repeat=7)}
        rule, condition = pk.Model(), pk.Model()
        rule.rule("it holds", getattr((rule.answer("x", 7) * weights).sum(), relation)(bound))
        assert listed(rule, "x") == [x for x, holds in truth.items() if holds]
        flags = condition.answer("x", 8)
        condition.rule("the last tells", flags[7] == getattr((flags[:7] * weights).sum(), relation)(bound))
        assert listed(condition, "x") == [(*x, holds) for x, holds in truth.items()]


def test_at_most_one_of_many():
    model = pk.Model()
    model.rule("one at most", model.answer("x", 130).sum() <= 1)
    assert sorted(map(sum, listed(model, "x"))) == [0] + [1] * 130


def test_nonograms_against_brute_force():
    def clues(grid):
        lines = [*grid, *zip(*grid, strict=True)]
        return tuple(tuple(len(list(run)) for value, run in itertools.groupby(line) if value) for line in lines)

    pictures = {}
    for cells in itertools.product(range(2), repeat=12):
        pictures.setdefault(clues([cells[:4], cells[4:8], cells[8:]]), []).append(cells)
    random = Random(0)
    cases = random.sample(sorted(pictures), 15) + random.sample([key for key in pictures if pictures[key][1:]], 15)
    for wanted in cases + [a[:3] + b[3:] for a, b in itertools.pairwise(cases[:10])]:
        model = pk.Model()
        grid = model.answer("cells", (3, 4))
        for line, clue in zip([*grid, *grid.T], wanted, strict=True):
            model.rule("its runs", pk.runs(line, clue))
        assert listed(model, "cells") == pictures.get(wanted, [])


def test_a_long_parity():
    model = pk.Model()
    model.rule("odd", model.answer("x", 8).sum() % 2 == 1)
    assert listed(model, "x") == [x for x in itertools.product(range(2), repeat=8) if sum(x) % 2]


def test_arithmetic_past_64_bits_is_encoded_and_not_guessed():
    model = pk.Model()
    x = model.answer("x", 2, range(2**40))
    model.rule("they spell it", x[0] * 2**40 + x[1] == 10**24)
    assert listed(model, "x") == [divmod(10**24, 2**40)]


def test_a_wide_domain_with_gaps():
    values = [-(10**15), -7, 0, 1, 2, 3, 999, 10**15]
    model = pk.Model()
    model.rule("not 2", model.answer("x", (), values) != 2)
    assert listed(model, "x") == [(value,) for value in values if value != 2]


def test_free_answers_are_counted_without_being_listed():
    model = pk.Model()
    x = model.answer("x", 100, range(3), given={99: 1})
    model.rule("they differ", pk.all_different(x[:3]))
    assert pk.count(model, Sat).count == math.factorial(3) * 3**96


def test_too_many_clauses_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "SAT_LITERALS", 1000)
    model = pk.Model()
    model.rule("they differ", pk.all_different(model.answer("x", 30, range(30))))
    with pytest.raises(Unsupported, match="limit of 1,000 literals"):
        pk.solve(model, Sat)


def test_a_product_whose_comparison_outgrows_64_bits_is_tabulated_exactly():
    model = pk.Model()
    x = model.answer("x", 2, range(-4, 5))
    model.rule("it is small", (x[0] * x[1] * 2**61 + x[0] <= 3) | (x[1] == 4))
    cases = itertools.product(range(-4, 5), repeat=2)
    assert listed(model, "x") == [(a, b) for a, b in cases if a * b * 2**61 + a <= 3 or b == 4]
