"""The parts from which the descriptions in Simon Tatham's game IDs are built. Each `read_` has its `write_`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

import numpy as np

from puzzlekit.errors import InputError
from puzzlekit.formats.board import Board, Shape
from puzzlekit.formats.regions import Labels, regions_within, walls_round
from puzzlekit.formats.run_lengths import area, check_length, flattened, skip_length, skipping, stray

__all__ = [
    "read_numbers",
    "read_regions",
    "read_symbols",
    "read_two_colours",
    "write_numbers",
    "write_regions",
    "write_symbols",
    "write_two_colours",
]

T = TypeVar("T")

_ID = "the game ID"
_WALL_LETTERS = "_abcdefghijklmnopqrstuvwxyz"


def read_numbers(text: str, shape: Shape) -> Board[int]:
    """A number grid: a to z skip 1 to 26 cells, a number fills one, and _ parts two numbers."""
    cells: list[int | None] = []
    for piece in re.findall(r"(?s)[0-9]{1,18}(?![0-9])|[0-9]+|[^_]", text):
        if piece.isascii() and piece.isdigit() and len(piece) <= 18:
            cells.append(int(piece))
        elif blanks := skip_length(piece, "a"):
            cells += [None] * blanks
        else:
            raise stray(piece, _ID)
        if len(cells) > area(shape):
            break
    check_length(len(cells), area(shape), _ID)
    return Board.flat(shape, cells)


def write_numbers(rows: Iterable[Iterable[int | None]]) -> str:
    return "".join(skipping(flattened(rows), "a", str, between="_"))


def read_symbols(text: str, shape: Shape, symbols: Mapping[str, T]) -> Board[T]:
    """A character for each cell. Those of a to z that are not symbols skip 1 to 26 cells."""
    cells: list[T | None] = []
    for character in text[: area(shape) + 1]:
        if character in symbols:
            cells.append(symbols[character])
        elif blanks := skip_length(character, "a"):
            cells += [None] * blanks
        else:
            raise stray(character, _ID)
    check_length(len(cells), area(shape), _ID)
    return Board.flat(shape, cells)


def write_symbols(rows: Iterable[Iterable[T | None]], symbols: Mapping[str, T]) -> str:
    characters = {value: character for character, value in reversed(list(symbols.items()))}
    cells = flattened(rows)
    if missing := [value for value in cells if value is not None and value not in characters]:
        raise InputError(f"a game ID cannot hold the clue {missing[0]}")
    return "".join(skipping(cells, "a", characters.__getitem__))


def read_two_colours(text: str, shape: Shape) -> Board[int]:
    """Letters that skip 0 to 24 cells and then give one: 0 in lower case, 1 in upper. z only skips 25.

    The last letter lands one past the end. Pattern leaves it out when the last cell is given.
    """
    cells: list[int | None] = []
    for letter in text[: area(shape) + 2]:
        if not (letter.isascii() and letter.isalpha()):
            raise stray(letter, _ID)
        cells += [None] * (skip_length(letter.lower(), "a") - 1)
        if letter not in "zZ":
            cells.append(int(letter.isupper()))
    check_length(len(cells) - (len(cells) == area(shape) + 1), area(shape), _ID)
    return Board.flat(shape, cells[: area(shape)])


def write_two_colours(rows: Iterable[Iterable[int | None]]) -> str:
    letters, blanks = [], 0
    for value in [*flattened(rows), 0]:
        if value is None:
            blanks += 1
        else:
            letters.append("z" * (blanks // 25) + chr(ord("A" if value else "a") + blanks % 25))
            blanks = 0
    return "".join(letters)


def read_regions(text: str, n: int, *, repeats: bool = False) -> Labels:
    """The regions of a wall list. `repeats` is Keen's form, in which a count may follow a letter."""
    inner = n * (n - 1)
    letters = ""
    for piece in re.findall(r"(?s)[_a-z][0-9]{0,7}|." if repeats else "(?s).", text):
        if piece[0] not in _WALL_LETTERS:
            raise stray(piece, _ID)
        letters += piece[0] * min(int(piece[1:] or 1), 2 * inner + 2)
        if len(letters) > 2 * inner + 1:
            break
    # The games write z for 25 open edges and no wall, but read long runs another way. The length tells which is meant.
    readings = [_edges(letters, "z", 25), _edges(letters, *_long_run(repeats))]
    edges = next((edges for edges in readings if len(edges) == 2 * inner + 1 and edges[-1] == "1"), None)
    if edges is None:
        check_length(len(readings[0].rstrip("0")) - 1 if letters else 0, 2 * inner, _ID, "edges")
        raise stray(text[-1:], _ID)
    walls = np.frombuffer(edges.encode(), np.uint8) == ord("1")
    return regions_within(walls[:inner].reshape(n, n - 1), walls[inner:-1].reshape(n, n - 1).T)


def write_regions(labels: Sequence[Sequence[int]], *, repeats: bool = False) -> str:
    """Long runs are written as the game reads them, so that it opens the result."""
    right, below = walls_round(labels)
    letter, length = _long_run(repeats)
    walls = np.flatnonzero(np.concatenate([right.ravel(), below.T.ravel(), [True]]))
    gaps = (np.diff(walls, prepend=-1) - 1).tolist()
    text = "".join(letter * (gap // length) + _WALL_LETTERS[gap % length] for gap in gaps)
    if not repeats:
        return text
    runs = ("".join(run) for _, run in groupby(text))
    return "".join(run if len(run) < 3 else f"{run[0]}{len(run)}" for run in runs)


def _long_run(repeats: bool) -> tuple[str, int]:
    """The letter that Keen or Solo reads as open edges with no wall after them, and how many."""
    return ("y", 25) if repeats else ("z", 26)


def _edges(letters: str, no_wall: str, length: int) -> str:
    return "".join("0" * length if letter == no_wall else "0" * _WALL_LETTERS.index(letter) + "1" for letter in letters)
