"""The solutions that share a symmetry of their grid.

They are few enough to search well, and on a symmetric board they hold far lighter solutions than chance would find.
"""

from collections.abc import Iterator

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import Bits, unpack
from puzzlekit.linalg.gf2.codes import systematic

# A move is a number of quarter turns, and whether a reflection follows. A group is given by moves that generate it.
QUARTER_TURN, HALF_TURN, MIRROR, DIAGONAL = (1, False), (2, False), (0, True), (3, True)
SQUARE_GROUPS = [[QUARTER_TURN, MIRROR], [QUARTER_TURN], [HALF_TURN, DIAGONAL]]
RECTANGLE_GROUPS = [[HALF_TURN, MIRROR], [HALF_TURN]]


def symmetric_choices(vectors: Bits, grid: tuple[int, int], deadline: Deadline) -> Iterator[Bits]:
    """For each group that fixes some solution, the sums of `vectors` that it fixes, larger groups first.

    `vectors` is the particular solution and then the generators, and so is each result, as choices among `vectors`.
    """
    boards = vectors.reshape(-1, *grid)
    for group in (SQUARE_GROUPS if grid[0] == grid[1] else []) + RECTANGLE_GROUPS:
        moved = [np.rot90(boards, turns, (1, 2))[:, :, :: -1 if reflect else 1] for turns, reflect in group]
        changes = np.hstack([(boards ^ each).reshape(vectors.shape) for each in moved])
        length = changes.shape[1]
        rows, pivots = systematic(changes, deadline)
        if length in pivots:
            yield unpack(rows[pivots >= length], length + len(vectors))[:, length:]
