"""Variants as text and as JSON."""

import json
import pickle
import re
import subprocess
import sys

import pytest

import puzzlekit as pk
from puzzlekit import render
from puzzlekit_plugins.numbers.sudoku.variants import Mark

BOARD = "1...\n....\n....\n....\n"
MARKS = "anti-knight: yes\nthermo: r1c1 r1c2 r2c3\nthermo: r4c1 r4c2\ncage: r3c3 r3c4 = 7\nodd: r2c2 r4c4"
STORED = (
    '{"format": "puzzlekit", "version": 1, "puzzle": "sudoku", "data": {"n": 4, "givens": [[[0, 0], 1]], '
    '"box_rows": null, "diagonal": false, "regions": [], "cages": [], "variants": [{"rule": "heading", "text": "A"}, '
    '{"rule": "anti-knight"}, {"rule": "cage", "cells": [[2, 2], [2, 3]], "numbers": [7]}]}}'
)


def sudoku(text):
    return pk.load("sudoku", text)


@pytest.mark.parametrize(
    "text",
    [
        MARKS + "\n" + BOARD,
        (BOARD + MARKS).upper().replace("\n", "\r\n"),
        "1.../..../..../....; " + MARKS.replace("\n", "; "),
        "1...............\n" + MARKS,
        BOARD
        + "Anti Knight:\nthermometer:\n- r4c1-r4c2\n  R1C1,R1C2,R2C3 # long\n"
        + "killer cage: r3c4r3c3=7\nodd: r4c4\nodd: r2c2",
        BOARD
        + "antiknight: true\nanti-king: no\nthermo: r1c1 r1c2 r2c3; r4c1 r4c2\ncage: r3c3;r3c4;=;7\nodd： r2c2 r4c4,,",
    ],
)
def test_marks_as_people_type_them(text):
    assert [pk.convert(each) for each in (sudoku(text), *pk.load_all("sudoku", text))] == [BOARD + MARKS] * 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("termo: r1c1 r1c2", "did you mean thermo"),
        ("lockout: r1c1 r1c2", "no rule called 'lockout'"),
        ("anti-bishop: yes", "no rule called 'anti-bishop'"),
        ("thermo: a1 a2", "'a1' is not a cell"),
        ("thermo: r1c1", "has 1 cell, but takes at least 2"),
        ("thermo: r1c1-r1c4", "ranges are not read"),
        ("cage: r1c1-r2c2 = 10", "ranges are not read"),
        ("thermo: r1c1 r1c2, r3c1 r3c2", "one mark or several"),
        ("renban: (r1c1 r1c2) (r3c1 r3c2)", "one mark or several"),
        ("renban: [r1c1, r1c2], [r3c1, r3c2]", "one mark or several"),
        ("thermo: r1c1 > r1c2", "'>' is not a cell"),
        ("thermo r1c1 r1c2", "put a colon"),
        ("thermo: r1c1 r1c5", "off the board"),
        ("thermo: r1c1 r1c2 = 3", "takes none"),
        ("cage: r1c1 r1c2 7", "put = before a number"),
        ("cage: r1c1 r1c1", "a cell twice"),
        ("white-dot: r1c1 r2c2", "share a side"),
        ("sandwich: r1c1 = 3", "just outside"),
        ("sandwich: r0c0 = 3", "just outside"),
        ("little-killer: r0c1 r1c1 = 3", "its diagonal"),
        ("quadruple: r1c1 r1c2 r1c3 r1c4 = 1", "one corner"),
        ("clone: r1c1 r1c2 r3c3", "as many"),
        ("anti-knight: r1c1", "yes or no"),
        ("drawn-line: r1c1 r1c2", "JSON"),
    ],
)
def test_a_bad_mark_is_refused_with_its_line(line, words):
    with pytest.raises(pk.InputError, match=words) as refusal:
        list(pk.load_all("sudoku", BOARD + line))
    assert refusal.value.line == 5


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("thermo: r1c1r1c2;r3c1r3c2", "thermo: r1c1 r1c2\nthermo: r3c1 r3c2"),
        ("thermo: [r1c1, r2c2, r2c3]", "thermo: r1c1 r2c2 r2c3"),
        ("thermo: r1c1-r2c2 -> r2c3", "thermo: r1c1 r2c2 r2c3"),
        ("cage: r3c3;r3c4 = 7", "cage: r3c3 r3c4 = 7"),
        ("sandwich: r0c1 = 3; r0c2 = 5", "sandwich: r0c1 = 3\nsandwich: r0c2 = 5"),
        ("anti-king: no", ""),
    ],
)
def test_what_parts_the_cells_says_how_many_marks_there_are(typed, meant):
    assert sudoku(BOARD + typed).write() == (BOARD + meant).strip()


