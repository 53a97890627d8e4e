import io
import random
from fractions import Fraction

import numpy as np
import pytest

from puzzlekit import limits
from puzzlekit.deadline import NEVER
from puzzlekit.errors import InputError
from puzzlekit.linalg.text.reading import read_system

SYSTEM = [[1, -2, 3], [4, Fraction(1, 2), 6]]


def read(data, kind="rational"):
    a, b = read_system(io.BytesIO(data.encode() if isinstance(data, str) else data), kind, NEVER)
    return np.column_stack([a, b]).tolist()


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


FORMS = [
    "1 -2 3\n4 0.5 6",
    *(f"{first}\n1 -2 3\n4 0.5 6" for first in ("2", "2 2", "2,3", "（1）", "第1题")),
    "\ufeff1,-2,3\r\n\r\n4,.5,6\r\n,,\r\n",
    "1, -2, 3,\r4, 5e-1, +6,",
    "sep=;\nx;y;b\n1;-2;3\n4;0,5;6\n;;\n",
    ";;;\n;1;-2;3;\n;4;0.5;6;",
    "1\t-2\t\t3\n4\t0,5\t\t6",
    "\t1 -2\t3\n\t4 1/2\t6",
    '"x (kg)","y","b"\n"1","-2","3"\n"4","0,5","6"',
    "1 -2 3\n4 0,5 6",
    "a,b,total\n1,-2,3\n4,0.5,6",
    ",My system,\n1,-2,3\n4,0.5,6",
    "1 −2 | 3\n4 1 / 2 | 6",
    "1,-2 = 3\n4,½ = 6",
    "1,-2,|,3\n4,1/2,|,6",
    "１　－２　３\n４　０．５　６",
    "Exercise 3\n[A | b]\n------\nx1 x2 b\n1 -2 3  # first\n% note\n// note\n4 0.5 6",
    "| x | y | b |\n|---|---|---|\n| 1 | -2 | 3 |\n| 4 | 0.5 | 6 |",
    "1 -2 3; 4 0.5 6",
    "1 -2 | 3; 4 0.5 | 6",
    "A = [1, -2, 3; 4, 0.5, 6];",
    "[1 -2 3\n 4 0.5 6]",
    "[1 -2 | 3]\n[4 0.5 | 6]",
    "[\n  [1, -2, 3],\n  [4, 0.5, 6],\n]",
    "{{1, -2, 3}, {4, 1/2, 6}}",
    "[(1, -2, 3), (4, np.float64(0.5), 6)]",
    repr(SYSTEM),
    repr(np.array(SYSTEM)),
    repr(np.array(SYSTEM, dtype=np.float32)),
    str(np.array(SYSTEM, dtype=float)),
    npy(np.array(SYSTEM, dtype=float)),
    "2026-01-31\n2x3\n1 ‒2 3 % first\n4 0.5 6 // second",
    "1) 1 -2 : 3\n2) 4 0.5 : 6",
    "R1: 1 -2 ⋮ 3\nR2: 4 0.5 ⋮ 6",
    "“1”、“-2”、“3”\n4、0.5、6",
    "     [,1] [,2] [,3]\n[1,]    1 -2.0    3\n[2,]    4  0.5    6",
    "2×3 Matrix{Rational{Int64}}:\n 1 -2 3\n 4 1//2 6",
    ">> A = [1 -2; 4 0.5];\n>> b = [3 6]'",
    "A = [1 -2; 4 0.5]; b = [3; 6];",
    "import numpy as np\nA = np.array([[1, -2], [4, 0.5]])\nb = np.array([3, 6])",
    "Out[3]: tensor([[1., -2., 3.],\n        [4., .5, 6.]])",
    "sp.Matrix([[1, -2, 3], [4, Rational(1, 2), 6]])",
    "⎡1  -2   3⎤\n⎢         ⎥\n⎣4  1/2  6⎦",
    "┌───┬─────┬───┐\n│ 1 │  -2 │ 3 │\n├───┼─────┼───┤\n│ 4 │ 0.5 │ 6 │\n└───┴─────┴───┘",
    r"{\displaystyle \left[{\begin{array}{rr|r}1&-2&3\\4&\frac{1}{2}&6\end{array}}\right]}",
    "$$\n\\begin{pmatrix}\n1 & -2 & 3 \\\\\n4 & 0{,}5 & 6\n\\end{pmatrix}\n$$",
    "[■(1&−2&3@4&1/2&6)]",
]


