"""Finding the rows of a matrix among titles, comments and rules."""

import re
from typing import NamedTuple

from puzzlekit import limits
from puzzlekit.cleaning.lines import NUMBERING, could_be_title, has_word, is_aside, skip_title
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg.text.spelling import plain

LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
NOTHING = re.compile(r"""[\s,;"|]*+|[\s|:+]*+[-=_]{3}[-=_+|:\s]*+|\s*+```\w*+\s*+""")
OPENING = re.compile(r"\s*+(?:\w++\s*+=\s*+)?(?=\[)")
TOKEN = re.compile(r"""[^][\s,;|="]+""")
NUMERIC = re.compile(r"[-+]?\.?\d[\d./]*+(?:e[-+]?\d+)?", re.IGNORECASE)
MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
VALUE = re.compile(rf"\W*+(?:\d|(?:nan|inf|true|false|pi|π|sqrt|(?:{MONTH})-\d+)$)", re.IGNORECASE)
"""The start of a cell that was meant as a number: 3, $3, √3, 3kg, or what a spreadsheet made of 1/3."""


class Line(NamedTuple):
    number: int
    text: str


def matrix_lines(text: str, deadline: Deadline) -> tuple[list[Line], list[Line]]:
    """The lines of words above the matrix, and the lines of the matrix."""
    texts = LINE_END.split(text.rstrip("\r\n"), limits.MATRIX_TEXT_ROWS)
    check_rows(max(len(texts), text.count("[") - 1))
    headings: list[Line] = []
    lines: list[Line] = []
    for number, raw in enumerate(texts, 1):
        deadline.check()
        line = Line(number, plain(raw, number))
        if NOTHING.fullmatch(line.text):
            continue
        is_heading = not lines and (_is_heading(line.text) or is_aside(raw) or NUMBERING.fullmatch(raw.rstrip()))
        (headings if is_heading else lines).append(line)
        if is_heading and not re.fullmatch(r"\s*\w+\s*=\s*", line.text):  # `A =` only names the matrix below it
            skip_title(raw)
    if not lines:
        raise InputError("there are no rows of numbers; write each equation as its coefficients, as in: 1 2 | 3")
    return headings, lines


def check_rows(count: int) -> None:
    if count > limits.MATRIX_TEXT_ROWS:
        raise InputError(f"the text is past the limit of {limits.MATRIX_TEXT_ROWS:,} lines or rows; save it as .npy")


def _is_heading(line: str) -> bool:
    """A first row with slips in it must not pass for a title, so a line with numbers needs real words as well."""
    opening = OPENING.match(line)
    tokens = TOKEN.findall(line, opening.end() if opening else 0, 1000)
    words = [token for token in tokens if not VALUE.match(token)]
    if len(words) == len(tokens) or (could_be_title(line) and not has_word(line)):  # a header, a date or a size
        return bool(tokens)
    return 2 * sum(bool(NUMERIC.fullmatch(token)) for token in tokens) <= len(tokens) and has_word(" ".join(words))
