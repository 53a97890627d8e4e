"""A loop through the middles of cells, which a generator draws at random, bends, and reads clues from."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from puzzlekit.blocks import random_tours
from puzzlekit.blocks.rooms import RoomLayout
from puzzlekit.blocks.tour_rooms import RoomsOnTour
from puzzlekit.errors import InputError
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Grid

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

Arrays = Mapping[str, Any]


class Tour:
    """The loop of a solution with the arrays `horizontal` and `vertical`."""

    def __init__(self, solution: Arrays) -> None:
        self._across, self._down = (np.array(solution[name], np.int64) for name in ("horizontal", "vertical"))
        self.solution = {"horizontal": self._across, "vertical": self._down}
        self.grid = Grid(self._across.shape[0], self._down.shape[1])

    @classmethod
    def random(cls, grid: Grid, chance: "Chance", share: float = 1, straightness: float = 1) -> Self:
        """A loop through about that share of the cells, or through all. More `straightness` gives fewer turns."""
        grid._need_squares("Tour")
        if min(grid.shape) < 2:
            raise InputError("a loop needs at least two rows and two columns")
        if share < 1:
            inside = random_tours.Inside(np.zeros((grid.rows - 1, grid.cols - 1), bool))
            inside.wind(chance, share, straightness)
            return cls._round(inside.area)
        if grid.rows * grid.cols % 2:
            raise InputError(f"no loop passes through every cell of {grid.rows}×{grid.cols}; make one side even")
        return cls._round(random_tours.filling_area(grid, chance))

    @cached_property
    def visited(self) -> Flags:
        return np.array(self._ends.any(axis=2))

    @cached_property
    def enclosed(self) -> Flags:
        """The cells that it goes round without touching them."""
        return np.pad(self._inside, ((0, 1), (0, 1))) & ~self.visited

    @property
    def missed(self) -> list[Cell]:
        return self.grid._listed(~self.visited)

    @cached_property
    def cells(self) -> list[Cell]:
        """The cells that it passes, in their order along it."""
        cells = self.grid._listed(self.visited)[:1]
        seen = set(cells)
        for cell in cells:
            for to in [to for to in self._links[cell] if to not in seen][:1]:
                cells.append(to)
                seen.add(to)
        return cells

    def arms(self, cell: Cell) -> list[int]:
        """How many steps it runs straight from a cell, in each of the two directions that it takes there."""
        row, col = cell
        rays = (
            self._across[row, :col][::-1],
            self._across[row, col:],
            self._down[:row, col][::-1],
            self._down[row:, col],
        )
        return [length for ray in rays if (length := [*ray.tolist(), 0].index(0))]

    def bent(self, chance: "Chance", rival: Arrays) -> Self:
        """The loop with one small change, near a place where another answer differs."""
        inside = random_tours.Inside(self._inside)
        doubts = self.grid._listed((self._ends != Tour(rival)._ends).any(axis=2))
        inside.bend(chance, chance.pick(doubts or list(self.grid)))
        return self._round(inside.area)

    def random_rooms(self, chance: "Chance", lengths: range, visits: int = 1) -> RoomLayout | None:
        """An even number of rooms that it visits once, or any number that it visits twice, or None if that fails.

        A visit passes about so many cells. Cells that it misses never face each other across a border.
        """
        rooms = RoomsOnTour.cut(self.grid, self._links, self.cells, chance, lengths, visits).layout()
        return rooms if len(rooms.cells) else None

    def mended_rooms(self, chance: "Chance", rooms: RoomLayout, rival: Arrays) -> RoomLayout:
        """The rooms with one changed border, which tells the loop from another answer. Each keeps its visits."""
        changing = RoomsOnTour(self.grid, self._links, rooms.cells)
        changing.rule_out(chance, Tour(rival)._links)
        return changing.layout()

    @classmethod
    def _round(cls, inside: Flags) -> Self:
        """The outline of an area of the squares that lie between the middles of four cells."""
        area = np.pad(inside, 1)
        return cls({"horizontal": area[1:, 1:-1] ^ area[:-1, 1:-1], "vertical": area[1:-1, 1:] ^ area[1:-1, :-1]})

    @cached_property
    def _inside(self) -> Flags:
        return np.array(self._down[:, :-1].cumsum(axis=1) % 2 == 1)

    @cached_property
    def _ends(self) -> Ints:
        wide, tall = np.pad(self._across, ((0, 0), (1, 1))), np.pad(self._down, ((1, 1), (0, 0)))
        return np.stack([wide[:, :-1], wide[:, 1:], tall[:-1], tall[1:]], axis=-1)

    @cached_property
    def _links(self) -> dict[Cell, list[Cell]]:
        links: dict[Cell, list[Cell]] = {cell: [] for cell in self.grid}
        for row, col, way in np.argwhere(self._ends).tolist():
            links[Cell(row, col)].append(Cell(row + (0, 0, -1, 1)[way], col + (-1, 1, 0, 0)[way]))
        return links
