"""Read a board as people have it, and write one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from math import isqrt
from typing import Any, TypeVar

import numpy as np

from puzzlekit import limits
from puzzlekit.cleaning.characters import counted, plain
from puzzlekit.cleaning.spreadsheets import blamed
from puzzlekit.errors import InputError
from puzzlekit.formats.board import Board, Shape
from puzzlekit.formats.labels import without_labels
from puzzlekit.formats.layout import find_rows
from puzzlekit.formats.legend import NO_CELL, Legend
from puzzlekit.formats.padding import check_spaces, trimmed
from puzzlekit.formats.rows import Row

T = TypeVar("T")
_FEWEST_IN_A_COLUMN = 16  # fewer lines of one cell are more likely a board that lost its other columns


def read_board(
    text: str, legend: Legend[T], *, square: bool = False, shape: Shape | None = None, largest: int = limits.SIDE
) -> Board[T]:
    """Read one board, of at most `largest` rows and columns.

    `square` or `shape` says what it must be, which also lets all its cells stand on one line, or one to a line.
    """
    if len(text) > limits.TEXT_PER_CELL * max(largest, limits.SIDE) ** 2:
        raise InputError(f"the text is past the size limit for a board of at most {largest:,} rows and columns")
    if square and text.isascii():  # collections hold a board a line, and there is no layout to work out
        table, values = legend._packed
        codes = text.rstrip(" \r\n").encode().translate(table)
        n = isqrt(len(codes))
        if n * n == len(codes) and 0 < n <= largest and NO_CELL not in codes and shape in (None, (n, n)):
            return Board(np.ndarray((n, n), np.uint8, codes), values, (1,) * n)
    text = plain(text)
    try:
        return _laid_out(text, legend, shape, square, largest)
    except InputError as error:
        raise blamed(error, text.split("\n")[error.line - 1] if error.line else text.strip()) from None


def _laid_out(text: str, legend: Legend[T], shape: Shape | None, square: bool, largest: int) -> Board[T]:
    rows, titled, gaps, listed = find_rows(text, legend, largest, shape, square)
    if not listed:
        labelled, rows = len(rows), without_labels(rows, legend, shape, square)
        gaps = [gap for gap in (gap - labelled + len(rows) for gap in gaps) if gap]
    if not listed and any(isinstance(row.tokens, list) and "" in row.tokens for row in rows):
        rows = trimmed(rows, shape, square, titled)
    if not any(row.tokens for row in rows):
        raise InputError("there is no board here: expected rows of cells, one a line or with / between them")
    lines = [row.line for row in rows]
    cells = _reading(rows, legend, shape, square)
    if len(cells) == 1 and (square or shape):
        cells = _folded(cells[0], shape)
        lines *= len(cells)
    elif (square or shape) and len(cells) >= _FEWEST_IN_A_COLUMN and all(len(row) == 1 for row in cells):
        folded = _folded([row[0] for row in cells], shape)
        cells, lines = (folded, lines[:: len(folded[0])]) if len(folded) > 1 else (cells, lines)
    if max(len(cells), width := max(map(len, cells))) > largest:
        if len(cells) == 1:
            _encoded([cells[0][: largest + 1]], legend, lines)  # what parts its rows may be no separator
        size = f"{counted(len(cells), 'row')} of {counted(width, 'cell')}"
        raise InputError(f"the board has {size}, past the size limit: at most {largest:,} rows and {largest:,} columns")
    board = _encoded(cells, legend, lines)
    _check_shape(board.shape, shape, square, lines[0])
    if not (shape or square or listed):
        check_spaces(board, legend, rows, text)
    bands = [stop - start for start, stop in pairwise([0, *gaps, len(cells)])]
    if not shape and len(cells) != len(cells[0]) and sum(band > 1 for band in bands) > 1:
        raise InputError(
            "is this one board or several? Delete the empty lines inside a board, or put a title above each board",
            lines[gaps[0]],
        )
    return board


def write_board(rows: Iterable[Iterable[Any]], legend: Legend[Any], *, spaced: bool = False) -> str:
    """Write rows of values so that `read_board` reads them back: packed if every token is one character."""
    if isinstance(rows, np.ndarray) and rows.dtype.kind in "biu" and rows.min() >= 0 and rows.max() < 10:
        digits = "".join(map(legend._token, range(int(rows.max()) + 1)))
        if not spaced and len(digits) == rows.max() + 1 and digits.isascii():
            table = digits.encode().ljust(256)
            return "\n".join(row.astype(np.uint8).tobytes().translate(table).decode() for row in rows)
    listed = rows.tolist() if isinstance(rows, np.ndarray) else rows
    tokens = [[legend._token(value) for value in row] for row in listed]
    width = max(map(len, chain.from_iterable(tokens)))
    if width > 1 and len(tokens[0]) == 1:
        return "\n".join(f"| {token} |" for (token,) in tokens)  # a bare 12 would be two cells
    gap = ", " if _may_be_groups(tokens) else " " if spaced or width > 1 else ""
    return "\n".join(gap.join(token.rjust(width) for token in row) for row in tokens)


def _reading(rows: list[Row], legend: Legend[Any], shape: Shape | None, square: bool) -> list[Sequence[str]]:
    """Take each token as one cell, unless only groups of packed cells make a board of them."""
    tokens = [row.tokens for row in rows]
    groupings = {tuple(map(len, row.tokens)) for row in rows if row.grouped}
    if len(groupings) != 1 or max(groupings.pop(), default=0) < 2:
        return tokens
    packed = [row.readings()[-1] for row in rows]
    width = shape[1] if shape else len(rows) if square else 0
    fits = len(packed[0]) == width and all(map(legend._knows_all, packed))
    if fits or all(map(legend._knows_all, tokens)):
        if not width and _may_be_groups(tokens):
            raise InputError("are these numbers or groups of digits? Add commas, or take out the spaces", rows[0].line)
        return packed if fits else tokens
    # Where a cell may have several digits, 1000 is a number that is too large, unless its digits make a square board.
    numbers = legend._digits > 1 and all(token.isdigit() and token[0] != "0" for row in tokens for token in row)
    grouped = all(len(token) > 1 for row in rows if row.grouped for token in row.tokens)
    return packed if grouped and not (numbers and len(packed[0]) != len(rows)) else tokens


def _may_be_groups(rows: Sequence[Sequence[str]]) -> bool:
    """Are they all numbers of three digits or more, whose digits would make a square board, as in six of `123 456`?"""
    return all(len("".join(row)) == len(rows) and all(len(each) > 2 and each.isdigit() for each in row) for row in rows)


def _folded(cells: Sequence[str], shape: Shape | None) -> list[Sequence[str]]:
    height, width = shape or (isqrt(len(cells)),) * 2
    if height * width != len(cells):
        return [cells]
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _encoded(rows: list[Sequence[str]], legend: Legend[T], lines: list[int]) -> Board[T]:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for index, row in enumerate(rows):
        if not legend._knows_all(row):
            for col, token in enumerate(row):
                try:
                    legend._value(token)
                except InputError as error:
                    raise InputError(f"row {index + 1}, column {col + 1}: {error.reason}", lines[index]) from None
        if len(row) != width:
            usual = [len(other) for other in rows].index(width) + 1
            raise InputError(
                f"row {index + 1} has {counted(len(row), 'cell')}, but row {usual} has {width}", lines[index]
            )
    if all(isinstance(row, str) and row.isascii() for row in rows):
        table, values = legend._packed
        codes = b"".join(str(row).encode().translate(table) for row in rows)
        return Board(np.ndarray((len(rows), width), np.uint8, codes), values, lines)
    known = {token: code for code, token in enumerate(set(chain.from_iterable(rows)))}
    blanks = {token for token in known if legend._value(token) is None}
    if "-1" in blanks - legend._tokens.keys() and len(blanks) > 1:  # some programs write it for a wall
        line = next(line for line, row in zip(lines, rows, strict=True) if "-1" in row)
        raise InputError("-1 is read as a blank, but this board has other blanks too; write what it stands for", line)
    flat = np.fromiter(map(known.__getitem__, chain.from_iterable(rows)), np.min_scalar_type(len(known)))
    return Board(flat.reshape(-1, width), tuple(map(legend._value, known)), lines)


def _check_shape(found: Shape, shape: Shape | None, square: bool, line: int) -> None:
    size = f"{counted(found[0], 'row')} of {counted(found[1], 'cell')}"
    if shape and found != shape:
        raise InputError(f"the board has {size}, but must have {counted(shape[0], 'row')} of {shape[1]}", line)
    if square and found[0] != found[1]:
        raise InputError(f"the board has {size}, but must be square", line)
