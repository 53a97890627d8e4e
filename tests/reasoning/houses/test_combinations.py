"""Cages and implied sums on made positions, with the sums worked out by hand."""

import puzzlekit as pk
from puzzlekit.reasoning.grading import reasoner_of
from puzzlekit.reasoning.houses.finders import house_finders
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording


def board(shape, values, cages, houses=()):
    model = pk.Model()
    cells = model.answer("cells", shape, values)
    for axis in houses:
        model.rule("line {} has no repeat", pk.all_different(cells, axis=axis))
    for places, total in cages:
        model.rule(f"the cage adds up to {total}", pk.distinct_sum(cells.ravel()[places], total))
    return model


def found(model, technique):
    """What each finding places or removes, by its text."""
    state, wording = State(reasoner_of(model), {}), Wording(None, model, model._blocks[0].place)
    findings = house_finders(state.reasoner)[technique](state)
    return {finding.words(wording, ""): {*finding.placed, *finding.removed} for finding in findings}


def test_a_cage_keeps_only_the_digits_of_its_combinations():
    ((text, removed),) = found(board((1, 9), range(1, 10), [([0, 1, 2], 8)], [1]), "cage-combination").items()
    assert "can only make 8 as 1+2+5 or 1+3+4" in text
    assert removed == {(cell, value) for cell in range(3) for value in range(6, 10)}


def test_a_digit_of_every_combination_is_locked_in_its_cage():
    ((text, removed),) = found(board((1, 9), range(1, 10), [([0, 1, 2], 8)], [1]), "locked-combination").items()
    assert "So there is a 1 in r1c1, r1c2 or r1c3." in text
    assert removed == {(cell, 1) for cell in range(3, 9)}


def test_an_innie_and_an_outie_follow_from_the_total_of_a_row():
    told = found(board((4, 4), range(1, 5), [([0, 1, 2], 6), ([3, 7], 5)], [0, 1]), "implied-sum")
    innie, outie = (next(text for text in told if words in text) for words in ("wholly in it", "reach into it"))
    assert "The numbers of row 1 add up to 10." in innie
    assert told[innie] == {(3, 4)}
    assert "add up to 6+5 = 11. So r2c4 = 1." in outie
    assert told[outie] == {(7, 1)}


def test_runs_down_are_taken_from_runs_across():
    """The top row has one cell more than the two columns cover."""
    runs = [([0, 1, 2], 15), ([3, 4], 10), ([0, 3], 9), ([1, 4], 11)]
    told = found(board((2, 3), range(1, 10), runs), "implied-sum")
    assert any("15+10 = 25" in text and "9+11 = 20" in text and told[text] == {(2, 5)} for text in told)
