import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekit.errors import InputError
from puzzlekit.formats import Board, Legend, read_board, write_board
from puzzlekit.model.places import Cell

LIGHTS = Legend({"#": 1, ".": 0, "■": 1, "□": 0, "on": 1, "off": 0}, numbers=range(2), blanks="")
DIGITS = Legend(numbers=range(1, 26), blanks=".0-_")
WALLS = Legend({"#": -1, "x": -1}, numbers=range(5), blanks=".-")

LIT = ((1, 1, 0, 1), (0, 0, 0, 0), (1, 0, 1, 1))
SPARSE = ((1, None, None, 4), (None,) * 4, (None, 3, 2, None), (None,) * 4)


@pytest.mark.parametrize(
    "text",
    [
        "1101/0000/1011",
        "1 1 0 1 / 0 0 0 0 / 1 0 1 1 /",
        "\ufeff1101\r\n0000\r\n1011\r\n\r\n",
        "1101\r0000\r1011",
        "\t1101\n\t0000\n\t1011\n\t\n",
        "1\t1\t0\t1\n0\t0\t0\t0\n1\t0\t1\t1",
        "1, 1, 0, 1,\n0, 0, 0, 0,\n1, 0, 1, 1",
        "sep=;\nLevel 3;;;;\n;;;;\n;1;1;0;1\n;0;0;0;0\n;1;0;1;1\n;;;;",
        '"1","1","0","1","",""\n"0","0","0","0","",""\n"1","0","1","1","",""\n"","","","","",""',
        '"1101"\n"0000"\n"1011"',
        "1.0,1.0,0.0,1.0\n0.0,0.0,0.0,0.0\n1.0,0.0,1.0,1.0",
        "１１０１\n００００\n１０１１",
        "1\u00a01\u00a00\u00a01\n0 0 0 0\n1  0  1  1",
        "■■□■\n□□□□\n■□■■",
        "ON On off on\noff off off off\non OFF on on",
        "# comment\n##.#\n....\n# the last row\n#.##",
        "#ARuud\n#B03-08-2006\n1101\n0000\n1011",
        "Grid 01\n1101\n\n0000\n\n1011\nSource: a toy from 1995",
        "Easy\n4x3\n=====\n1101  # top row\n0000\n1011",
        "Saved 12/05/2024 from http://example.org/a/b\n1101\n0000\n1011",
        "[Puzzle]\n1101\n0000\n1011",
        "レベル１\n1101\n0000\n1011",
        "```\n1101\n0000\n1011\n```",
        "+----+\n|1101|\n|0000|\n|1011|\n+----+",
        "******\n*1101*\n*0000*\n*1011*\n******",
        "1 1 | 0 1\n0 0 | 0 0\n----+----\n1 0 | 1 1",
        "11 01\n00 00\n10 11",
        "┌─┬─┬─┬─┐\n│1│1│0│1│\n├─┼─┼─┼─┤\n│0│0│0│0│\n╞═╪═╪═╪═╡\n│1│0│1│1│\n└─┴─┴─┴─┘",
        "| 1 | 1 | 0 | 1 |\n|---|:-:|---|---|\n| 0 | 0 | 0 | 0 |\n| 1 | 0 | 1 | 1 |",
        "| A | B | C | D |\n|-|-|-|-|\n| 1 | 1 | 0 | 1 |\n| 0 | 0 | 0 | 0 |\n| 1 | 0 | 1 | 1 |",
        json.dumps(LIT),
        "Level 3\n" + json.dumps(LIT, indent=2),
        json.dumps((np.array(LIT) == 1).tolist()),
        '["1101", "0000", "1011"]',
        "board = [[1, 1, 0, 1],\n [0, 0, 0, 0],\n [1, 0, 1, 1],\n]",
        "[1, 1, 0, 1]\n[0, 0, 0, 0]\n[1, 0, 1, 1]",
        str(np.array(LIT, dtype=float)),
        repr(np.array(LIT, dtype=np.uint8)),
    ],
)
def test_every_spelling_gives_the_same_board(text):
    assert read_board(text, LIGHTS).rows == LIT


def test_numpy_savetxt():
    saved = io.StringIO()
    np.savetxt(saved, [[12, 0], [1, 20]])
    assert read_board(saved.getvalue(), DIGITS).rows == ((12, None), (1, 20))


