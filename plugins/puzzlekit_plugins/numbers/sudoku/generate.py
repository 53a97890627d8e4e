"""Random jigsaw regions and killer cages."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import combinations
from math import factorial, prod
from typing import Any

from numpy.typing import NDArray

from puzzlekit import Cell, Chance, Grid
from puzzlekit.fields import Cage

Numbers = NDArray[Any]
Area = tuple[Cell, ...]

FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}
CAGE_SIZES = {"easy": (2, 2, 2, 3), "medium": (2, 2, 2, 3, 3, 4), "hard": (2, 2, 3, 3, 3, 4, 4, 5)}
MENDED_SIZES = (2, 2, 2, 2, 2, 2, 2, 3, 3)
TRIES = 20
"""At cages with none of one cell, which is only a given in disguise, and which Simon Tatham's Solo refuses."""
EASING_PASSES = {"easy": 2, "medium": 1, "hard": 0.2}
"""Over the board of a killer, each time keeping new cages that leave a player less choice."""
SOLVED_AFTER = 9
"""Up to this size the regions come first. On a larger board it is too hard to find numbers that suit them."""
TRADES_PER_CELL, MOST_TRADES_PER_CELL = 25, 30
STRAGGLING = 0.55
"""The odds of a free trade, for each side that it adds to the borders. Equal numbers meet too seldom to be choosy."""


def jigsaw(chance: Chance, regions: Iterable[Area], numbers: Numbers | None = None) -> tuple[tuple[int, ...], ...]:
    """Let neighbouring regions trade cells. Given `numbers`, they trade only equal ones, so those stay a solution."""
    areas = [set(region) for region in regions]
    grid, label = Grid(len(areas), len(areas)), {cell: at for at, area in enumerate(areas) for cell in area}
    beside, cells = {cell: grid.beside(cell) for cell in grid}, list(grid)
    for trade in range(MOST_TRADES_PER_CELL * len(label)):
        if trade >= TRADES_PER_CELL * len(label):  # from then on, only boxes that are still plain look for a trade
            cells = [cell for area in areas if _is_rectangle(area) for cell in sorted(area)]
        if not cells:
            break
        one = chance.pick(cells)
        ours, theirs = areas[label[one]], areas[label[chance.pick(beside[one])]]
        if ours is theirs:
            continue
        offered = [cell for cell in sorted(theirs) if numbers is None or numbers[cell] == numbers[one]]
        if not (offered := [cell for cell in offered if not ours.isdisjoint(beside[cell])]):
            continue
        other = chance.pick(offered)
        traded = ours ^ {one, other}, theirs ^ {one, other}
        before = len(ours.intersection(beside[one])) + len(theirs.intersection(beside[other]))
        after = len(traded[0].intersection(beside[other])) + len(traded[1].intersection(beside[one]))
        odds = STRAGGLING ** (before - after) if numbers is None else 1
        if chance.fraction() < odds and all(len(grid.pieces(each)) == 1 for each in traded):
            areas[label[one]], areas[label[other]] = traded
            label[one], label[other] = label[other], label[one]
    return grid.labels(areas)


def is_dull(regions: Iterable[Area]) -> bool:
    """Whether a region is a plain box, a row or a column."""
    return any(map(_is_rectangle, regions))


def _is_rectangle(area: Collection[Cell]) -> bool:
    return len({row for row, _ in area}) * len({col for _, col in area}) == len(area)


def cages(chance: Chance, numbers: Numbers, difficulty: str) -> tuple[Cage, ...] | None:
    grid = Grid(*numbers.shape)
    tries = (grid.random_cages(chance, CAGE_SIZES[difficulty], numbers) for _ in range(TRIES))
    if (areas := next((each for each in tries if min(map(len, each)) > 1), None)) is None:
        return None
    for cell in chance.shuffled(list(grid) * 2)[: int(EASING_PASSES[difficulty] * numbers.size)]:
        kept, old, fresh = _redrawn(chance, areas, cell, numbers)
        if min(map(len, fresh)) > 1 and _choice(fresh, numbers) < _choice(old, numbers):
            areas = kept + fresh
    return _with_totals(areas, numbers)


def recaged(chance: Chance, old: Mapping[Area, int], numbers: Numbers, rival: Numbers) -> tuple[Cage, ...]:
    """Draw the cages afresh round one cell where the rival differs, so that it has another total in one of them."""
    doubtful = [cell for cell in Grid(*numbers.shape) if numbers[cell] != rival[cell]]
    for _try in range(TRIES):
        kept, _, fresh = _redrawn(chance, list(old), chance.pick(doubtful), numbers)
        if min(map(len, fresh)) > 1 and any(sum(rival[at] - numbers[at] for at in area) for area in fresh):
            return _with_totals(kept + fresh, numbers)
    return _with_totals(old, numbers)


def _redrawn(chance: Chance, areas: list[Area], cell: Cell, numbers: Numbers) -> tuple[list[Area], ...]:
    """The cages away from a cell, those at it and beside it, and new ones for the same cells."""
    grid = Grid(*numbers.shape)
    near = {cell, *chance.shuffled(grid.beside(cell))[:2]}
    old = [area for area in areas if not near.isdisjoint(area)]
    fresh = grid.random_cages(chance, MENDED_SIZES, numbers, [cell for area in old for cell in area])
    return [area for area in areas if near.isdisjoint(area)], old, fresh


def _choice(areas: Iterable[Area], numbers: Numbers) -> int:
    """How many ways there are to fill some cages, each taken alone. The fewer, the easier the puzzle."""
    return prod(_fillings(len(numbers), len(area), sum(map(numbers.item, area))) for area in areas)


@cache
def _fillings(n: int, size: int, total: int) -> int:
    return factorial(size) * sum(sum(each) == total for each in combinations(range(1, n + 1), size))


def _with_totals(areas: Iterable[Area], numbers: Numbers) -> tuple[Cage, ...]:
    return tuple(Cage(area, sum(int(numbers[cell]) for cell in area)) for area in areas)
