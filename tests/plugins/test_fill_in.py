import pytest

import puzzlekit
from puzzlekit import InputError
from puzzlekit_plugins.arithmetic.fill_in import FillIn

ANSWER = [1, 7, 4, 6, 8, 2, 5, 9, 3]


@pytest.mark.parametrize("text", [None, "ab*c=de; de+fg=hi", "  □ □\nx   □\n-----\n  □ □\n+ □ □\n-----\n  □ □\n"])
def test_the_example_has_one_answer(text):
    assert [each["digits"].tolist() for each in puzzlekit.solutions(puzzlekit.load(FillIn, text))] == [ANSWER]


def test_each_equation_of_the_example_is_tested_when_its_last_digit_is_placed():
    assert puzzlekit.count(FillIn.example(), backend="backtracking:prune=prefix").stats["nodes"] == 20_137


@pytest.mark.parametrize(
    ("text", "options", "count"),
    [
        ("???+???=???", {}, 336),
        ("□□□□×□＝□□□□", {}, 2),
        ("??*?=??=??-??", {}, 1),
        ("??*?=???", {"digits": "1-6"}, 1),
        ("a+13*b/c+d+12*e-f-11+g*h/i-10=66", {}, 136),
        ("?+?=4", {}, 2),
        ("?+?=4", {"repeats": True}, 3),
        ("?+?=10", {"base": 16}, 14),
        ("??=7", {"digits": "0-9"}, 0),
        ("??=7", {"digits": "0-9", "leading_zeros": True}, 1),
        ("?????+?????=??????", {}, 0),
    ],
)
def test_counts(text, options, count):
    assert puzzlekit.count(puzzlekit.load(FillIn, text, **options)).count == count


def test_options_change_the_example():
    assert puzzlekit.load(FillIn, digits="0-9", repeats=True).write().endswith("□□; digits: 0-9; repeats: yes")


@pytest.mark.parametrize(
    "text",
    [
        "17 x 4 = 68; 68 + 25 = 93",
        "17×4=68\n68+25=93",
        " 17\nx 4\n---\n 68\n+25\n---\n 93",
        "174682593",
        "1 7 4 6 8 2 5 9 3",
    ],
)
def test_an_answer_is_read_in_any_form(text):
    assert FillIn.example().read_answer(text) == {"digits": ANSWER}


def test_a_partial_answer():
    assert FillIn.example().read_answer("1?*4=??; ??+_5=..") == {"digits": [1, None, 4, *[None] * 3, 5, None, None]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("17+4=68; 68+25=93", "form"), ("17*4=68", "form"), ("17*4=68; 69+25=93", "both 8 and 9"), ("1746", "lists 4")],
)
def test_an_answer_to_something_else_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        FillIn.example().read_answer(text)


@pytest.mark.parametrize(
    ("text", "digits"), [("△+△+○=17; ◯-△=2", [5, 7]), ("☆★+★=26", [1, 8]), ("🍎x🍌=35; 🍎-🍌=2", [7, 5])]
)
def test_a_shape_is_one_digit_wherever_it_stands(text, digits):
    assert digits in [each["digits"].tolist() for each in puzzlekit.solutions(FillIn.read(text))]
    assert len(FillIn.read(text).working.unknowns) == 2


def test_an_answer_may_name_the_shapes():
    assert FillIn.read("△+△+○=17; ○-△=2").read_answer("〇=7, △=5") == {"digits": [5, 7]}


def test_a_square_that_stands_alone_among_shapes_is_a_shape():
    assert puzzlekit.check(FillIn.read("□+△=10; □-△=2")).solution["digits"].tolist() == [6, 4]
    with pytest.raises(InputError, match="a blank or a shape"):
        FillIn.read("□△+△□=121")
    for blanks in ("?+△=10; ?-△=2", "□□+△=20"):
        puzzle = FillIn.read(blanks)
        assert puzzle.working.unknowns.count("□") == 2
        assert FillIn.read(puzzle.write()) == puzzle
