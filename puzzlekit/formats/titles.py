"""Decide whether a line beside a board is a title or a row, by what the board's legend can read of it."""

import re
from itertools import groupby
from typing import Any

from puzzlekit.cleaning.lines import (
    could_be_title,
    has_word,
    is_date,
    is_plainly_setting,
    is_title,
    setting,
    stated_size,
)
from puzzlekit.cleaning.spreadsheets import has_failed
from puzzlekit.errors import InputError
from puzzlekit.formats.legend import Legend
from puzzlekit.formats.rows import Row

_TOKEN = re.compile(r"[^\W\d\x00-\x7f]+|<-+|-+>|(?:[^\s,;|\"':()\[\]<>=←→\w]|[0-9A-Za-z_])+|[:()\[\]<>=←→]")
_NUMBERED = re.compile(r'[\s"]*[^\W\d_a-z][^:]*?[^:\s0-9] ?#?[0-9]+\b(?![:.])[^0-9]*')
"""A title such as `Puzzle 101`, whose one number may happen to be as long as a row."""


def is_words(row: Row, legend: Legend[Any], width: int) -> bool:
    """Is a line that cannot be read a title or a comment? If it could be a row with a slip in it, it is not."""
    text = row.text.strip().lstrip('"')
    if has_failed(text) or is_date(text) or (width and stated_size(text)):
        return is_date(text)
    if is_plainly_setting(text):
        raise InputError(f"{setting(text)} is not a setting of this puzzle", row.line)
    marked = text.startswith("//") or (text.startswith("#") and not legend._keeps("#"))
    if not marked and not could_be_title(text):  # where # is a cell, a comment must be nothing like a row
        tokens = row.readings()[-1][:2000]
        return text[:1] == "#" and abs(len(tokens) - width) > 1 and 2 * sum(map(legend._knows, tokens)) <= len(tokens)
    if is_worded_comment(text) or (not marked and (not has_word(text) or setting(text) or text.endswith(":"))):
        return True
    if width > 1 and not text.startswith(("# ", "//")) and has_cell_fields(row.text, legend, width):
        return False
    spaced_prose = " " in text and (is_title(text) or text.startswith("# "))  # is no row of packed groups
    for reading in row.readings()[: 1 if spaced_prose else 2]:
        tokens = [token for token in reading[:2000] if token]
        known = sum(map(legend._knows, tokens))
        if len(reading) == width and 2 * known > len(tokens) and (known + 1 == len(tokens) or not marked):
            return False
        if not marked and 2 * known > len(tokens) and " " not in text and text.isascii():
            return False
        if not marked and 4 * known > 3 * len(tokens) and not is_title(text) and not text.startswith("# "):
            return False
    return True


def is_readable_title(row: Row, cells: int, found: list[Row], width: int) -> bool:
    """Is a line a title though it can be read? One as long as a row must be a date, or stand out by its letter case."""
    if not is_title(row.text):
        return is_date(row.text) and cells != width
    if cells != width or is_date(row.text):
        return True
    others = "".join(other.text for other in found[:3] + found[-3:] if not is_title(other.text))
    alike = row.text.islower() if others.islower() else row.text.isupper() or others != others.upper()
    return len(found) > width and not alike


def holds_row(title: Row, rows: list[Row], legend: Legend[Any]) -> bool:
    """Is there a run of cells among the words of a title that would make one more row, as in `Level 3: 110`?"""
    text, usual = title.text.strip(), (rows[-1].cells(legend) or list(filter(None, rows[-1].tokens))) if rows else ()
    if len(usual) < 2 or is_date(text) or is_worded_comment(text) or text.startswith("//"):
        return False
    if len(rows) == len(usual) and _NUMBERED.fullmatch(text):
        return False
    if any("." in row.text for row in rows):  # then a year is not written as the rows are
        text = re.sub(r"(?<=[^\W\d_]) (?:19|20)[0-9]{2}\b", "", text)
    packed, dashed = "".join(usual[:2]) in rows[-1].text, any("-" in row.tokens for row in rows[:500])

    def is_cells(token: str) -> bool:
        if token.strip("-") == "" and not dashed:
            return False
        is_word = has_word(token) and not token.isupper() and token.lower() not in legend._tokens
        return not is_word and (legend._knows(token) or legend._knows_all(token))

    runs = [list(run) if cells else [] for cells, run in groupby(_TOKEN.findall(text), is_cells)]
    for run in runs[:1] if text.startswith("#") else runs:  # all that follows a # is a comment, unless # is a cell
        if len(run) >= len(usual) and legend._knows_all(run):
            return True
        groups = filter(legend._knows_all, ["".join(run), *run]) if packed or len(run) > 1 else ()
        if len(usual) in map(len, groups):
            return True
    return False


def is_worded_comment(line: str) -> bool:
    """Such as `# puzzle 1`, which is no row even where # and 1 are cells."""
    return line.startswith("# ") and has_word(line[2:].partition(" ")[0])


def has_cell_fields(text: str, legend: Legend[Any], width: int) -> bool:
    """Is it a row of a spreadsheet with words in one cell, such as #REF!, and not a title in its first field?"""
    splits = (text.split(delimiter) for delimiter in "\t;,")
    fields = [field.strip(' "') for split in splits if len(split) >= width for field in split]
    return any(field and legend._knows(field) for field in fields)
