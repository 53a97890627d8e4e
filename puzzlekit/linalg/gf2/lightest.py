"""The solution of least weight."""

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.linalg.gf2.bits import Bits
from puzzlekit.linalg.gf2.solution import BinarySolutions


def lightest(
    solutions: BinarySolutions, weights: NDArray[Any], *, prove: bool, deadline: Deadline = NEVER
) -> Iterator[tuple[Bits, bool]]:
    """Yield ever lighter solutions, each with whether it is proven the lightest."""
    if (best := solutions.particular) is None:
        return
    if solutions.nullity and (prove or solutions.nullity <= 16):
        least = None
        for x in solutions:
            deadline.check()
            weight = sum(weights[x == 1].tolist())
            if least is None or weight < least:
                best, least = x, weight
                yield best, False
    yield best, prove or solutions.nullity <= 16
