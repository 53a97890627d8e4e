"""What propagation finds without a choice, and the wide domains that the conformance kit's small models lack."""

import itertools
import operator
from random import Random

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Model, all_different, connected, element, runs
from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.backends.backtracking import layout as at
from puzzlekit.backends.backtracking.domains import has
from puzzlekit.backends.backtracking.runs import PropagatingRun, givens_row
from puzzlekit.deadline import NEVER
from puzzlekit.model.lowering.rules import lower


def settled(model):
    network = Backtracking(lower(model)).network
    run = PropagatingRun(network, network.start, givens_row(network, model._givens), at.SETTLE, None)
    while run.advance(NEVER) != at.SETTLED:
        pass
    assert not run.store[at.FAILED]
    return [
        [value for value in network.program.values(k) if has(run.store, at.REGISTERS + k * at.VARIABLE, value)]
        for k in range(network.declared)
    ]


def solutions(model):
    found = puzzlekit.solutions(model, "backtracking")
    return sorted(tuple(np.concatenate([array.ravel() for array in each.values()]).tolist()) for each in found)


def test_a_hidden_single(tier):
    model = Model()
    x = model.answer("x", 3, range(3))
    model.rule("they differ", all_different(x))
    model.rule("two are small", x[:2] < 2)
    assert settled(model) == [[0, 1], [0, 1], [2]]


def test_a_small_equation_keeps_only_values_of_solutions(tier):
    model = Model()
    model.rule("it is 14", (model.answer("x", 2, range(8)) * [2, 3]).sum() == 14)
    assert settled(model) == [[1, 4, 7], [0, 2, 4]]


def test_runs_overlap_in_a_line_longer_than_a_word(tier):
    model = Model()
    model.rule("two runs", runs(model.answer("x", 140), [70, 66]))
    assert settled(model) == [[0, 1]] * 3 + [[1]] * 67 + [[0, 1]] * 4 + [[1]] * 63 + [[0, 1]] * 3


def test_a_cut_node_is_true_and_one_out_of_reach_is_false(tier):
    model = Model()
    model.rule("one piece", connected(model.answer("x", 6, given={0: 1, 2: 1, 4: 0})))
    assert settled(model) == [[1], [1], [1], [0, 1], [0], [0]]


def test_huge_domains_are_split(tier):
    model = Model()
    x, y = (model.answer(name, (), range(10**12)) for name in "xy")
    root = model.answer("root", (), range(10**6))
    model.rule("a sum and a square", (x + y == 10**12) & (x == root * root) & (y < 5 * 10**6))
    assert solutions(model) == [(root**2, 10**12 - root**2, root) for root in (999_998, 999_999)]


def test_a_common_factor_refutes_a_huge_equation(tier):
    model = Model()
    model.rule("even is odd", (model.answer("x", 2, range(10**12)) * [2, -2]).sum() == 1)
    assert solutions(model) == []


def test_the_trail_grows_for_many_wide_variables(tier):
    model = Model()
    x = model.answer("x", 12, range(10**15))
    model.rule("they rise", x[:-1] < x[1:])
    assert puzzlekit.check(model, "backtracking").status == "multiple"


def test_queens_wider_than_a_word(tier):
    assert puzzlekit.solve(puzzlekit.load("queens", n=70), "backtracking").status == "solved"


@pytest.mark.parametrize("seed", range(24))
def test_wide_arithmetic_against_brute_force(seed, tier):
    random = Random(seed)
    name = ("mul", "floordiv", "mod", "pow", "add", "element")[seed % 6]
    firsts = random.choice([range(-90, 80), range(5, 200), (-70, -3, 0, 9, 64, 500)])
    seconds = range(4) if name in ("pow", "element") else random.choice([range(1, 80), range(-75, 0), range(7, 8)])
    results = random.choice([range(-4, 3), range(60, 130), (-64, 1, 8, 81, 4096)])

    def operate(a, b, pick):
        return pick([a, -a, a + 70, 2 * a], b) if name == "element" else getattr(operator, name)(a, b)

    model = Model()
    a, b, c = (model.answer(key, (), values) for key, values in zip("abc", (firsts, seconds, results), strict=True))
    model.rule("the operation", operate(a, b, element) == c)
    model.rule("they differ", all_different([a, b, c]))
    cases = [(a, b, operate(a, b, operator.getitem)) for a, b in itertools.product(firsts, seconds)]
    assert solutions(model) == sorted(case for case in cases if case[2] in results and len(set(case)) == 3)


def test_a_line_meets_a_square_in_wide_domains(tier):
    model = Model()
    a, f, h = (model.answer(name, (), range(10, 1000)) for name in "AFH")
    model.rule("H is 10A - 491 and a square", (h == 10 * a - 491) & (h == f * f))
    assert solutions(model) == [((f * f + 491) // 10, f, f * f) for f in (13, 17, 23, 27)]
