"""Random shading, over numbers that repeat only where it hides them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import Cell, Chance, Grid

Array = NDArray[Any]

CLOSENESS = {"easy": 12, "medium": 3, "hard": 1}
"""How much likelier a shaded cell is to repeat a number within two steps, which makes a pattern that players know."""


def shading(chance: Chance, grid: Grid) -> Array:
    """Shade until no cell can be added, since one that could be would make a second solution."""
    # Shaded cells cut the rest in two just when, corner to corner and through the rim, they close a ring.
    rim = Cell(-1, -1)
    chains = {rim: {rim}}
    for cell in chance.shuffled(grid):
        if any(to in chains for to in grid.beside(cell)):
            continue
        corners = [Cell(cell.row + down, cell.col + right) for down in (-1, 1) for right in (-1, 1)]
        met = [chains[to] for to in {to if to in grid else rim for to in corners} if to in chains]
        if len(set(map(id, met))) == len(met):
            longest, *others = sorted([*met, {cell}], key=len, reverse=True)
            longest.update(*others)
            chains |= dict.fromkeys({cell}.union(*others), longest)
    return grid.mask(chains.keys() - {rim})


def numbers(chance: Chance, shaded: Array, difficulty: str) -> Array:
    """Start from numbers with no repeat in any line, and then make each shaded one a repeat."""
    grid, size = Grid(*shaded.shape), max(shaded.shape)
    rows, cols, names = (np.array(chance.shuffled(range(size))) for _ in range(3))
    latin = names[(rows[: grid.rows, None] + cols[: grid.cols]) % size] + 1
    return _repeated(chance, latin, shaded, [cell for cell in grid if shaded[cell]], CLOSENESS[difficulty])


def mended(chance: Chance, numbers: Array, shaded: Array, rival: Array) -> Array:
    """Number afresh a shaded cell at or beside one where the rival differs."""
    grid = Grid(*numbers.shape)
    doubtful = chance.pick([cell for cell in grid if shaded[cell] != rival[cell]])
    hidden = chance.shuffled(cell for cell in grid if shaded[cell])
    nearest = min(hidden, key=lambda cell: abs(cell.row - doubtful.row) + abs(cell.col - doubtful.col))
    return _repeated(chance, numbers, shaded, [nearest], CLOSENESS["easy"])


def _repeated(chance: Chance, numbers: Array, shaded: Array, cells: list[Cell], closeness: int) -> Array:
    """Give each of these shaded cells a number that shows in its row or its column."""
    for row, col in cells:
        lines = [(row, to) for to in range(shaded.shape[1])] + [(to, col) for to in range(shaded.shape[0])]
        if shown := [to for to in lines if not shaded[to]]:
            odds = [closeness if abs(to[0] - row + to[1] - col) <= 2 else 1 for to in shown]
            numbers[row, col] = numbers[chance.pick(shown, odds)]
    return numbers
