"""The three ways in which a puzz.link body gives a number for each cell."""

import re
from collections.abc import Callable, Iterable, Sequence
from types import EllipsisType
from typing import TypeVar

import numpy as np

from puzzlekit.errors import InputError
from puzzlekit.formats.board import Board, Shape
from puzzlekit.formats.runs import area, check_length, flattened, skip_length, skipping, stray

T = TypeVar("T")
Unknown = int | EllipsisType | None
Numbers = Iterable[Iterable[int | None]]

LINK = "the link"

# Each prefix of a hexadecimal number: how many digits follow it, and what is added to them.
_PREFIXES = {"": (1, 0), "-": (2, 0), "+": (3, 0), "=": (3, 4096), "@": (3, 8192), "*": (4, 12240), "$": (5, 77776)}
_NUMBER = re.compile(r"-[0-9a-f]{2}|[+=@%][0-9a-f]{3}|\*[0-9a-f]{4}|\$[0-9a-f]{5}|[0-9a-z.]")
_FOUR = re.compile(r"[0-9a-eg-z.]")
_BASE36 = re.compile(r"-[0-9a-z]{2}|[0-9a-z.%]")


def take(
    body: str, count: int, form: re.Pattern[str], decode: Callable[[str], Sequence[T | None]]
) -> tuple[list[T | None], str]:
    """Decode pieces of the given form until they make `count` cells, and return the rest of the body too."""
    cells: list[T | None] = []
    position = 0
    while len(cells) < count and position < len(body):
        if not (piece := form.match(body, position)):
            raise stray(body[position : position + 3], LINK)
        cells += decode(piece[0])
        position = piece.end()
    check_length(len(cells), count, LINK)
    return cells, body[position:]


def finished(taken: tuple[T, str]) -> T:
    if taken[1]:
        raise InputError("the link is too long: it goes on after the last clue that its size calls for")
    return taken[0]


def take_numbers(body: str, shape: Shape, *, unknown: Unknown = ...) -> tuple[Board[int], str]:
    """Hexadecimal numbers, with a prefix if they have several digits; g to z skip 1 to 20 cells."""

    def decode(piece: str) -> list[int | None]:
        if piece == ".":
            return [_question_mark(unknown)]
        if blanks := skip_length(piece, "g"):
            return [None] * blanks
        prefix = piece[0] if len(piece) > 1 else ""
        return [int(piece[len(prefix) :], 16) + _PREFIXES[prefix.replace("%", "@")][1]]

    cells, rest = take(body or "g" * area(shape), area(shape), _NUMBER, decode)  # no body is the site's empty board
    return Board.flat(shape, cells), rest


def read_numbers(body: str, shape: Shape, *, unknown: Unknown = ...) -> Board[int]:
    return finished(take_numbers(body, shape, unknown=unknown))


def write_numbers(rows: Numbers, *, unknown: Unknown = ...) -> str:
    def spell(value: int) -> str:
        if value == unknown:
            return "."
        for prefix, (digits, offset) in reversed(_PREFIXES.items()):
            if offset and 0 <= value - offset < 16**digits:
                return f"{prefix}{value - offset:0{digits}x}"
        return ("" if value < 16 else "-" if value < 256 else "+") + f"{writable(value, range(4096)):x}"

    return "".join(skipping(flattened(rows), "g", spell))


def read_small_numbers(body: str, shape: Shape, *, unknown: Unknown = ...) -> Board[int]:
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

    return Board.flat(shape, finished(take(body or "g" * left, left, _FOUR, decode)))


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
            pieces.append(f"{writable(clue, range(5)) + 5 * blanks:x}")
        position += 1 + blanks
    return "".join(skipping(pieces, "g", str))


def read_base36(body: str, shape: Shape, *, unknown: Unknown = ...) -> Board[int]:
    """A base-36 digit for each cell, or - and two of them; a dot is a blank and % is a `?` clue."""

    def decode(piece: str) -> list[int | None]:
        return [None if piece == "." else _question_mark(unknown) if piece == "%" else int(piece.lstrip("-"), 36)]

    return Board.flat(shape, finished(take(body, area(shape), _BASE36, decode)))


def write_base36(rows: Numbers, *, unknown: Unknown = ...) -> str:
    def spell(value: int | None) -> str:
        if value is None or value == unknown:
            return "." if value is None else "%"
        return "-" * (value >= 36) + np.base_repr(writable(value, range(36**2)), 36).lower()

    return "".join(map(spell, flattened(rows)))


def writable(value: int, within: range) -> int:
    if not within.start <= value < within.stop:
        raise InputError(f"a link has no way to write the clue {value}")
    return value


def _question_mark(unknown: Unknown) -> int | None:
    if isinstance(unknown, EllipsisType):
        raise InputError("the link has a ? clue, which is not supported for this puzzle")
    return unknown
