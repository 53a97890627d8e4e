"""Each technique on a made position: an empty sudoku from which just the candidates in its way have been taken."""

import re

import pytest

import puzzlekit as pk
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.reasoning.grading import reasoner_of
from puzzlekit.reasoning.houses.finders import house_finders
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording

HOUSES = {f"r{at + 1}": range(9 * at, 9 * at + 9) for at in range(9)}
HOUSES |= {f"c{at + 1}": range(at, 81, 9) for at in range(9)}
HOUSES |= {f"b{at + 1}": [at // 3 * 27 + at % 3 * 3 + k // 3 * 9 + k % 3 for k in range(9)] for at in range(9)}


def cells(text):
    """Such as "r12c3", which is r1c3 and r2c3."""
    groups = re.findall(r"r(\d+)c(\d+)", text)
    return {9 * int(row) + int(col) - 10 for rows, cols in groups for row in rows for col in cols}


def candidates(text):
    """Such as "r12c3=45"."""
    parts = (part.split("=") for part in text.split())
    return {(cell, int(digit)) for where, digits in parts for cell in cells(where) for digit in digits}


def found(technique, position):
    """In a position, "r1c1=12" gives all of a cell's candidates, and "5@b1:r1c12" all places for a 5 in box 1."""
    model = model_of(pk.load("sudoku", "." * 81))
    state = State(reasoner_of(model), {})
    for part in position.split():
        if "@" in part:
            digits, house, places = re.split("[@:]", part)
            state.remove((cell, int(digit)) for cell in set(HOUSES[house]) - cells(places) for digit in digits)
        else:
            state.remove(candidates(f"{part.split('=')[0]}=123456789") - candidates(part))
    findings = list(house_finders(state.reasoner)[technique](state))
    return findings, Wording(None, model, model._blocks[0].place)


POSITIONS = {
    "locked-candidates": ("5@b1:r1c12", "r1c456789=5"),
    "naked-pair": ("r1c15=12", "r1c2346789=12"),
    "hidden-pair": ("12@r1:r1c15", "r1c15=3456789"),
    "naked-triple": ("r1c1=12 r1c4=23 r1c7=13", "r1c235689=123"),
    "hidden-triple": ("1@r1:r1c14 2@r1:r1c47 3@r1:r1c17", "r1c147=456789"),
    "naked-quad": ("r1c1=12 r1c4=23 r1c7=34 r1c8=14", "r1c23569=1234"),
    "hidden-quad": ("1234@c1:r1458c1", "r1458c1=56789"),
    "x-wing": ("5@r1:r1c15 5@r5:r5c15", "r2346789c15=5"),
    "swordfish": ("5@c1:r14c1 5@c4:r47c4 5@c7:r17c7", "r147c235689=5"),
    "jellyfish": ("5@r1:r1c14 5@r4:r4c47 5@r7:r7c27 5@r5:r5c12", "r23689c1247=5"),
    "skyscraper": ("5@c1:r19c1 5@c5:r29c5", "r1c46=5 r2c23=5"),
    "two-string-kite": ("5@r1:r1c27 5@c1:r27c1", "r7c7=5"),
    "turbot-fish": ("5@b1:r1c2,r2c1 5@c7:r17c7", "r7c1=5"),
    "grouped-turbot-fish": ("5@b1:r1c23,r23c1 5@c7:r17c7", "r7c1=5"),
    "xy-wing": ("r1c1=12 r1c5=13 r5c1=23", "r5c5=3"),
    "xyz-wing": ("r1c1=123 r1c5=13 r2c2=23", "r1c23=3"),
    "wxyz-wing": ("r1c1=12 r1c5=234 r1c8=234 r2c2=14", "r1c23=4"),
    "vwxyz-wing": ("r1c1=12 r1c45=2345 r1c8=2345 r2c2=15", "r1c23=5"),
    "w-wing": ("r1c1=12 r5c5=12 1@r9:r9c15", "r1c5=2 r5c1=2"),
    "x-chain": ("5@r1:r1c14 5@r4:r4c47 5@r7:r7c27", "r89c1=5 r23c2=5"),
    "xy-chain": ("r1c1=12 r1c4=23 r4c4=34 r4c7=14", "r1c7=1 r4c1=1"),
    "alternating-chain": ("r1c1=12 2@r5:r5c15 1@c5:r58c5", "r8c1=1"),
}


@pytest.mark.parametrize("technique", POSITIONS)
def test_a_technique_removes_what_it_should(technique):
    position, removed = POSITIONS[technique]
    findings, _ = found(technique, position)
    assert {candidate for finding in findings for candidate in finding.removed} == candidates(removed)


@pytest.mark.parametrize(
    ("technique", "text"),
    [
        ("hidden-pair", "In row 1, 1 and 2 can only go in r1c1 and r1c5, so they fill both."),
        ("x-wing", "Each of rows 1 and 5 needs a 5, and can only have it in column 1 or 5."),
        ("skyscraper", "r9c1 and r9c5 cannot both have it, being in row 9, so r1c1 or r2c5 does."),
        ("xy-wing", "If it is 1, then r1c5, which is 1 or 3, must be 3."),
        ("alternating-chain", "If r1c1 is not 1, it is 2. Then r5c1 is not 2, so the 2 of row 5 is in r5c5."),
    ],
)
def test_a_reason_names_the_cells_and_houses_to_look_at(technique, text):
    findings, wording = found(technique, POSITIONS[technique][0])
    assert text in findings[0].words(wording, "")


def test_a_chain_is_given_link_by_link():
    (finding,), _ = found("xy-chain", POSITIONS["xy-chain"][0])
    path = [finding.links[0][0], *(second for _, second in finding.links)]
    assert [literal[:2] for literal in path] == [(0, 1), (0, 2), (3, 2), (3, 3), (30, 3), (30, 4), (33, 4), (33, 1)]
    assert [literal.holds for literal in path] == [False, True] * 4


def test_a_digit_need_not_go_in_a_house_that_has_one_to_spare():
    def techniques(values):
        model = pk.Model()
        cells = model.answer("cells", (3, 3), values)
        for axis in (0, 1):
            model.rule("line {} has no repeat", pk.all_different(cells, axis=axis))
        return set(house_finders(reasoner_of(model)))

    assert {"x-wing", "hidden-pair"} <= techniques(range(3)) - techniques(range(4))
    assert {"naked-pair", "xy-wing"} <= techniques(range(4))
