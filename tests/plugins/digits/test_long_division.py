"""Long divisions, against published answers and against dividing every pair of numbers."""

import random
import re

import pytest

import puzzlekit
from puzzlekit import InputError, render
from puzzlekit.formats.records import records
from puzzlekit_plugins.arithmetic.alphametic import Alphametic
from puzzlekit_plugins.arithmetic.fill_in import FillIn

SMALL = "  1?|7)?4|  7|  --|  1?|  1?|  --|   0"
FEYNMAN = "       ??A?|?A?)????A??|    ??AA|     ???A|      ??A|      ????|      ?A??|       ????|       ????"
LONESOME_EIGHT = "       ??8??|???)????????|     ???|      ????|       ???|        ????|        ????"
SEVEN_SEVENS = (
    "            ??7??|????7?)??7???????|       ??????|       ?????7?|       ???????|         ?7????|         ?7????"
    "|         ???????|         ????7??|           ??????|           ??????"
)


def read(rows, **options):
    return Alphametic.read(rows.replace("|", "\n"), **options)


def divisions(puzzle):
    """The quotient, the divisor and the dividend of each solution."""

    def numbers(solution):
        blanks = iter(solution["blanks"].tolist())
        for word in puzzle.working.words[:3]:
            yield int("".join(str(next(blanks) if each == "□" else solution.get(each, each)) for each in word.symbols))

    return {tuple(numbers(solution)) for solution in puzzlekit.solutions(puzzle)}


