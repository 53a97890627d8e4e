"""Where bridges can go. A span is the water between an island and the next one to its right or below it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlekit import Cell, Groups

Flags = NDArray[np.bool_]
Ints = NDArray[np.int64]


class BridgeGraph:
    """Islands are numbered in reading order. So are spans, by their first island: those across, then those down."""

    def __init__(self, land: Flags) -> None:
        self.land = land
        self.islands = [Cell(*cell) for cell in np.argwhere(land).tolist()]
        number = np.where(land, land.cumsum().reshape(land.shape) - 1, -1)
        following = np.stack([_following(number), _following(number.T).T])

        self.faces: Flags = land & (following >= 0)
        """True where a span starts: in layer 0 to the right, in layer 1 downwards."""
        self.spans: Ints = np.stack([np.stack([number, number])[self.faces], following[self.faces]], axis=1)
        """The two islands of each span."""

        # Along a line, the span that leaves a cell is the last to have started, as long as an island lies ahead.
        started = np.where(self.faces, self.faces.cumsum().reshape(self.faces.shape) - 1, -1)
        latest = np.stack([np.maximum.accumulate(started[0], axis=1), np.maximum.accumulate(started[1], axis=0)])
        self._leaving = np.where(following >= 0, latest, -1)

    def spans_at(self, islands: Flags) -> Groups:
        """For each of these islands, the spans that end there."""
        across, down = np.pad(self._leaving, ((0, 0), (1, 0), (1, 0)), constant_values=-1)
        ways = np.stack([across[1:, :-1], across[1:, 1:], down[:-1, 1:], down[1:, 1:]], axis=-1)
        return Groups((len(self.spans),), ways[islands])

    def ending(self, counts: ArrayLike) -> list[int]:
        """How many bridges end at each island, given how many lie on each span."""
        return list(map(int, np.bincount(self.spans.ravel(), np.repeat(counts, 2), len(self.islands))))

    def crossings(self) -> Ints:
        """Each pair of spans that pass over the same cell."""
        return self._leaving[:, ~self.land & (self._leaving >= 0).all(axis=0)].T

    def name(self, span: int) -> str:
        first, second = self.spans[span]
        return f"from {self.islands[first]} to {self.islands[second]}"


def _following(number: Ints) -> Ints:
    """For each cell, the number of the first island to its right, or -1."""
    none = number.size
    ahead = np.pad(np.where(number < 0, none, number)[:, 1:], ((0, 0), (0, 1)), constant_values=none)
    nearest = np.minimum.accumulate(ahead[:, ::-1], axis=1)[:, ::-1]
    return np.where(nearest == none, -1, nearest)
