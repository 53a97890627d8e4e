from itertools import product

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import Model, ModelError


def listed(shape, domain, condition):
    model = Model()
    model.rule("it holds", condition(model.answer("x", shape, domain)))
    return sorted(tuple(found["x"].ravel().tolist()) for found in pk.solutions(model))


def test_a_short_group_is_a_line_without_its_padding():
    groups = [[(0, 0), (0, 1), (0, 2)], [(1, 0), (1, 1)]]
    expected = [x for x in product((0, 1), repeat=6) if x[3] + x[4] == 1]
    assert listed((2, 3), bool, lambda x: pk.runs(x[groups][1], [1])) == expected


def test_a_distinct_sum_may_have_an_unknown_total():
    expected = [(a, b, c) for a, b, c in product(range(4), repeat=3) if a != b and a + b == c]
    assert listed(3, range(4), lambda x: pk.distinct_sum(x[:2], x[2])) == expected


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda x: pk.minimum([x[0, 0], x[0, 1]]), r"stack\(items\).min"),
        (lambda x: pk.maximum(x), r"stack\(items\).max"),
        (lambda x: pk.all_different({0: x[0, 0], 1: x[0, 1]}), "its .values"),
        (lambda x: pk.permutation(x[0], 3), "list of fixed"),
        (lambda x: pk.table(x[0], [0, 1, 1]), "one is 0"),
        (lambda x: pk.table(x[0], [(0, 1, x[1, 1])]), "a number for each"),
        (lambda x: pk.runs(x, [[1], [2]], axis=1), "lengths of runs"),
        (lambda x: pk.runs(x[[[(0, 0), (0, 1)], [(1, 0)]]], [1], axis=1), "different sizes"),
        (lambda x: pk.automaton(x, [(0, 1, 0)], 0, [0]), "are a dict"),
        (lambda x: pk.automaton(x, {(0, 0.5): 0}, 0, [0]), "whole numbers"),
        (lambda x: pk.automaton(x, {("on", 1): "on"}, "on", "on"), r"accept=\['on'\]"),
        (lambda x: pk.predicate(x, bool), "starts with its function"),
        (lambda x: pk.distinct_sum(x, 2.5), "whole numbers"),
        (lambda x: pk.distinct_sum(x, [1, 2]), "one total"),
        (lambda x: pk.connected(x, [(0, 1, 2), (1, 2, 3)]), "two node numbers"),
        (lambda x: pk.connected(x, [((0, 0), (0, 1))]), "two node numbers"),
        (lambda x: pk.connected(x, np.zeros((2, 3), int)), "two node numbers"),
    ],
)
def test_a_mistake_is_named_in_the_authors_terms(mistake, words):
    with pytest.raises(ModelError, match=words):
        mistake(Model().answer("x", (2, 3)))


@pytest.mark.parametrize("offset", [-(2**70), 2**70, -(2**63), 2**62])
def test_all_different_judges_values_past_64_bits(offset):
    model = pk.Model()
    model.rule("they differ", pk.all_different(model.answer("x", 2, range(5)) + offset))
    verdicts = [pk.check(model, answer=answer).status for answer in ([3, 2], [3, 3], [3, None])]
    assert verdicts == ["correct", "wrong", "incomplete"]


@pytest.mark.parametrize("argument", [lambda x: x[0] + x[1], lambda x: x.sum(), lambda x: abs(x[0] * 3 - x[1]) // 2])
def test_a_negated_predicate_tries_only_the_values_that_its_argument_can_take(argument):
    model, domain = pk.Model(), [0, 1, 10**9]
    model.rule("it is even", ~pk.predicate(lambda value: value % 2, argument(model.answer("x", 2, domain))))
    expected = [[a, b] for a in domain for b in domain if argument(np.array([a, b])) % 2 == 0]
    assert sorted(each["x"].tolist() for each in pk.solutions(model)) == expected
