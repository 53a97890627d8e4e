"""A random pattern of walls: symmetric, in one piece, and with no run of one cell."""

from puzzlekit import Cell, Chance, Grid

LONGEST = {"easy": 5, "medium": 5, "hard": 6}
WALL_SHARE = {"easy": 0.25, "medium": 0.22, "hard": 0.2}
WALLED_AT_ONCE = (2, 2, 4, 6)
"""Cells that one new wall may take with it, in each pass. Thin walls come first, so that few blocks form."""


def walls(chance: Chance, rows: int, cols: int, difficulty: str) -> list[Cell] | None:
    """The top row and the left column, and inside them a pattern that a half turn leaves as it is."""
    inside, longest = Grid(rows - 1, cols - 1), LONGEST[difficulty]
    white = set(inside)
    for most in WALLED_AT_ONCE:
        untried = sorted(white)
        while untried:
            cell = untried.pop(chance.pick(range(len(untried))))
            crowded = len(white) > (1 - WALL_SHARE[difficulty]) * inside.rows * inside.cols
            if cell in white and (crowded or max(_lengths(white, cell)) > longest):
                fewer = _walled(inside, white, cell)
                reach = len({row for row, _ in fewer}), len({col for _, col in fewer})
                if len(white) - most <= len(fewer) and reach == inside.shape and len(inside.pieces(fewer)) == 1:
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
