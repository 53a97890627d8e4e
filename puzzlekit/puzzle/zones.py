"""A zone is where one piece of any shape could lie."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from puzzlekit import limits
from puzzlekit.model.places import Cell


class Zone(NamedTuple):
    """Where one piece could lie. The piece is connected, holds all the `seeds`, and has one of the `sizes`.

    `takes(cell)` gives the cells that the piece gains with that one: none if it is out of bounds, or else itself and
    any twin that must come with it. A cell and its twin count as one towards the size.
    """

    seeds: Sequence[tuple[int, int]]
    takes: Callable[[Cell], Sequence[tuple[int, int]]]
    sizes: range = range(1, limits.VALUE)
    owner: int = 0

    @classmethod
    def within(
        cls, cells: Container[Cell], seeds: Sequence[tuple[int, int]], sizes: range = range(1, limits.VALUE)
    ) -> "Zone":
        """The zone of some cells and the seeds, none of which has a twin."""
        return cls(seeds, lambda cell: (cell,) if cell in cells or cell in seeds else (), sizes)
