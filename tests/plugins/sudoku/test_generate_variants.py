import pytest

import puzzlekit as pk
from puzzlekit import render
from puzzlekit_plugins.numbers.sudoku.variants import catalogue, generate

ABLE = [name for name, rule in catalogue.rules().items() if generate.can_generate(rule)]


@pytest.mark.slow
@pytest.mark.parametrize("name", ABLE)
def test_each_rule_is_generated(name):
    made = pk.generate("sudoku", n=6, with_=name, seed=1)
    assert {mark.rule for mark in made.puzzle.variants} == {name}
    assert pk.count(pk.load("sudoku", made.text), backend="sat").count == 1
    assert render.svg(pk.scene_of(made.puzzle)) != render.svg(pk.scene_of(pk.load("sudoku", made.text[:41])))


@pytest.mark.slow
def test_a_level_is_met_with_few_givens():
    made = pk.generate("sudoku", with_="thermo,arrow", seed=2, difficulty="medium")
    assert pk.grade(made.puzzle).difficulty == "medium"
    assert {mark.rule for mark in made.puzzle.variants} == {"thermo", "arrow"}
    assert len(made.puzzle.givens) <= 8


def test_a_negative_rule_comes_with_all_its_signs():
    made = pk.generate("sudoku", n=4, with_="kropki, nonconsecutive negative-ratio", seed=1)
    cells, signed = made.solution["cells"], {mark.cells for mark in made.puzzle.variants if mark.cells}
    pairs = {pair: sorted(cells[cell] for cell in pair) for pair in made.puzzle.grid.pairs()}
    assert signed == {pair for pair, (a, b) in pairs.items() if b in (a + 1, 2 * a)}


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("thermo,termo", "did you mean thermo"),
        ("pill-arrow", "cannot be generated; those that can are .*thermo"),
        ("anti-king", "no sudoku of 4×4 keeps anti-king"),
        ("x", "no room for the rule x"),
    ],
)
def test_what_cannot_be_generated_is_refused_at_once(rules, words):
    with pytest.raises(pk.InputError, match=words):
        pk.generate("sudoku", n=4, with_=rules)
