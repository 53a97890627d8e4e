"""The kernel that substitutes along a triangular order, for 64 right sides to a word."""

import numpy as np
from numpy.typing import NDArray

from puzzlekit.kernels import kernel

Ints = NDArray[np.int64]


@kernel(example=lambda: (*np.zeros((4, 1), np.int64), np.zeros((1, 1), np.int64)))
def substitute(starts: Ints, members: Ints, order: Ints, targets: Ints, values: Ints) -> None:
    """For each line in `order`, set its target to the sum of its other members. Each bit is a separate problem."""
    for step in range(len(order)):
        line, target = order[step], targets[step]
        total = values[target]
        for word in range(len(total)):
            total[word] = 0
        for at in range(starts[line], starts[line + 1]):
            if members[at] != target:
                term = values[members[at]]
                for word in range(len(total)):
                    total[word] ^= term[word]
