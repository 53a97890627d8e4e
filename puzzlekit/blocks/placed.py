"""Placements as flat arrays, and the gathering of their flags by cell, by edge or by owner."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from puzzlekit import limits
from puzzlekit.errors import InputError
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.places import Cell, Groups
from puzzlekit.puzzle.grid import Cells, Grid


class Growth(NamedTuple):
    """The zones whose pieces are too many to list. Each of their cells, with its twin, is a placement of its own.

    These *parts* come after all other placements, a *family* at a time. The zones of a family share their parts, and
    their first seed, which is the family's first part and is called its root. So at most one of them has a piece.
    """

    families: Ints
    """For each part, the number of its family."""
    edges: Ints
    """The pairs of parts that are next to each other."""
    zones: Ints
    """A row for each zone: its family, and the least and the most parts of a piece."""
    members: Ints
    seeds: Ints
    """These two have a row for each part, and each seed, of each zone: the zone and the part."""


@dataclass(frozen=True, eq=False)
class Placed:
    """Each placement's cells stand together in `cells`, in reading order."""

    grid: Grid
    cells: Ints
    placement: Ints
    """For each entry of `cells`, the placement that it belongs to."""
    owners: Ints
    owner_count: int
    shapes: Ints
    names: Sequence[str]
    anchors: Sequence[Cell] = ()
    """In a matching, the cell of each owner."""
    growth: Growth | None = None

    @property
    def listed(self) -> int:
        """How many of the placements are whole pieces."""
        return len(self.owners) - (len(self.growth.families) if self.growth else 0)

    @property
    def roots(self) -> Ints:
        """For each placement, the one that stands for its piece: itself, or the root of its family."""
        families = self.growth.families if self.growth else self.owners[:0]
        return np.append(np.arange(self.listed), self.listed + np.searchsorted(families, families))

    def cells_of(self, placement: int) -> tuple[Cell, ...]:
        start, stop = np.searchsorted(self.placement, [placement, placement + 1])
        return tuple(Cell(*divmod(flat, self.grid.cols)) for flat in self.cells[start:stop].tolist())

    def entries_at(self, cells: Cells) -> tuple[Ints, Ints]:
        """For each entry that is one of these cells: its place among them, and its own number."""
        flat, place = self.grid._flat(cells), np.full(self.grid.rows * self.grid.cols, -1)
        place[flat] = np.arange(len(flat))
        entries = np.flatnonzero(place[self.cells] >= 0)
        return place[self.cells[entries]], entries

    def covering_with(self, placements: Ints, cells: Ints) -> Ints:
        """For each placement, the one of the same piece that covers the cell: itself, another part, or -1."""
        starts = self.roots * (self.grid.rows * self.grid.cols)
        keys, wanted = starts[self.placement] + self.cells, starts[placements] + cells
        order = np.argsort(keys, kind="stable")
        found = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
        return np.where(keys[found] == wanted, self.placement[found], -1)

    def name(self, placement: int, noun: str = "") -> str:
        """What a hint calls it, such as "the rectangle from r1c1 to r2c3". `noun` is for a shape with no name."""
        cells, noun = self.cells_of(placement), self.names[self.shapes[placement]] or noun
        if self.anchors:
            return f"the {noun} at {cells[0]} for {self.anchors[self.owners[placement]]}"
        if placement >= self.listed:
            root = self.cells_of(self.roots[placement])
            reach = " and ".join(str(cell) for cell in cells if cell not in root)
            return f"the {noun} at {root[0]}" + f" that reaches {reach}" * bool(reach)
        rows, cols = zip(*cells, strict=True)
        if len(cells) == len(set(rows)) * len(set(cols)) > 1:
            return f"the {noun} from {cells[0]} to {cells[-1]}"
        return f"the {noun} on {' '.join(map(str, cells))}"


def gathered(values: Expr, entries: Ints, keys: Ints, count: int) -> Expr:
    """A row for each key below `count`, with the `entries` of the values that have that key."""
    return values[Groups(values.shape, index_by(entries, keys, count))]


def index_by(entries: Ints, keys: Ints, count: int) -> Ints:
    sizes = np.bincount(keys, minlength=count)
    check_room(count * sizes.max(initial=0) // 10)
    index = np.full((count, sizes.max(initial=0)), -1)
    index[np.arange(index.shape[1]) < sizes[:, None]] = entries[np.argsort(keys, kind="stable")]
    return index


def check_room(cells: int) -> None:
    if cells > limits.PLACED_CELLS:
        raise InputError(f"the board is too open for its size: placements are limited to {limits.PLACED_CELLS:,} cells")
