"""The two codes that hold a 9×9 killer on one line: sums and arrows, and that of the program JSudoku."""

import re
from collections import defaultdict
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from puzzlekit import Cell, Grid, InputError

_GRID = Grid(9, 9)
_TOTALS = digits + ascii_uppercase + ascii_lowercase[:10]
_ARROWS = dict(zip("`^'<>,v.", [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)], strict=True))
# A code of the wrong length matches too, so that it is refused as a code. Five arrows tell it from a quoted board.
_CODE = re.compile(r"""\s*"?(3x3:d?:k:[0-9:]*|(?=(?:[\w,.]*+[<>^`']){5})[\w<>^`',.]{60,100})"?(?:[\s;].*)?""", re.ASCII)
_MARK = re.compile("[<>^`']|k:")  # a quick test, since collections have millions of lines


def code_in(line: str) -> str | None:
    """The code that opens a line, if one does."""
    found = _CODE.fullmatch(line) if _MARK.search(line) else None
    return found[1] if found else None


def read_code(code: str) -> dict[str, Any]:
    """The fields of the puzzle. In both codes a total of 0 marks cells that are in no cage."""
    cages = _numbered_cages(code) if ":" in code else _arrow_cages(code)
    areas: dict[tuple[int, object], list[Cell]] = defaultdict(list)
    for cell, cage in zip(_GRID, cages, strict=True):
        areas[cage].append(cell)
    listed = [(cells, total) for (total, _), cells in areas.items() if total]
    return {"cages": listed, "diagonal": code.startswith("3x3:d:")}


def _numbered_cages(code: str) -> list[tuple[int, object]]:
    """Each cell's total and cage. JSudoku writes 256 times the total plus the number of the cage."""
    numbers = code.rstrip(":").split(":")[3:]
    if len(numbers) != 81 or not all(0 < len(number) < 6 for number in numbers):
        raise InputError(f"JSudoku's code needs 81 numbers of up to five digits, and this has {len(numbers)}", 1)
    return [divmod(int(number), 256) for number in numbers]


def _arrow_cages(code: str) -> list[tuple[int, object]]:
    """Each cell's total and cage. A cell holds its cage's total, or points to another cell of its cage."""
    if len(code) != 81:
        raise InputError(f"a killer's sums and arrows are 81 characters, and this has {len(code)}", 1)
    marks = dict(zip(_GRID, code, strict=True))
    cages: list[tuple[int, object]] = []
    for start in marks:
        cell, passed = start, set()
        while step := _ARROWS.get(marks[cell]):
            passed.add(cell)
            cell = Cell(cell.row + step[0], cell.col + step[1])
            if cell in passed or cell not in marks:
                way = "in a circle" if cell in marks else "off the board"
                raise InputError(f"the arrows from {start} lead {way}", 1)
        if marks[cell] not in _TOTALS:
            raise InputError(f"{marks[cell]!r} at {cell} is neither an arrow nor a total: 0-9, A-Z or a-j", 1)
        cages.append((_TOTALS.index(marks[cell]), cell))
    return cages
