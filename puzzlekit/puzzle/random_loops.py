"""A random loop, as the outline of an area that sends thin arms into every part of the board."""

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.places import Cell

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance
    from puzzlekit.puzzle.grid import Grid

RING = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)]
"""Once round a cell, and back to the start."""
ODDS = {1: 1, 2: 0.4, 3: 0.15}
"""That a cell changes sides, by how many of its edges the loop takes. With one, the loop grows longer."""
PASSES = 8


def random_loop(grid: "Grid", chance: "Chance", slack: float) -> tuple[Ints, Ints]:
    cells = list(grid)
    inside: set[tuple[int, int]] = {chance.pick(cells)}
    for _ in range(PASSES + max(grid.shape)):
        for cell in chance.shuffled(cells):
            if chance.fraction() < ODDS.get(_sides(inside, cell), 0) and _keeps_one_loop(inside, cell):
                inside ^= {cell}
    _draw_back(grid, inside, round(slack * len(cells)), chance)
    area = np.pad(grid.mask(inside), 1).astype(int)
    return area[1:, 1:-1] ^ area[:-1, 1:-1], area[1:-1, 1:] ^ area[1:-1, :-1]


def _draw_back(grid: "Grid", inside: set[tuple[int, int]], count: int, chance: "Chance") -> None:
    """Take so many cells off the tips of arms, on either side of the loop. One arm goes whole before the next."""
    near: list[Cell] = []
    for _ in range(count):
        tips = [cell for cell in grid if _sides(inside, cell) == 3 and _keeps_one_loop(inside, cell)]
        if not tips or len(inside) <= grid.rows * grid.cols / 3:
            break
        tip = chance.pick([cell for cell in tips if cell in near] or tips)
        inside ^= {tip}
        near = list(grid.beside(tip))


def _sides(inside: set[tuple[int, int]], cell: Cell) -> int:
    row, col = cell
    return sum(((row + down, col + right) in inside) != (cell in inside) for down, right in RING[:-1:2])


def _keeps_one_loop(inside: set[tuple[int, int]], cell: Cell) -> bool:
    """A cell on the loop may change sides if the cells round it form one arc inside and one outside."""
    ring = [(cell.row + down, cell.col + right) in inside for down, right in RING]
    return sum(one != other for one, other in pairwise(ring)) == 2
