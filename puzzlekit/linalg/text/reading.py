"""Reading the augmented matrix [A | b] from the bytes of a file."""

import io
from tokenize import TokenError
from typing import BinaryIO

import numpy as np

from puzzlekit import limits
from puzzlekit.cleaning.lines import stated_size
from puzzlekit.cleaning.notes import Reading
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg.solution import Array
from puzzlekit.linalg.text.brackets import Bracketed
from puzzlekit.linalg.text.cells import Row, split_cells
from puzzlekit.linalg.text.headings import check_columns, is_size, refuse_modulus, refuse_worded_rows
from puzzlekit.linalg.text.lines import OPENING, Line, matrix_lines
from puzzlekit.linalg.text.numerals import Kind, parse_numbers

NPY_HEADER_BYTES = 4096


def read_system(file: BinaryIO, kind: Kind, deadline: Deadline) -> tuple[Array, Array]:
    """Return A and b from text or `.npy`. If there are several right sides, b has a column for each."""
    most = limits.MATRIX_BYTES + NPY_HEADER_BYTES
    data = file.read(most + 1)
    is_npy = data.startswith(np.lib.format.MAGIC_PREFIX)
    if len(data) > (most if is_npy else limits.MATRIX_TEXT_BYTES):
        raise InputError(
            f"the file is too large: the limit is {limits.MATRIX_TEXT_BYTES // 10**6} MB for text "
            f"and {limits.MATRIX_BYTES // 10**6} MB for .npy"
        )
    with Reading():
        matrix, sides = (_from_npy(data), 1) if is_npy else _from_text(data, kind, deadline)
    if matrix.ndim != 2 or matrix.shape[1] <= sides:
        raise InputError("each row needs the coefficients of one equation and then its right side, as in: 1 2 | 3")
    return matrix[:, :-sides], matrix[:, -1] if sides == 1 else matrix[:, -sides:]


def _from_npy(data: bytes) -> Array:
    try:
        matrix = np.asarray(np.load(io.BytesIO(data), allow_pickle=False))
    except (ValueError, TypeError, OverflowError, EOFError, MemoryError, SyntaxError, TokenError):
        raise InputError("the .npy file is damaged or holds Python objects; save an array of plain numbers") from None
    if matrix.dtype.kind not in "biuf" or not np.isfinite(matrix).all():
        raise InputError("the .npy file must hold only finite real numbers")
    return matrix


def _from_text(data: bytes, kind: Kind, deadline: Deadline) -> tuple[Array, int]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the file is neither UTF-8 text nor .npy; save it as CSV UTF-8") from None
    headings, lines = matrix_lines(text, deadline)
    if kind != "integer":
        refuse_modulus(headings)
    sized = len(lines) > 1 and stated_size(lines[0].text)
    rows, separator = _rows(lines[1:] if sized else lines, deadline)
    if sized and not is_size(lines[0], rows):
        rows, separator = _rows(lines, deadline)
    refuse_worded_rows(headings, len(rows[0].cells))
    matrix = parse_numbers(rows, separator, kind, deadline)
    check_columns(headings[-1] if headings else None, rows, separator)
    return matrix, rows[0].sides


def _rows(lines: list[Line], deadline: Deadline) -> tuple[list[Row], str]:
    return split_cells(Bracketed(lines, deadline).rows() if OPENING.match(lines[0].text) else lines, deadline)
