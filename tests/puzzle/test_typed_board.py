from dataclasses import replace

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Cell, InputError, check, hint, load, render
from puzzlekit.tasks.viewing import scene_of

NUMBERED = ["sudoku", "futoshiki", "skyscrapers", "kakuro", "binairo"]
MARKED = ["akari", "hitori", "star-battle"]
KILLER = "2x2k:p,aaa__baa__a__a__,3a8a4_6c9_6c4a"


def solved(name, text=None, **options):
    puzzle = load(name, text, **options)
    return puzzle, puzzlekit.solve(puzzle).solution


def marked_over(puzzle, marks, symbol="*"):
    lines = puzzle.write().splitlines()
    head, rows = lines[: -len(marks)], [line.split() if " " in line else list(line) for line in lines[-len(marks) :]]
    return "\n".join([*head, *map(" ".join, np.where(marks, symbol, rows))])


@pytest.mark.parametrize(
    ("name", "text"),
    [(name, None) for name in (*NUMBERED, *MARKED, "kenken", "nonogram", "lights-out")]
    + [("sudoku", KILLER), ("sudoku", "3x3x:zzzc"), ("sudoku", "4x4:zzzzzzzzzv"), ("akari", "..#.1#.")],
)
def test_a_drawn_board_reads_back(name, text):
    puzzle, solution = solved(name, text)
    assert check(puzzle, answer=render.text(scene_of(puzzle, solution)) + "\nSolved.").status == "correct"


@pytest.mark.parametrize("name", [*NUMBERED, *MARKED, "kenken", "nonogram"])
def test_a_drawn_board_is_judged_by_what_it_shows(name):
    puzzle, solution = solved(name)
    cells = solution["cells"].copy()
    row, col = np.argwhere(cells == cells.max())[0]
    cells[row, col] -= 1
    assert check(puzzle, answer=render.text(scene_of(puzzle, {"cells": cells}))).status == "wrong"


@pytest.mark.parametrize("name", NUMBERED)
def test_the_puzzle_s_own_text_may_be_filled_in(name):
    puzzle, solution = solved(name)
    givens = [
        (Cell(*cell), int(value)) for cell, value in np.ndenumerate(solution["cells"]) if value or name == "binairo"
    ]
    assert check(puzzle, answer=replace(puzzle, givens=tuple(givens)).write()).status == "correct"
    assert check(puzzle, answer=replace(puzzle, givens=tuple(givens[1:])).write()).status != "wrong"
    assert check(puzzle, answer=puzzle.write()).status == "incomplete"


@pytest.mark.parametrize("alphabet", ["123456789ABCDEFG", "ABCDEFGHIJKLMNOP", "123456789abcdef0"])
def test_a_large_sudoku_may_be_answered_in_letters(alphabet):
    puzzle, solution = solved("sudoku", n=16)
    rows = ["".join(alphabet[value - 1] for value in row) for row in solution["cells"]]
    assert check(puzzle, answer="\n".join(rows)).status == "correct"
    assert check(puzzle, answer="\n".join([rows[1], *rows[1:]])).status == "wrong"
    with pytest.raises(InputError, match="cannot be read"):
        check(load("sudoku"), answer="\n".join(rows))


@pytest.mark.parametrize("symbol", "*#")
@pytest.mark.parametrize("name", MARKED)
def test_marks_may_be_written_over_the_clues(name, symbol):
    puzzle, solution = solved(name)
    marks = solution["cells"].astype(bool)
    assert check(puzzle, answer=marked_over(puzzle, marks, symbol)).status == "correct"
    assert check(puzzle, answer=puzzle.write()).status == "incomplete"
    marks[tuple(np.argwhere(marks)[0])] = False
    assert check(puzzle, answer=marked_over(puzzle, marks, symbol)).status == "wrong"


@pytest.mark.parametrize("name", MARKED)
def test_a_hint_takes_the_dots_of_an_unfinished_board_as_undecided(name):
    puzzle, solution = solved(name)
    marks = solution["cells"].astype(bool)
    assert "finished" in hint(puzzle, marked_over(puzzle, marks)).summary
    marks[1:] = False
    told = hint(puzzle, marked_over(puzzle, marks))
    assert told.steps
    assert not told.mistakes


def test_a_hint_names_only_the_real_mistake():
    (mistake,) = hint(load("akari", "..../..../...."), "**../..../....").mistakes
    assert "r1c1" in mistake.sentence


def test_a_model_without_answers_takes_no_board():
    with pytest.raises(InputError, match="no answer variables"):
        check(puzzlekit.Model(), answer="1")


@pytest.mark.parametrize("n", [4, 14])
def test_the_blanks_of_a_drawn_board_stay_undecided(n):
    puzzle = load("binairo", "/".join(["1" + "." * (n - 1), *["." * n] * (n - 1)]))
    assert check(puzzle, answer=render.text(scene_of(puzzle))).status == "incomplete"


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("lights-out", "220/200/000", {"mod": 3}),
        ("lights-out", "110/100/000", {"mod": 3}),
        ("alphametic", "SEND+MORE=MONEY", {}),
        ("alphametic", "天地+地=地天", {}),
    ],
)
def test_of_two_drawings_side_by_side_the_right_one_is_the_answer(name, text, options):
    puzzle, solution = solved(name, text, **options)
    assert check(puzzle, answer=render.text(scene_of(puzzle, solution)) + "\nSolved.").status == "correct"
