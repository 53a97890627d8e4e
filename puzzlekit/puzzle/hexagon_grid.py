"""The geometry of a board of hexagons. What has a meaning only on squares is refused, so that no rule is misread."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model import hexagons
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.places import Groups
from puzzlekit.puzzle.grid import Cells, Grid


class HexagonGrid(Grid):
    """Every other row, from the second on, stands half a cell to the right."""

    _steps: ClassVar[Mapping[str, tuple[int, int]]] = hexagons.STEPS

    def neighbours(self, cells: Cells | None = None, *, diagonal: bool = False) -> Groups:
        """Hexagons that share a corner also share a side, so `diagonal` adds nothing."""
        origins = np.stack(np.divmod(self._flat(cells), self.cols), axis=-1)
        return Groups(self.shape, self._reached(origins[:, None], np.array(list(self._steps.values()))))

    def pairs(self, *, diagonal: bool = False) -> Groups:
        return Groups(self.shape, hexagons.touching(*self.shape))

    def distance(self, one: tuple[int, int], other: tuple[int, int]) -> int:
        return hexagons.distance(one, other)

    def _touching(self, cell: tuple[int, int]) -> Sequence[tuple[int, int]]:
        return hexagons.beside(cell)

    def _reached(self, origins: Ints, steps: Ints) -> Ints:
        return super()._reached(hexagons.moved(origins, steps), np.zeros(2, np.int64))

    def _need_squares(self, user: str) -> None:
        raise ModelError(f"{user} is for square cells; on hexagons, use grid.neighbours(), grid.pairs() or rays()")


def square_grid(cells: Expr, user: str) -> Grid:
    """The grid under an array, for a rule that has a meaning only on square cells."""
    grid = (HexagonGrid if cells._origin and cells._origin.hexagons else Grid)(*cells.shape)
    grid._need_squares(user)
    return grid
