"""Random jigsaw regions and killer cages."""

from collections.abc import Iterable, Mapping
from typing import Any

from numpy.typing import NDArray

from puzzlekit import Cell, Chance, Grid

Numbers = NDArray[Any]
Area = tuple[Cell, ...]

CAGE_SIZES = {"easy": (2, 2, 2, 3), "medium": (2, 2, 2, 3, 3, 4), "hard": (2, 2, 3, 3, 3, 4, 4, 5)}
MENDED_SIZES = (1, 2, 2, 2, 2, 2, 2, 2, 3, 3)
TRADES_PER_CELL = 12
STRAGGLING = 0.5
"""The odds of a trade, for each side that it adds to the borders."""


def jigsaw(chance: Chance, regions: Iterable[Area], numbers: Numbers | None = None) -> tuple[tuple[int, ...], ...]:
    """Let neighbouring regions trade cells. Given `numbers`, they trade only equal ones, so those stay a solution."""
    areas = [set(region) for region in regions]
    grid, label = Grid(len(areas), len(areas)), {cell: at for at, area in enumerate(areas) for cell in area}
    beside, cells = {cell: grid.beside(cell) for cell in grid}, list(grid)
    for _ in range(TRADES_PER_CELL * len(cells)):
        one = chance.pick(cells)
        ours, theirs = areas[label[one]], areas[label[chance.pick(beside[one])]]
        if ours is theirs:
            continue
        other = chance.pick([cell for cell in sorted(theirs) if numbers is None or numbers[cell] == numbers[one]])
        traded = ours ^ {one, other}, theirs ^ {one, other}
        before = len(ours.intersection(beside[one])) + len(theirs.intersection(beside[other]))
        after = len(traded[0].intersection(beside[other])) + len(traded[1].intersection(beside[one]))
        if chance.fraction() < STRAGGLING ** (before - after) and all(len(grid.pieces(each)) == 1 for each in traded):
            areas[label[one]], areas[label[other]] = traded
            label[one], label[other] = label[other], label[one]
    return tuple(tuple(label[Cell(row, col)] for col in range(grid.cols)) for row in range(grid.rows))


def cages(chance: Chance, numbers: Numbers, difficulty: str) -> list[tuple[Area, int]]:
    return _with_totals(Grid(*numbers.shape).random_cages(chance, CAGE_SIZES[difficulty], numbers), numbers)


def recaged(chance: Chance, old: Mapping[Area, int], numbers: Numbers, rival: Numbers) -> list[tuple[Area, int]]:
    """Draw the cages afresh round one cell where the rival differs."""
    grid = Grid(*numbers.shape)
    cell = chance.pick([cell for cell in grid if numbers[cell] != rival[cell]])
    near = {cell, *chance.shuffled(grid.beside(cell))[:2]}
    freed = [cell for area in old if near.intersection(area) for cell in area]
    kept = [area for area in old if not near.intersection(area)]
    return _with_totals(kept + grid.random_cages(chance, MENDED_SIZES, numbers, freed), numbers)


def _with_totals(areas: Iterable[Area], numbers: Numbers) -> list[tuple[Area, int]]:
    return [(area, sum(int(numbers[cell]) for cell in area)) for area in areas]
