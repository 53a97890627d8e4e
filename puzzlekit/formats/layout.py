"""Find a board's rows among titles, comments, frames and empty lines."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from puzzlekit.cleaning.characters import quoted
from puzzlekit.cleaning.lines import has_word, is_aside, is_date, is_title, setting, skip_title
from puzzlekit.cleaning.spreadsheets import has_failed
from puzzlekit.errors import InputError
from puzzlekit.formats.board import checked_shape
from puzzlekit.formats.labels import without_table_heading
from puzzlekit.formats.legend import Legend
from puzzlekit.formats.lists import OPENING, listed_rows
from puzzlekit.formats.rows import Row, cut

_FRAME = re.compile(r"[-=*+|:.' \t]+")
_STROKE = re.compile(r"[-=*]{2}|[-=][+|]|[+|][ :]*[-=]|\+ +\+|- -|\* \*")
_SIZE = re.compile(r"[#/ ]*([0-9]{1,5}) ?[x×X] ?([0-9]{1,5})[\s,;]*")
_REMARK = re.compile(r" (?:#|//) ?[^\W\d_]{3}.*")


class Layout(NamedTuple):
    rows: list[Row]
    titled: bool
    gaps: list[int]
    """The index of each row that an empty line or a comment parts from the row before."""
    listed: bool = False


def is_frame(line: str) -> bool:
    return bool(_FRAME.fullmatch(line) and _STROKE.search(line))


def find_rows(text: str, legend: Legend[Any], largest: int) -> Layout:
    lines = text.split("\n")
    found: list[Row] = []
    frames: list[Row] = []
    for number, line in enumerate(lines, 1):
        if not line.strip(" ") or is_aside(line):
            continue
        if "[" in line and not legend._keeps("[") and (opening := OPENING.match(line)):
            rows = listed_rows("\n".join(lines[number - 1 :])[opening.end() :], number)
            if stray := [row for row in found if not _is_words(row, legend, len(rows), 0)]:
                raise InputError(f"{quoted(stray[0].text)} stands before the list", stray[0].line)
            return Layout(rows, bool(found), [], listed=True)
        if is_frame(line):
            frames.append(cut(number, line, legend))
        else:
            found += _rows_on(number, line, legend, largest)
            checked_shape(max(1, len(found) // 2 - 500), 1, largest)  # early and loose: titles are still among them
    if "\t" in text and _only_indented(found):
        found = [cut(row.line, row.text.strip(), legend) for row in found if row.text.strip()]
    found = without_table_heading(found, frames, legend)

    readable = [row.cells(legend) for row in found]
    widths = Counter(len(cells) for cells in readable if cells and any(cells))
    width = max(reversed(widths), key=widths.__getitem__, default=0)
    height = sum(cells is not None for cells in readable)
    dashes = _rows_of_dashes(frames, found, legend, width)
    pieces = Counter(row.line for row in found)
    words = {
        row.line
        for row, cells in zip(found, readable, strict=True)
        if pieces[row.line] == 1
        and (_is_words(row, legend, height, width) if cells is None else _is_heading(row, len(cells), found, width))
    }
    rows = sorted([row for row in found if row.line not in words] + dashes, key=lambda row: row.line)
    for row in found:
        if row.line in words:
            skip_title(row.text)
    rows = _between_titles(rows, [row for row in found if row.line in words])
    slashed = [one.line for one, two in pairwise(rows) if one.line == two.line]
    if slashed and rows[0].line != rows[-1].line:
        raise InputError("a line with / in it is a whole board, but there are rows on other lines too", slashed[0])
    ruled = {row.line for row in frames}
    gaps = [
        index
        for index, (above, below) in enumerate(pairwise(rows), 1)
        if not ruled.issuperset(range(above.line + 1, below.line))
    ]
    return Layout(rows, bool(rows) and min(words, default=rows[0].line) < rows[0].line, gaps)


def _only_indented(rows: list[Row]) -> bool:
    """Are the tabs all at the ends of lines, and not those of a table that has at most one cell in each row?"""
    tabbed = [row.text for row in rows if "\t" in row.text]
    tabs, indents = {text.count("\t") for text in tabbed}, {text[0] == "\t" for text in tabbed if text.strip()}
    table = len(tabs) == 1 and max(*tabs, len(indents)) > 1 and all(len(text.strip()) < 3 for text in tabbed)
    return not table and not any("\t" in text.strip() for text in tabbed)


def _rows_on(number: int, line: str, legend: Legend[Any], largest: int) -> list[Row]:
    if ("#" in line or "/" in line) and (remark := _REMARK.search(line)) and has_word(remark[0]):
        line = line[: remark.start()] if line[: remark.start()].strip(" #") else line
    if "/" not in line or legend._keeps("/") or line.lstrip().startswith("//"):
        return [cut(number, line, legend)]
    if "://" in line or _is_worded_comment(line) or has_failed(line) or is_date(line):
        return [cut(number, line, legend)]
    pieces = line.strip(" ").removesuffix("/").split("/", largest + 1)
    rows = [cut(number, piece, legend) for piece in pieces]
    commented = line.lstrip().startswith("#") and not legend._keeps("#") and rows[-1].cells(legend) is None
    boardlike = 2 * sum(row.cells(legend) is not None for row in rows) > len(rows)
    if commented or (not boardlike and (has_word(line) or _has_cell_fields(line, legend, len(rows) + 1))):
        return [cut(number, line, legend)]
    return rows


def _is_heading(row: Row, cells: int, found: list[Row], width: int) -> bool:
    """Is a line a title though it can be read? One as long as a row must be a date, or stand out by its letter case."""
    if not is_title(row.text):
        return is_date(row.text) and cells != width
    if cells != width or is_date(row.text):
        return True
    others = "".join(other.text for other in found[:3] + found[-3:] if not is_title(other.text))
    alike = row.text.islower() if others.islower() else row.text.isupper() or others != others.upper()
    return len(found) > width and not alike


def _is_words(row: Row, legend: Legend[Any], height: int, width: int) -> bool:
    """Is a line that cannot be read a title or a comment? If it could be a row with a slip in it, it is not."""
    text = row.text.strip().lstrip('"')
    if has_failed(text) or is_date(text):
        return is_date(text)
    if size := _SIZE.fullmatch(text):
        return not width or sorted(map(int, size.groups())) == sorted((height, width))
    if key := setting(text):
        raise InputError(f"{key} is not a setting of this puzzle; if the line is a title, start it with #", row.line)
    marked = text.startswith("//") or (text.startswith("#") and not legend._keeps("#"))
    if not marked and not has_word(text):  # where # is a cell, only a line that is nothing like a row is a comment
        tokens = row.readings()[-1][:2000]
        return (
            text.startswith("#") and abs(len(tokens) - width) > 1 and 2 * sum(map(legend._knows, tokens)) <= len(tokens)
        )
    if _is_worded_comment(text):
        return True
    if width > 1 and not text.startswith(("# ", "//")) and _has_cell_fields(row.text, legend, width):
        return False
    spaced_prose = " " in text and (is_title(text) or text.startswith("# "))  # is no row of packed groups
    for reading in row.readings()[: 1 if spaced_prose else 2]:
        tokens = [token for token in reading[:2000] if token]
        known = sum(map(legend._knows, tokens))
        if len(reading) == width and 2 * known > len(tokens) and (known + 1 == len(tokens) or not marked):
            return False
        if not marked and 2 * known > len(tokens) and " " not in text:
            return False
        if not marked and 4 * known > 3 * len(tokens) and not is_title(text) and not text.startswith("# "):
            return False
    return True


def _is_worded_comment(line: str) -> bool:
    """Such as `# puzzle 1`, which is no row even where # and 1 are cells."""
    return line.startswith("# ") and has_word(line[2:].partition(" ")[0])


