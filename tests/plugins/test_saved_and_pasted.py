"""The pencil puzzles as chats, web pages, Windows and spreadsheets hand them over."""

import json
import re
from contextlib import suppress

import pytest

from puzzlekit import InputError, check, convert, hint, load, load_all, render, solve
from puzzlekit.limits import PUZZLE_LINES
from puzzlekit.puzzle.answers import decided_in
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.tasks.step_pictures import pictures_of
from puzzlekit.tasks.viewing import scene_of
from puzzlekit_plugins import limits
from tests.gallery import BOARDS

TYPED = [pytest.param(name, text, id=name) for name, text in BOARDS]
LINE = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
KENKEN = "AA/BB; clues: A=1- B=2*"
JIGSAW = "1.../..2./..../....; regions: AAAB/CABB/CCDB/CDDD"


def read(name, text):
    """As from a file, whose lines end only at a line feed."""
    return list(load_all(name, text.split("\n")))


@pytest.mark.parametrize(("name", "text"), TYPED)
def test_what_surrounds_a_puzzle_or_ends_its_lines_changes_nothing(name, text):
    dressed = [
        f"Here it is:\n```text\n{text}```\nGood luck!",
        f"2024-03-05\n{text}Source: https://example.org/a/b/c\n© 2024 Example\n",
        f"# puzzle 1\n{text}\f\x1a",
        text.replace("\n", "\u2028"),
        text.replace("\n", "\v"),
        text.replace("\n", "\x1b[0m\n"),
        "".join(chr(ord(each) + 0xFEE0) if "!" <= each <= "~" else each for each in text),
    ]
    assert [read(name, each) for each in dressed] == [[load(name, text)]] * len(dressed)


@pytest.mark.parametrize(("name", "text"), TYPED)
def test_links_and_ids_are_found_among_words(name, text):
    puzzle = load(name, text)
    forms = ["`{}`", "[a puzzle]({})", "- {}", "> {}", "Try {} today", 'name,link\nFirst,"{}",hard', "1\t{}\thard"]
    addresses = []
    for to in ("tatham", "puzzlink"):
        with suppress(InputError):
            addresses.append(convert(puzzle, to))
    for address in addresses:
        assert read(name, "\n".join(form.format(address) for form in forms)) == [puzzle] * len(forms)
        assert read(name, f"# from {address}\n{text}Source: {address}") == [puzzle]


def test_json_in_a_list_or_from_a_chat():
    puzzles = [load("queens", n=4), load("queens", "Q./..")]
    objects = [json.loads(convert(puzzle, "json")) for puzzle in puzzles]
    assert read("queens", json.dumps(objects)) == read("queens", json.dumps(objects, indent=2)) == puzzles
    assert read("queens", re.sub('"(.*?)"', r"“\1”", json.dumps(objects[0])).replace(" ", "\u00a0")) == puzzles[:1]


@pytest.mark.parametrize(
    ("name", "text", "plain"),
    [
        ("sudoku", "1,,,\n,,2,\n,,,\n,,,\nregions:,,,\nA,A,A,B\nC,A,B,B\nC,C,D,B\nC,D,D,D", JIGSAW),
        ("sudoku", "1---\n--2-\n----\n----\nregions: AAAB/CABB/CCDB/CDDD", JIGSAW),
        ("sudoku", "Jigsaw 123\nregions: AAAB/CABB/CCDB/CDDD", "regions: AAAB/CABB/CCDB/CDDD"),
        ("sudoku", f"{LINE}; diagonal: yes", f"{LINE}\n**Diagonal:** yes"),
        ("sudoku", f"sep=,\nExport,,\n\nid,puzzle,rating (1-5)\n7,{LINE},2", LINE),
        ("sudoku", "Sudoku 123\n" + "\n".join(re.findall(".{9}", LINE)), LINE),
        ("sudoku", "0,1,2,3\n1,0,0,0\n0,0,2,0\n0,0,0,0\n0,0,0,0", "1.../..2./..../...."),
        ("sudoku", "  A B C D\n1 1 . . .\n2 . . 2 .\n3 . . . .\n4 . . . .", "1.../..2./..../...."),
        ("hitori", ",0,1,2\n0,1,1,2\n1,2,3,1\n2,3,2,2", "112/231/322"),
        ("hitori", "1. 1 1 2\n2. 2 3 1\n3. 3 2 2", "112/231/322"),
        ("hashi", "2024-03-05\n1........1", "1........1"),
        ("hashi", "2\t\t2\n\t1\t\n2\t\t\n\t\t\n2\t4\t\n1\t3\t\n2\t2\t4", "2.2/.1./2../.../24./13./224"),
        ("akari", "# puzzle 1\n3#1\n#21", "3#1/#21"),
        ("akari", "Easy\n# 0\n3 .\n# 2\n2 .", "#0/3./#2/2."),
        ("queens", "Q\t\t\n\t\t\n\t\t\n", "Q../.../..."),
        ("queens", "\tQ\t\t\n\t\t\tQ\n\t\t\t\n\t\t\t", ".Q../...Q/..../...."),
        ("futoshiki", ",,,\n,,,2\n,,,\n,2,,", "..../...2/..../.2.."),
        ("futoshiki", "1.0,&lt;,.\n,,\n.,,1.0", "1<./. 1"),
        ("kenken", "A,A\nB,B\nclues:,\nA,-1\nB,2.0\\*", KENKEN),
        ("star-battle", "Star Battle 2x2, 2 stars\nAB\nAB", "stars: 2; AB/AB"),
        ("star-battle", "2★\nAB\nAB", "AB/AB; stars: 2"),
        ("star-battle", "Rating: 3 stars\nAB\nAB", "AB/AB"),
        ("nonogram", '"width","2.0"\n"height","1.0E+00"\n"",""\n"rows",""\n"2.0",""\n"",""\ncolumns\n1\n1', "##"),
    ],
)
def test_another_spelling_gives_the_same_puzzle(name, text, plain):
    assert read(name, text) == [load(name, plain)]


