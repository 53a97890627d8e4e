"""Reading the augmented matrix [A | b] from the bytes of a file."""

import io
from tokenize import TokenError
from typing import BinaryIO

import numpy as np

from puzzlekit import limits
from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError
from puzzlekit.linalg.solution import Array
from puzzlekit.linalg.text.cells import split_cells
from puzzlekit.linalg.text.lines import matrix_lines
from puzzlekit.linalg.text.numerals import Kind, parse_numbers

NPY_HEADER_BYTES = 4096


def read_system(file: BinaryIO, kind: Kind, deadline: Deadline) -> tuple[Array, Array]:
    """Return A and b from text or `.npy`."""
    most = limits.MATRIX_BYTES + NPY_HEADER_BYTES
    data = file.read(most + 1)
    is_npy = data.startswith(np.lib.format.MAGIC_PREFIX)
    if len(data) > (most if is_npy else limits.MATRIX_TEXT_BYTES):
        raise InputError(
            f"the file is too large: the limit is {limits.MATRIX_TEXT_BYTES // 10**6} MB for text "
            f"and {limits.MATRIX_BYTES // 10**6} MB for .npy"
        )
    matrix = _from_npy(data) if is_npy else _from_text(data, kind, deadline)
    if matrix.ndim != 2 or matrix.shape[1] < 2:
        raise InputError("each row needs the coefficients of one equation and then its right side, as in: 1 2 | 3")
    return matrix[:, :-1], matrix[:, -1]


def _from_npy(data: bytes) -> Array:
    try:
        return np.asarray(np.load(io.BytesIO(data), allow_pickle=False))
    except (ValueError, EOFError, MemoryError, TokenError):
        raise InputError("the .npy file is damaged or holds Python objects; save an array of plain numbers") from None


def _from_text(data: bytes, kind: Kind, deadline: Deadline) -> Array:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the file is neither UTF-8 text nor .npy; save it as CSV UTF-8") from None
    rows, separator = split_cells(*matrix_lines(text, deadline), deadline)
    return parse_numbers(rows, separator, kind, deadline)
