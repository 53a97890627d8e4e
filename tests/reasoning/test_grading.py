import numpy as np
import pytest
from scipy.stats import spearmanr

import puzzlekit as pk
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.reasoning.grading import rate, reasoner_of

# Made by Simon Tatham's Solo, at its levels Basic, Intermediate and Extreme.
SUDOKU = [
    ".3.....1..2..16.3.8..7.3..5.5...7..43..5.4..91..9...5.5..3.1..7.1.27..8..9.....4.",
    "..53...8.3...91....764..9..5.7......2..987..3......7.6..9..231....74...2.2...34..",
    "3...1.....24....89.....85.1.93.....6...352...8.....43.5.74.....48....61.....2...4",
]
# And by his Bridges, at Easy and Medium. Single rules finish both in about as many rounds.
HASHI = ["7x7m2:3a4c2d2h2i4a5a3g4e3", "7x7m2:4b4b3b2a1k3r3a3a3a2"]


def test_tathams_levels_are_our_bands(tier):
    graded = [pk.grade(pk.load("sudoku", text)) for text in SUDOKU]
    assert [each.difficulty for each in graded] == ["easy", "medium", "hard"]
    assert [int(each.score) for each in graded[:2]] == [0, 1]


@pytest.mark.parametrize("enough", [0.2, 1, 1.5, 2, 6])
def test_stopping_early_never_changes_the_side_of_the_threshold(enough):
    for text in SUDOKU:
        model = model_of(pk.load("sudoku", text))
        full, early = (rate(reasoner_of(model), model._givens, enough=each).score for each in (np.inf, enough))
        assert early == full or enough <= early <= full


def test_a_member_that_is_off_is_as_good_as_undeclared():
    def cells(with_sign):
        model = pk.Model()
        row = model.answer("row", 2, range(2))
        model.rule("they differ", pk.all_different(row))
        if with_sign:
            model.rule("they rise", row[0] < row[1])
        return reasoner_of(model)

    assert rate(cells(True), {}).solved
    assert not rate(cells(True), {}, off=[1]).solved
    assert rate(cells(True), {}, off=[1]) == rate(cells(False), {})


def test_a_puzzle_without_one_solution_is_said_to_be_so():
    assert "several solutions" in pk.grade(pk.load("queens", n=6)).summary
    graded = pk.grade(pk.load("queens", n=3))
    assert (graded.status, graded.difficulty, graded.score) == ("unsolvable", None, None)


def test_time_running_out_gives_no_grade():
    assert pk.grade(pk.load("sudoku"), timeout=0).to_json()["status"] == "unknown"


def test_scores_rise_with_the_technique_that_is_needed(corpus):
    rank = {"n1": 0, "h1": 1, "lc1": 2, "n2": 3, "h2": 3, "n3": 4, "bf2": 5, "xy": 6, "xyc": 7}
    lines = [line.split() for line in (corpus / "sudoku/by-technique.txt").read_text().splitlines()][::3]
    scores = [pk.grade(pk.load("sudoku", text)).score for text, _ in lines]
    assert spearmanr([rank[used] for _, used in lines], scores).statistic > 0.7


def touching(spell):
    """A Suguru, with the rule for neighbours spelled by `spell`."""
    grid, model = pk.Grid(4, 4), pk.Model()
    cells = model.answer(
        "cells", grid.shape, range(1, 6), given={(0, 0): 2, (0, 1): 3, (0, 3): 5, (3, 1): 2, (3, 3): 2}
    )
    for region in grid.regions([[0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 2, 3], [2, 2, 2, 3]]):
        model.rule(
            f"the region at {region[0]} holds each number", pk.permutation(cells[region], range(1, len(region) + 1))
        )
    pairs = grid.pairs(diagonal=True)
    model.rule("{} and {} differ", spell(cells[pairs]), each=pairs)
    return model


def test_two_spellings_of_one_rule_are_graded_and_explained_alike(tier):
    unequal, different = (
        touching(lambda two: two[:, 0] != two[:, 1]),
        touching(lambda two: pk.all_different(two, axis=1)),
    )
    assert pk.grade(unequal) == pk.grade(different)
    assert pk.grade(unequal).technique == "hidden-single"  # each 2×2 block is a house
    assert pk.explain(unequal).steps == pk.explain(different).steps


def test_values_that_break_an_untested_predicate_are_no_solution():
    model = pk.Model()
    x = model.answer("x", (), range(20_000))
    model.rule("x is 5", x == 5)
    model.rule("x is even", pk.predicate(lambda value: value % 2 == 0, x))
    assert pk.grade(model).status == "unsolvable"


def test_a_hashi_is_harder_if_a_player_must_note_what_a_neighbour_can_still_take():
    easy, medium = (pk.grade(pk.load("hashi", text)) for text in HASHI)
    assert easy.technique == medium.technique
    assert (easy.difficulty, medium.difficulty) == ("easy", "medium")
