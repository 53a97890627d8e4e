"""The lengths of the runs of shaded cells in each line."""

from collections.abc import Iterable
from itertools import groupby

from puzzlekit_plugins import limits

Clues = tuple[tuple[int, ...], ...]

LENGTHS = range(limits.SIDE + 1)
"""As they are written, where 0 is an empty clue."""


def clues_of(lines: Iterable[Iterable[int]]) -> Clues:
    return tuple(tuple(len(list(run)) for shaded, run in groupby(line) if shaded) for line in lines)
