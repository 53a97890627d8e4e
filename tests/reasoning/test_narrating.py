"""A rule's sentence is only quoted, and its subject names the unit of a single."""

from copy import copy
from dataclasses import replace

import pytest

import puzzlekit as pk
from puzzlekit import registry
from puzzlekit.deadline import NEVER
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.tasks.explaining import reasoned

BUNDLED = [
    entry.name
    for entry in registry.entries()
    if entry.role != "backend" and entry.package == "puzzlekit-framework" and entry.cls.explain is pk.Puzzle.explain
]
REWORDINGS = {
    "all alike and short": lambda number: lambda *_: "ok",
    "long, in reverse order": lambda number: f"{10**6 - number} {{}} holds each of these, and {'so on ' * 40}",
}


def reworded(model, wording):
    twin = copy(model)
    twin._rules = [replace(rule, wording=wording(number)) for number, rule in enumerate(model._rules)]
    twin._cache = {}
    return twin


def logic(puzzle, model):
    told = reasoned(puzzle, model, {}, NEVER, whole=True)
    return told.status, [(step.facts, step.involved) for step in told.steps], pk.grade(model).score


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_rewording_the_rules_changes_no_fact_step_or_grade(name):
    puzzle = pk.load(name)
    model = model_of(puzzle)
    expected = logic(puzzle, model)
    for wording in REWORDINGS.values():
        assert logic(puzzle, reworded(model, wording)) == expected


def first_hint(cells_of_rule, given, **subject):
    model = pk.Model()
    cells = model.answer("cells", (4, 4), range(1, 5), given=given)
    model.rule("no number comes twice", pk.all_different(cells_of_rule(cells)), **subject)
    return pk.hint(model).steps[0].sentence


def test_a_subject_names_the_unit():
    said = first_hint(lambda cells: cells[0], {(0, 0): 1, (0, 1): 2, (0, 2): 3}, subject="the top shelf")
    assert said == "r1c4 is 4: it is the only place for a 4 in the top shelf."


def test_a_subject_is_filled_in_like_the_sentence():
    model = pk.Model()
    cells = model.answer("cells", (2, 2), range(1, 3), given={(1, 0): 1})
    model.rule("no repeats", pk.all_different(cells, axis=1), each="AB", subject=lambda name: f"shelf {name}")
    assert pk.hint(model).steps[0].sentence.endswith(" in shelf B.")
    with pytest.raises(pk.ModelError, match="subject"):
        model.rule("no repeats", pk.all_different(cells, axis=0), subject=3)


@pytest.mark.parametrize(
    ("part", "given", "ending"),
    [
        (lambda cells: cells[1], [(1, 0), (1, 1), (1, 2)], "in row 2."),
        (lambda cells: cells[:, 2], [(0, 2), (1, 2), (2, 2)], "in column 3."),
        (lambda cells: cells[:2, :2], [(0, 0), (0, 1), (1, 0)], "under the rule that no number comes twice."),
    ],
)
def test_a_hidden_single_needs_no_subject(part, given, ending):
    said = first_hint(part, dict(zip(given, (1, 2, 3), strict=True)))
    assert said.endswith(f"is 4: it is the only place for a 4 {ending}")


def test_values_that_a_sum_rules_out_are_not_said_to_be_in_its_subject():
    model = pk.Model()
    cells = model.answer("cells", (1, 2), range(1, 10), given={(0, 0): 1})
    model.rule("the cage adds up to 4", pk.distinct_sum(cells[0], 4), subject="the cage")
    assert pk.hint(model).steps[0].sentence == "r1c2 is 3, because the cage adds up to 4. Here r1c1 is 1."
