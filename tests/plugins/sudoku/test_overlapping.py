import re
from collections import Counter

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import render

TWO = "....--\n....--\n......\n......\n--....\n--....\ngrids: twodoku = 4"


@pytest.mark.slow
def test_two_grids_have_the_solutions_that_pairs_of_single_ones_make():
    singles = [each["cells"] for each in pk.solutions(pk.load("sudoku", n=4))]
    firsts, lasts = (Counter(each[box, box].tobytes() for each in singles) for box in (slice(2), slice(2, 4)))
    assert pk.count(pk.load("sudoku", TWO)).count == sum(firsts[box] * lasts[box] for box in firsts)


@pytest.mark.slow
def test_a_samurai_is_generated_and_read_in_each_form():
    made = pk.generate("sudoku", with_="samurai", seed=1, difficulty="easy")
    for row, col in (0, 0), (0, 12), (6, 6), (12, 0), (12, 12):
        grid = made.solution["cells"][row : row + 9, col : col + 9]
        assert pk.check(pk.load("sudoku", n=9), answer={"cells": grid}).status == "correct"
    board = made.text.removesuffix("\ngrids: samurai")
    spreadsheet = "\n".join(",".join(cell.strip(".-") for cell in row) for row in board.split("\n"))
    forms = [board.replace("-", " "), board.replace("-", ""), board, re.sub("(.)", r"\1 ", board.replace("-", " "))]
    for text in [made.text, pk.convert(made.puzzle, "json"), spreadsheet, board.replace("-", "."), *forms]:
        assert list(pk.load_all("sudoku", f"# One\n{text}\n\n# Two\n{text}")) == [made.puzzle] * 2
    assert pk.check(made.puzzle, answer=render.text(pk.scene_of(made.puzzle, made.solution))).status == "correct"
    assert " of grid " in " ".join(step.sentence for step in pk.explain(made.puzzle).steps)


def test_marks_and_diagonals_apply_across_the_grids():
    puzzle = pk.load("sudoku", TWO + "\nthermo: r2c3 r3c4 r4c5\nskyscraper: r6c2 = 2")
    cells = pk.solve(puzzle).solution["cells"]
    assert cells[1, 2] < cells[2, 3] < cells[3, 4]
    assert len(set(np.maximum.accumulate(cells[5, 2:]))) == 2
    cells = pk.solve(pk.load("sudoku", TWO, diagonal=True)).solution["cells"]
    assert len(set(cells[2:, 2:].diagonal())) == len(set(cells[3::-1, :4].diagonal())) == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TWO.replace("....--", "....1-", 1), "r1c5 is in no grid"),
        (TWO.replace("....--", "...", 1), "has 3 cells, but needs 4, or 6"),
        (TWO.replace("....--", "5...--", 1), "from 1 to 4"),
        (TWO.replace("twodoku", "r1c1 r2c2"), "do not line up"),
        (TWO.replace("twodoku", "shogun"), "twodoku or samurai"),
        (TWO + "\nodd: r1c6", "off the board"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(pk.InputError, match=words):
        pk.load("sudoku", text)


@pytest.mark.parametrize("form", ["tatham", "puzzlink", "fpuzzles"])
def test_no_link_holds_them(form):
    with pytest.raises(pk.InputError, match="overlapping grids"):
        pk.convert(pk.load("sudoku", TWO), form)
