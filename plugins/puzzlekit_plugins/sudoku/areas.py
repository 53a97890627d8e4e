"""Boxes, a jigsaw's regions and a killer's cages, and what each must be like."""

from collections.abc import Iterable
from math import isqrt
from typing import NamedTuple

from puzzlekit import Cell, Grid, InputError
from puzzlekit.formats import checked_areas, checked_number, checked_regions

Labels = tuple[tuple[int, ...], ...]


class Cage(NamedTuple):
    cells: tuple[Cell, ...]
    total: int


def usual_height(n: int) -> int:
    """That of boxes that are square, or else wider than tall. It is 1 if no boxes tile the board."""
    return max(height for height in range(1, isqrt(n) + 1) if n % height == 0)


def checked_height(height: int | None, n: int) -> int | None:
    """None for the usual one."""
    if (usual := usual_height(n)) == 1:
        raise InputError(f"no boxes tile a board of {n}×{n}; a sudoku of this size needs jigsaw regions")
    if height is not None and (not 1 < height < n or n % height):
        raise InputError(f"boxes cannot be {height} tall on a board of {n}×{n}; try {usual}")
    return None if height == usual else height


def checked_jigsaw(regions: Labels, height: int | None, n: int) -> Labels:
    if height is not None:
        raise InputError("a jigsaw has regions in place of boxes; give one or the other")
    labels = checked_regions(regions, (n, n))
    for region in Grid(n, n).regions(labels):
        if len(region) != n:
            raise InputError(f"the region at {region[0]} has {len(region)} cells, but each must have {n}")
    return labels


def checked_cages(cages: Iterable[Cage], n: int) -> tuple[Cage, ...]:
    """The cells of a cage may be joined by their sides or only at their corners."""
    listed = sorted((sorted(Cell(*cell) for cell in cells), total) for cells, total in cages)
    checked_areas([[cell] for cells, _ in listed for cell in cells], (n, n), "cage")
    for cells, total in listed:
        if not cells:
            raise InputError("every cage needs at least one cell")
        checked_number(total, range(1, n**3), f"the total at {cells[0]}")
        reached = cells[:1]
        for row, col in reached:
            reached += [to for to in cells if abs(to.row - row) < 2 > abs(to.col - col) and to not in reached]
        if apart := set(cells).difference(reached):
            raise InputError(f"the cage at {cells[0]} is in more than one piece: {min(apart)} is cut off")
    return tuple(Cage(tuple(cells), total) for cells, total in listed)