def worked(dividend, divisor):
    """The rows of a division as it is done at school, without its rules."""
    head, quotient = f"{divisor})", str(dividend // divisor)
    width = len(f"{head}{dividend}")
    rows, left = [quotient.rjust(width), f"{head}{dividend}"], dividend
    for power, digit in reversed(list(enumerate(map(int, reversed(quotient))))):
        if digit:
            rows += [str(left // 10**power).rjust(width - power)] if rows[2:] else []
            rows.append(str(digit * divisor).rjust(width - power))
            left -= digit * divisor * 10**power
    return "|".join([*rows, str(left).rjust(width)])


@pytest.mark.parametrize(
    ("rows", "answer"),
    [
        (FEYNMAN, (7289, 484, 3527876)),
        (LONESOME_EIGHT, (80809, 124, 10020316)),
        pytest.param(SEVEN_SEVENS, (58781, 125473, 7375428413), marks=pytest.mark.slow),
    ],
)
def test_famous_divisions_have_their_published_answer(rows, answer):
    assert divisions(read(rows)) == {answer}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_solutions_are_the_divisions_that_fit(seed):
    rng = random.Random(seed)
    divisor = rng.randrange(2, 10) if seed % 3 else rng.randrange(10, 20)
    dividend = divisor * rng.choice([rng.randrange(11, 50), rng.randrange(100, 110), 10 * rng.randrange(2, 9)])
    rows = re.sub(r"\d", lambda digit: "?" if rng.random() < 0.8 else digit[0], worked(dividend + seed % 2, divisor))
    pattern = re.compile(re.escape(rows).replace(r"\?", r"\d"))
    pairs = [(top, bottom) for bottom in range(1, 100) for top in range(bottom, 2200)]
    widths = len(str(dividend + seed % 2)), len(str(divisor))
    fitting = {
        (top // bottom, bottom, top)
        for top, bottom in pairs
        if (len(str(top)), len(str(bottom))) == widths and pattern.fullmatch(worked(top, bottom))
    }
    # A step whose product is one blank may also take away 0, which `worked` never writes.
    found = {each for each in divisions(read(rows)) if worked(each[2], each[1]).count("|") == rows.count("|")}
    assert {each for each in found if each[2] < 2200} == fitting


@pytest.mark.parametrize(
    "rows",
    [
        "   1?|  ---|7)?4|  7|  --|  1?|  1?|  --|   0",
        "    1 ?|   ____|7 ) ? 4|  - 7|  ___|    1 ?|  - 1 ?|  _____|      0",
        "  1?| ┌──|7│?4|  7|  ─|  1?|  1?|  ──",
        "　　１□|７⟌□４|　　７|　　１□|　　１□|　　　０",
        "1?|7)?4|7|1?|1?|0",
        "\t\t1\t?|7\t)\t?\t4|\t\t7|\t\t1\t?|\t\t1\t?|\t\t\t0",
        "  1_|  __|7)_4|  7|  -|  1_|  1_|  --|   0",
    ],
)
def test_every_way_of_laying_it_out_reads_alike(rows):
    assert read(rows) == read(SMALL) == Alphametic.read(read(rows).write())


@pytest.mark.parametrize(
    ("rows", "answers"),
    [
        ("  1? r ?|7)?5|  7|  15|  14|   1", {(12, 7, 85)}),
        ("  ?? … 1|7)85|  ?|  ??|  ??", {(12, 7, 85)}),
        ("  ??|7)8?", {(12, 7, 84)}),
        ("  ??|7)8?|  70|  1?|  14|   0", {(12, 7, 84)}),
        ("  ???|6)61?|  6|  01|   0|   1?|   12|    0", {(102, 6, 612)}),
        ("  ??|7)84|  7|  15|  ??|   ?", set()),
    ],
)
def test_other_habits(rows, answers):
    puzzle = read(rows)
    assert Alphametic.read(puzzle.write()) == puzzle
    found = [
        puzzle.read_answer(render.text(puzzlekit.scene_of(puzzle, each)).rpartition("\n")[0])
        for each in puzzlekit.solutions(puzzle)
    ]
    assert found == [{"blanks": each["blanks"].tolist()} for each in puzzlekit.solutions(puzzle)]
    assert len(found) == len(answers)
    if puzzle.working.roles[1] == "the divisor":
        assert divisions(puzzle) == answers


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("7)?4|  7|  1?|  1?", "line 1: the quotient is missing"),
        ("5|  1?|7)?4|  7", "line 1: this row is above the quotient"),
        (" 1??|7)?4|  7|  1?", "line 2: the quotient has more digits"),
        ("???|7)???|7|??|??|0", "line 6: the quotient has 3 digits, but the number of steps is 2"),
        ("  1?|7)?4|  7|  1?|  --|  1?", "line 6: each step"),
        ("  1?|7)?4|  7+1", "line 3: a row of a long division is one number"),
        ("  xx|7)xx|  x|  xx|  xx", "write \\? for each blank"),
    ],
)
def test_faulty_layouts(rows, cause):
    with pytest.raises(InputError, match=cause):
        read(rows)


def test_a_file_of_divisions_is_split_between_them():
    text = read(SMALL).write()
    spaced = text.replace("\n", "\n\n")
    lines = f"{text}\n\n{text}\n\nA+B=C\n\n{spaced}\n\n\n{text}".splitlines()
    found = [Alphametic.read(record.text).write() for record in records(lines, Alphametic.split)]
    assert found == [text, text, "A + B = C", text, text]


def test_it_is_drawn_with_a_bar_and_short_rules():
    assert render.text(puzzlekit.scene_of(FillIn.read(SMALL.replace("|", "\n")))).splitlines() == [
        "    1 □",
        "  ─────",
        "7 ) □ 4",
        "    7",
        "    ───",
        "    1 □",
        "    1 □",
        "    ───",
        "      0",
    ]


def test_the_drawn_answer_reads_back():
    puzzle = read(FEYNMAN)
    drawn = render.text(puzzlekit.scene_of(puzzle, puzzlekit.solve(puzzle).solution))
    assert puzzlekit.check(puzzle, answer=drawn).status == "correct"


def test_a_hint_speaks_of_the_steps():
    sentences = " ".join(step.sentence for step in puzzlekit.explain(read(SMALL)).steps)
    assert "is brought down from the dividend" in sentences
    assert "units digit of the quotient is 2" in sentences


@pytest.mark.parametrize(
    "level", ["easy", *(pytest.param(each, marks=pytest.mark.slow) for each in ("medium", "hard"))]
)
def test_a_generated_division_is_true_and_has_one_answer(level):
    made = puzzlekit.generate(FillIn, layout="long-division", difficulty=level, seed=1)
    filled = made.puzzle.write().partition(";")[0].replace("□", "{}").format(*made.solution["digits"].tolist())
    rows = [row for row in filled.splitlines() if "-" not in row]
    divisor, dividend = map(int, rows[1].split(")"))
    assert "|".join(rows) == worked(dividend, divisor)
    assert puzzlekit.check(FillIn.read(made.text), "sat").status == "unique"
