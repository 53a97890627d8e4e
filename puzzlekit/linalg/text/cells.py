"""Cutting the rows of a matrix into cells, by whichever separator the file uses."""

import csv
import re
from bisect import bisect_left
from typing import NamedTuple

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg.text.lines import Line, check_rows

SPACE = " "
GAP = re.compile(r"[\d.] +[-+.\d]")
BAR = re.compile(r"[|=]| : ")
SLASH = re.compile(r" ?//? ?")


class Row(NamedTuple):
    number: int
    cells: list[str]
    sides: int = 1
    """How many of the last cells are right sides."""


def split_cells(lines: list[Line], deadline: Deadline) -> tuple[list[Row], str]:
    """Return rows with no empty cell, and the separator."""
    lines = _one_row_each([Line(number, _without_frame(text)) for number, text in lines])
    separator = _separator(lines)
    rows = []
    for line in lines:
        deadline.check()
        rows.append(_row(line, separator))
        if rows[-1].sides != rows[0].sides:
            raise InputError("every row needs the same number of right sides after | or =", line.number)
    return _without_margins(rows, separator, deadline), separator


def column_names(heading: Line, separator: str) -> list[str]:
    text = BAR.sub(separator, _without_frame(heading.text))
    return [name.lower() for name in _split(text, separator, heading.number)]


def _without_frame(text: str) -> str:
    """Drop the bars round a table's row, and the semicolon that ends a row in MATLAB."""
    if len(framed := text.strip()) > 1 and framed[0] == framed[-1] == "|":
        text = framed[1:-1]
    return text.replace("|", ";") if text.count("|") > 1 and ";" not in text else text.rstrip("; ")


def _one_row_each(lines: list[Line]) -> list[Line]:
    """A lone line such as `1 2 3; 4 5 6` holds several rows."""
    number, text = lines[0]
    pieces = text.split(";", limits.MATRIX_TEXT_ROWS)
    if len(lines) == len(pieces) == 1 and " / " in text:
        raise InputError("this / could divide or end a row; write a fraction as 1/2, and end a row with ;", number)
    if len(lines) > 1 or len(pieces) == 1 or not all(re.search(r"[\d.][ ,|=]+[-+.\d]", piece) for piece in pieces):
        return lines
    if all(re.fullmatch(r"\s*[-+]?\d+,\d+\s*", piece) for piece in pieces):
        raise InputError(
            "these commas could be decimal or separate numbers; use points, or a line for each row", number
        )
    check_rows(len(pieces))
    return [Line(number, piece) for piece in pieces]


def _separator(lines: list[Line]) -> str:
    text = "\n".join(line.text.strip() for line in lines)
    if ";" in text:
        return ";"
    # A space before three digits or a fraction may be inside a number, so it does not outrank a tab.
    if re.search(r'[\d."] *\t', text) and not re.search(r"[\d.] +(?!\d{3}\b|\d+/)[-+.\d]", text):
        return "\t"
    if "," not in text:
        return SPACE
    # In `1,5 2,5 3` the commas are decimal. With just two fields, as in `1,5 3`, they might not be.
    is_decimal = not re.search(r"(?<!\d),|,(?!\d)|,\d+,", text) and len(GAP.findall(BAR.sub("", lines[0].text))) > 1
    return SPACE if is_decimal else ","


def _row(line: Line, separator: str) -> Row:
    left, *after = BAR.split(SLASH.sub("/", line.text) if "/" in line.text else line.text)
    cells = _split(left, separator, line.number)
    if not after:
        return Row(line.number, cells)
    right = [cell for cell in _split(after[-1], separator, line.number) if cell]
    if len(after) > 1 or not right:
        raise InputError("a row has one | or =, and the right side must follow it", line.number)
    if len(cells) == 1 and re.fullmatch(r"\s*[-+]?\d+,\d+\s*", after[0]) and len(right) > 1:
        raise InputError("this comma could be decimal or part two right sides; use a point or a space", line.number)
    return Row(line.number, (cells[:-1] if cells and not cells[-1] else cells) + right, len(right))


def _split(text: str, separator: str, number: int) -> list[str]:
    if separator == SPACE:
        return [cell.strip("\"'") for cell in text.split()]
    try:
        return [
            cell.strip().strip("'") for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        ]
    except csv.Error:
        raise InputError("a cell is too long; is a separator missing or a quote left open?", number) from None


def _without_margins(rows: list[Row], separator: str, deadline: Deadline) -> list[Row]:
    """Drop the empty columns at the sides. Between cells only tabs may repeat, and then alike in every row."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if not used:
        raise InputError("this row has no numbers", rows[0].number)
    columns = used if separator == "\t" else range(used[0], used[-1] + 1)
    result: list[Row] = []
    for number, cells, sides in rows:
        deadline.check()
        kept = [cells[column] for column in columns[: bisect_left(columns, len(cells))]]
        while kept and not kept[-1]:
            kept.pop()
        if "" in kept:
            raise InputError(f"cell {kept.index('') + 1} is empty; write 0 for an unknown that is absent", number)
        result.append(Row(number, kept, sides))
    return result
