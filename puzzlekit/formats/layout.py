"""Find a board's rows among titles, comments, frames and empty lines."""

import re
from collections import Counter
from itertools import pairwise
from math import prod
from typing import Any, NamedTuple

from puzzlekit.cleaning.characters import quoted
from puzzlekit.cleaning.lines import NUMBERING, has_word, is_aside, is_date, skip_title, stated_size, without_comment
from puzzlekit.cleaning.spreadsheets import has_failed
from puzzlekit.errors import InputError
from puzzlekit.formats.board import Shape, checked_shape
from puzzlekit.formats.labels import without_table_heading
from puzzlekit.formats.legend import Legend
from puzzlekit.formats.lists import OPENING, listed_rows
from puzzlekit.formats.rows import Row, cut
from puzzlekit.formats.titles import has_cell_fields, holds_row, is_readable_title, is_worded_comment, is_words

_FRAME = re.compile(r"[-=*+|:.' \t]+")
_STROKE = re.compile(r"[-=*]{2}|[-=][+|]|[+|][ :]*[-=]|\+ +\+|- -|\* \*")


class Layout(NamedTuple):
    rows: list[Row]
    titled: bool
    gaps: list[int]
    """The index of each row that an empty line or a comment parts from the row before."""
    listed: bool = False


def is_frame(line: str) -> bool:
    return bool(_FRAME.fullmatch(line) and _STROKE.search(line))


def find_rows(text: str, legend: Legend[Any], largest: int, shape: Shape | None, square: bool) -> Layout:
    lines = text.split("\n")
    found: list[Row] = []
    frames: list[Row] = []
    for number, line in enumerate(lines, 1):
        if not line.strip(" ") or is_aside(line):
            skip_title(line)
        elif "[" in line and not legend._keeps("[") and (opening := OPENING.match(line)):
            rows = listed_rows("\n".join(lines[number - 1 :])[opening.end() :], number)
            width = len(rows[0].tokens) if rows else 0
            for row in found:
                if not (is_words(row, legend, 0) or _is_size(row, len(rows), width)) or holds_row(row, rows, legend):
                    raise InputError(f"{quoted(row.text)} stands before the list", row.line)
                skip_title(row.text)
            return Layout(rows, bool(found), [], listed=True)
        elif is_frame(line):
            frames.append(cut(number, line, legend))
        else:
            found += _rows_on(number, line, legend, largest)
            checked_shape(max(1, len(found) // 2 - 500), 1, largest)  # early and loose: titles are still among them
    if "\t" in text and _only_indented(found):
        found = [cut(row.line, row.text.strip(), legend) for row in found if row.text.strip()]
    rows, titles = _rows_and_titles(without_table_heading(found, frames, legend), frames, legend, square)
    # Where the board's shape is known and it has all its rows, no title can be one of them.
    height = shape[0] if shape else len(rows[0].cells(legend) or ()) if rows else 0
    if not (shape or square) or 1 < len(rows) < height:
        for title in titles:
            if holds_row(title, rows, legend):
                fix = "delete the words, or put # before them"
                raise InputError(f"{quoted(title.text.strip())} could be a row with words beside it; {fix}", title.line)
    rows = _between_titles(rows, titles)
    slashed = [one.line for one, two in pairwise(rows) if one.line == two.line]
    if slashed and rows[0].line != rows[-1].line:
        raise InputError("a line with / in it is a whole board, but there are rows on other lines too", slashed[0])
    ruled = {row.line for row in frames}
    gaps = [
        index
        for index, (above, below) in enumerate(pairwise(rows), 1)
        if not ruled.issuperset(range(above.line + 1, below.line))
    ]
    return Layout(rows, bool(rows and titles) and titles[0].line < rows[0].line, gaps)


def _rows_and_titles(found: list[Row], frames: list[Row], legend: Legend[Any], square: bool) -> tuple[list[Row], ...]:
    """Sort the lines by what most of the readable ones are like. A first line that gives the size is neither."""
    readable = [row.cells(legend) for row in found]
    widths = Counter(len(cells) for cells in readable if cells and any(cells))
    width = max(reversed(widths), key=widths.__getitem__, default=0)
    pieces = Counter(row.line for row in found)
    rows, titles = _rows_of_dashes(frames, found, legend, width), list[Row]()
    for row, cells in zip(found, readable, strict=True):
        worded = is_words(row, legend, width) if cells is None else is_readable_title(row, len(cells), found, width)
        (titles if worded and pieces[row.line] == 1 else rows).append(row)
    rows.sort(key=lambda row: row.line)
    for title in titles:
        skip_title(title.text)
    height = sum(any(row.tokens) for row in rows) - 1
    for at in (0, -1) if len(rows) > 1 else ():
        row, cells = rows[at], rows[at].cells(legend)
        is_apart = cells is None or len(cells) != width or (square and height == width)
        may_stand = pieces[row.line] == 1 and (at == 0 or re.search("[xX×]", row.text))
        if may_stand and is_apart and (_is_size(row, height, width) or _is_size(row, len(rows) - 1, width)):
            return [other for other in rows if other is not row], titles
    return rows, titles


def _is_size(row: Row, height: int, width: int) -> bool:
    """The sides may come in either order, and a board may have all its cells on one line."""
    sides = stated_size(row.text)
    sides *= 2 if len(sides) == 1 else 1
    return 0 not in sides and (sides == sorted([height, width]) or (height == 1 and prod(sides) == width > 3))


def _only_indented(rows: list[Row]) -> bool:
    """Are the tabs all at the ends of lines, and not those of a table that has at most one cell in each row?"""
    tabbed = [row.text for row in rows if "\t" in row.text]
    tabs, indents = {text.count("\t") for text in tabbed}, {text[0] == "\t" for text in tabbed if text.strip()}
    table = len(tabs) == 1 and max(*tabs, len(indents)) > 1 and all(len(text.strip()) < 3 for text in tabbed)
    return not table and not any("\t" in text.strip() for text in tabbed)


def _rows_on(number: int, line: str, legend: Legend[Any], largest: int) -> list[Row]:
    """The one row on a line, or the rows that have / between them."""
    line = without_comment(line, worded=True)
    if (label := NUMBERING.match(line)) and line[label.end() :].strip(" \t,;") and not legend._knows(label[0].strip()):
        line = " " * label.end() + line[label.end() :]
    if (
        "/" not in line
        or legend._keeps("/")
        or "://" in line
        or is_worded_comment(line)
        or has_failed(line)
        or is_date(line)
    ):
        return [cut(number, line, legend)]
    rows = [cut(number, piece, legend) for piece in line.strip(" ").removesuffix("/").split("/", largest + 1)]
    commented = line.lstrip().startswith("#") and not legend._keeps("#") and rows[-1].cells(legend) is None
    boardlike = 2 * sum(row.cells(legend) is not None for row in rows) > len(rows)
    if commented or (not boardlike and (has_word(line) or has_cell_fields(line, legend, len(rows) + 1))):
        return [cut(number, line, legend)]
    return rows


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
