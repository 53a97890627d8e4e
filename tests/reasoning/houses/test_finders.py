"""Whole puzzles: published ones get the techniques that their sources name, and spelling does not change a grade."""

import re
from itertools import combinations
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.reasoning.grading import reasoner_of
from puzzlekit.reasoning.houses.finders import house_finders
from puzzlekit.reasoning.techniques import rank_of

NEEDS_A_WING = "..2.4.1.3.7.....2.1.9....653...57......1.3......82...162....3.8.5.....1.4.8.9.6.."
NEEDED = {
    "n1": ("hidden-single", "naked-single"),
    "h1": ("hidden-single", "naked-single"),
    "lc1": ("locked-candidates", "locked-candidates"),
    "n2": ("locked-candidates", "naked-pair"),
    "h2": ("locked-candidates", "hidden-pair"),
    "n3": ("locked-candidates", "naked-triple"),
    "bf2": ("x-wing", "x-wing"),
    "xy": ("x-wing", "xy-wing"),
    "xyc": ("x-wing", "xy-chain"),
}
"""For each of sudosol's techniques, the easiest and the hardest of ours that its puzzles may need."""


def test_published_sudokus_need_the_technique_that_they_are_filed_under(corpus):
    for line in (corpus / "sudoku/by-technique.txt").read_text().splitlines()[::4]:
        text, filed = line.split()
        easiest, hardest = map(rank_of, NEEDED[filed])
        assert easiest <= rank_of(pk.grade(pk.load("sudoku", text)).technique) <= hardest, line


def sudoku_in_pairs(text):
    model = pk.Model()
    given = {divmod(at, 9): int(digit) for at, digit in enumerate(text) if digit != "."}
    cells = model.answer("cells", (9, 9), range(1, 10), given=given)
    pairs = [
        (one, other)
        for one, other in combinations(pk.Grid(9, 9), 2)
        if one.row == other.row
        or one.col == other.col
        or (one.row // 3, one.col // 3) == (other.row // 3, other.col // 3)
    ]
    first, second = cells[pairs].T
    model.rule("{} and {} differ", first != second, each=pairs)
    return model


@pytest.mark.slow
def test_a_sudoku_written_in_pairs_is_graded_and_worded_by_its_houses():
    in_pairs, usual = pk.grade(sudoku_in_pairs(NEEDS_A_WING)), pk.grade(pk.load("sudoku", NEEDS_A_WING))
    assert (in_pairs.technique, round(in_pairs.score, 1)) == (usual.technique, round(usual.score, 1))
    (step,) = pk.hint(sudoku_in_pairs(NEEDS_A_WING)).steps
    assert step.sentence == "r8c1 is 9: it is the only place for a 9 in the block r7c1–r9c3."


@pytest.mark.slow
def test_a_single_is_never_supposed_and_no_reason_is_long():
    steps = pk.explain(pk.load("sudoku", NEEDS_A_WING)).steps
    assert {step.technique for step in steps} <= {"hidden-single", "naked-single", "locked-candidates", "xy-wing"}
    assert max(len(step.sentence.split()) for step in steps) <= 80
    for step in steps:
        if step.technique.endswith("single"):  # it cites only lines that the cell is in
            row, col = step.facts[0].index
            assert set(re.findall(r"(?:row|column) \d", step.sentence)) <= {f"row {row + 1}", f"column {col + 1}"}


def test_a_cage_gets_one_grade_whether_it_is_one_rule_or_two():
    def cage(in_one):
        model = pk.Model()
        row = model.answer("row", 3, range(1, 5))
        model.rule("the numbers differ", pk.all_different(row))
        for pair, total in ([0, 1], 4), ([1, 2], 7):
            model.rule(
                f"two add up to {total}", pk.distinct_sum(row[pair], total) if in_one else row[pair].sum() == total
            )
        return pk.grade(model)

    assert cage(True).difficulty == cage(False).difficulty == "easy"


def test_the_docs_list_the_techniques_in_their_order():
    page = (Path(pk.__file__).parent.parent / "docs/techniques.md").read_text(encoding="utf-8")
    offered = {
        name for kind in ("kenken", "skyscrapers") for name in house_finders(reasoner_of(model_of(pk.load(kind))))
    }
    assert re.findall(r"(?m)^\| `([a-z-]+)` \|", page) == sorted(offered, key=rank_of)