@pytest.mark.parametrize(
    "text",
    [
        "1..4.....32.....",
        "Easy one\n1004000003200000\n",
        "1,0,0,4,0,0,0,0,0,3,2,0,0,0,0,0",
        "1,,,4\n,,,\n,3,2,\n,,,",
        "1,,,4\n,,,\n,3,2,\n,,,\n,,,\n,,,\n",
        "1,,,4,,\n,,,,,\n,3,2,,,\n,,,,,",
        "My puzzle,,,\n1,,,4\n,,,\n,3,2,\n,,,",
        "1\t\t\t4\n\t\t\t\n\t3\t2\t\n\t\t\t\n",
        "1--4\n----\n-32-\n----",
        "1- -4\n-- --\n\n-3 2-\n-- --",
        "1..4\n....\n----\n.32.\n....",
        "*-----*\n|1.|.4|\n|..|..|\n|--+--|\n|.3|2.|\n|..|..|\n*-----*",
        "+---+---+---+---+\n| 1 |   |   | 4 |\n|   |   |   |   |\n+---+\n|   | 3 | 2 |   |\n|   |   |   |   |",
        "| | | | |\n|---|---|---|---|\n| 1 | | | 4 |\n| | | | |\n| | 3 | 2 | |\n| | | | |",
        "[[1, null, null, 4], [0, 0, 0, 0], [null, 3, 2, null], [null, null, null, null]]",
    ],
)
def test_blank_rows_of_a_square_board_are_kept(text):
    assert read_board(text, DIGITS, square=True).rows == SPARSE


@pytest.mark.parametrize(
    ("text", "legend", "rows"),
    [
        ("12 .\n03 25", DIGITS, ((12, None), (3, 25))),
        ("1,,X\n,,\n,#,0", WALLS, ((1, None, -1), (None,) * 3, (None, -1, 0))),
        ("---\n-1#\n---", WALLS, ((None,) * 3, (None, 1, -1), (None,) * 3)),
        ("---\n123\n412", WALLS, ((None,) * 3, (1, 2, 3), (4, 1, 2))),
        ("###\n#1.\n###", WALLS, ((-1,) * 3, (-1, 1, None), (-1,) * 3)),
        ("# 1 #\n. . .", WALLS, ((-1, 1, -1), (None,) * 3)),
        ("3,17 .\n. 4,0", Legend(parse=lambda token: int(token.split(",")[1]), keep=","), ((17, None), (None, 0))),
    ],
)
def test_the_legend_decides_what_is_a_cell(text, legend, rows):
    assert read_board(text, legend).rows == rows


@pytest.mark.parametrize(
    ("text", "legend", "says", "line"),
    [
        ("101/01/111", LIGHTS, "row 2 has 2 cells, but row 1 has 3", 1),
        ("A title\n\n10\n011\n111", LIGHTS, "row 1 has 2 cells, but row 2 has 3", 3),
        ("1,0,1\n0,1\n1,1,1\n,,", LIGHTS, "row 2 has 2 cells", 2),
        ("--1-\n---\n-1--", WALLS, "row 2 has 3 cells", 2),
        ("1o1\n010\n111", LIGHTS, "row 1, column 2: 'o' is not a cell", 1),
        ("1x1\n010\n111", LIGHTS, "'x' is not a cell", 1),
        ("lOlO\n0101\n1111", LIGHTS, "'l' is not a cell", 1),
        ("#123\n1234\n4321", DIGITS, "'#' is not a cell", 1),
        ("1 one 1\n0 1 0\n1 1 1", LIGHTS, "'one' is not a cell", 1),
        ("inf1010\n01010\n11111", LIGHTS, "'i' is not a cell", 1),
        ("#REF!,1,0\n0,1,0\n1,1,1", LIGHTS, "row 1", 1),
        ("#DIV/0!,1,0\n0,1,0\n1,1,1", LIGHTS, "'#DIV/0!' is not a cell", 1),
        ("N/A,1,0\n0,1,0\n1,1,1", LIGHTS, "'N/A' is not a cell", 1),
        ("101/010/oops", LIGHTS, "row 3", 1),
        ("about 1,1,0\n0,1,0\n1,1,1", LIGHTS, "row 1", 1),
        ("inf,,,4\n,,2,\n,3,,\n1,,,1", DIGITS, "'inf' is not a cell", 1),
        ("101\n010\n1i1", LIGHTS, "row 3", 3),
        ("1,,0\n0,1,0", LIGHTS, "the cell is empty", 1),
        ("10 1\n1 10", LIGHTS, "'10' is not a cell", 1),
        ("101\n010\nSolution\n111\n000", LIGHTS, "stands between rows", 3),
        ("101\n010\n\n111\n000", LIGHTS, "one board or several", 4),
        ("10/01\n11/00", LIGHTS, "whole board", 1),
        ("torus: yes\n10\n01", LIGHTS, "torus is not a setting", 1),
        ("1,,\n,2,\n,,", WALLS, "may or may not be part of the board", 3),
        ("|1|2|3|\n|---|---|---|\n|.|#|.|", WALLS, "column numbers or the first row", 1),
        ("[[1, 0],\n[0, 1]", LIGHTS, "closing bracket", 2),
        ("[[1, 0], [0, 1]]\n[[1, 0], [0, 1]]", LIGHTS, "one board", 2),
        ("[[[1]]]", LIGHTS, "a row is a list of cells", 1),
        (str(np.ones((40, 40), dtype=int)), LIGHTS, "'...'", 4),
        ("Only words here", LIGHTS, "no board", None),
        ("", LIGHTS, "no board", None),
    ],
)
def test_faults_are_named_with_their_line(text, legend, says, line):
    with pytest.raises(InputError, match=says) as caught:
        read_board(text, legend)
    assert caught.value.line == line