def test_a_line_separator_in_a_title_does_not_cut_the_json_in_two():
    puzzle = sudoku(BOARD + 'heading: "a\\u2028b\\u0085c"')
    assert list(pk.load_all(pk.convert(puzzle, "json"))) == [puzzle]


def test_marks_without_a_board_are_refused():
    with pytest.raises(pk.InputError, match="no board"):
        list(pk.load_all("sudoku", "thermo: r1c1 r1c2"))


def test_each_puzzle_of_a_file_keeps_its_own_marks():
    a, b = "odd: r1c1\n", "even: r1c2\n"
    text = f"{BOARD}{a}\n{BOARD}\n# next\n{b}{BOARD}\n{BOARD}\n{a}\n{BOARD}{a}\n{b}{BOARD}"
    found = [" ".join(mark.rule for mark in each.variants) for each in pk.load_all("sudoku", text)]
    assert found == ["odd", "", "even", "odd", "odd", "even"]
    lines = f"{'.' * 81}\n{'.' * 81}\n{a}{'.' * 81}\n"
    assert [len(each.variants) for each in pk.load_all("sudoku", lines)] == [0, 1, 0]


def test_the_stored_form():
    puzzle = sudoku(BOARD + 'cage: r3c3 r3c4 = 7\nanti-knight: yes\nheading: "A"')
    assert pk.convert(puzzle, "json") == STORED
    assert sudoku(STORED) == puzzle == pickle.loads(pickle.dumps(puzzle))
    with pytest.raises(pk.InputError, match="no rule called 'lockout'; install the package"):
        sudoku(STORED.replace('"cage"', '"lockout"'))


def test_a_classic_sudoku_is_stored_as_ever():
    puzzle = sudoku(BOARD)
    assert list(json.loads(pk.convert(puzzle, "json"))["data"]) == [
        "n",
        "givens",
        "box_rows",
        "diagonal",
        "regions",
        "cages",
    ]
    del vars(puzzle)["variants"], vars(puzzle)["grids"]  # as the first release pickled it
    assert pickle.loads(pickle.dumps(puzzle)) == sudoku(BOARD)


def test_marks_may_be_given_in_python():
    puzzle = type(sudoku(BOARD))(4, [((0, 0), 1)], variants=[Mark("thermometer", [(0, 0), (0, 1)])])
    assert puzzle == sudoku(BOARD + "thermo: r1c1 r1c2")


def test_a_terminal_lists_the_lines_and_a_picture_does_not():
    scene = pk.scene_of(sudoku(BOARD + MARKS))
    assert "thermo: r1c1 r1c2 r2c3; r4c1 r4c2" in render.text(scene)
    assert "r1c1" not in render.svg(scene)
    assert "knight" in render.svg(scene)


def test_a_broken_mark_is_named_and_the_terminal_picture_is_an_answer():
    puzzle = sudoku(BOARD + "thermo: r1c1 r1c2 r1c3\nv: r3c1 r4c1\nx-sum: r0c1 = 1\neven: r2c1")
    assert "the thermometer from r1c1 to r1c3 rises" in pk.check(puzzle, answer="14../..../..../....").broken[0]
    picture = render.text(pk.scene_of(puzzle, pk.solve(puzzle).solution))
    assert pk.check(puzzle, answer=picture).status == "correct"


@pytest.mark.slow
def test_a_classic_sudoku_loads_no_variant_rule():
    code = f"""
import sys, puzzlekit as pk
for each in pk.load_all("sudoku", {"Title: Easy one" + chr(10) + BOARD + "diagonal: yes"!r}):
    pk.scene_of(each, pk.solve(each).solution), pk.convert(each), pk.convert(each, "json")
assert not [name for name in sys.modules if "sudoku.variants" in name or "overlapping" in name]
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_cages_may_overlap_in_a_picture():
    svg = render.svg(pk.scene_of(sudoku(BOARD + "cage: r3c1 r3c2 = 77\ncage: r3c1 r4c1 = 88")))
    outlines = "".join(re.findall('<g class="pk-cage".*?</g>', svg))
    assert (outlines.count("M"), ">77<" in svg, ">88<" in svg) == (2, True, True)


def test_marks_in_a_collection_are_refused_and_not_dropped():
    with pytest.raises(pk.InputError, match="line 41: these rules have no board"):
        list(pk.load_all("sudoku", f"{'.' * 81}\n" * 40 + "odd: r1c1"))
