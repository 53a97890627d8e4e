import json

import numpy as np
import pytest

import puzzlekit
from puzzlekit import InputError, render
from puzzlekit_plugins.arithmetic.alphametic import Alphametic

MONEY = dict(zip("SENDMORY", [9, 5, 6, 7, 1, 0, 8, 2], strict=True))


def solved(text, **options):
    found = puzzlekit.solutions(puzzlekit.load(Alphametic, text, **options))
    return [{name: value.tolist() for name, value in each.items()} for each in found]


def drawn(text, **known):
    puzzle = Alphametic.read(text)
    answer = {name: np.ma.array(known.get(name, 0), mask=name not in known) for name in puzzle.working.unknowns}
    return "".join(render.text(puzzle.draw(answer), width=30).replace("─", "").split())


@pytest.mark.parametrize("text", [None, " send + More = MONEY ", "MONEY-MORE==SEND", "  SEND\n+ MORE\n------\n MONEY"])
def test_send_more_money(text):
    assert solved(text) == [MONEY]


@pytest.mark.parametrize(
    ("text", "count"),
    [("A+B=A", 9), ("AA+BB=AA", 0), ("SALEM-PCEP=MAZE", 16), ("ABCDEFGHIJKLM+N=OPQRSTUVWXYZA", 0), ("A/B=C/B", 0)],
)
def test_counts(text, count):
    assert len(solved(text)) == count


def test_letters_without_case():
    assert solved("我爱数学×9=学数爱我") == [{"我": 1, "爱": 0, "数": 8, "学": 9}]


@pytest.mark.parametrize("length", [12, 400])
def test_words_of_any_length(length):
    expected = {(a, b, a + b) for a in range(1, 10) for b in range(1, 10 - a) if a != b}
    assert {tuple(each.values()) for each in solved(f"{'AB' * length}+{'BA' * length}={'CC' * length}")} == expected


def test_a_product_past_64_bits():
    assert solved(f"{'A' * 30}*B={'C' * 30}") == solved("A*B=C", digits="1-9")


def test_a_blank_is_any_digit():
    assert sorted((each["A"], *each["blanks"]) for each in solved("A+?=2")) == [(0, 2), (1, 1), (2, 0)]


def test_more_than_ten_letters_in_a_larger_base():
    assert puzzlekit.solve(puzzlekit.load(Alphametic, "ABCD+EFGH=IJKL", base=12)).status == "solved"


@pytest.mark.parametrize("text", ["9567+1085=10652", "S=9 E=5 n=6, d = 7; MORE=1085\nY: 2", "9567\n+1085\n---\n10652"])
def test_an_answer_is_read_in_any_form(text):
    assert Alphametic.example().read_answer(text) == MONEY


@pytest.mark.parametrize("text", ["9END + 1ORE = 1ONEY", "9???+????=1????", "S=9 M=1 E=?"])
def test_a_partial_answer(text):
    assert Alphametic.example().read_answer(text) == dict.fromkeys(MONEY) | {"S": 9, "M": 1}


@pytest.mark.parametrize(("text", "cause"), [("Q=1", "no letter"), ("S=12", "not a digit"), ("S=1 S=2", "both")])
def test_a_faulty_answer_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Alphametic.example().read_answer(text)


def test_an_addition_is_drawn_in_columns_and_the_rest_on_lines():
    assert drawn("MONEY=SEND+MORE") == "SEND+MOREMONEY"
    assert "+1ORE" in drawn("SEND+MORE=MONEY", M=1)
    assert drawn("SEND+MORE=MONEY", **MONEY).endswith("10652")
    assert drawn("A²-B=C; A/2=D") == "A²−B=CA÷2=D"


def test_the_published_sums(corpus):
    for line in (corpus / "alphametic/exercism.jsonl").read_text().splitlines():
        case = json.loads(line)
        assert solved(case["puzzle"]) == ([case["solution"]] if case["solution"] else [])
    with (corpus / "alphametic/unique.txt").open() as lines:
        assert [len(solved(record.text)) for record in Alphametic.split(enumerate(lines, 1))] == [1] * 17
