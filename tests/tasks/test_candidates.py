import itertools
import random

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import render
from puzzlekit.errors import Undecided
from puzzlekit.reasoning.backbone import Backbone

OPEN_SUDOKU = "1.../..../..../...3"


def from_every_solution(puzzle):
    found = list(pk.solutions(puzzle))
    return {
        name: [sorted(set(column)) for column in zip(*(each[name].ravel().tolist() for each in found), strict=True)]
        for name in found[0]
    }


def flat(found):
    return {name: [sorted(values) for values in array.ravel()] for name, array in found.values.items()}


@pytest.mark.parametrize(
    ("kind", "text", "options"),
    [
        ("sudoku", OPEN_SUDOKU, {}),
        ("slitherlink", "3../.../..0", {}),
        ("alphametic", "AB + B = CD", {}),
        ("lights-out", None, {"n": 4}),
        ("lights-out", "0000/0000/0000/0000", {"mod": 4}),
        ("queens", None, {"n": 6}),
        ("nurikabe", "3.../..../...4", {}),
    ],
)
def test_the_values_are_those_of_all_the_solutions(kind, text, options):
    puzzle = pk.load(kind, text, **options)
    found = pk.candidates(puzzle)
    assert found.complete
    assert flat(found) == from_every_solution(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["auto", "sat", "backtracking", "python-constraint"])
def test_random_models_agree_with_brute_force(backend):
    for seed in range(25):
        chance, domain = random.Random(seed), (-2, 0, 1, 2, 5)
        model = pk.Model()
        x, spare = model.answer("x", 4, domain), model.helper("spare", (), range(3))
        weights, total = [chance.randint(-3, 3) for _ in range(4)], chance.randint(-12, 6)
        model.rule("the sum is small", (x * weights).sum() + spare <= total)
        model.rule("two differ", x[0] != x[3] + 1)
        rows = [r for r in itertools.product(domain, repeat=4) if np.dot(r, weights) <= total and r[0] != r[3] + 1]
        found = pk.candidates(model, backend)
        assert flat(found) == {"x": [sorted({row[at] for row in rows}) for at in range(4)]}
        assert found.status == ("unsolvable", "unique", "multiple")[min(len(rows), 2)]


def test_a_composite_modulus_moves_a_variable_in_steps():
    model = pk.Model()
    x = model.answer("x", 3, range(12))
    model.rule("it is linear", pk.linear_mod([[4, 0, 0], [0, 1, 0]], x, np.array([8, 7]), 12))
    assert flat(pk.candidates(model)) == {"x": [[2, 5, 8, 11], [7], list(range(12))]}


def test_named_values_are_given_and_drawn_by_name():
    model = pk.Model()
    colour = model.answer("colour", 2, ("red", "green", "blue"), given={0: "green"})
    model.rule("they differ", pk.all_different(colour))
    found = pk.candidates(model)
    assert found.to_json()["values"] == {"colour": [["green"], ["red", "blue"]]}
    assert "red, blue" in render.text(found.scene())


def test_what_was_not_proven_in_time_is_never_called_fixed(monkeypatch):
    puzzle, ask = pk.load("sudoku", OPEN_SUDOKU), Backbone._ask_backend

    def tiring(self, *arguments):
        if self.questions > 3:
            raise Undecided("time ran out")
        return ask(self, *arguments)

    whole = pk.candidates(puzzle).values["cells"]
    monkeypatch.setattr(Backbone, "_ask_backend", tiring)
    found = pk.candidates(puzzle)
    assert not found.complete
    assert found.unproven
    for index, values in np.ndenumerate(found.values["cells"]):
        assert set(values) <= set(whole[index])
        assert values == whole[index] or ("cells", index) in found.unproven
    assert "?" in render.text(found.scene())
    assert found.summary.startswith("Time ran out")


def test_no_time_at_all_proves_nothing():
    found = pk.candidates(pk.load("sudoku", OPEN_SUDOKU), timeout=0)
    assert (found.complete, found.fixed) == (False, 0)


def test_too_many_values_are_refused():
    model = pk.Model()
    model.rule("it is positive", model.answer("x", (), range(10**9)) > 0)
    with pytest.raises(pk.InputError, match="limit"):
        pk.candidates(model)


def test_pencil_marks_are_drawn_and_cut_short_in_a_narrow_terminal():
    scene = pk.candidates(pk.load("sudoku", n=4)).scene()
    assert render.text(scene).count("1234") == 16
    assert render.svg(scene).count(">3</text>") == 16
    assert render.text(scene, width=16).count("…") == 16


@pytest.mark.slow
@pytest.mark.parametrize("kind", [each["name"] for each in pk.installed()["puzzles"]])
def test_every_example_has_its_solution_among_its_candidates(kind):
    puzzle = pk.load(kind)
    found, result = pk.candidates(puzzle), pk.check(puzzle)
    assert found.status == result.status
    assert all(v in found.values[name][at] for name, each in result.solution.items() for at, v in np.ndenumerate(each))
    assert render.svg(found.scene())
