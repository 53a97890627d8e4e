"""A broken rule reads as a demand, with what is wrong."""

import pytest

import puzzlekit as pk
from puzzlekit.tasks.demands import demand


@pytest.mark.parametrize(
    ("stated", "demanded"),
    [
        ("r1c1 and r1c2 are not both shaded", "r1c1 and r1c2 must not both be shaded"),
        ("the lines make one loop", "the lines must make one loop"),
        ("the end at r3c2 has one neighbour", "the end at r3c2 must have one neighbour"),
        ("the loop does not branch at r1c1", "the loop must not branch at r1c1"),
        ("no number is used twice", "no number may be used twice"),
        ("the cage multiplies to 3", "the cage must multiply to 3"),
        ("r1c1 differs from r1c2, which it touches", "r1c1 must differ from r1c2, which it touches"),
        ("r1c1 and r2c2 touch, so they are not both stars", "r1c1 and r2c2 touch, so they must not both be stars"),
        ("D + E ends in Y, and the rest is carried", "D + E must end in Y, and the rest must be carried"),
        ("row sums are even", "row sums must be even"),
        ("Each row is sorted.", "Each row must be sorted"),
        ("the sea must be in one piece", "the sea must be in one piece"),
        ("a shaded cell may have only one neighbour", "a shaded cell may have only one neighbour"),
        ("two 1s at r1c1 would be too close", "two 1s at r1c1 would be too close"),
        ("A comes first in row 2", "A must come first in row 2"),
        ("A + B = CD", "A + B = CD must hold"),
    ],
)
def test_a_verb_that_is_sure_is_changed(stated, demanded):
    assert demand(stated) == demanded


@pytest.mark.parametrize(
    "stated",
    [
        "Latin square",
        "row totals tally",
        "the runs match the clue",
        "the cells that are shaded touch",
        "jede Zeile",
        "",
    ],
)
def test_any_other_sentence_is_quoted(stated):
    assert demand(stated) == f"the rule “{stated}” must hold"


TWO_LOOPS = {"horizontal": [[1, 0, 1], [1, 0, 1]], "vertical": [[1, 1, 1, 1]]}


@pytest.mark.parametrize(
    ("kind", "text", "answer", "fault"),
    [
        ("slitherlink", "...", TWO_LOOPS, "the lines must make one loop, but there are two loops"),
        ("slitherlink", "3..", TWO_LOOPS, "the loop must take 3 of the sides of r1c1, but it has 4"),
        ("hitori", "12/34", [[1, 1], [0, 0]], "r1c1 and r1c2 must not both be shaded, but they are"),
        ("nurikabe", "2../...", [[0, 0, 0], [1, 1, 1]], "the island at r1c1 must have 2 cells, but it has 3"),
        ("nurikabe", ".1.", [[1, 0, 1]], "the shaded cells must all be connected, but there are two separate parts"),
        ("sudoku", "..../..../..../....", "1..1/..../..../....", "row 1 must hold each number once, but 1 comes twice"),
    ],
)
def test_a_fault_says_what_is_wrong_and_broken_stays_as_stated(kind, text, answer, fault):
    puzzle = pk.load(kind, text)
    record = pk.check(puzzle, answer=answer).to_json()
    assert any(each.startswith(fault) for each in record["faults"]), record
    assert len(record["broken"]) == len(record["faults"])
    assert not any("must" in each for each in record["broken"])
    told = pk.hint(puzzle, answer)
    assert told.conflict or any(each.sentence.startswith(f"A mistake: {fault}") for each in told.mistakes)
