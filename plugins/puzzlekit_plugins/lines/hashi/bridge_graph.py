"""Where bridges can go. A span is the water between an island and the next one to its right or below it."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from puzzlekit import Cell, Grid

Span = tuple[Cell, Cell]


class BridgeGraph:
    """The spans across come before those down, each in reading order of their first islands."""

    def __init__(self, grid: Grid, islands: Iterable[Cell]) -> None:
        self.islands = sorted(islands)
        by_column = sorted(self.islands, key=lambda cell: cell[::-1])
        across = [(one, other) for one, other in pairwise(self.islands) if one.row == other.row]
        down = sorted((one, other) for one, other in pairwise(by_column) if one.col == other.col)
        self.spans = across + down
        self.starts = np.stack([grid.mask([one for one, _ in spans]) for spans in (across, down)])
        self.spans_at: dict[Cell, list[int]] = {island: [] for island in self.islands}
        for number, span in enumerate(self.spans):
            for island in span:
                self.spans_at[island].append(number)

    def crossings(self) -> list[tuple[int, int]]:
        """Each pair of spans that pass over the same cell."""
        passing = sorted((cell, number) for number, span in enumerate(self.spans) for cell in water(span))
        return [(one, other) for (cell, one), (same, other) in pairwise(passing) if cell == same]

    def name(self, span: int) -> str:
        return "from {} to {}".format(*self.spans[span])


def water(span: Span) -> list[tuple[int, int]]:
    (top, left), (bottom, right) = sorted(span)
    return [(row, col) for row in range(top, bottom + 1) for col in range(left, right + 1)][1:-1]
