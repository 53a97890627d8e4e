"""Cutting the rows of a matrix into cells, by whichever separator the file uses."""

import csv
import re
from typing import NamedTuple

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg.text.lines import Line

SPACE = " "
GAP = re.compile(r"[\d.] +[-+.\d]")
BAR = re.compile(r"[|=]")


class Row(NamedTuple):
    number: int
    cells: list[str]


def split_cells(heading: Line | None, lines: list[Line], deadline: Deadline) -> tuple[list[Row], str]:
    """Return rows of equal length with no empty cell, and the separator."""
    lines = _one_row_each([Line(number, _without_frame(text)) for number, text in lines])
    separator = _separator(lines)
    rows = []
    for line in lines:
        deadline.check()
        rows.append(Row(line.number, _cells(line, separator)))
    rows = _rectangle(rows, separator, deadline)
    if heading:
        _check_heading(heading, separator, len(rows[0].cells))
    return rows, separator


def _check_heading(heading: Line, separator: str, width: int) -> None:
    """A header is skipped, unless it shows that the columns are not simply the unknowns and then the right side."""
    names = [name.lower() for name in _split(BAR.sub(separator, heading.text), separator, heading.number)]
    named = [name for name in names if name]
    if separator != SPACE and len(names) == width > 2 and named == names[1:]:
        raise InputError(
            "the first column has no heading; name it, or delete it if it numbers the rows", heading.number
        )
    if separator != SPACE and len(named) > width and not any(" " in name for name in named):
        raise InputError(f"the header names {len(named)} columns but the rows fill {width}; write 0s", heading.number)
    # Beside an a or a c, b is just another unknown.
    right_sides = {"rhs"} if {"a", "c", "rhs"} & set(named) else {"b"}
    if len(named) == width and right_sides & set(named[:-1]):
        raise InputError("the right side must be the last column; move it there, or rename it", heading.number)


def _without_frame(text: str) -> str:
    """Drop the bars round a table's row, and the semicolon that ends a row in MATLAB."""
    if len(framed := text.strip()) > 1 and framed[0] == framed[-1] == "|":
        text = framed[1:-1]
    return text.replace("|", ";") if text.count("|") > 1 and ";" not in text else text.rstrip("; ")


def _one_row_each(lines: list[Line]) -> list[Line]:
    """A lone line such as `1 2 3; 4 5 6` holds several rows."""
    number, text = lines[0]
    pieces = text.split(";")
    if len(lines) > 1 or len(pieces) == 1 or not all(re.search(r"[\d.][ ,|=]+[-+.\d]", piece) for piece in pieces):
        return lines
    if all(re.fullmatch(r"\s*[-+]?\d+,\d+\s*", piece) for piece in pieces):
        raise InputError(
            "these commas could be decimal or separate numbers; use points, or a line for each row", number
        )
    return [Line(number, piece) for piece in pieces]


def _separator(lines: list[Line]) -> str:
    text = "\n".join(line.text.strip() for line in lines)
    if ";" in text:
        return ";"
    # A space before three digits may group thousands, so it does not outrank a tab.
    if re.search(r'[\d."] *\t', text) and not re.search(r"[\d.] +(?!\d{3}\b)[-+.\d]", text):
        return "\t"
    if "," not in text:
        return SPACE
    # In `1,5 2,5 3` the commas are decimal. With just two fields, as in `1,5 3`, they might not be.
    is_decimal = not re.search(r"(?<!\d),|,(?!\d)|,\d+,", text) and len(GAP.findall(BAR.sub("", lines[0].text))) > 1
    return SPACE if is_decimal else ","


def _cells(line: Line, separator: str) -> list[str]:
    left, *after = BAR.split(line.text)
    cells = _split(left, separator, line.number)
    if after:
        right = [cell for cell in _split(after[-1], separator, line.number) if cell]
        if len(after) > 1 or len(right) != 1:
            raise InputError("exactly one number, the right side, must follow | or =", line.number)
        cells = (cells[:-1] if cells and not cells[-1] else cells) + right
    return cells


def _split(text: str, separator: str, number: int) -> list[str]:
    if separator == SPACE:
        return [cell.strip("\"'") for cell in text.split()]
    try:
        return [
            cell.strip().strip("'") for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        ]
    except csv.Error:
        raise InputError("a cell is too long; is a separator missing or a quote left open?", number) from None


def _rectangle(rows: list[Row], separator: str, deadline: Deadline) -> list[Row]:
    """Drop the empty columns at the sides. Between cells only tabs may repeat, and then alike in every row."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if not used:
        raise InputError("this row has no numbers", rows[0].number)
    columns = used if separator == "\t" else range(used[0], used[-1] + 1)
    result: list[Row] = []
    for number, cells in rows:
        deadline.check()
        kept = [cells[column] for column in columns if column < len(cells)]
        while kept and not kept[-1]:
            kept.pop()
        if "" in kept:
            raise InputError(f"cell {kept.index('') + 1} is empty; write 0 for an unknown that is absent", number)
        if result and len(kept) != len(result[0].cells):
            first = f"line {result[0].number} has {len(result[0].cells)}"
            raise InputError(f"this row has {len(kept)} entries but {first}; write 0 for an absent unknown", number)
        result.append(Row(number, kept))
    return result