@given(st.data())
def test_one_wrong_character_never_passes(data):
    rows = data.draw(st.lists(st.lists(st.sampled_from("01"), min_size=4, max_size=4), min_size=2, max_size=4))
    rows[data.draw(st.sampled_from([0, -1]))][data.draw(st.integers(0, 3))] = data.draw(st.sampled_from("xOl2?*-+é"))
    gap = data.draw(st.sampled_from(["", " ", ",", "\t", " | "]))
    with pytest.raises(InputError):
        read_board("\n".join(gap.join(row) for row in rows), LIGHTS)


def test_shape_and_size_are_enforced():
    assert read_board("110100001011", LIGHTS, shape=(3, 4)).rows == LIT
    for options, says in [({"square": True}, "square"), ({"shape": (4, 3)}, "4 rows of 3"), ({"largest": 3}, "limit")]:
        with pytest.raises(InputError, match=says):
            read_board("1101/0000/1011", LIGHTS, **options)
    for text in ("1" * 501, "1\n" * 501, "1/" * 100_000, "1" * 9_000_000):
        with pytest.raises(InputError, match="limit"):
            read_board(text, LIGHTS)


def test_views_of_a_board():
    board = read_board("A title\n1.\n\n.2", DIGITS)
    assert board.items() == ((Cell(0, 0), 1), (Cell(1, 1), 2))
    assert board.array(blank=9).tolist() == [[1, 9], [9, 2]]
    assert board.filled(0) == ((1, 0), (0, 2))
    assert Board.sparse(board.shape, board.items()).rows == board.rows
    assert str(board.error((1, 1), "too high")) == "line 4: r2c2: too high"


@given(st.data(), st.integers(1, 6), st.booleans())
def test_written_boards_read_back(data, cols, spaced):
    legend, values = data.draw(
        st.sampled_from([(LIGHTS, [0, 1]), (DIGITS, [None, 1, 2, 11, 25]), (WALLS, [None, -1, 0, 4])])
    )
    rows = data.draw(st.lists(st.tuples(*[st.sampled_from(values)] * cols), min_size=1, max_size=6))
    assert read_board(write_board(rows, legend, spaced=spaced), legend).rows == tuple(rows)


def test_a_large_array_reads_back():
    cells = np.random.default_rng(0).integers(0, 2, (600, 700), dtype=np.uint8)
    assert np.array_equal(read_board(write_board(cells, LIGHTS), LIGHTS, largest=700).array(dtype=np.uint8), cells)


def test_saved_files(corpus):
    for path in (corpus / "sudoku/saved").iterdir():
        text = path.read_text("utf-8").partition("\nI0")[0]
        cells = [c for line in text.splitlines() if "#" not in line for c in line if c in ".123456789"]
        assert read_board(text, DIGITS, square=True).array().ravel().tolist() == [
            int(c.replace(".", "0")) for c in cells
        ]
