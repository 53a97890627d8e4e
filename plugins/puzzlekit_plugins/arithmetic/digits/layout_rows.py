"""The lines of a column layout: rules, and rows that hold a sign and a number."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from puzzlekit import InputError
from puzzlekit_plugins.arithmetic.digits.characters import TIMES_LETTERS, WORD, normalised, quoted
from puzzlekit_plugins.arithmetic.digits.syntax import Word, Working
from puzzlekit_plugins.arithmetic.digits.tokens import word_symbols

_ROW = re.compile(rf"\s*+([-+×÷=]?)\)?\s*+({WORD}(?:\s+{WORD})*)\s*+([-+×÷=]?)\s*")
_RULE = re.compile(r"\s*+(?:[-=‾¯]\s*+){2,}")
_UNDERSCORE_RULE = re.compile(r"\s*_{3,}\s*")

Line = tuple[int, str]
Block = list[tuple[int, re.Match[str]]]


class Entry(NamedTuple):
    """A row of a layout. `text` is its line up to the end of its number."""

    line: int
    sign: str
    word: Word
    text: str

    def edges(self, wide: bool) -> tuple[int, int]:
        """Where its last two places end, counting characters or, if `wide`, the cells that they fill in a terminal."""
        before = self.text[: -len(self.word.symbols[-1])].rstrip()
        return width_of(before, wide), width_of(self.text, wide)


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(normalised(line)) is not None


def is_underscore_rule(line: str) -> bool:
    """Underscores are a rule only in a layout that has no other, as otherwise they are blanks."""
    return _UNDERSCORE_RULE.fullmatch(line) is not None


def read_blocks(lines: Sequence[Line], working: Working) -> list[list[Entry]]:
    """The rows between each rule and the next. A row that starts with = counts as having a rule above it."""
    dashed = any(is_rule(text) for _, text in lines[:-1])
    blocks: list[Block] = [[]]
    for number, text in lines:
        if is_rule(text) or (not dashed and is_underscore_rule(text) and number < lines[-1][0]):
            blocks.append([])
        elif row := _ROW.fullmatch(normalised(text).expandtabs()):
            blocks += [[]] if row[1] == "=" else []
            blocks[-1].append((number, row))
        else:
            raise InputError(f"a row of a column layout is a sign and one number, not {quoted(text.strip())}", number)
    blocks = [block for block in blocks if block]
    numbers = [row[2] for block in blocks for _, row in block]
    read: list[list[Entry]] = []
    for block in blocks:
        multiplied = bool(read) and read[-1][-1].sign == "×" and len(read[-1][-1].word.places) > 1
        read.append(_entries(block, numbers, working, multiplied))
    return read


def _entries(block: Block, numbers: list[str], working: Working, multiplied: bool) -> list[Entry]:
    """After a step that `multiplied` by several digits, rows with no sign are partial products."""
    entries = []
    signs = _signs(block)
    for at, (number, row) in enumerate(block):
        text, sign = row[2], signs[at]
        try:
            if at and not sign and _starts_with_times(text, numbers, any(signs) or multiplied):
                text, sign = text[1:].lstrip(), "×"
            column = row.end(2) - len(text) + 1
            entries.append(
                Entry(number, sign, working.word(word_symbols(text, column), column), row.string[: row.end(2)])
            )
        except InputError as error:
            raise InputError(error.reason, number) from None
    return entries


def _signs(block: Block) -> list[str]:
    """The sign before each row. One written after a number is the next row's, or the last row's own."""
    signs = [row[1].strip("=") for _, row in block]
    for at, (number, row) in enumerate(block):
        if after := row[3].strip("="):
            owner = min(at + 1, len(block) - 1)
            if signs[owner] not in ("", after):
                raise InputError(f"one number has two signs, {signs[owner]} and {after}; keep one", number)
            signs[owner] = after
    return signs


def _starts_with_times(text: str, numbers: list[str], needs_no_sign: bool) -> bool:
    """Is there an x in front of the number, which cannot be its first letter?"""
    if text[0] not in TIMES_LETTERS or len(text) == 1:
        return False
    letters = "".join(each for number in numbers for each in number.lstrip(TIMES_LETTERS) if each.isalpha())
    spaced_out = any(len(number.lstrip(TIMES_LETTERS).split()) > 1 for number in numbers)
    stands_out = letters.isupper() and text[0].islower()
    if not letters or (text[1].isspace() and (stands_out or not spaced_out or text[2].isspace())):
        return True
    if needs_no_sign and not stands_out:
        return False
    raise InputError(f"the {text[0]} could be a letter or a times sign; write * to multiply, or put + before the word")


def width_of(text: str, wide: bool) -> int:
    """The characters of a text or, if `wide`, the cells that it fills in a terminal."""
    shown = [each for each in text if not unicodedata.category(each).startswith("M")]
    return len(shown) + (wide and sum(unicodedata.east_asian_width(each) == "W" for each in shown))
