"""The parser and the model together, against brute force with fractions."""

import itertools
import operator
from fractions import Fraction

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import puzzlekit
from puzzlekit import InputError
from puzzlekit.puzzle.declaring import model_of
from puzzlekit_plugins.arithmetic.alphametic import Alphametic

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": operator.pow}
RANKS = {"+": 0, "-": 0, "*": 1, "/": 1, "^": 2}

words = st.text("ABC", min_size=1, max_size=2) | st.text("ABC012", min_size=1, max_size=4)
exponents = st.sampled_from(["A", "B", "0", "2", ("-", "A", "B"), ("-", "0", "2"), ("+", "C", "1")])
terms = st.recursive(
    words,
    lambda inner: st.tuples(st.sampled_from("+-*/"), inner, inner) | st.tuples(st.just("^"), inner, exponents),
    max_leaves=4,
)
sums = st.recursive(
    words,
    lambda inner: (
        st.tuples(st.sampled_from("+-"), inner, inner) | st.tuples(st.just("*"), st.sampled_from("02"), inner)
    ),
    max_leaves=6,
)


def written(term, rank=0):
    """With no more brackets than it needs."""
    if isinstance(term, str):
        return term
    sign, left, right = term
    text = written(left, RANKS[sign] + (sign == "^")) + sign + written(right, RANKS[sign] + (sign != "^"))
    return f"({text})" if RANKS[sign] < rank else text


def value(term, digits, base, leading_zeros):
    if not isinstance(term, str):
        return OPERATIONS[term[0]](*(value(each, digits, base, leading_zeros) for each in term[1:]))
    if len(term) > 1 and digits.get(term[0]) == 0 and not leading_zeros:
        raise ArithmeticError
    return Fraction(int("".join(str(digits.get(each, each)) for each in term), base))


def brute_force(left, right, base, repeats, leading_zeros):
    letters = sorted(set(written(left) + written(right)) & set("ABC"))
    for row in itertools.product(range(base), repeat=len(letters)):
        digits = dict(zip(letters, row, strict=True))
        try:
            if value(left, digits, base, leading_zeros) == value(right, digits, base, leading_zeros):
                yield from [row] * (repeats or len(set(row)) == len(row))
        except ArithmeticError:
            continue


def agrees(left, right, base, repeats, leading_zeros):
    text = f"{written(left)}={written(right)}"
    if not set(text) & set("ABC"):
        reject()
    puzzle = Alphametic.read(text, base=base, repeats=repeats, leading_zeros=leading_zeros)
    found = [tuple(int(each[name]) for name in sorted(each)) for each in puzzlekit.solutions(puzzle)]
    assert sorted(found) == list(brute_force(left, right, base, repeats, leading_zeros))
    assert Alphametic.read(puzzle.write()) == puzzle == puzzlekit.load(Alphametic, puzzlekit.convert(puzzle, "json"))


@pytest.mark.slow
@settings(max_examples=120)
@given(terms, terms, st.integers(3, 5), st.booleans(), st.booleans())
def test_any_equation(left, right, base, repeats, leading_zeros):
    agrees(left, right, base, repeats, leading_zeros)


@settings(max_examples=120)
@given(sums, sums, st.integers(3, 5), st.booleans(), st.booleans())
def test_sums_in_columns(left, right, base, repeats, leading_zeros):
    agrees(left, right, base, repeats, leading_zeros)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (("^", "A", "B"), "CA"),
        (("^", "AB", "C"), "BA1"),
        (("^", "A", "BC"), "A"),
        (("^", "A", ("-", "B", "C")), ("/", "1", "A")),
        (("/", "A", ("/", "B", "C")), "0"),
        (("^", ("/", "A", "B"), "0"), "1"),
        (("/", "A", "0"), "B"),
    ],
)
def test_powers_and_zero_divisors(left, right):
    agrees(left, right, 10, True, False)


def sentences(text):
    rules = model_of(Alphametic.read(text))._rules
    return [rule.sentence(member) for rule in rules for member in range(rule.start, rule.stop)]


def test_a_sum_is_told_column_by_column():
    assert sentences("ABC-DD=EE")[4:7] == [
        "in the units column, D + E ends in C, and the rest is carried",
        "in the tens column, D + E plus the carry ends in B, and the rest is carried",
        "in the hundreds column, the carry is A",
    ]


def test_too_many_letters_are_named_as_the_cause():
    assert "11 different digits are needed, and there are 10 to choose from" in sentences("ABCDE+FGHI=JKAAA")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A^(1/2)=B", "could be a fraction"),
        ("A^B^-C=D", "could be a fraction"),
        ("A^B^C^D=E", "100,000 bits"),
        ("A^999999=B", "100,000 bits"),
        ("*".join("A" * 202) + "=B", "200 products"),
    ],
)
def test_what_cannot_be_worked_out_is_refused_when_it_is_read(text, cause):
    with pytest.raises(InputError, match=cause):
        Alphametic.read(text)


@pytest.mark.parametrize(
    ("text", "answer", "column"),
    [
        ("SEND+MORE=MONEY", "9567+1085=10653", "units"),
        ("SEND+MORE=MONEY", "9568+1025=10653", "tens"),
        ("AB+CD=EF", "12+34=57", "units"),
    ],
)
def test_a_wrong_sum_is_told_its_first_failing_column(text, answer, column):
    broken = puzzlekit.check(Alphametic.read(text), answer=answer).broken
    assert [sentence.split()[2] for sentence in broken if sentence.startswith("in the")] == [column]
