"""The parts of a puzz.link body that lie between and round the cells: borders, signs, run clues and sums."""

import re
from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from puzzlekit.errors import InputError
from puzzlekit.formats.board import Board, Shape
from puzzlekit.formats.link_cells import LINK, finished, read_numbers, take, writable, write_numbers
from puzzlekit.formats.regions import Labels, regions_within, walls_round
from puzzlekit.formats.runs import area, check_length, flattened, skip_length, skipping, stray
from puzzlekit.model.places import Cell

Clues = tuple[tuple[int, ...], ...]
Sums = tuple[int, int]

_BASE32 = "0123456789abcdefghijklmnopqrstuv"
_SUM_DIGITS = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SUM_CELL = re.compile(r"[k-z.]|[-0-9a-jA-Z]{2}")
_SIGN = re.compile(r"[0-9a-z.-]")
_BITS = np.arange(4, -1, -1)


def take_regions(body: str, shape: Shape) -> tuple[Labels, str]:
    """Borders, five to a base-32 digit: those between columns, then those between rows."""
    walls = []
    for rows, cols in ((shape[0], shape[1] - 1), (shape[0] - 1, shape[1])):
        length = -(-rows * cols // 5)
        digits, body = body[:length], body[length:]
        if odd := re.search("[^0-9a-v]", digits):
            raise stray(odd[0], LINK)
        check_length(len(digits), length, LINK, "digits of borders")
        bits = np.array([_BASE32.index(digit) for digit in digits], dtype=int)[:, None] >> _BITS & 1
        walls.append(bits.ravel()[: rows * cols].reshape(rows, cols) == 1)
    return regions_within(*walls), body


def read_regions(body: str, shape: Shape) -> Labels:
    return finished(take_regions(body, shape))


def write_regions(labels: Sequence[Sequence[int]]) -> str:
    padded = [np.pad(walls.ravel(), (0, -walls.size % 5)) for walls in walls_round(labels)]
    return "".join(_BASE32[digit] for digit in np.concatenate(padded).reshape(-1, 5) @ (1 << _BITS))


def read_signs(body: str, shape: Shape) -> tuple[tuple[Cell, Cell], ...]:
    """Inequality signs as sorted (smaller, larger) pairs: g is <, h is >, and i to z skip 1 to 18 edges."""

    def decode(piece: str) -> list[str | None]:
        if piece < "g":
            raise InputError("the link has difference clues between cells, a variant that is not supported")
        return [None] * skip_length(piece, "i") or [piece]

    edges = _edges(shape)
    signs = zip(edges, finished(take(body, len(edges), _SIGN, decode)), strict=True)
    return tuple(sorted((one, two) if sign == "g" else (two, one) for (one, two), sign in signs if sign))


def write_signs(signs: Iterable[tuple[Cell, Cell]], shape: Shape) -> str:
    pairs = set(signs)
    marks = ["g" if (one, two) in pairs else "h" if (two, one) in pairs else None for one, two in _edges(shape)]
    if len(marks) - marks.count(None) < len(pairs):
        raise InputError("a link can only hold one sign between two neighbouring cells")
    return "".join(skipping(marks, "i", str))


def _edges(shape: Shape) -> list[tuple[Cell, Cell]]:
    rows, cols = shape
    across = [(Cell(row, col), Cell(row, col + 1)) for row, col in product(range(rows), range(cols - 1))]
    return across + [(Cell(row, col), Cell(row + 1, col)) for row, col in product(range(rows - 1), range(cols))]


def read_run_clues(body: str, shape: Shape) -> tuple[Clues, Clues]:
    """The run lengths of each row and of each column.

    The body gives the columns first, each with room for as many runs as could fit, from the board outwards.
    """
    rows, cols = shape
    tall, wide = (rows + 1) // 2, (cols + 1) // 2
    (slots,) = read_numbers(body, (1, cols * tall + rows * wide))

    def clues(start: int, count: int, room: int) -> Clues:
        lines = (slots[start + line * room :][:room] for line in range(count))
        return tuple(tuple(run for run in reversed(line) if run) for line in lines)

    return clues(cols * tall, rows, wide), clues(0, cols, tall)


def write_run_clues(rows: Sequence[Sequence[int]], cols: Sequence[Sequence[int]]) -> str:
    slots = []
    for lines, room in ((cols, (len(rows) + 1) // 2), (rows, (len(cols) + 1) // 2)):
        if any(len(runs) > room for runs in lines):
            raise InputError("a clue has more runs than fit in its line, which a link cannot hold")
        slots += [[*reversed(runs), *[None] * (room - len(runs))] for runs in lines]
    return write_numbers(slots)


def read_sums(body: str, shape: Shape) -> Board[Sums]:
    """A cross-sum board, with the top row and left column of clues that the link's size leaves out.

    A cell to fill is None, and a block is its (down, across) sums, with 0 for none.
    """

    def decode(piece: str) -> list[Sums | None]:
        if piece == ".":
            return [(0, 0)]
        return [None] * skip_length(piece, "k") or [(_sum(piece[0]), _sum(piece[1]))]

    cells, rest = take(body, area(shape), _SUM_CELL, decode)
    inner = Board.flat(shape, cells).rows
    check_length(len(rest), inner[0].count(None) + [row[0] for row in inner].count(None), LINK, "sums at the edge")
    outer = map(_sum, rest)
    board: list[Sums | None] = [(0, 0), *((0 if cell else next(outer), 0) for cell in inner[0])]
    for row in inner:
        board += [(0, 0 if row[0] else next(outer)), *row]
    return Board.flat((shape[0] + 1, shape[1] + 1), board)


def write_sums(rows: Iterable[Iterable[Sums | None]]) -> str:
    """The link's size is one less each way than that of the rows."""
    top, *others = map(tuple, rows)
    left = [row[0] for row in others]
    if not others or len(top) < 2 or None in top or None in left:
        raise InputError("a link needs the top row and the left column to be blocks")
    inner = [row[1:] for row in others]
    outer = [block[0] for block, cell in zip(top[1:], inner[0], strict=True) if block and cell is None]
    outer += [block[1] for block, row in zip(left, inner, strict=True) if block and row[0] is None]
    cells = skipping(flattened(inner), "k", lambda block: _spell_sums(block) if any(block) else ".")
    return "".join(cells) + _spell_sums(outer)


def _sum(digit: str) -> int:
    if digit not in _SUM_DIGITS + "-":
        raise stray(digit, LINK)
    return max(0, _SUM_DIGITS.find(digit))


def _spell_sums(sums: Iterable[int]) -> str:
    return "".join(_SUM_DIGITS[writable(total, range(len(_SUM_DIGITS)))] for total in sums)
