"""Generated fill-ins, against brute force."""

import itertools
import operator
from fractions import Fraction

import pytest

import puzzlekit
from puzzlekit_plugins.arithmetic.fill_in import FillIn

OPERATIONS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "÷": Fraction}


def answers(text, digits, base):
    """Fill in the rows from the top, dropping each beginning whose latest step is wrong."""
    rows = [line.split() for line in text.split(";")[0].splitlines() if "--" not in line]
    ways = [((), [])]
    for at, (*_, word) in enumerate(rows):
        ways = [
            (used + more, [*numbers, number])
            for used, numbers in ways
            for more in itertools.permutations(set(digits) - set(used), word.count("□"))
            for number in [int(word.replace("□", "{:x}").format(*more), base)]
            if at % 2 or not at or OPERATIONS[rows[at - 1][0]](*numbers[-2:]) == number
        ]
    return [list(used) for used, _ in ways]


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_each_level_has_one_answer_and_comes_again_from_its_seed(level):
    made = puzzlekit.generate(FillIn, difficulty=level, seed=1)
    assert answers(made.text, range(1, 10), 10) == [made.solution["digits"].tolist()]
    assert puzzlekit.grade(FillIn.read(made.text)).difficulty == level
    assert puzzlekit.generate(FillIn, difficulty=level, seed=1).text == made.text


@pytest.mark.parametrize(
    ("options", "digits"), [({"digits": "1-5"}, range(1, 6)), ({"base": 6}, range(1, 6)), ({"base": 12}, range(1, 12))]
)
def test_the_options_hold(options, digits):
    made = puzzlekit.generate(FillIn, difficulty="easy", seed=2, **options)
    assert answers(made.text, digits, options.get("base", 10)) == [made.solution["digits"].tolist()]
    assert FillIn.read(made.text).domain == list(digits)


def test_seeds_differ():
    assert len({puzzlekit.generate(FillIn, difficulty="easy", seed=seed).text for seed in range(4)}) == 4


def test_digits_are_written_out_until_repeats_leave_one_answer():
    made = puzzlekit.generate(FillIn, repeats=True, seed=1)
    assert made.puzzle.repeats
    assert puzzlekit.count(made.puzzle, "python-constraint").count == 1
