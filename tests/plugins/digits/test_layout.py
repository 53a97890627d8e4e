import pytest

import puzzlekit
from puzzlekit import InputError
from puzzlekit_plugins.arithmetic.alphametic import Alphametic

LONG = "AB × D = EFG; AB × C = HIJ; EFG + HIJ0 = KLMN"


def read(rows):
    return Alphametic.read(rows.replace("|", "\n"))


@pytest.mark.parametrize(
    ("rows", "meant"),
    [
        ("AB|CD|--|EF", "AB + CD = EF"),
        ("AB +|CD =|────|EF", "AB + CD = EF"),
        ("Homework|SEND|+MORE|-----|MONEY", "SEND + MORE = MONEY"),
        ("Send|+A|+TAD|-----|MONEY", "SEND + A + TAD = MONEY"),
        ("1.|,,A,B|+,,C,D|-,-,-,-|,E,F,G", "AB + CD = EFG"),
        ("AB|+ CD|= EF", "AB + CD = EF"),
        ("AB|+CD|____|EF|====", "AB + CD = EF"),
        ("___|+ __|-----|___", "□□□ + □□ = □□□"),
        ("AB|+ C|- D|---|EF|÷ G|---|H", "AB + C - D = EF; EF ÷ G = H"),
        ("  A B|x   C|-----|  D E", "AB × C = DE"),
        ("AB|x C|---|DE", "AB × C = DE"),
        ("??|x?|---|??", "□□ × □ = □□"),
        ("A B|X C|+ D|---|E F", "AB + XC + D = EF"),
        ("  AB|× CD|----| EFG|+ HI|----| JKL", "AB × CD = EFG; EFG + HI = JKL"),
        ("  AB|× CD|----| EFG|HIJ|----|KLMN", LONG),
        ("    A B|  x C D|-------|  E F G|H I J|-------|K L M N", LONG),
        ("   AB| × CD|-----|  EFG|+HIJ|-----| KLMN", LONG),
        ("AB|*CD|--|EFG|HIJ|--|KLMN", LONG),
        ("\t\tA\tB|\t×\tC\tD|----|\tE\tF\tG|H\tI\tJ|----|K\tL\tM\tN", LONG),
        ("  AB|× CD|----|HIJ| EFG|----|KLMN", "AB × C = HIJ; AB × D = EFG; HIJ0 + EFG = KLMN"),
        ("   AB| × CD|-----|  EFG|+HIJ0|-----| KLMN", "AB × D = EFG; AB × C0 = HIJ0; EFG + HIJ0 = KLMN"),
        ("  AB|×CDE|----|  FG|HI|----|KLMN", "AB × E = FG; AB × C = HI; D = 0; FG + HI00 = KLMN"),
        (
            "    甲乙|×   丙丁|--------|  戊己庚|辛壬癸|--------|子丑寅卯",
            "甲乙 × 丁 = 戊己庚; 甲乙 × 丙 = 辛壬癸; 戊己庚 + 辛壬癸0 = 子丑寅卯",
        ),
    ],
)
def test_what_a_layout_means(rows, meant):
    puzzle = read(rows)
    for each in (puzzle, Alphametic.read(puzzle.write())):
        assert "; ".join(map(str, each.working.equations)) == meant


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("AB|+CD", "line 2: a column layout needs"),
        ("AB|---|CD", "line 1: there is only one number"),
        ("AB|+C|---|DE|+F", "line 5: this row comes after the result"),
        ("AB|+C|×D|---|EF", "both adds and multiplies"),
        ("AB|C|-D|---|EF", "line 2: this row needs a sign"),
        ("AB+C|+D|---|EF", "line 1: a row of a column layout"),
        (" A4| #3|+2B|---|99", "line 2: '#'"),
        ("AB|+C|---|DE|FG|+H|---|IJ", "line 5: this row could start a new puzzle"),
        ("AB|+C$|---|EF", "line 2: '\\$'"),
        ("A B|X C|---|D E", "line 2: the X could be a letter"),
        ("HOMEWORK|  SEND|+ MORE|------| MONEY", "line 1: this row is out of line"),
        ("    AB|×   CD|------|   EFG|HIJ|------|  KLMN", "line 5: this partial product"),
        ("AB|×CDE|--|FG|HI|--|KLMN", "2 partial products for a multiplier of 3"),
    ],
)
def test_faulty_layouts(rows, cause):
    with pytest.raises(InputError, match=cause):
        read(rows)


def test_long_multiplication_with_prime_digits():
    puzzle = read("  ???|×  ??|-----| ????|????|-----|?????; digits: 2,3,5,7")
    found = ["".join(map(str, each["blanks"].tolist())) for each in puzzlekit.solutions(puzzle)]
    assert found == [f"{775}{33}{775 * 3}{775 * 3}{775 * 33}"]
