"""What a variant rule can see of its puzzle: the cells, rows, columns and boxes, and the other marks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from puzzlekit import Cell
from puzzlekit_plugins.numbers.sudoku.marks import Mark

Cells = tuple[Cell, ...]
Step = tuple[int, int]

SIDEWAYS: tuple[Step, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL: tuple[Step, ...] = ((1, 1), (1, -1), (-1, -1), (-1, 1))


class Layout:
    """One grid of n×n cells, or several that overlap, each of which starts at one of `corners`."""

    def __init__(self, n: int, corners: Cells, boxes: Iterable[Cells], marks: Sequence[Mark] = ()) -> None:
        self.n, self.corners, self.boxes = n, corners or (Cell(0, 0),), tuple(boxes)
        self._marks: dict[str, list[Mark]] = {}
        self._starting: dict[Cell, list[Mark]] = {}
        for mark in dict.fromkeys(marks):
            self._marks.setdefault(mark.rule, []).append(mark)
            if mark.cells:
                self._starting.setdefault(mark.cells[0], []).append(mark)
        self.cells = sorted({cell for corner in self.corners for cell in self.grid_at(corner)})
        self._present = frozenset(self.cells)

    def __contains__(self, cell: object) -> bool:
        return cell in self._present

    def marks(self, *rules: str) -> list[Mark]:
        """Those of the puzzle's marks that belong to any of the rules."""
        return [mark for rule in rules for mark in self._marks.get(rule, ())]

    def marks_from(self, cell: Cell) -> list[Mark]:
        """The marks whose first cell this is."""
        return self._starting.get(cell, [])

    def grid_at(self, corner: Cell) -> list[Cell]:
        return [Cell(corner.row + row, corner.col + col) for row, col in product(range(self.n), repeat=2)]

    def around(self, cell: Cell, steps: Iterable[Step] = SIDEWAYS) -> list[Cell]:
        """The cells of the board that are one of the steps away."""
        return [to for down, right in steps if (to := Cell(cell.row + down, cell.col + right)) in self._present]

    def pairs(self, steps: Iterable[Step] = SIDEWAYS) -> list[tuple[Cell, Cell]]:
        """Every two cells that are one of the steps apart, in either direction, with the earlier one first."""
        forward = sorted({max((down, right), (-down, -right)) for down, right in steps})
        return [(cell, to) for cell in self.cells for to in self.around(cell, forward)]

    def ray(self, start: Cell, step: Step) -> Iterator[Cell]:
        """The cells after `start` in one direction, for as long as they are on the board."""
        while (start := Cell(start.row + step[0], start.col + step[1])) in self._present:
            yield start

    def lines_through(self, cell: Cell, axis: int) -> list[Cells]:
        """The cell's row, with axis 1, or its column. It has one in each grid that it is in."""
        corners = [corner for corner in self.corners if all(0 <= cell[k] - corner[k] < self.n for k in (0, 1))]
        runs = [range(start, start + self.n) for start in sorted({corner[axis] for corner in corners})]
        return [tuple(Cell(cell.row, at) if axis else Cell(at, cell.col) for at in run) for run in runs]

    @cached_property
    def box_of(self) -> dict[Cell, Cells]:
        return {cell: box for box in self.boxes for cell in box}

    @cached_property
    def rim(self) -> list[Cell]:
        """The places off the board that touch it, if only at a corner."""
        steps = SIDEWAYS + DIAGONAL
        return sorted(
            {Cell(row + down, col + right) for row, col in self.cells for down, right in steps} - self._present
        )


def middle(cells: Sequence[Sequence[float]]) -> tuple[float, float]:
    """The point in the middle of some cells, such as the edge between two or the corner between four."""
    rows, cols = zip(*cells, strict=True)
    return (min(rows) + max(rows)) / 2, (min(cols) + max(cols)) / 2