def _has_cell_fields(text: str, legend: Legend[Any], width: int) -> bool:
    """Is it a row of a spreadsheet with words in one cell, such as #REF!, and not a title in its first field?"""
    splits = (text.split(delimiter) for delimiter in "\t;,")
    fields = [field.strip(' "') for split in splits if len(split) >= width for field in split]
    return any(field and legend._knows(field) for field in fields)


def _between_titles(rows: list[Row], words: list[Row]) -> list[Row]:
    """Words may stand before and after a board, but only comments inside it."""
    for title in words:
        if title.text.lstrip(' \t"').startswith(("#", "//")):
            continue
        above = [row for row in rows if row.line < title.line]
        if not any(any(row.tokens) for row in above):
            rows = rows[len(above) :]
        elif any(any(row.tokens) for row in rows[len(above) :]):
            raise InputError(f"{quoted(title.text.strip())} is not a row, but stands between rows", title.line)
    return rows


def _rows_of_dashes(frames: list[Row], found: list[Row], legend: Legend[Any], width: int) -> list[Row]:
    """The lines such as ----- that are rows of cells, because the board has no other way to write that cell."""
    alike = [(frame, cells) for frame in frames if (cells := frame.cells(legend))]
    if not alike:
        return []
    used = {token for row in found for token in row.cells(legend) or () if token}
    values = set(map(legend._value, used))
    rows = []
    for frame, cells in alike:
        spelled_otherwise = any(token not in used and legend._value(token) in values for token in set(cells))
        slack = 1 if used.issuperset(cells) else 0  # a row of them that is one cell out is ragged, not a frame
        if not width or (abs(len(cells) - width) <= slack and not spelled_otherwise) or len(set(cells) - {"-"}) > 1:
            rows.append(frame)
    return rows
