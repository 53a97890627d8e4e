"""Random loops through the middles of cells. Each is given as its inside: the squares between four cells' middles."""

from functools import cache
from itertools import islice, pairwise, product
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit.model.blocks import Flags
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.random_loops import RING

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

PASSES = 30
PULL = 3
"""How much likelier a change is for each cell by which it brings the loop nearer to the length that is wanted."""
CROWDING = 4
"""How much less likely a change is for each further two cells that the loop misses side by side."""
CHOICES = 6
"""A loop is bent at one of so many squares, which are the nearest that can change."""
BITES_A_CELL = 20


class Inside:
    """The squares inside a loop. Square (r, c) has cell (r, c) at its top left corner."""

    def __init__(self, area: Flags) -> None:
        self._grid, self._all = Grid(len(area) + 1, area.shape[1] + 1), Grid(*area.shape)
        self._squares: set[tuple[int, int]] = set(self._all._listed(area))
        self._missed: set[tuple[int, int]] = {cell for cell in self._grid if self._misses(cell)}

    @property
    def area(self) -> Flags:
        return self._all.mask(self._squares)

    def wind(self, chance: "Chance", share: float, straightness: float) -> None:
        """Change one square after another by the Metropolis method, until the loop passes that share of the cells."""
        squares, cells = list(self._all), self._grid.rows * self._grid.cols
        self._flip(chance.pick(squares))
        for _ in range(PASSES + 2 * max(self._grid.shape)):
            for square in chance.shuffled(squares):
                if effect := self._effect(square):
                    (longer, more_turns), short = effect, len(self._missed) - (1 - share) * cells
                    odds = PULL ** (abs(short) - abs(short - longer)) / straightness**more_turns
                    if chance.fraction() >= 0.5 * odds / CROWDING ** self._flip(square):
                        self._flip(square)

    def bend(self, chance: "Chance", near: Cell) -> None:
        """Change one square near a cell, if any can change."""
        corner = near.row - chance.pick((0, 1)), near.col - chance.pick((0, 1))
        if squares := list(islice(filter(self._effect, chance.nearest_first(self._all, corner)), CHOICES)):
            crowding = [(self._flip(square), self._flip(square))[0] for square in squares]
            self._flip(chance.pick(squares, [CROWDING ** -(2 * more + at / 2) for at, more in enumerate(crowding)]))

    def _effect(self, square: Cell) -> tuple[int, int] | None:
        row, col = square
        ring = [(row + down, col + right) in self._squares for down, right in RING]
        return _effect(square in self._squares, tuple(ring))

    def _flip(self, square: Cell) -> int:
        """Move a square to the other side of the loop, and return how many more missed cells are side by side."""
        self._squares ^= {square}
        crowding, (top, left) = 0, square
        for row, col in product((top, top + 1), (left, left + 1)):
            if (misses := self._misses((row, col))) != ((row, col) in self._missed):
                beside = len(self._missed & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)})
                crowding += beside if misses else -beside
                self._missed ^= {(row, col)}
        return crowding

    def _misses(self, cell: tuple[int, int]) -> bool:
        row, col = cell
        return len(self._squares & {(row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)}) in (0, 4)


@cache
def _effect(is_inside: bool, ring: tuple[bool, ...]) -> tuple[int, int] | None:
    """The steps and the turns that the loop gains if a square changes sides, or None if it would not stay one loop."""
    sides = sum(each != is_inside for each in ring[:-1:2])
    if sides in (0, 4) or sum(one != other for one, other in pairwise(ring)) != 2:
        return None
    turns = sum((is_inside + sum(ring[at : at + 3])) % 2 for at in range(0, 8, 2))  # three squares share each corner
    return 4 - 2 * sides, 4 - 2 * turns


def filling_area(grid: Grid, chance: "Chance") -> Flags:
    """Stir a path through every cell by backbiting, until its two ends happen to meet.

    In a backbite, an end joins a cell beside it, and the line that left that cell towards the end is cut.
    """
    path = [Cell(row, col) for row in range(grid.rows) for col in range(grid.cols)[:: -1 if row % 2 else 1]]
    beside = {cell: grid.beside(cell) for cell in path}
    bites = BITES_A_CELL * len(path)
    while (bites := bites - 1) > 0 or path[-1] not in beside[path[0]]:
        if chance.fraction() < 0.5:
            path.reverse()
        cut = path.index(chance.pick(beside[path[0]]))
        path[:cut] = path[cut - 1 :: -1]
    upright = [min(one, other) for one, other in pairwise([*path, path[0]]) if one.col == other.col]
    down = Grid(grid.rows - 1, grid.cols).mask(upright)
    return np.array(down[:, :-1].cumsum(axis=1) % 2 == 1)
