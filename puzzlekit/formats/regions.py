"""Regions of a board: as letters, as walls, and as labels counted from 0 in order of first cell."""

import re
from collections.abc import Collection, Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import InputError, ModelError
from puzzlekit.formats.board import Shape
from puzzlekit.formats.board_text import read_board, write_board
from puzzlekit.formats.legend import Legend

Labels = tuple[tuple[int, ...], ...]
Walls = NDArray[np.bool_]

_NAME = re.compile(r"[^\W_]{1,4}|[0-9]{1,6}")


def valid_name(token: str) -> str:
    if not _NAME.fullmatch(token):
        raise ValueError(token)
    return token


_EXPECTED = "a letter or a number for each cell's region"
_NAMES = Legend(blanks="", parse=valid_name, expected=_EXPECTED)
_NAMES_AND_GAPS = Legend(blanks=".#■█", parse=valid_name, expected=f"{_EXPECTED}, or . for a cell in none")


def read_regions(text: str, *, square: bool = False, shape: Shape | None = None) -> Labels:
    """Read a board with a letter or number for each cell. Case matters only once the alphabet has run out."""
    return read_regions_with_gaps(text, square, shape, gaps=False)


def read_regions_with_gaps(text: str, square: bool, shape: Shape | None, gaps: bool) -> Labels:
    """With `gaps`, a cell may be in no region, and then has the label -1."""
    legend, text = (_NAMES_AND_GAPS, _with_no_row_as_comment(text)) if gaps else (_NAMES, text)
    board = read_board(text, legend, square=square, shape=shape)
    rows = board.filled("")
    if len({name.upper() for row in rows for name in row if name.isalpha()}) < 26:
        rows = tuple(tuple(map(str.upper, row)) for row in rows)
    labels = canonical([name or f"{row},{col}" for col, name in enumerate(line)] for row, line in enumerate(rows))
    if cell := detached(labels):
        raise board.error(cell, f"region {rows[cell[0]][cell[1]]} is in more than one piece; give each its own name")
    return with_gaps(labels, [(row, col) for row, line in enumerate(rows) for col, name in enumerate(line) if not name])


def _with_no_row_as_comment(text: str) -> str:
    """A row such as #ABC starts with a gap, if it is all in capitals or as long as another row."""
    lines = text.split("\n")
    widths = {len(line.strip()) for line in lines if not line.strip().startswith("#")}
    for at, line in enumerate(lines):
        if re.fullmatch(r"#[#.\w/]+", row := line.strip()) and (row.isupper() or "/" in row or len(row) in widths):
            lines[at] = line.replace("#", ".")
    return "\n".join(lines)


def write_regions(labels: Iterable[Iterable[int]]) -> str:
    return write_regions_with_gaps(canonical(labels))


def write_regions_with_gaps(labels: Labels) -> str:
    names = [[region_name(label) if label >= 0 else None for label in row] for row in labels]
    return write_board(names, _NAMES_AND_GAPS)


def with_gaps(labels: Labels, gaps: Collection[tuple[int, int]]) -> Labels:
    """Take out some regions of one cell. Their label becomes -1, and the others are numbered without them."""
    if not gaps:
        return labels
    board = np.array(labels)
    kept = np.ones(board.max() + 1, bool)
    kept[[board[gap] for gap in gaps]] = False
    return tuple(map(tuple, np.where(kept, kept.cumsum() - 1, -1)[board].tolist()))


def region_name(label: int) -> str:
    """A to Z, then AA, AB and so on."""
    return (region_name(label // 26 - 1) if label >= 26 else "") + chr(ord("A") + label % 26)


def canonical(rows: Iterable[Iterable[Hashable]]) -> Labels:
    """Number any labels from 0 in order of first cell, so that equal regions compare equal."""
    seen: dict[Hashable, int] = {}
    labels = tuple(tuple(seen.setdefault(name, len(seen)) for name in row) for row in rows)
    if isinstance(next(iter(seen), None), tuple):
        raise ModelError("regions are rows of labels; grid.labels(areas) makes them from lists of cells")
    return labels


def regions_within(right: Walls, below: Walls) -> Labels:
    """The regions that walls enclose. `right` is rows by cols-1 and `below` is rows-1 by cols."""
    cells = np.arange(len(right) * below.shape[1]).reshape(len(right), -1)
    parent = list(range(cells.size))

    def root(cell: int) -> int:
        while parent[cell] != cell:
            parent[cell] = parent[parent[cell]]
            cell = parent[cell]
        return cell

    for step, open_from in ((1, cells[:, :-1][~right]), (cells.shape[1], cells[:-1][~below])):
        for cell in open_from.tolist():
            parent[root(cell + step)] = root(cell)
    return canonical(map(root, row) for row in cells.tolist())


def walls_round(labels: Sequence[Sequence[int]]) -> tuple[Walls, Walls]:
    """The inverse of `regions_within`."""
    board = np.array(labels)
    alone = np.where(board < 0, -1 - np.arange(board.size).reshape(board.shape), board)  # gaps may lie apart
    if detached(canonical(alone.tolist())):
        raise InputError("a region is in more than one piece, which a format that draws walls cannot hold")
    return _walls(labels)


def _walls(labels: Sequence[Sequence[int]]) -> tuple[Walls, Walls]:
    board = np.array(labels)
    return board[:, :-1] != board[:, 1:], board[:-1] != board[1:]


def detached(labels: Labels) -> tuple[int, int] | None:
    """The first cell that is cut off from the start of its region."""
    differing = np.argwhere(np.array(labels) != np.array(regions_within(*_walls(labels))))
    return (int(differing[0, 0]), int(differing[0, 1])) if len(differing) else None
