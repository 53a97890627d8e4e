import io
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


@pytest.mark.parametrize(
    "data",
    [
        "1 -2 3\n4 0.5 6",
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
    ],
)
@pytest.mark.parametrize("kind", ["rational", "real"])
def test_every_way_of_writing_a_system_reads_alike(data, kind):
    assert read(data, kind) == SYSTEM


@pytest.mark.parametrize("printed", [str, repr])
def test_rows_that_numpy_wraps_stay_whole(printed):
    matrix = np.arange(100, 220).reshape(3, 40)
    assert read(printed(matrix)) == matrix.tolist()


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
        ("1 2 | 3 4", "exactly one number"),
        ("[[1 2 3]\n [4 5 6]", "brackets do not match"),
        ("[1 2] 3\n[4 5] 6", "line 1: '3' is outside"),
        (str(np.ones((40, 40))), "abridged"),
        ("1/0 2", "divides by zero"),
        ("1e999999999 2", "limit"),
        ("1 2".encode("utf-16"), "UTF-8"),
        (npy(np.array(SYSTEM)), "Python objects"),
        (npy(np.ones((3, 3)))[:-5], "damaged"),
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


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MATRIX_TEXT_BYTES", 5)
    with pytest.raises(InputError, match="too large"):
        read("1 2 3 4")
