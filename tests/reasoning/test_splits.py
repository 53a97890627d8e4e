"""Every way of one rule, and case splits: each case is told, and the step follows from the rules that it names."""

import re

import pytest

import puzzlekit as pk
from puzzlekit.reasoning.techniques import TECHNIQUES

# Made by Simon Tatham's Loopy at its level Hard.
LOOP = "7x7t0:3a23c2b2311b2111131a1c212a3h23a1a32a"
# By Arto Inkala.
HARDEST = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def pigeons(count):
    """Each pigeon has a hole of its own. There are too few, unless the spare one is open."""
    model = pk.Model()
    sits, spare = model.answer("sits", (count, count - 1), range(2)), model.answer("spare", (), range(2))
    model.rule("pigeon {} has a hole", (sits.sum(axis=1) >= 1) | (spare == 1))
    model.rule("hole {} has at most one pigeon", sits.sum(axis=0) <= 1)
    return model


def numbered(steps, noun):
    found = (re.match(rf"{noun} (\d+) of (\d+): suppose that", step.sentence) for step in steps)
    return [(int(each[1]), int(each[2])) for each in found if each]


@pytest.mark.slow
def test_what_every_way_of_a_clue_shares_finishes_a_loop():
    puzzle = pk.load("slitherlink", LOOP)
    graded, told, solution = pk.grade(puzzle), pk.explain(puzzle), pk.solve(puzzle).solution
    assert graded.technique == "every-way"
    assert TECHNIQUES["every-way"].rating <= graded.score < TECHNIQUES["case-split"].rating
    assert "case-split" not in {step.technique for step in told.steps}
    ways = numbered(told.steps, "Way")
    assert ways
    assert ways == [(at, count) for first, count in ways if first == 1 for at in range(1, count + 1)]
    assert all(solution[array][index] == value for step in told.steps for array, index, _, value in step.facts)
    assert max(len(step.sentence.split()) for step in told.steps) <= 80


def test_each_way_is_told_down_to_the_rule_that_breaks():
    steps = pk.hint(pigeons(3)).steps
    ways = numbered(steps, "Way")
    assert ways == [(at + 1, len(ways)) for at in range(len(ways))]
    assert sum("That breaks the rule" in step.sentence for step in steps) == len(ways) > 1
    assert [step.facts for step in steps if step.facts] == [(("spare", (), "=", 1),)]


@pytest.mark.slow
def test_each_case_of_a_split_is_told_down_to_the_rule_that_breaks():
    steps = [step for step in pk.explain(pk.load("sudoku", HARDEST)).steps if step.technique == "case-split"]
    cases = numbered(steps, "Case")
    assert cases == [(at, count) for first, count in cases if first == 1 for at in range(1, count + 1)]
    assert sum("That breaks the rule" in step.sentence for step in steps) == len(cases) > 1


@pytest.mark.slow
def test_a_split_that_is_too_large_says_that_it_rests_on_a_search():
    (step,) = pk.hint(pigeons(5)).steps
    assert step.facts == (("spare", (), "=", 1),)
    assert "only a search shows it" in step.sentence
