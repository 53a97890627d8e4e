"""Read the rows of a long division, and find the column of the dividend at which each step ends."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from puzzlekit import InputError
from puzzlekit_plugins.arithmetic.digits.characters import REMAINDER, WORD, normalised, quoted
from puzzlekit_plugins.arithmetic.digits.layout_rows import Line, width_of
from puzzlekit_plugins.arithmetic.digits.remainders import with_remainder_signs
from puzzlekit_plugins.arithmetic.digits.syntax import Word, Working
from puzzlekit_plugins.arithmetic.digits.tokens import word_symbols

_BRACKET = str.maketrans(dict.fromkeys("⟌|│┃丿", ")"))
_NUMBER = rf"{WORD}(?:\s++{WORD})*+"
_HEAD = re.compile(rf"\s*+({_NUMBER})\s*+\)\s*+({_NUMBER})\s*")
_QUOTIENT = re.compile(rf"\s*+({_NUMBER})\s*+(?:{REMAINDER}\s*+({_NUMBER})\s*)?")
_ROW = re.compile(rf"\s*+(-?)\)?\s*+({_NUMBER})\s*")
_DASHES = re.compile(r"\s*+[+┌╭,.]?(?:[-=‾¯]\s*+)+")
_UNDERSCORES = re.compile(r"\s*+_+\s*")
_LAYOUT = "write the quotient, then a row such as 7)84, then each product and what is left under it"


class Row(NamedTuple):
    """A number under the dividend. `text` is its line up to the end of the number."""

    line: int
    word: Word
    text: str


class DivisionRows(NamedTuple):
    quotient: Word
    remainder: Word | None
    """The one that is written beside the quotient, if any is."""
    divisor: Word
    dividend: Row
    rows: list[Row]
    """Each product, followed by what is left once it is taken away."""


def is_head(line: str) -> bool:
    """Is it the row of a long division that holds the divisor, the bracket and the dividend?"""
    return _HEAD.fullmatch(_normal(line)) is not None


def read_rows(lines: Sequence[Line], working: Working) -> DivisionRows:
    at = next(at for at, (_, text) in enumerate(lines) if is_head(text))
    head = _matched(_HEAD, lines[at][0], _normal(lines[at][1]))
    # Underscores are blanks only in a division whose first rows use them so. Its bar may be of underscores even then.
    has_underscores = "_" in lines[at][1]
    above = list(lines[:at])
    if above and _is_rule(above[-1][1], has_underscores and len(above) == 1):
        above.pop()
    if len(above) != 1:
        cause, line = ("this row is above the quotient", above[0]) if above else ("the quotient is missing", lines[at])
        raise InputError(f"{cause} of a long division; {_LAYOUT}", line[0])
    number, text = above[0]
    equation = with_remainder_signs(f"{head[2]}÷{head[1]}={_normal(text)}")
    top = _matched(_QUOTIENT, number, equation.partition("=")[2])
    quotient, remainder = _row(top, 1, number, working).word, _row(top, 2, number, working).word if top[2] else None
    divisor, dividend = (_row(head, group, lines[at][0], working) for group in (1, 2))
    rows = _steps(lines[at + 1 :], working, has_underscores or "_" in text)
    return DivisionRows(quotient, remainder, divisor.word, dividend, rows)


def end_columns(division: DivisionRows) -> list[int] | None:
    """For each product, how many digits of the dividend stand up to its end. None if the rows are not lined up."""
    dividend = division.dividend
    for wide in (False, True):
        reached = zip(accumulate(width_of(each, wide) for each in dividend.text), dividend.text, strict=True)
        edges = sorted({edge for edge, each in reached if not each.isspace()})[-len(dividend.word.places) :]
        ends = [width_of(row.text, wide) for row in division.rows]
        # What is left reaches as far as the next product, or after the last one to the end of the dividend.
        is_joined = all(left == reach for left, reach in zip(ends[1::2], [*ends[2::2], edges[-1]], strict=False))
        if is_joined and set(ends) <= set(edges):
            return [edges.index(end) + 1 for end in ends[::2]]
    return None


def _steps(lines: Sequence[Line], working: Working, underscores_are_blanks: bool) -> list[Row]:
    rows: list[Row] = []
    ruled = False
    for number, text in lines:
        if _is_rule(text, underscores_are_blanks):
            ruled = True
            continue
        found = _matched(_ROW, number, _normal(text))
        is_product = len(rows) % 2 == 0
        if (is_product and ruled and rows) or (found[1] and not is_product):
            raise InputError("each step of a long division is one product, a rule, and what is left", number)
        rows.append(_row(found, 2, number, working))
        ruled = False
    return rows


def _normal(line: str) -> str:
    return normalised(line).translate(_BRACKET).expandtabs()


def _is_rule(line: str, underscores_are_blanks: bool) -> bool:
    return bool(_DASHES.fullmatch(normalised(line)) or (not underscores_are_blanks and _UNDERSCORES.fullmatch(line)))


def _matched(pattern: re.Pattern[str], number: int, text: str) -> re.Match[str]:
    if found := pattern.fullmatch(text):
        return found
    raise InputError(f"a row of a long division is one number, with ? for a blank, not {quoted(text.strip())}", number)


def _row(found: re.Match[str], group: int, number: int, working: Working) -> Row:
    column = found.start(group) + 1
    try:
        return Row(number, working.word(word_symbols(found[group], column), column), found.string[: found.end(group)])
    except InputError as error:
        raise InputError(error.reason, number) from None
