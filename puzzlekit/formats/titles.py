"""Decide whether a line beside a board is a title or a row, by what the board's legend can read of it."""

import re
from collections.abc import Sequence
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
_MEASURE = re.compile(r"(?i)\b(?:date|difficulty|page|rat(?:ed|ing)|score|time|version)\W*[0-9][0-9.]*")
_SERIAL = re.compile(
    r"(?i)(?:\b(?:day|game|grid|id|level|n[or]\.?|number|problem|puzzle):? ?|[^\W\d] #|[第№] ?)[0-9]++(?!\.)"
)
_YEAR = re.compile(r"(?<=[^\W\d_]) (?:19|20)[0-9]{2}\b")
"""Numbers that a title accounts for. After any other word, a number as long as a row is refused and never skipped."""


def is_words(row: Row, legend: Legend[Any], width: int) -> bool:
    """Is a line that cannot be read a title or a comment? If it could be a row with a slip in it, it is not."""
    text = row.text.strip().lstrip('"')
    if is_date(text) or is_worded_comment(text):
        return True
    if has_failed(text) or (width and stated_size(text)):
        return False
    if is_plainly_setting(text):
        raise InputError(f"{setting(text)} is not a setting of this puzzle", row.line)
    if text.startswith("#") and not legend._keeps("#"):  # a comment, unless each # stands in the place of a cell
        tokens = row.readings()[0 if re.match("#+ ", text) else -1]
        others = [token for token in tokens if token != "#"]
        is_slip = len(tokens) == width > 2 and bool(others) and legend._knows_all(others)
        return not is_slip and (text.startswith("# ") or not has_cell_fields(row.text, legend, width))
    if not could_be_title(text):  # where # is a cell, a comment must be nothing like a row
        tokens = row.readings()[-1]
        return text.startswith("#") and abs(len(tokens) - width) > 1 and _share_of_cells(tokens, legend) <= 1 / 2
    return not has_word(text) or bool(setting(text)) or text.endswith(":") or not _is_damaged_row(row, legend, width)


def _is_damaged_row(row: Row, legend: Legend[Any], width: int) -> bool:
    """Is a line with a word in it mostly cells? The less it is like a row in length and spacing, the more it needs."""
    text = row.text.strip()
    is_prose = is_title(text) or text.startswith("# ")
    for tokens in [row.tokens] if is_prose and " " in text else row.readings():
        is_like_a_row = len(tokens) == width or (" " not in text and text.isascii())
        if _share_of_cells(tokens, legend) > (1 / 2 if is_like_a_row else 1 if is_prose else 3 / 4):
            return True
    return has_cell_fields(row.text, legend, width)


def _share_of_cells(tokens: Sequence[str], legend: Legend[Any]) -> float:
    known = [legend._knows(token) for token in tokens[:2000] if token]
    return sum(known) / max(1, len(known))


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
    text = title.text.strip()
    usual = (rows[-1].cells(legend) or list(filter(None, rows[-1].tokens))) if rows else ()
    if len(usual) < 2 or is_date(text) or is_worded_comment(text):
        return False
    is_square = len(rows) == len(usual)  # then it shows no sign of a lost row
    text = _MEASURE.sub(":", _SERIAL.sub(":", text) if is_square else text)
    if is_square or any("." in row.text for row in rows):
        text = _YEAR.sub("", text)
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
    return line.lstrip().startswith("//") or (line.startswith("# ") and has_word(line[2:].partition(" ")[0]))


def has_cell_fields(text: str, legend: Legend[Any], width: int) -> bool:
    """Is it a row of a spreadsheet with words in one cell, such as #REF!, and not a title in its first field?"""
    splits = (text.split(delimiter) for delimiter in "\t;,")
    fields = [field.strip(' "') for split in splits if len(split) >= width > 1 for field in split]
    return any(field and legend._knows(field) for field in fields)
