"""Digits whose sums leave little choice. Those drawn by plain chance almost never give one answer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import Cell, Chance, Grid

Run = tuple[Cell, ...]
Digits = NDArray[Any]

DIGITS = range(1, 10)
PASSES = {"easy": 4, "medium": 2, "hard": 1}
STRICTNESS = 4  # how steeply the odds of a digit fall with the choice that it leaves


def tightened(chance: Chance, runs: Sequence[Run], digits: Digits, difficulty: str) -> Digits:
    """Draw every digit again, several times over."""
    filling = _Filling(runs, digits)
    for cell in chance.shuffled(list(filling.through) * PASSES[difficulty]):
        filling.redraw(chance, cell, DIGITS)
    return filling.untied(chance, list(filling.through))


def mended(chance: Chance, runs: Sequence[Run], digits: Digits, rival: Digits) -> Digits:
    """Change one digit in each cluster of those that the rival disputes."""
    grid, filling = Grid(*digits.shape), _Filling(runs, digits)
    disputed = grid.pieces(cell for cell in grid if digits[cell] != rival[cell])
    return filling.untied(chance, [near for cells in disputed for near in filling.change(chance, chance.pick(cells))])


class _Filling:
    """A digit for each white cell, with none twice in a run. The runs across come before those down."""

    def __init__(self, runs: Iterable[Run], digits: Digits) -> None:
        self._grid = Grid(*digits.shape)
        self._digits = dict(zip(self._grid, digits.ravel().tolist(), strict=True))
        self.through: dict[Cell, list[Run]] = defaultdict(list)
        for run in runs:
            for cell in run:
                self.through[cell].append(run)

    def redraw(self, chance: Chance, cell: Cell, digits: Iterable[int]) -> None:
        """Give a cell one of the digits that fit, favouring those that leave its two runs little choice."""
        taken = {self._digits[other] for run in self.through[cell] for other in run if other != cell}
        if free := [digit for digit in digits if digit not in taken]:
            choice = self._choice(cell, free)
            least = min(choice) ** STRICTNESS
            self._digits[cell] = chance.pick(free, [least / each**STRICTNESS for each in choice])

    def change(self, chance: Chance, cell: Cell) -> list[Cell]:
        """Give a cell another digit, and return the cells of its runs."""
        self.redraw(chance, cell, [digit for digit in DIGITS if digit != self._digits[cell]])
        return [other for run in self.through[cell] for other in run]

    def untied(self, chance: Chance, suspects: list[Cell]) -> Digits:
        """Most second solutions only shift the corners of a rectangle, which is cheap to see here and to break up."""
        waiting, changes = dict.fromkeys(suspects), 0
        while waiting and changes < len(self.through):
            if corners := next(filter(self._shifts, self._rectangles(waiting.popitem()[0])), None):
                waiting |= dict.fromkeys(self.change(chance, chance.pick(corners)))
                changes += 1
        return np.reshape(list(self._digits.values()), self._grid.shape)

    def _rectangles(self, cell: Cell) -> Iterator[Run]:
        """The corners, in order round it, of each that starts at the cell and has a run along every side."""
        across, down = self.through[cell]
        for beside, below in product(across, down):
            far = Cell(below.row, beside.col)
            if cell not in (beside, below) and far in self.through[below][0] and far in self.through[beside][1]:
                yield cell, beside, far, below

    def _shifts(self, corners: Run) -> bool:
        """Whether two opposite corners can gain what the other two lose."""
        digits, sides = self._digits, [*self.through[corners[0]], *self.through[corners[2]]]
        gaining, losing = [digits[cell] for cell in corners[::2]], [digits[cell] for cell in corners[1::2]]
        for shift in range(max(1 - min(gaining), max(losing) - 9), min(9 - max(gaining), min(losing) - 1) + 1):
            moved = dict(zip(corners, (shift, -shift) * 2, strict=True))
            if shift and all(len({digits[cell] + moved.get(cell, 0) for cell in run}) == len(run) for run in sides):
                return True
        return False

    def _choice(self, cell: Cell, digits: list[int]) -> list[int]:
        """With each digit in the cell, the product over its runs' cells of how many digits suit both their sums."""
        runs, choice = self.through[cell], [1] * len(digits)
        across, down = ([self._usable(run, digit - self._digits[cell]) for digit in digits] for run in runs)
        for run, usable in zip(runs, (across, down), strict=True):
            crossing = [self._usable(each) for other in run for each in self.through[other] if each not in runs]
            for at, own in enumerate(usable):
                choice[at] *= prod((own & other).bit_count() for other in [*crossing, across[at] & down[at]])
        return choice

    def _usable(self, run: Run, change: int = 0) -> int:
        return _usable_digits(len(run), sum(map(self._digits.__getitem__, run)) + change)


@cache
def _usable_digits(length: int, total: int) -> int:
    """A bit for each digit that is in some way to make the total."""
    ways = [way for way in combinations(DIGITS, length) if sum(way) == total]
    return sum(1 << digit for digit in set().union(*ways))
