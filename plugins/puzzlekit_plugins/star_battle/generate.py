"""Random regions round a placing of stars, and the shifts of their borders that leave no other placing."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import Cell, Chance, Grid

Array = NDArray[Any]

NARROWED = {"easy": (0.6, 0.9), "medium": (0.45, 0.8), "hard": (0.3, 0.4)}
"""The share of regions that start small, with one star and with more. Regions of one size leave many solutions."""
CELLS_A_STAR, SPARE_CELLS = 2, range(4)
"""No region shrinks below the first, and a small one starts with some spare."""
HUGGING = 4
"""How much likelier a cell is to change regions for each side of border that this saves."""
GROUPINGS = 20
BITES = 3
"""The most cells that one mend hands over."""


def regions(chance: Chance, stars: Array, quota: int, difficulty: str) -> Array | None:
    for _ in range(GROUPINGS):
        if (labels := _grouped(chance, stars, quota)) is not None:
            break
    else:
        return None
    borders, share = Borders(labels, stars), NARROWED[difficulty][quota > 1]
    small = np.argsort(np.bincount(labels.ravel()), kind="stable")[: round(share * len(labels))].tolist()
    for done, label in enumerate(small):
        area, wanted = borders.areas[label], CELLS_A_STAR * quota + chance.pick(SPARE_CELLS)
        while len(area) > wanted and borders.shift(chance, area, barred=small[:done]):
            pass
    return borders.labels


def _grouped(chance: Chance, stars: Array, quota: int) -> Array | None:
    """Grow a plot round each star, and join neighbouring plots `quota` at a time. None if some are left stranded."""
    grid, labels = Grid(*stars.shape), np.zeros(stars.shape, int)
    plots = chance.shuffled(grid.random_regions(chance, [[cell] for cell in grid if stars[cell]]))
    around = {plot: {to for cell in plot for to in grid.beside(cell)} for plot in plots}
    free = {plot: [other for other in plots if other != plot and around[plot].intersection(other)] for plot in plots}
    for label in range(grid.rows):
        choices = list(free)
        near = []
        for _ in range(quota):
            if not choices:
                return None
            plot = min(choices, key=lambda plot: sum(other in free for other in free[plot]))  # the least room first
            labels[grid.mask(plot)] = label
            near += free.pop(plot)
            choices = [other for other in near if other in free]
    return labels


def shifted(chance: Chance, labels: Array, stars: Array, rival: Array) -> Array | None:
    """Eat into a region towards a star that only the rival has, until that cell is in another region."""
    borders, doubtful = Borders(labels, stars), rival > stars if (rival > stars).any() else rival != stars
    for row, col in chance.shuffled(np.argwhere(doubtful).tolist()):
        area = borders.areas[labels[row, col]]
        for _ in range(BITES):
            if (row, col) not in area or not any(borders.shift(chance, ring) for ring in _rings(area, row, col)):
                break
        if (borders.labels != labels).any():
            return borders.labels
    return borders.labels if borders.shift(chance, Grid(*labels.shape)) else None


def _rings(cells: list[Cell], row: int, col: int) -> list[list[Cell]]:
    """The cells, grouped by how far they are from one place, the nearest first."""
    rings = defaultdict(list)
    for cell in cells:
        rings[abs(cell.row - row) + abs(cell.col - col)].append(cell)
    return [rings[distance] for distance in sorted(rings)]


class Borders:
    """Regions that pass cells to one another, while each keeps its stars and stays in one piece."""

    def __init__(self, labels: Array, stars: Array) -> None:
        self._grid, self._stars, self.labels = Grid(*labels.shape), stars, labels.copy()
        self._least = CELLS_A_STAR * int(stars[0].sum())
        self.areas: list[list[Cell]] = [[] for _ in labels]
        for cell in self._grid:
            self.areas[labels[cell]].append(cell)

    def shift(self, chance: Chance, cells: Iterable[Cell], barred: Iterable[int] = ()) -> bool:
        """Hand one of the cells to a region beside it, best a larger one, and say whether any could go."""
        odds = {}
        for cell in cells:
            own, near = int(self.labels[cell]), [int(self.labels[to]) for to in self._grid.beside(cell)]
            if not self._stars[cell] and len(self.areas[own]) > self._least:
                for label in sorted(set(near).difference([own], barred)):
                    larger = len(self.areas[label]) / len(self.areas[own])
                    odds[cell, own, label] = HUGGING ** (near.count(label) - near.count(own)) * larger
        while odds:
            cell, own, label = move = chance.pick(list(odds), odds.values())
            if len(self._grid.pieces(set(self.areas[own]) - {cell})) == 1:
                self.areas[own].remove(cell)
                self.areas[label].append(cell)
                self.labels[cell] = label
                return True
            del odds[move]
        return False
