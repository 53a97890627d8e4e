"""Titles and a header are skipped, unless they show that the numbers are not simply the matrix [A | b]."""

import re

from puzzlekit.cleaning.lines import has_word, stated_size
from puzzlekit.errors import InputError
from puzzlekit.linalg.text.cells import SPACE, Row, column_names
from puzzlekit.linalg.text.lines import NUMERIC, TOKEN, Line

MODULUS = re.compile(r"\b(?:mod(?:ulo|ulus)?[\s:=]*+|GF\[)(\d{1,100})\b", re.IGNORECASE)
LABEL = re.compile(r"(?:#|no|nr|id|index|row|eqn?|equation|unnamed: 0)\.?")


def refuse_modulus(headings: list[Line]) -> None:
    for number, text in headings:
        if found := MODULUS.search(text):
            raise InputError(f"this line names a modulus; give --mod {found[1]}, or put # before the line", number)


def refuse_worded_rows(headings: list[Line], width: int) -> None:
    for number, text in headings:
        if "0" * width in "".join("0" if NUMERIC.fullmatch(token) else " " for token in TOKEN.findall(text)):
            raise InputError("this could be a row with words beside it; delete the words, or put # before them", number)


def is_size(line: Line, rows: list[Row]) -> bool:
    """Does a line give the number of these rows, and perhaps that of their unknowns or of their columns?"""
    size, height, width = stated_size(line.text), len(rows), len(rows[0].cells)
    sizes = [height], sorted([height, width - rows[0].sides]), sorted([height, width])
    return height > 1 and len(size) < width and size in sizes


def check_columns(header: Line | None, rows: list[Row], separator: str) -> None:
    first, width = [cells[0] for _, cells, _ in rows], len(rows[0].cells)
    if _counts(first, ".") and not any(cell.endswith(".") for _, cells, _ in rows for cell in cells[1:]):
        raise InputError("1. and 2. may number the rows; delete them, or write them with no point", rows[0].number)
    if header is None:
        return
    names = column_names(header, separator)
    named = [name for name in names if name]
    if separator == SPACE and header.text[0] not in ' "' and has_word(header.text.lower().replace("rhs", "")):
        names = []  # a title
    unnamed = len(names) == width > 2 and named == names[1:]
    if unnamed or (_counts(first, "") and len(names) == width - 1 > 1):
        raise InputError("the first column has no heading; name it, or delete it if it numbers the rows", header.number)
    if _counts(first, "") and len(named) == width and LABEL.fullmatch(named[0]):
        raise InputError("the first column numbers the rows; delete it", header.number)
    if separator != SPACE and len(named) > width and not any(" " in name for name in named):
        raise InputError(f"the header names {len(named)} columns but the rows fill {width}; write 0s", header.number)
    # Beside an a or a c, b is just another unknown.
    right_sides = {"rhs"} if {"a", "c", "rhs"} & set(named) else {"b"}
    if len(named) == width and right_sides & set(named[:-1]):
        raise InputError("the right side must be the last column; move it there, or rename it", header.number)


def _counts(cells: list[str], ending: str) -> bool:
    """Do they count up from 0 or 1?"""
    return len(cells) > 1 and any(
        all(cell == f"{number}{ending}" for number, cell in enumerate(cells, start)) for start in (0, 1)
    )
