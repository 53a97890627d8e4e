"""The parts from which the bodies of puzz.link links are built. Each `read_` has its `write_`.

A `read_` takes the whole text; a `take_` takes the start of it and also returns the rest. Where a format has `?`
clues, `unknown` is the value that stands for one, and without it they are refused.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from types import EllipsisType
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import InputError
from puzzlekit.formats.board import Board, Shape
from puzzlekit.formats.regions import Labels, regions_within, walls_round
from puzzlekit.formats.run_lengths import area, check_length, flattened, skip_length, skipping, stray

__all__ = [
    "read_numbers",
    "read_regions",
    "read_small_numbers",
    "read_tokens",
    "take_numbers",
    "take_regions",
    "take_tokens",
    "write_numbers",
    "write_regions",
    "write_small_numbers",
    "write_tokens",
]

T = TypeVar("T")
Unknown = int | EllipsisType | None
Numbers = Iterable[Iterable[int | None]]

_LINK = "the link"

# Each prefix of a hexadecimal number: how many digits follow it, and what is added to them.
_PREFIXES = {"": (1, 0), "-": (2, 0), "+": (3, 0), "=": (3, 4096), "@": (3, 8192), "*": (4, 12240), "$": (5, 77776)}
_NUMBER = re.compile(r"-[0-9a-f]{2}|[+=@%][0-9a-f]{3}|\*[0-9a-f]{4}|\$[0-9a-f]{5}|[0-9a-z.]")
_SMALL_NUMBER = re.compile(r"[0-9a-eg-z.]")
_BASE32 = "0123456789abcdefghijklmnopqrstuv"
_BITS = np.arange(4, -1, -1)


def take_numbers(body: str, shape: Shape, *, unknown: Unknown = ...) -> tuple[Board[int], str]:
    """Hexadecimal numbers, with a prefix if they have several digits; g to z skip 1 to 20 cells."""

    def decode(piece: str) -> list[int | None]:
        if piece == ".":
            return [_question_mark(unknown)]
        if blanks := skip_length(piece, "g"):
            return [None] * blanks
        prefix = piece[0] if len(piece) > 1 else ""
        return [int(piece[len(prefix) :], 16) + _PREFIXES[prefix.replace("%", "@")][1]]

    is_empty = body[:1] in ("", "/")  # the site leaves out a board with no clues
    cells, rest = _take("g" * area(shape) * is_empty + body, area(shape), _NUMBER, decode)
    return Board.flat(shape, cells), rest


def read_numbers(body: str, shape: Shape, *, unknown: Unknown = ...) -> Board[int]:
    return _finished(take_numbers(body, shape, unknown=unknown))


def write_numbers(rows: Numbers, *, unknown: Unknown = ...) -> str:
    def spell(value: int) -> str:
        if value == unknown:
            return "."
        for prefix, (digits, offset) in reversed(_PREFIXES.items()):
            if offset and 0 <= value - offset < 16**digits:
                return f"{prefix}{value - offset:0{digits}x}"
        return ("" if value < 16 else "-" if value < 256 else "+") + f"{_writable(value, range(4096)):x}"

    return "".join(skipping(flattened(rows), "g", spell))


def take_small_numbers(body: str, shape: Shape, *, unknown: Unknown = ...) -> tuple[Board[int], str]:
    """Clues of 0 to 4: one digit gives a clue and up to two blanks after it, and g to z skip 1 to 20 cells."""
    left = area(shape)

    def decode(piece: str) -> list[int | None]:
        nonlocal left
        cells: list[int | None] = [None] * skip_length(piece, "g")
        if piece == ".":
            cells = [_question_mark(unknown)]
        elif not cells:
            blanks, clue = divmod(int(piece, 16), 5)
            cells = [clue, *[None] * min(blanks, left - 1)]  # the last clue's blanks may lie past the end
        left -= len(cells)
        return cells

    cells, rest = _take(body or "g" * left, left, _SMALL_NUMBER, decode)
    return Board.flat(shape, cells), rest


def read_small_numbers(body: str, shape: Shape, *, unknown: Unknown = ...) -> Board[int]:
    return _finished(take_small_numbers(body, shape, unknown=unknown))


def write_small_numbers(rows: Numbers, *, unknown: Unknown = ...) -> str:
    cells = [*flattened(rows), None, None]
    pieces: list[str | None] = []
    position = 0
    while position < len(cells) - 2:
        clue, blanks = cells[position], 0
        if clue is None or clue == unknown:
            pieces.append(None if clue is None else ".")
        else:
            blanks = 0 if cells[position + 1] is not None else 1 if cells[position + 2] is not None else 2
            pieces.append(f"{_writable(clue, range(5)) + 5 * blanks:x}")
        position += 1 + blanks
    return "".join(skipping(pieces, "g", str))


def take_regions(body: str, shape: Shape) -> tuple[Labels, str]:
    """The regions that the borders at the start of the body enclose, and the rest of the body."""
    walls, rest = take_walls(body, shape)
    return regions_within(*walls), rest


def take_walls(body: str, shape: Shape) -> tuple[list[NDArray[np.bool_]], str]:
    """Borders, five to a base-32 digit: those between columns, then those between rows."""
    walls = []
    for rows, cols in ((shape[0], shape[1] - 1), (shape[0] - 1, shape[1])):
        length = -(-rows * cols // 5)
        digits, body = body[:length], body[length:]
        if odd := re.search("[^0-9a-v]", digits):
            raise stray(odd[0], _LINK)
        check_length(len(digits), length, _LINK, "digits of borders")
        bits = np.array([_BASE32.index(digit) for digit in digits], dtype=int)[:, None] >> _BITS & 1
        walls.append(bits.ravel()[: rows * cols].reshape(rows, cols) == 1)
    return walls, body


def read_regions(body: str, shape: Shape) -> Labels:
    return _finished(take_regions(body, shape))


def write_regions(labels: Sequence[Sequence[int]]) -> str:
    return write_walls(walls_round(labels))


def write_walls(borders: Iterable[NDArray[np.bool_]]) -> str:
    padded = [np.pad(walls.ravel(), (0, -walls.size % 5)) for walls in borders]
    return "".join(_BASE32[digit] for digit in np.concatenate(padded).reshape(-1, 5) @ (1 << _BITS))


def take_tokens(body: str, count: int, pattern: str, *, skip: str = "") -> tuple[list[str | None], str]:
    """For a kind with a code of its own: `count` matches of a regular expression, or None for each place skipped.

    The letter `skip` stands for one place, the next letter for two, and so on to z.
    """

    def decode(piece: str) -> list[str | None]:
        return [None] * blanks if skip and (blanks := skip_length(piece, skip)) else [piece]

    return _take(body, count, re.compile(f"[{skip}-z]|{pattern}" if skip else pattern), decode)


def read_tokens(body: str, count: int, pattern: str, *, skip: str = "") -> list[str | None]:
    return _finished(take_tokens(body, count, pattern, skip=skip))


def write_tokens(tokens: Iterable[str | None], *, skip: str) -> str:
    return "".join(skipping(tokens, skip, str))


def _take(
    body: str, count: int, form: re.Pattern[str], decode: Callable[[str], Sequence[T | None]]
) -> tuple[list[T | None], str]:
    """Decode pieces of the given form until they make `count` cells, and return the rest of the body too."""
    cells: list[T | None] = []
    position = 0
    while len(cells) < count and position < len(body):
        if not (piece := form.match(body, position)):
            raise stray(body[position : position + 3], _LINK)
        cells += decode(piece[0])
        position = piece.end()
    check_length(len(cells), count, _LINK)
    return cells, body[position:]


def check_finished(rest: str) -> None:
    if rest not in ("", "%22"):  # a link that was copied from a web page may keep its closing quote
        raise InputError("the link is too long: it goes on after the last clue that its size calls for")


def _finished(taken: tuple[T, str]) -> T:
    check_finished(taken[1])
    return taken[0]


def _writable(value: int, within: range) -> int:
    if not within.start <= value < within.stop:
        raise InputError(f"a link cannot hold the clue {value}")
    return value


def _question_mark(unknown: Unknown) -> int | None:
    if isinstance(unknown, EllipsisType):
        raise InputError("the link has a ? clue, which is not supported for this puzzle")
    return unknown
