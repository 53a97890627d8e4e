"""A domain for each cell, named values, and cells as indexes."""

import itertools
import json

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import Cell, Grid, InputError, Model, ModelError, render

BACKENDS = ["auto", "sat", "cpsat", "python-constraint", "backtracking", "backtracking:prune=none"]
COLOURS = ("red", "green", "sky blue")


def found(model, backend="auto"):
    return sorted(tuple(each["x"].ravel().tolist()) for each in pk.solutions(model, backend))


@pytest.mark.parametrize("backend", BACKENDS)
def test_each_cell_keeps_to_its_own_domain(backend):
    domains = [[range(1, 4), (0, 2, 100)], [bool, {-5, 3, 1}]]
    model = Model()
    x = model.answer("x", (2, 2), domains)
    model.rule("they differ", pk.all_different(x))
    model.rule("a cell without 0 may divide, and one of two values is a condition", x[1, 0] | (6 // x[0, 0] < 6))
    cases = itertools.product(range(1, 4), (0, 2, 100), (0, 1), (-5, 1, 3))
    assert found(model, backend) == [case for case in cases if len(set(case)) == 4 and (case[2] or case[0] > 1)]


def test_givens_answers_and_elimination_respect_a_cells_own_domain():
    with pytest.raises(InputError, match="x 1 is given as 2, but takes 0 or 1"):
        Model().answer("x", 2, [bool, range(3)], given={0: 2})
    model = Model()
    model.rule("the sum is 0 mod 3", model.answer("x", 2, [bool, range(3)]).sum() % 3 == 0)
    assert found(model) == [(0, 0), (1, 2)]
    assert pk.check(model, answer=[2, 1]).broken == ["x 1 takes 0 or 1, but is 2"]


@pytest.mark.parametrize(
    ("shape", "domain", "words"),
    [
        (3, [range(2), range(3)], "nested lists of that shape"),
        ((2, 2), [[1, 2], [3, 4]], "nested lists of that shape"),
        (2, [range(2), []], "empty domain"),
        (2, ["red", 1], "all numbers or all names"),
        (2, [["red"], range(2)], "all numbers or all names"),
        (2, ["red", ""], "all numbers or all names"),
        (2, "red", "list of numbers or of names"),
    ],
)
def test_a_malformed_domain_is_named(shape, domain, words):
    with pytest.raises(ModelError, match=words):
        Model().answer("x", shape, domain)


NAMED = {
    "equal": (lambda x: x[0] == "green", lambda a, b: a == "green"),
    "a list": (lambda x: x != ["red", "green"], lambda a, b: a != "red" and b != "green"),
    "order": (lambda x: x[::-1] > "red", lambda a, b: "red" not in (a, b)),
    "count": (lambda x: x.count("red") == 1, lambda a, b: (a == "red") != (b == "red")),
    "isin": (lambda x: x.isin({"red", "sky blue"}), lambda a, b: "green" not in (a, b)),
    "table": (lambda x: pk.table(x, [("red", "green")]), lambda a, b: (a, b) == ("red", "green")),
    "permutation": (lambda x: pk.permutation(x, ["red", "green"]), lambda a, b: {a, b} == {"red", "green"}),
    "predicate": (lambda x: ~pk.predicate(lambda a, b: len(a) < len(b), *x), lambda a, b: len(a) >= len(b)),
    "where": (lambda x: pk.where(x[0] == "red", "green", x[1]) == "green", lambda a, b: a == "red" or b == "green"),
    "least": (lambda x: x.min() == "green", lambda a, b: "red" not in (a, b) and "green" in (a, b)),
    "greater": (lambda x: pk.maximum(x[0], "green") == x[1], lambda a, b: b == ("green" if a == "red" else a)),
    "automaton": (lambda x: pk.automaton(x, {(0, "red"): 0}, 0, [0]), lambda a, b: a == b == "red"),
}


@pytest.mark.parametrize("case", NAMED)
def test_a_name_stands_wherever_a_value_does(case):
    condition, holds = NAMED[case]
    model = Model()
    model.rule("it holds", condition(model.answer("x", 2, COLOURS)))
    assert found(model) == sorted(pair for pair in itertools.product(COLOURS, repeat=2) if holds(*pair))


@pytest.mark.parametrize("backend", ["sat", "backtracking", "cpsat"])
@pytest.mark.slow
def test_every_backend_takes_rules_on_names_that_are_stated_in_a_loop(backend):
    for condition, holds in NAMED.values():
        model = Model()
        for row in model.answer("x", (2, 2), COLOURS):
            model.rule("it holds", condition(row))
        pairs = [pair for pair in itertools.product(COLOURS, repeat=2) if holds(*pair)]
        assert found(model, backend) == sorted(one + other for one in pairs for other in pairs)
        assert pk.explain(model).status == "solved"


@pytest.mark.parametrize(
    "misuse",
    [
        lambda x: x + 1,
        lambda x: x[0] - x[1],
        lambda x: x % 2,
        lambda x: x.sum(),
        lambda x: x.max() * 2,
        lambda x: x == 0,
        lambda x: x < [1, 2],
        lambda x: x[0] == (x[1] == "red"),
        lambda x: pk.element([5, 6, 7, 8], x[0]),
    ],
)
def test_a_name_is_never_taken_for_a_number(misuse):
    with pytest.raises(ModelError, match="named values"):
        misuse(Model().answer("x", 2, COLOURS))


def test_names_of_different_arrays_are_not_confused():
    model = Model()
    colour, pet = model.answer("colour", (), COLOURS), model.answer("pet", (), ("dog", "zebra"))
    for mistake in (lambda: colour == pet, lambda: pk.all_different([colour, pet])):
        with pytest.raises(ModelError, match="different names"):
            mistake()
    with pytest.raises(ModelError, match=r"no value 'gren'.*green"):
        _ = colour == "gren"
    model.rule("they go together", pk.table([colour, pet], [("green", "dog")]))
    assert pk.check(model).to_json()["solutions"] == [{"colour": "green", "pet": "dog"}]


def test_a_cell_that_takes_no_answer_has_no_name():
    model = Model()
    x = model.answer("x", 3, [["red", "green"], ["blue"], []], where=[True, True, False])
    model.rule("one is red", x.count("red") == 1)
    assert found(model) == [("red", "blue", "")]
    assert pk.check(model, answer=pk.solve(model).solution)


@pytest.fixture
def houses():
    model = Model()
    x = model.answer("colour", 3, COLOURS, given={0: "green"})
    model.rule("the colours differ", pk.all_different(x))
    model.rule("the last house is not red", x[2] != "red")
    return model


@pytest.mark.slow
def test_names_show_in_answers_pictures_hints_and_json(houses):
    result = pk.check(houses)
    assert json.loads(json.dumps(result.to_json()))["solutions"] == [{"colour": ["green", "red", "sky blue"]}]
    scene = pk.scene_of(houses, result.solution)
    assert all(name in render.svg(scene) and name in render.text(scene) for name in COLOURS)
    steps = pk.explain(houses).to_json()["steps"]
    assert {"array": "colour", "index": [2], "op": "=", "value": "sky blue"} in [f for s in steps for f in s["facts"]]
    assert "colour 3 is sky blue" in " ".join(step["sentence"] for step in steps).lower()
    assert pk.compare(houses, ["sat", "backtracking"])


def test_names_read_back(houses):
    result = pk.solve(houses)
    drawn = render.text(pk.scene_of(houses, result.solution))
    for answer in (result.solution, json.dumps(result.to_json()), "green, Red, sky blue", drawn):
        assert pk.check(houses, answer=answer).status == "correct"
    assert pk.check(houses, answer="red ? ?").broken == ["colour 1 is given as green, but is red"]
    assert pk.hint(houses, ["green", None, "sky blue"]).steps[-1].facts == (pk.Fact("colour", (1,), "=", "red"),)
    with pytest.raises(InputError, match="colour has no value 'blue'"):
        pk.check(houses, answer=["green", "red", "blue"])


def test_a_cell_indexes_the_first_two_axes_of_any_array():
    x = Model().answer("x", (2, 3, 4))
    ids, cells = np.arange(24).reshape(2, 3, 4), [Cell(1, 2), Cell(0, 1)]
    assert x[cells[0]].ids.tolist() == ids[1, 2].tolist()
    assert x[cells[0], 3].ids == ids[1, 2, 3]
    assert x[:, cells[0]].ids.tolist() == ids[:, 1, 2].tolist()
    assert x[cells].ids.tolist() == [ids[1, 2].tolist(), ids[0, 1].tolist()]
    model = Model()
    around = model.answer("x", (1, 3, 2))[Grid(1, 3).neighbours()].sum(axis=1)
    model.rule("each cell has one neighbour that is true in each layer", around == 1)
    assert pk.count(model).count == 2**2
    for off in (Cell(2, 0), Cell(0, -1), (Cell(-1, 0), 0)):
        with pytest.raises(ModelError, match="cannot index"):
            x[off]
