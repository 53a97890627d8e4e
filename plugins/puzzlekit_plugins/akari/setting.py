"""Random walls that a half turn leaves as they are, and bulbs that light the rest."""

from collections.abc import Iterable, Iterator

from puzzlekit import Cell, Chance, Grid

WALL_SHARE = {"easy": 0.2, "medium": 0.18, "hard": 0.18}
CROWDED = 0.3
"""The share of walls at which a board is given up."""


def walls(chance: Chance, grid: Grid, difficulty: str) -> set[Cell]:
    """Each goes where there is much open space in line, so that they spread over the board."""
    found: set[Cell] = set()
    cells = list(grid)
    while len(found) < WALL_SHARE[difficulty] * len(cells):
        tried = [chance.pick(cells) for _ in range(2)]
        cell = max(tried, key=lambda cell: len(set(_sight(grid, found, cell))))
        found |= {cell, grid.opposite(cell)}
    return found


def bulbs(chance: Chance, grid: Grid, walls: set[Cell], kept: Iterable[Cell] = ()) -> set[Cell]:
    """Light the board, first from the `kept` cells and then from beside the walls, where a number can tell of it."""
    beside = [cell for wall in chance.shuffled(sorted(walls)) for cell in grid.beside(wall) if chance.fraction() < 0.7]
    dark, found = set(grid) - walls, set()
    for cell in [*kept, *beside, *chance.shuffled(grid)]:
        if cell in dark:
            found.add(cell)
            dark.difference_update(_sight(grid, walls, cell))
    return found


def _sight(grid: Grid, walls: set[Cell], cell: Cell) -> Iterator[Cell]:
    for down, right in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        seen = cell
        while seen in grid and seen not in walls:
            yield seen
            seen = Cell(seen.row + down, seen.col + right)
