"""The solutions that share a symmetry of their grid.

They are few enough to search well, and on a symmetric board they hold far lighter solutions than chance would find.
"""

from collections.abc import Callable, Iterator

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import Bits, unpack
from puzzlekit.linalg.gf2.codes import systematic

Move = Callable[[Bits], Bits]


def _mirror(boards: Bits) -> Bits:
    return boards[:, :, ::-1]


def _half_turn(boards: Bits) -> Bits:
    return boards[:, ::-1, ::-1]


def _transpose(boards: Bits) -> Bits:
    return boards.swapaxes(1, 2)


def _quarter_turn(boards: Bits) -> Bits:
    return _mirror(_transpose(boards))


SQUARE_GROUPS: tuple[tuple[Move, ...], ...] = ((_quarter_turn, _mirror), (_quarter_turn,), (_half_turn, _transpose))
RECTANGLE_GROUPS: tuple[tuple[Move, ...], ...] = ((_half_turn, _mirror), (_half_turn,))


def symmetric_choices(vectors: Bits, grid: tuple[int, int], deadline: Deadline) -> Iterator[Bits]:
    """For each group that fixes some solution, the sums of `vectors` that it fixes, larger groups first.

    `vectors` is the particular solution and then the generators, and so is each result, as choices among `vectors`.
    """
    boards = vectors.reshape(-1, *grid)
    for group in (SQUARE_GROUPS if grid[0] == grid[1] else ()) + RECTANGLE_GROUPS:
        changes = np.hstack([(boards ^ move(boards)).reshape(vectors.shape) for move in group])
        length = changes.shape[1]
        rows, pivots = systematic(changes, deadline)
        if length in pivots:
            yield unpack(rows[pivots >= length], length + len(vectors))[:, length:]
