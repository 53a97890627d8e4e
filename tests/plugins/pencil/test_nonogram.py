import pytest

from puzzlekit import InputError, load, load_all
from puzzlekit.formats.records import records
from puzzlekit_plugins.shading.nonogram import Nonogram

GAPPED = Nonogram(4, 3, ((1, 1), (), (2,), ()), ((1, 1), (1,), (1,)))


@pytest.mark.parametrize("picture", ["#./.#", "#../.#./..#", "#.#./.#.#/##..", "...", "#", "##../..##/.#.."])
def test_solutions_are_those_of_a_brute_force(picture, solved, shadings):
    def clues(rows):
        lines = ("".join(map(str, line)) for line in [*rows, *zip(*rows, strict=True)])
        return [line.replace("0", " ").split() for line in lines]

    wanted = clues([[int(cell == "#") for cell in row] for row in picture.split("/")])
    puzzle = Nonogram.read(picture)
    assert solved(puzzle) == shadings(puzzle.rows, puzzle.cols, lambda grid: clues(grid) == wanted)


def test_a_given_cell_settles_a_choice(solved):
    assert solved(Nonogram.read("rows: 1/1\ncolumns: 1/1\ngivens:\nx.\n..")) == [(0, 1, 1, 0)]


def test_the_note_quotes_a_title_but_does_not_give_the_answer_away(caplog):
    assert load("nonogram", f'title "Gaps"\n{GAPPED.write()}\n\ngoal "101000110000"') == GAPPED
    (note,) = caplog.messages
    assert "Gaps" in note
    assert "101000110000" not in note


def test_a_clue_too_long_for_its_line_has_no_solution(solved):
    assert solved(Nonogram.read("rows: 1 1/0; columns: 1/1")) == []


@pytest.mark.parametrize(
    "text",
    [
        'title "Rows &amp; gaps"\nwidth 3\nheight 4\n\nrows\n1,1\n\n2\n\n\ncolumns\n1,1\n1\n1\n\ngoal "101000110000"\n',
        "width 3\nheight 4\ncolumns\n1,1\n1\n1\nrows\n1,1\n\n2",
        "\ufeffMy puzzle\r\nROWS:\r\n1 1\r\n0\r\n# a comment\r\n2\r\n0\r\n\r\nCols:\r\n\r\n1 1\r\n1\r\n1\r\n",
        "width,3\nheight,4\nrows,\n1,1\n0,\n2,\n0,\n,\ncolumns,\n1,1\n1,\n1,",
        "width 3\n\nheight 4\n\nrows\n\n1,1\n\n0\n\n2\n\n0\n\ncolumns\n\n1,1\n\n1\n\n1\n",
        "rows 4\n1,1\n\n2\n\ncolumns 3\n1,1\n1\n1",
        "rows: 1 1 / 0 / 2 / 0; columns: 1 1 / 1 / 1",
        "#.#\n...\n##.\n...",
        "rows = [[1, 1], [], [2], [0]]\ncols = [(1, 1), (1,), (1,)]",
        "row_clues = [\n  [1, 1],  # the top\n  [],\n  [2],\n  [],\n]\ncol_clues = [[1, 1], [1], [1]]",
        "Rows:\n1. 1 1\n2. 0\n3. 2\n4.\nColumns:\nColumn 1: 1,1\nColumn 2: 1\nColumn 3: 1",
        "rows 4\ncolumns 3\n\nrows\n1,1\n\n2\n\n\ncolumns\n1,1\n1\n1",
        'copyright "from https://example.org/p?id=3"\nrows: 1 1/0/2/0\ncolumns: 1 1/1/1',
        "(1)\nrows\n1 1  # top\n0\n2\n0\ncolumns\n1 1\n1\n1\n\n(2)",
    ],
)
def test_every_spelling_is_one_puzzle(text):
    assert [Nonogram.read(record.text) for record in records(text.split("\n"), Nonogram.split)] == [GAPPED]


def test_another_program_s_json():
    text = '{"title": "Gaps", "columns": [[1, 1], [1], [1]],\n "rows": [[1, 1], [], [2], []]}'
    assert list(load_all("nonogram", text)) == [GAPPED]


def test_a_file_may_hold_several():
    other = Nonogram.example()
    lines = f'{GAPPED.write()}\n====\ntitle "Boat"\n{other.write()}\n\n{GAPPED.write()}'.split("\n")
    assert [Nonogram.read(record.text) for record in records(lines, Nonogram.split)] == [GAPPED, other, GAPPED]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rows\n1\n\n1\ncolumns\n1 1", "line 3: is this an empty clue"),
        ("height 3\nrows\n1\n1\n\ncolumns\n3", "line 2: expected clues for 3 rows, but there are 2"),
        ("height 1\nrows\n1\n1\ncolumns\n2", "expected clues for 1 rows, but there are 2"),
        ("rows: /; columns: 1", "line 1: is this an empty clue"),
        ("rows\n1\n1", "clues of the columns are missing"),
        ("rows\n1\nl\ncolumns\n2", "line 3: 'l' is not a whole number"),
        ("rows\n1\nll\n1\ncolumns\n2", "line 4: .* under 'll'"),
        ("rows\n1\nlast: 1\ncolumns\n2", "line 3: .* a clue with words beside it"),
        ("rows\n1. 1\n3. 1\ncolumns\n2", "line 3: .* the number 2"),
        ("rows = [1, 1]\ncolumns = [1, 1]", "line 1: .* brackets round each"),
        ("rows = [[1], 1]\ncolumns = [[2]]", "line 1: .* brackets round each"),
        ("rows\n1a,1b\ncolumns\n1a\n1b", "line 2: this is a colour nonogram"),
        ("color a #ff0000\nrows\n1\ncolumns\n1", "line 1: this is a colour nonogram"),
    ],
)
def test_doubtful_text_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        Nonogram.read(text)
