import itertools

import pytest

import puzzlekit
from puzzlekit import InputError
from puzzlekit_plugins.arithmetic.alphametic import Alphametic
from puzzlekit_plugins.arithmetic.fill_in import FillIn

SIGNS = [
    "……",
    "…",
    "...",
    " ...... ",
    "⋯⋯",
    "······",
    "・・・",
    "r",
    " R ",
    " r. ",
    " rem ",
    ", remainder ",
    "余",
    "あまり",
]


@pytest.mark.parametrize(
    "text",
    [*(f"□7÷6=7{sign}□" for sign in SIGNS), "?7 : 6 = 7 Rest ?", "?7/6=7 (ост. ?)", "?7/6=7 with a remainder of ?."],
)
def test_every_way_of_writing_a_remainder_reads_alike(text):
    assert FillIn.read(text).write() == "□7 ÷ 6 = 7 … □"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("ABC/D=EF r G", "ABC ÷ D = EF … G"),
        ("ABC/D=ErG", "ABC ÷ D = E … G"),
        ("ABC / D = E R G", "ABC ÷ D = E … G"),
        ("A7/6=7R5", "A7 ÷ 6 = 7 … 5"),
        ("?/3=?r1; ??/4=?r2", "□ ÷ 3 = □ … 1; □□ ÷ 4 = □ … 2"),
        ("ABC/D=ERG", "ABC ÷ D = ERG"),
        ("A B C / D = E R G", "ABC ÷ D = ERG"),
        ("forests/a=presto", "FORESTS ÷ A = PRESTO"),
        ("好/MORE=ARE", "好 ÷ MORE = ARE"),
        ("4R2/2=2R1", "4R2 ÷ 2 = 2R1"),
        ("年年有余/二=有余年", "年年有余 ÷ 二 = 有余年"),
        ("A+B=C R D", "A + B = CRD"),
    ],
)
def test_r_among_letters(text, meant):
    assert Alphametic.read(text).write() == meant == Alphametic.read(meant).write()


def test_the_solutions_are_those_of_divmod():
    found = {tuple(each["digits"].tolist()) for each in puzzlekit.solutions(FillIn.read("??÷?=?…?; digits: 0-9"))}
    every = itertools.permutations(range(10), 5)
    assert found == {(a, b, c, d, e) for a, b, c, d, e in every if a and c and divmod(10 * a + b, c) == (d, e)}


@pytest.mark.parametrize("text", ["?+?=?…1", "?=8÷?=?…1", "8÷?=?…1=?", "8÷(1+?)=?…1", "8÷?=?…1+?"])
def test_a_remainder_ends_a_division(text):
    with pytest.raises(InputError, match="must end a division"):
        FillIn.read(text)


@pytest.mark.parametrize("answer", ["47÷6=7…5", "47/6=7...5", "47 / 6 = 7 r 5", "4 5"])
def test_answers(answer):
    assert FillIn.read("?7÷6=7 r ?").read_answer(answer) == {"digits": [4, 5]}


def test_a_remainder_that_is_too_large_is_named():
    verdict = puzzlekit.check(FillIn.read("49÷6=? r ?; repeats: yes"), answer="7 7")
    assert verdict.broken == ["the remainder □ is less than the divisor 6: see the 4th number"]


def test_a_generated_division_is_true():
    made = puzzlekit.generate(FillIn, layout="remainder", difficulty="easy", seed=1)
    filled = made.text.replace("□", "{}").format(*made.solution["digits"].tolist())
    dividend, divisor, quotient, remainder = map(int, filled.split()[::2])
    assert divmod(dividend, divisor) == (quotient, remainder)
