"""Random cages for a Latin square."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

from numpy.typing import NDArray

from puzzlekit import Cell, Chance, Grid
from puzzlekit_plugins.kenken.cages import Cage, Operator

Numbers = NDArray[Any]

SIZES = {"easy": (1, *[2] * 7, *[3] * 3), "medium": (2, 2, 2, 3, 3, 4), "hard": (2, 2, 3, 3, 3, 4)}
MENDED_SIZES = (2, 2, 3)
ODDS: dict[Operator, int] = {"+": 3, "*": 2, "-": 4, "/": 8}
"""Few pairs divide, so one that does is likely to be asked to."""
LARGEST_PRODUCT = 2000


def cages(chance: Chance, numbers: Numbers, sizes: Sequence[int], cells: Iterable[Cell] | None = None) -> list[Cage]:
    areas = Grid(*numbers.shape).random_cages(chance, sizes, cells=cells)
    return [_clued(chance, area, sorted(int(numbers[cell]) for cell in area)) for area in areas]


def recaged(chance: Chance, old: Sequence[Cage], numbers: Numbers, rival: Numbers) -> list[Cage]:
    """Draw the cages afresh round one cell where the rival differs."""
    grid = Grid(*numbers.shape)
    cell = chance.pick([cell for cell in grid if numbers[cell] != rival[cell]])
    near = {cell, chance.pick(grid.beside(cell))}
    freed = [cell for cage in old if near.intersection(cage.cells) for cell in cage.cells]
    sizes = MENDED_SIZES if len(freed) < numbers.size else SIZES["easy"]  # the smallest boards need a lone cell
    return [cage for cage in old if not near.intersection(cage.cells)] + cages(chance, numbers, sizes, freed)


def _clued(chance: Chance, cells: tuple[Cell, ...], rising: list[int]) -> Cage:
    targets: dict[Operator, int] = {"+": sum(rising)}
    if prod(rising) <= LARGEST_PRODUCT:
        targets["*"] = prod(rising)
    if len(rising) == 2:
        targets["-"] = rising[1] - rising[0]
        if rising[1] % rising[0] == 0:
            targets["/"] = rising[1] // rising[0]
    operator = chance.pick(list(targets), map(ODDS.__getitem__, targets))
    return Cage(cells, targets[operator], operator)
