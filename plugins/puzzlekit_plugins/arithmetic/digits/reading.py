"""Read the lines of one digit puzzle into its syntax tree, and write them back in one standard form."""

import re
from collections.abc import Sequence
from typing import Any

from puzzlekit import InputError
from puzzlekit.formats import plain_text, skip_title
from puzzlekit_plugins import limits
from puzzlekit_plugins.arithmetic.digits.characters import BLANK, WORD, is_shape, normalised, with_turkish_i
from puzzlekit_plugins.arithmetic.digits.division_rows import is_head
from puzzlekit_plugins.arithmetic.digits.layout import read_layout
from puzzlekit_plugins.arithmetic.digits.line_cleaning import refuse_ambiguous
from puzzlekit_plugins.arithmetic.digits.long_division import read_long_division
from puzzlekit_plugins.arithmetic.digits.parser import read_equations
from puzzlekit_plugins.arithmetic.digits.settings import SETTING, name_of, value_of
from puzzlekit_plugins.arithmetic.digits.splitting import is_equation, puzzle_lines
from puzzlekit_plugins.arithmetic.digits.syntax import Working, row_width

_FULL_STOP = re.compile(r"(?<=[\w?□)])\.$")


def read_text(text: str) -> tuple[tuple[str, ...], dict[str, Any]]:
    """The lines of a typed puzzle, emptied of all but arithmetic, and its settings."""
    _check_length([text])
    lines, settings = [], dict[str, Any]()
    for number, line in puzzle_lines(enumerate(text.splitlines(), 1)):
        for setting in SETTING.finditer(line):
            try:
                value = value_of(setting)
            except InputError as error:
                raise InputError(f"{setting[1]}: {error.reason}", number) from None
            if settings.setdefault(name_of(setting), value) != value:
                raise InputError(f"{setting[1]} is given twice", number)
        arithmetic = SETTING.sub(lambda setting: " " * len(setting[0]), line).rstrip()
        refuse_ambiguous(arithmetic, number)
        lines.append(_FULL_STOP.sub("", arithmetic) if "=" in arithmetic else arithmetic)
    return _with_named_square(_without_title(lines)), settings


def _with_named_square(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Among other shapes, a worksheet's □ may be a shape too, as in □+△=9; □-△=1. It is then written as ■."""
    text = "\n".join(lines)
    if text.count(BLANK) < 2 or not any(map(is_shape, normalised(text))) or re.search(f"[?_]|{BLANK} *{BLANK}", text):
        return lines
    if "■" in text or any(BLANK in number and number != BLANK for number in re.findall(WORD, normalised(text))):
        number = next(number for number, line in enumerate(lines, 1) if BLANK in line)
        raise InputError(
            "among shapes, □ could be a blank or a shape; write ? for blanks, or a shape such as ◆", number
        )
    return tuple(line.replace(BLANK, "■") for line in lines)


def refuse_question(lines: Sequence[str], working: Working) -> None:
    """Among letters, a lone ? at the very end may only be asking."""
    number, last = max((number, line) for number, line in enumerate(lines, 1) if line.strip())
    if re.search(r"[^\W_]\?$", last) and working.unknowns.count(BLANK) == 1 < len(working.unknowns):
        raise InputError("the last ? could be a blank or end a question; delete it, or write _ for a blank", number)


def _without_title(lines: list[str]) -> tuple[str, ...]:
    """One word such as Homework is no addend, if the rows under it are in capitals or in another script."""
    at, first = next(((at, line.strip()) for at, line in enumerate(lines) if line), (0, ""))
    rest = [line for line in lines[at + 1 :] if line]
    is_word = len(first) > 2 and first.isalpha() and first.istitle()
    rest_is_whole = len(rest) > 3 and normalised(rest[0].lstrip()[0]) not in "+-×÷"
    letters = "".join(filter(str.isalpha, "".join(rest))).replace("x", "")
    is_foreign = len(first) > 1 and first.isalnum() and not first.isascii() and letters.isascii()
    if rest_is_whole and (is_foreign or (is_word and not any(map(str.islower, letters)))):
        skip_title(first)
        lines[at] = ""
    return tuple(lines)


def read_working(lines: Sequence[str], base: int) -> Working:
    """Read a line of equations, a column layout or a long division. Empty lines count only in line numbers."""
    _check_length(lines)
    texts = with_turkish_i(plain_text("\n".join(lines))).split("\n")
    filled = [(number, text) for number, text in enumerate(texts, 1) if text.strip(" \t;")]
    if not filled:
        raise InputError("there is no equation here; write one with an = sign, such as SEND+MORE=MONEY")
    working = Working(base)
    if len(filled) > 1 and not any(is_equation(text) for _, text in filled):
        read = read_long_division if any(is_head(text) for _, text in filled) else read_layout
        read(filled, working)
        return working
    if len(filled) > 1:
        raise InputError("each line is a puzzle of its own; join the equations of one with ; on one line", filled[1][0])
    number, text = filled[0]
    try:
        read_equations(normalised(text), working)
    except InputError as error:
        raise InputError(error.reason, number if len(texts) > 1 else None) from None
    return working


def write_working(working: Working) -> tuple[str, ...]:
    """The one way in which a working is written, so that equal puzzles have equal lines."""
    if working.layout == "division":
        return tuple("".join(map(str, row)).rstrip() for row in working.rows)
    if working.layout == "line":
        return ("; ".join("".join(map(str, row)) for row in working.rows),)
    rows = [row if isinstance(row[0], str) else [" ", *row] for row in working.rows]
    width = max(row_width(row[1:]) for row in rows)
    return tuple(
        f"{sign} {' ' * (width - row_width(number))}{''.join(map(str, number))}".rstrip()
        if number
        else "-" * (width + 2)
        for sign, *number in rows
    )


def _check_length(lines: Sequence[str]) -> None:
    if sum(map(len, lines)) > limits.EQUATION_CHARACTERS:
        raise InputError(f"the puzzle is past the limit of {limits.EQUATION_CHARACTERS:,} characters")
