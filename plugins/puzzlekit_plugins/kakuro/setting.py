"""Random walls, and digits whose sums leave little choice. Digits drawn by plain chance almost never give one answer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, product
from typing import Any

from numpy.typing import NDArray

from puzzlekit import Cell, Chance, Grid

Run = tuple[Cell, ...]

LONGEST = {"easy": 5, "medium": 5, "hard": 6}
WALL_SHARE = {"easy": 0.25, "medium": 0.22, "hard": 0.2}
WALLED_AT_ONCE = (2, 2, 4, 6)
"""Cells that one new wall may take with it, in each pass. Thin walls come first, so that few blocks form."""
SWEEPS = {"easy": 8, "medium": 4, "hard": 2}
STRICTNESS = 4
"""How steeply the odds of a digit fall with the choice that it leaves."""


def walls(chance: Chance, rows: int, cols: int, difficulty: str) -> list[Cell] | None:
    """The top row and the left column, and inside them a pattern that a half turn leaves as it is."""
    inside, longest = Grid(rows - 1, cols - 1), LONGEST[difficulty]
    white = set(inside)
    for most, cell in product(WALLED_AT_ONCE, chance.shuffled(inside)):
        crowded = len(white) > (1 - WALL_SHARE[difficulty]) * inside.rows * inside.cols
        if cell in white and (crowded or max(_lengths(white, cell)) > longest):
            fewer = _walled(inside, white, cell)
            if len(white) - most <= len(fewer) and _spans(inside, fewer):
                white = fewer
    if any(max(_lengths(white, cell)) > longest + 1 for cell in white):
        return None
    return [cell for cell in Grid(rows, cols) if (cell.row - 1, cell.col - 1) not in white]


def _lengths(white: set[Cell], cell: Cell) -> list[int]:
    """Those of the two runs through a cell."""
    lengths = [1, 1]
    for down, right in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        row, col = cell
        while (row := row + down, col := col + right) in white:
            lengths[abs(down)] += 1
    return lengths


def _walled(grid: Grid, white: set[Cell], cell: Cell) -> set[Cell]:
    """Wall up a cell and its image, and then any that this leaves in a run of one."""
    white, going = set(white), [cell]
    for each in going:
        white -= {each, grid.opposite(each)}
        going += [to for to in grid.beside(each) if to in white and min(_lengths(white, to)) == 1]
    return white


def _spans(grid: Grid, white: set[Cell]) -> bool:
    reach = len({row for row, _ in white}), len({col for _, col in white})
    return reach == grid.shape and len(grid.pieces(white)) == 1


def redrawn(
    chance: Chance, runs: Iterable[Run], board: NDArray[Any], cells: Sequence[Cell], mending: bool
) -> NDArray[Any]:
    """The board with the cells' digits drawn again. In mending, one in each cluster of them has to change."""
    grid, board = Grid(*board.shape), board.copy()
    filling = Filling(runs, {cell: int(board[cell]) for cell in grid})
    for cell in map(chance.pick, grid.pieces(cells)) if mending else chance.shuffled(cells):
        board[cell] = filling.redraw(chance, cell, mending)
    return board


class Filling:
    """A digit for each white cell, with none twice in a run."""

    def __init__(self, runs: Iterable[Run], digits: dict[Cell, int]) -> None:
        self.digits = digits
        self._through: dict[Cell, list[Run]] = defaultdict(list)
        for run in runs:
            for cell in run:
                self._through[cell].append(run)

    def redraw(self, chance: Chance, cell: Cell, must_change: bool) -> int:
        """Give a cell a digit afresh, favouring those that leave its two runs little choice."""
        runs, was = self._through[cell], self.digits[cell]
        taken = {self.digits[other] for run in runs for other in run if other != cell}
        free = [digit for digit in range(1, 10) if digit not in taken and not (must_change and digit == was)] or [was]
        choice = [1] * len(free)
        for run, crossing in zip(runs, reversed(runs), strict=True):
            rest, crossing_rest = self._total(run) - was, self._total(crossing) - was
            others = [self._usable(each) for other in run for each in self._through[other] if each not in runs]
            for at, digit in enumerate(free):
                usable = _usable_digits(len(run), rest + digit)
                for other in [*others, _usable_digits(len(crossing), crossing_rest + digit)]:
                    choice[at] *= (usable & other).bit_count()
        self.digits[cell] = chance.pick(free, [min(choice) ** STRICTNESS / each**STRICTNESS for each in choice])
        return self.digits[cell]

    def _total(self, run: Run) -> int:
        return sum(map(self.digits.__getitem__, run))

    def _usable(self, run: Run) -> int:
        return _usable_digits(len(run), self._total(run))


@cache
def _usable_digits(length: int, total: int) -> int:
    """A bit for each digit that is in some way to make the total."""
    ways = [way for way in combinations(range(1, 10), length) if sum(way) == total]
    return sum(1 << digit for digit in set().union(*ways))
