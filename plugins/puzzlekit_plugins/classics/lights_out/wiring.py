"""Which lights each press changes, as the matrix of a linear system."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit import Cell, InputError
from puzzlekit.linalg import Sparse, Stencil
from puzzlekit_plugins import limits

Shape = tuple[int, int]
Lights = NDArray[Any]
Matrix = Sparse | Stencil

PATTERNS = {
    "cross": "010/111/010",
    "diagonals": "101/010/101",
    "square": "111/111/111",
    "neighbours": "010/101/010",
    "lines": "",  # the whole row and column, so it depends on the board
}


class Button(NamedTuple):
    """A press adds 1 to each light that is listed, once for each time that it is."""

    name: str
    changes: tuple[Cell, ...]


def standard_pattern(pattern: str) -> str:
    """One of the names in `PATTERNS`, or a stencil in digits with / between its rows."""
    name = pattern.strip().lower().replace("neighbors", "neighbours")
    if name in PATTERNS:
        return name
    rows = re.split("[/\n]+", name.translate(str.maketrans("#.", "10", " ,\t\r")))
    if not re.fullmatch("[0-9]+", "".join(rows)):
        raise InputError(f"the pattern is {', '.join(PATTERNS)} or a stencil such as 010/111/010, not {name!r:.40}")
    if len(set(map(len, rows))) > 1 or not len(rows) % 2 or not len(rows[0]) % 2:
        raise InputError("a stencil is a rectangle with odd sides, so that the pressed light is its middle")
    return next((name for name, digits in PATTERNS.items() if digits == "/".join(rows)), "/".join(rows))


def check_modulus(mod: int) -> int:
    if not 2 <= mod <= limits.LIGHT_STATES:
        raise InputError(f"mod is the number of states, at least 2 and at most {limits.LIGHT_STATES:,}, not {mod}")
    return mod


def stencil(pattern: str, shape: Shape, torus: bool) -> Stencil:
    rows, cols = shape
    if pattern == "lines":
        check_entries(rows * cols * (rows + cols))
        reach = [(down, 0, 1) for down in range(rows)] + [(0, right, 1) for right in range(1, cols)]
        return Stencil(shape, tuple(reach), wrap=True)
    weights = [list(map(int, row)) for row in PATTERNS.get(pattern, pattern).split("/")]
    middle = len(weights) // 2, len(weights[0]) // 2
    reach = [
        (r - middle[0], c - middle[1], each) for r, row in enumerate(weights) for c, each in enumerate(row) if each
    ]
    if torus:  # on a narrow one a press can reach a light both ways round, and still changes it once
        reach = list({(down % rows, right % cols): (down, right, each) for down, right, each in reach}.values())
    else:
        reach = [(down, right, each) for down, right, each in reach if abs(down) <= rows and abs(right) <= cols]
    return Stencil(shape, tuple(reach), wrap=torus)


def listed(buttons: Sequence[Button], columns: Sequence[int], shape: Shape, width: int) -> Sparse:
    """The matrix of `width` columns in which each button has the one given for it."""
    lights = np.array([row * shape[1] + col for button in buttons for row, col in button.changes], dtype=np.int64)
    pressed = np.repeat(np.array(columns, dtype=np.int64), [len(button.changes) for button in buttons])
    return Sparse((shape[0] * shape[1], width), lights, pressed, np.ones_like(lights))


def without(matrix: Matrix, holes: Iterable[Cell], cols: int) -> Sparse:
    """Nothing changes a hole, so its equation is 0 = 0."""
    whole = entries(matrix)
    kept = ~np.isin(whole.rows, [row * cols + col for row, col in holes])
    return Sparse(whole.shape, whole.rows[kept], whole.cols[kept], whole.values[kept])


def entries(matrix: Matrix) -> Sparse:
    if isinstance(matrix, Sparse):
        return matrix
    check_entries(matrix.shape[0] * len(matrix.reach))
    return matrix.sparse()


def check_entries(count: int) -> None:
    if count > limits.BINARY_SPARSE_ENTRIES:
        raise InputError(f"the presses change {count:,} lights in all; the limit is {limits.BINARY_SPARSE_ENTRIES:,}")
