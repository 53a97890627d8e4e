"""Reading the cells of a matrix as numbers."""

import math
import re
import sys
from decimal import Decimal
from fractions import Fraction
from typing import Literal

import numpy as np

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg.memory import require_room
from puzzlekit.linalg.solution import Array
from puzzlekit.linalg.text.cells import SPACE, Row
from puzzlekit.linalg.text.lines import MONTH

Kind = Literal["integer", "rational", "real"]

DECIMAL = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE]([-+]?\d{1,9}))?"
NUMBER = re.compile(rf"{DECIMAL}(?:/{DECIMAL})?")
SHORT_INTEGER = re.compile(r"[-+]?\d{1,18}")
DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?")
EXPONENT = re.compile(r"[eE][-+]?0*(\d{1,4})\b")
PADDED = re.compile(r"0\d{2,}")
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def parse_numbers(rows: list[Row], separator: str, kind: Kind, deadline: Deadline) -> Array:
    width, matrix = len(rows[0].cells), []
    if kind == "rational":
        require_room("the matrix", (len(rows), width - 1), object)
    _require_one_meaning(rows, separator)
    if kind != "real":
        _require_short(rows, deadline)
    for line, cells, _ in rows:
        deadline.check()
        if separator == SPACE and (padded := next(filter(PADDED.fullmatch, cells), None)):
            fix = "put a space between every two numbers and none inside one, and drop leading zeros"
            raise InputError(f"{padded[:40]} could be part of a number or several numbers; {fix}", line)
        numbers = [_number(cell, kind, line) for cell in cells]
        if len(numbers) != width:
            first = f"line {rows[0].number} has {width}"
            raise InputError(f"this row has {len(numbers)} entries but {first}; write 0 for an absent unknown", line)
        matrix.append(np.array(numbers, dtype=np.float64 if kind == "real" and _fit_floats(numbers) else object))
    return np.array(matrix)


def _fit_floats(numbers: list[int | float | Fraction]) -> bool:
    """A row that floats would round is kept as it is, in case its rank must be settled exactly."""
    return Fraction not in map(type, numbers) and -(2**53) <= min(numbers) <= max(numbers) <= 2**53


def _require_short(rows: list[Row], deadline: Deadline) -> None:
    """Read exactly, the six characters of 1e9999 take the room of ten thousand."""
    digits = 0
    for line, cells, _ in rows:
        deadline.check()
        digits += sum(map(int, EXPONENT.findall(" ".join(cells))))
        if digits > limits.MATRIX_TEXT_BYTES:
            raise InputError(f"the exponents are past the limit of {limits.MATRIX_TEXT_BYTES:,} digits in all", line)


def _require_one_meaning(rows: list[Row], separator: str) -> None:
    """Refuse 1,234 unless another cell shows that commas are decimal, and 1.234 where points may group thousands."""
    commas = [
        (number, cell) for number, cells, _ in rows for cell in cells if "," in cell and DECIMAL_COMMA.fullmatch(cell)
    ]
    points = [(number, cell) for number, cells, _ in rows for cell in cells if "." in cell and NUMBER.fullmatch(cell)]
    if commas and points:
        raise InputError(
            f"{commas[0][1]} has a comma but {points[0][1]} has a point; use points alone, and no thousands marks",
            commas[0][0],
        )
    # Among whole numbers, a spreadsheet would show the decimal 1.250 as 1.25.
    is_foreign = separator == ";" or (separator == "\t" and any(cell.endswith("0") for _, cell in points))
    doubtful = commas or (points if is_foreign and len(points) < len(rows) * len(rows[0].cells) else [])
    if doubtful and all(MAYBE_THOUSANDS.fullmatch(cell) for _, cell in doubtful):
        number, cell = doubtful[0]
        whole, rest = re.split("[.,]", cell)
        raise InputError(f"{cell} could be a decimal or thousands; write {whole}.{rest}0 or {whole}{rest}", number)


def _number(cell: str, kind: Kind, line: int) -> int | float | Fraction:
    if SHORT_INTEGER.fullmatch(cell):
        return int(cell)
    text = cell.replace(",", ".") if DECIMAL_COMMA.fullmatch(cell) else cell
    shown = repr(cell if len(cell) <= 40 else cell[:40] + "…")
    if not (match := NUMBER.fullmatch(text)):
        raise InputError(f"{shown} is not a number; {_advice(cell)}", line)
    if len(text) + sum(abs(int(exponent)) for exponent in match.groups("0")) > limits.NUMBER_DIGITS:
        raise InputError(f"{shown} is past the limit of {limits.NUMBER_DIGITS:,} digits", line)
    if kind == "real" and "/" not in text and 0 < abs(rounded := float(text)) < math.inf:
        written = Decimal(text) if len(text) > 16 else None  # it may have digits that the float has lost
        if written is None or abs(Decimal(rounded) - written).scaleb(-int(written.as_tuple().exponent)) < 1:
            return rounded
    # Decimal reads any number of digits, where int stops at 4,300.
    top, _, bottom = text.partition("/")
    if not (divisor := Fraction(Decimal(bottom or 1))):
        raise InputError(f"{shown} divides by zero", line)
    value = Fraction(Decimal(top)) / divisor
    if kind == "integer" and value.denominator != 1:
        raise InputError(f"{shown} is not an integer, as every entry must be with --mod", line)
    if kind == "real" and value and not math.ulp(0) <= abs(value) <= sys.float_info.max:
        raise InputError(f"{shown} is outside the range of floating point; use --exact", line)
    return value.numerator if value.denominator == 1 else value


def _advice(cell: str) -> str:
    if re.fullmatch(r"[-+]?\d+(?: \d+/\d+|[¼-¾⅐-⅞])", cell):
        return "write a mixed number as one fraction, such as 3/2"
    if re.fullmatch(rf"\d+-[A-Za-z]{{3}}|(?:{MONTH})-\d+|\d+/\d+/\d+", cell, re.IGNORECASE):
        return "a spreadsheet took a fraction for a date, so type it there as =1/3"
    if re.fullmatch(r"\[[\d.,]+\]|[\d.,]+-", cell):
        return "write a negative number with a minus in front and no brackets"
    if cell in "+-" or re.fullmatch(r"[-+]?[\d.]*\*?[a-z]_?\d?(?: ?[-+].*)?", cell):
        return "give only the coefficients, each with its sign: 2x - y = 1 is written 2 -1 | 1"
    if re.fullmatch(r"[-+\d.,'\s]*\d", cell):
        return "use one separator throughout, and none within a number"
    return "give only the coefficients, such as -3, 0.5 or 1/3, and begin a comment with #"
