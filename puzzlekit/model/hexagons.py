"""Which cells touch on a board of hexagons.

Such a board is held as rows and columns like any other, and its second, fourth and other even-numbered rows stand half
a cell to the right. A step is written in axial coordinates, in which it is the same from every cell.
"""

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit.model.blocks import Ints

STEPS = {
    "up-left": (-1, 0),
    "up-right": (-1, 1),
    "left": (0, -1),
    "right": (0, 1),
    "down-left": (1, -1),
    "down-right": (1, 0),
}
"""In reading order. Each counts the steps down and to the right, and then the steps straight to the right."""


def moved(cells: ArrayLike, steps: ArrayLike) -> Ints:
    """Where steps lead from cells. Both have their two numbers along the last axis, and are broadcast."""
    start = np.asarray(cells, np.int64)
    end: Ints = start + np.asarray(steps, np.int64)
    end[..., 1] += end[..., 0] // 2 - start[..., 0] // 2
    return end


def beside(cell: tuple[int, int]) -> list[tuple[int, int]]:
    """The six cells round one, on the board or off it, in the order of `STEPS`."""
    row, col = cell
    return [(row + down, col + right + (row + down) // 2 - row // 2) for down, right in STEPS.values()]


def distance(one: tuple[int, int], other: tuple[int, int]) -> int:
    down = other[0] - one[0]
    right = (other[1] - other[0] // 2) - (one[1] - one[0] // 2)
    return max(abs(down), abs(right), abs(down + right))


def touching(rows: int, cols: int) -> Ints:
    """The pairs of flat positions that share a side, each with its earlier cell first."""
    cells = np.indices((rows, cols)).reshape(2, -1).T
    ends = moved(cells[:, None], [step for step in STEPS.values() if step > (0, 0)])
    on_board = ((ends >= 0) & (ends < (rows, cols))).all(axis=-1)
    return np.stack([np.nonzero(on_board)[0], ends[on_board] @ [cols, 1]], axis=1)
