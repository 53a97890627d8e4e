"""Boards of several sudoku grids that share boxes, such as Samurai. Each grid is named by its top left cell."""

import re
from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from puzzlekit import Cell, Expr, Groups, InputError, Model, Scene, all_different, formats
from puzzlekit_plugins import limits

Corners = tuple[Cell, ...]
Shape = tuple[int, int]

NAMED = {
    "twodoku": ((0, 0), (1, 1)),
    "samurai": ((0, 0), (0, 2), (1, 1), (2, 0), (2, 2)),
}
"""The places of the grids, in steps that leave two grids with one corner box in common."""
_CELLS = re.compile(r"[-0-9.#,;|_*]\W*[-0-9.#,;|_*]")
_FRAME = re.compile(r"[-+=|\s]*")
_SURELY_SAMURAI = 40
"""A sudoku of 21×21 would not have so many givens with none in a Samurai's gaps and none above 9."""
_NO_NUMBER = frozenset(".0_*?-#x·")


def named(name: str, n: int, box: Shape) -> Corners:
    return tuple(Cell(down * (n - box[0]), right * (n - box[1])) for down, right in NAMED[name])


def checked(corners: Iterable[Sequence[int]], n: int, box: Shape) -> Corners:
    """In reading order. One grid alone is an ordinary sudoku, which has none."""
    found = tuple(sorted({Cell(*corner) for corner in corners}))
    if min(row for row, _ in found) or min(col for _, col in found):
        raise InputError("one of the grids must start in row 1, and one in column 1")
    if max(shape_of(found, n)) > (most := limits.OVERLAPPING_SIDE):
        raise InputError(f"the grids are past the size limit of {most} rows and columns in all")
    for corner in found:
        if corner.row % box[0] or corner.col % box[1]:
            raise InputError(f"the boxes of the grid at {corner} do not line up with the others")
    return found if found[1:] else ()


def shape_of(corners: Corners, n: int) -> Shape:
    return max(row for row, _ in corners) + n, max(col for _, col in corners) + n


def covered(corners: Corners, n: int) -> np.ndarray:
    """A mask of the cells that are in some grid."""
    mask = np.zeros(shape_of(corners, n), bool)
    for row, col in corners:
        mask[row : row + n, col : col + n] = True
    return mask


def boxes(corners: Corners, n: int, box: Shape) -> Groups:
    mask, inside = covered(corners, n), list(product(range(box[0]), range(box[1])))
    starts = np.argwhere(mask[:: box[0], :: box[1]]) * box
    return Groups.of(mask.shape, [[Cell(row + r, col + c) for r, c in inside] for row, col in starts.tolist()])


def declare_lines(model: Model, cells: Expr, corners: Corners, n: int, diagonal: bool) -> None:
    """Rows and columns keep the numbers that they have on the whole board."""
    for number, (row, col) in enumerate(corners, 1):
        grid = cells[row : row + n, col : col + n]
        for word, first, axis in (("row", row, 1), ("column", col, 0)):
            name, each = f"{word} {{}} of grid {number}", range(first + 1, first + n + 1)
            model.rule(f"{name} holds each number once", all_different(grid, axis=axis), each=each, subject=name)
        for way, board in (("falling", grid), ("rising", grid[::-1])) if diagonal else ():
            name = f"the {way} diagonal of grid {number}"
            model.rule(f"{name} holds each number once", all_different(board.diagonal()), subject=name)


def draw(scene: Scene, corners: Corners, n: int, diagonal: bool) -> None:
    scene.holes(~covered(corners, n))
    starts = f"{', '.join(map(str, corners[:-1]))} and {corners[-1]}"
    scene.caption(f"The grids of {n}×{n} that start at {starts} are each a sudoku.")
    for row, col in corners if diagonal else ():
        top, left, bottom, right = row - 0.5, col - 0.5, row + n - 0.5, col + n - 0.5
        scene.lines([[(top, left), (bottom, right)], [(bottom, left), (top, right)]], colour="blue", fine=True)