@pytest.mark.parametrize("data", FORMS)
@pytest.mark.parametrize("kind", ["rational", "real"])
def test_every_way_of_writing_a_system_reads_alike(data, kind):
    assert read(data, kind) == SYSTEM


@pytest.mark.parametrize("printed", [str, repr])
def test_rows_that_numpy_wraps_stay_whole(printed):
    matrix = np.arange(100, 220).reshape(3, 40)
    assert read(printed(matrix)) == matrix.tolist()


def test_a_title_is_quoted_and_a_comment_is_not(caplog):
    assert read("% a comment\nExercise 3\n1 -2 3\n4 0.5 6") == SYSTEM
    assert caplog.messages == ["Skipped as a title: 'Exercise 3'. No rule is taken from a title."]


def test_numbers_are_read_exactly():
    assert read(f"0.1 1.000000000000000000e+00 {'9' * 5000}") == [[Fraction(1, 10), 1, 10**5000 - 1]]


def test_one_clear_decimal_comma_settles_the_others():
    assert read("1,250;0,5;1") == [[1.25, 0.5, 1]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "no rows"),
        ("x+y=z", "no rows"),
        ("[]", "line 1"),
        ("1\n2", "right side"),
        ("3\n1 2 3\n4 5 6", "this row has"),
        ("1 2 3 is the first equation\n4 5 6", "line 1: this could be a row with words"),
        ("1 2 3\n\n4 5", "line 3: this row has 2 entries but line 1 has 3"),
        ("1 O 3\n4 5 6", "line 1: 'O' is not a number"),
        ("a b 3\n4 5 6", "line 1: 'a' is not a number"),
        ("nan nan\n4 5", "line 1: 'nan' is not a number"),
        ("1 2 3\n4 5 \x1b[2J", r"line 2: '\\x1b"),
        ("1,,3\n4,5,6", "line 1: cell 2 is empty"),
        ("1\t\t5\n\t1\t6", "line 1: cell 2 is empty"),
        ("1,2,#N/A\n4,5,#N/A", "line 1: '#N/A' is not a number"),
        ("#REF!,2,3\n4,5,6", "line 1: '#REF!' is not a number"),
        (",x,y,b\n0,1,2,3\n1,4,5,6", "line 1: the first column has no heading"),
        ("x,y,b\n1,2,\n4,5,", "line 1: the header names 3 columns"),
        ("b,x,y\n3,1,2\n6,4,5", "line 1: the right side must be the last"),
        ("1,234;2;3", "write 1.2340 or 1234"),
        ("1.234;2;3", "write 1.2340 or 1234"),
        ("1,5;2.5;3", "use points alone"),
        ("1 234\t2\n1 567\t3", "line 1: '1 234' is not a number"),
        ("1,2;3,4", "could be decimal"),
        ("1,2 3\n4,5 6", "one separator"),
        ("1 2 |\n3 4 |", "the right side must follow"),
        ("[[1 2 3]\n [4 5 6]", "brackets do not match"),
        ("[1 2] 3\n[4 5] 6", "line 1: '3' is outside"),
        (str(np.ones((40, 40))), "abridged"),
        ("2x + 3y = 5\nx - y = 1", "line 1: '2x' is not a number.*is written 2 -1"),
        ("$1.00,$2.00\n4,5", "line 1: '.1.00' is not a number"),
        ("√2 √3\n4 5", "line 1: '√2' is not a number"),
        ("pi,sqrt(2),3\n4,5,6", "line 1: 'pi' is not a number"),
        ("TRUE,FALSE,1\n0,1,1", "line 1: 'TRUE' is not a number"),
        ("Jan-02,03-Apr\n4,5", "line 1: 'Jan-02'.*for a date"),
        ("1;50 %\n2;20 %", "line 1: '50 %' is not a number"),
        ("1\t(2)\n3\t4", "line 1.*a minus in front"),
        ("1\t1 1/2\t3\n4\t2 1/2\t6", "line 1.*mixed number"),
        ("1 000 2 000", "line 1: 000 could be part of a number"),
        ("1\u202f200 2\u202f300", "line 1: 1 200 could be one number"),
        ("1.200\t2", "write 1.2000 or 1200"),
        ("1 2 3 / 4 5 6", "could divide or end a row"),
        ("1. 5 2 3\n2. 4 5 6", "may number the rows"),
        ("   x  y  b\n0  1  2  3\n1  4  5  6", "line 1: the first column has no heading"),
        ("|   | x | b |\n|---|---|---|\n| 0 | 1 | 2 |", "line 1: the first column has no heading"),
        ("#,x,b\n1,7,2\n2,4,5", "line 1: the first column numbers the rows"),
        ("[[1, 2], [3, 4]]\n[5, 6]", "line 2: there is more than one matrix"),
        ("[[[1, 2], [3, 4]], [5, 6]]", "more than one matrix"),
        ("A = [1 2; 3 4]\nx = [5 6]", "line 2: there is more than one matrix"),
        ("A = [1 2; 3 4]\nb = [5 6 7]", "line 2: b needs one number for each row"),
        ("[1 2; 3 4]'", "outside"),
        ("A =\n\n   1.0e+03 *\n\n  1.0000  0.0020", "line 3: MATLAB"),
        ("%%MatrixMarket matrix coordinate real general\n2 3 1\n1 1 5", "Matrix Market"),
        ("Solve mod 7\n1 2", "line 1.*give --mod 7"),
        ("1/0 2", "divides by zero"),
        ("1e999999999 2", "limit"),
        ("1 2".encode("utf-16"), "UTF-8"),
        (npy(np.array(SYSTEM)), "Python objects"),
        (npy(np.ones((3, 3)))[:-5], "damaged"),
        (npy(np.ones((3, 3))).replace(b"<f8", b"<08"), "damaged"),
        (npy(np.array([["1", "2"]])), "finite real numbers"),
        (npy(np.ones(3)), "right side"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_wrong_or_ambiguous_is_named(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


@pytest.mark.parametrize(
    ("kind", "cell", "message"), [("integer", "1/2", "not an integer"), ("real", "1e-400", "exact")]
)
def test_a_number_of_the_wrong_kind_is_named_with_its_line(kind, cell, message):
    with pytest.raises(InputError, match=f"line 2: '{cell}'.*{message}"):
        read(f"1 2\n{cell} 3", kind)


def test_a_title_is_not_a_header_and_may_name_the_modulus_in_use():
    assert read("My system\n1 2 3\n2 5 6") == read("Solve mod 7\n1 2 3\n2 5 6", "integer") == [[1, 2, 3], [2, 5, 6]]


@pytest.mark.parametrize(
    ("limit", "within", "past"),
    [
        ("MATRIX_TEXT_BYTES", "1 2 3 4 ", "1 2 3 4 5"),
        ("MATRIX_TEXT_BYTES", "1e4 1e4", "1e4 1e5"),
        ("MATRIX_TEXT_ROWS", "1 2\n" * 8, "1 2\n" * 9),
        ("MATRIX_TEXT_ROWS", "1 2;" * 8, "1 2;" * 9),
        ("MATRIX_TEXT_ROWS", str([[1, 2]] * 8), str([[1, 2]] * 9)),
        ("MATRIX_TEXT_ROWS", f"[{'1 2;' * 8}]", f"[{'1 2;' * 9}]"),
    ],
)
def test_a_file_just_past_a_limit_is_refused(monkeypatch, limit, within, past):
    monkeypatch.setattr(limits, limit, 8)
    assert read(within)
    with pytest.raises(InputError, match="limit"):
        read(past)


PIECES = [*"0123456789 \t\n,;|=[](){}./-+e\"'#%&\\x½−\u00a0", "\\\\", "b = ", "...", "1e9999", "\r\n", "---"]


def mutated(chance):
    text = chance.choice([form for form in FORMS if isinstance(form, str)] + [""] * 9)
    for _ in range(chance.randint(1, 3 if text else 20)):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(["", *chance.choices(PIECES, k=3)]) + text[at + chance.choice([0, 0, 1, 5]) :]
    return text


def test_damaged_text_is_refused_or_gives_a_system_that_reads_back():
    chance, accepted = random.Random(1), 0
    for _ in range(3000):
        try:
            rows = read(mutated(chance))
        except InputError:
            continue
        accepted += 1
        if max(abs(entry.numerator) + entry.denominator for row in rows for entry in row) < 10**100:
            assert read("\n".join(" ".join(map(str, row)) for row in rows)) == rows
    assert 300 < accepted < 2700