def test_an_empty_row_of_a_spreadsheet_parts_boards_that_are_written_out():
    assert read("akari", ".,#\n1,.\n,\n.,.\n#,2") == [load("akari", ".#/1."), load("akari", "../#2")]


@pytest.mark.parametrize(
    ("name", "text", "line", "says"),
    [
        ("sudoku", "#REF!,,,\n,,2,\n,,,\n,,,1", 1, "row 1, column 1: .* a formula of it, #REF!"),
        ("sudoku", f"{LINE}\n#NAME?\n{LINE}", 2, "a formula"),
        ("sudoku", "4.3E+80\n1.00024E+79", 1, "a rounded number"),
        ("kakuro", "#,3\\,4\\\n3-Apr,.,.\n\\4,.,.", 2, "a date of it, 3-Apr"),
        ("kakuro", "#,3\\,4\\\n4/3/2024,.,.\n\\4,.,.", 2, "a date"),
        ("kenken", "A,A\nB,B\nclues:,\nA,3+\nB,#NAME?", 5, "a formula"),
        ("futoshiki", ".,<,.\n,,#REF!\n.,,.", 2, "#REF!"),
        ("futoshiki", ". < . .\n^\n. . .\n\n. . > .", 2, "lost their spaces"),
        ("nonogram", "rows\n1\n#NAME?\ncolumns\n1", 3, "a formula"),
        *[
            ("nonogram", f"rows\n1\n{date}\ncolumns\n1", 3, "a date")
            for date in ("1/3/2024", "1/3/24", "01.03.24", "3-Jan", "Jan-03")
        ],
        ("nonogram", "rows\n1.1\ncolumns\n" + "1\n0\n" + "1\n" * 10, 2, "drop the 0 of 10"),
        ("hitori", "0,1,2,3\n1,1,2,3\n2,3,1,4", 1, "column numbers"),
        ("akari", "A title,,\n,1,\n,,#", 2, "may or may not be part"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cause(name, text, line, says):
    with pytest.raises(InputError, match=says) as caught:
        read(name, text)
    assert caught.value.line == line


def test_a_drawn_sudoku_is_read_only_if_its_boxes_are_the_usual_ones():
    assert load("sudoku", render.text(scene_of(load("sudoku")))) == load("sudoku")
    for puzzle in (load("sudoku", JIGSAW), load("sudoku", n=6, box_rows=3)):
        with pytest.raises(InputError, match="heavy lines"):
            load("sudoku", render.text(scene_of(puzzle)))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "text"), TYPED)
def test_the_pictures_of_a_solution_and_of_a_hint_read_back(name, text):
    puzzle = load(name, text)
    model, solution = model_of(puzzle), solve(puzzle).solution
    assert check(puzzle, answer=render.text(scene_of(puzzle, solution))).status == "correct"
    known = decided_in(puzzle, model, solution)
    *_, (sentence, scene) = pictures_of(hint(puzzle))
    shown = decided_in(puzzle, model, f"{render.text(scene)}\n{sentence}")
    assert shown.items() <= known.items()
    assert name == "hitori" or shown.keys() > model._givens.keys()  # the brackets hide a Hitori's shading


@pytest.mark.parametrize(
    ("answer", "columns"),
    [
        *[
            (text, [1, 3, 0, 2])
            for text in ("2 4 1 3", "2413", "2\n4\n1\n3", "[1, 3, 0, 2]", "1,3,0,2", "[2, 4, 1, 3]")
        ],
        *[(text, [1, None, None, 2]) for text in ("2 . . 3", "[1, null, null, 2]", "r1c2, r4c3")],
    ],
)
def test_queens_may_be_listed(answer, columns):
    assert load("queens", n=4).read_answer(answer) == {"columns": columns}


def test_queens_are_not_counted_from_both_0_and_1():
    with pytest.raises(InputError, match="from 1 to 4, or from 0 to 3"):
        check(load("queens", n=4), answer="2 4 0 0")


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("akari", "1\n" * (PUZZLE_LINES + 2), "limit of 300,000 lines"),
        ("futoshiki", ". < " * 100_000, "at most 320,000 characters"),
        ("futoshiki", "26:0,0", "from 1 to 25"),
        ("kakuro", "#" * (limits.KAKURO_SIDE + 1), "at most 200"),
        ("kakuro", "https://puzz.link/p?kakuro/200/2/", "from 1 to 200"),
        ("akari", "https://puzz.link/p?akari/10000000000/2/", "at most 500"),
    ],
    ids=range(6),
)
def test_past_a_limit_the_refusal_names_it(name, text, says):
    with pytest.raises(InputError, match=says):
        read(name, text)