def looks_like_samurai(text: str) -> bool:
    """Whether the last rows have a Samurai's gaps: left out, or filled with a sign of their own, or plainly blank."""
    present = covered(named("samurai", 9, (3, 3)), 9)
    rows = [re.sub(r'[\s|,;"]', "", re.sub("(?<![^,;])(?![^,;])", ".", row)) for _, row in _rows(text)[-len(present) :]]
    if list(map(len, rows)) != [len(present)] * len(present):
        return np.array_equal(list(map(len, rows)), present.sum(axis=1))
    board = np.array(list(map(list, rows)))
    gaps, cells = set(board[~present]), board[present].tolist()
    is_well_filled = sum(cell in "123456789" for cell in cells) >= _SURELY_SAMURAI
    return gaps <= _NO_NUMBER and not any(map(str.isalpha, cells)) and (gaps.isdisjoint(cells) or is_well_filled)


def read_grids(text: str, n: int, box: Shape, line: int) -> Corners:
    if text.lower() in NAMED:
        return named(text.lower(), n, box)
    try:
        corners = formats.read_cells(text, (limits.OVERLAPPING_SIDE,) * 2)
        if len(set(corners)) < 2:
            raise InputError("there must be two or more")
        return checked(corners, n, box)
    except InputError as error:
        raise InputError(f"grids are {' or '.join(NAMED)}, or their top left cells: {error.reason}", line) from None


def write_grids(corners: Corners, n: int, box: Shape) -> str:
    places = next((name for name in NAMED if named(name, n, box) == corners), " ".join(map(str, corners)))
    return places if n == 9 else f"{places} = {n}"


def read_board(text: str, corners: Corners, n: int) -> list[tuple[Cell, int]]:
    """A row has a token for each cell of the grids, or else for each column, with no number in the gaps."""
    mask = covered(corners, n)
    rows = [(line, row) for line, row in _rows(text) if formats.clean_line(row, _CELLS.match)]
    if len(rows) != len(mask):
        raise InputError(f"these grids have {len(mask)} rows in all, but the board has {len(rows)}")
    givens = []
    for row, (line, typed) in enumerate(rows):
        present = np.flatnonzero(mask[row]).tolist()
        for col, token in _tokens(typed, present, mask.shape[1], n, line):
            if token.lower() in _NO_NUMBER or not token:
                continue
            if col not in present:
                raise InputError(f"{Cell(row, col)} is in no grid, but holds {token[:20]!r}", line)
            if not (token.isdecimal() and len(token) < 3 and 1 <= int(token) <= n):
                raise InputError(f"{token[:20]!r} is not a number from 1 to {n}; write . for a blank", line)
            givens.append((Cell(row, col), int(token)))
    return givens


def write_board(givens: Iterable[tuple[Cell, int]], corners: Corners, n: int) -> str:
    """The gaps are dashes, which keep their columns where spaces would be trimmed."""
    board = np.where(covered(corners, n), ".", "-").astype(object)
    for cell, number in givens:
        board[cell] = str(number)
    return "\n".join("".join(row) if n <= 9 else " ".join(each.rjust(2) for each in row) for row in board)


def _rows(text: str) -> list[tuple[int, str]]:
    """A spreadsheet's row with no given is only separators, which `read_lines` would leave out."""
    separators = [
        (line, row.strip()) for line, row in enumerate(text.split("\n"), 1) if re.fullmatch(r"[,;]{5,}\s*", row)
    ]
    return sorted(separators + [(line, row) for line, row in formats.read_lines(text) if not _FRAME.fullmatch(row)])


def _tokens(row: str, present: list[int], width: int, n: int, line: int) -> Iterable[tuple[int, str]]:
    fields = [field.strip(' "') for field in re.split("[,;]", row)]
    if len(fields) == width:  # a spreadsheet's row, in which a blank may be an empty field
        return enumerate(fields)
    tokens = re.findall(r'[^\s|,;"]' if n <= 9 else r'[^\s|,;"]+', row)
    if len(tokens) == len(present):
        return zip(present, tokens, strict=True)
    if len(tokens) == width:
        return enumerate(tokens)
    gaps = f", or {width} with its gaps" if width != len(present) else ""
    raise InputError(f"this row has {len(tokens)} cells, but needs {len(present)}{gaps}", line)
