"""All the ways to put pieces on a board: rectangles, polyominoes, free shapes in zones, or partners of some cells."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit.blocks.cover import Cover
from puzzlekit.blocks.placed import Placed, check_room
from puzzlekit.blocks.zone_pieces import placed_in
from puzzlekit.errors import ModelError
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.model import Model
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.grid import Cells, Grid
from puzzlekit.puzzle.polyominoes import all_of_size, images
from puzzlekit.puzzle.zones import Zone


def _has_area(clue: Any, height: Ints, width: Ints) -> ArrayLike:
    return True if clue == "?" else height * width == clue


@dataclass(frozen=True)
class Placements:
    """Each placement is some cells with a shape and an owner, such as a clue or a room. A class method lists them."""

    _pieces: Placed

    @classmethod
    def rectangles(
        cls,
        grid: Grid,
        clues: Iterable[tuple[tuple[int, int], Any]],
        fits: Callable[[Any, Ints, Ints], ArrayLike] = _has_area,
    ) -> "Placements":
        """The rectangles that hold just one of the (cell, clue) pairs, which is their owner.

        `fits(clue, height, width)` is given arrays, and says which sizes suit a clue. By default it is their area.
        """
        grid._need_squares("Placements")
        listed, sizes = list(clues), np.indices(grid.shape) + 1
        values = {value: at for at, value in enumerate(dict.fromkeys(value for _, value in listed))}
        value_of = np.array([values[value] for _, value in listed], np.int64)
        suits = [np.broadcast_to(fits(value, sizes[0], sizes[1]), grid.shape) for value in values]
        # Sums over the top left part of the board give any rectangle's count of clues and, if that is 1, its clue.
        marks = np.zeros((grid.rows * grid.cols, 2), np.int64)
        marks[grid._flat([cell for cell, _ in listed])] = np.stack([np.ones(len(listed)), np.arange(len(listed))], 1)
        totals = np.pad(marks.reshape(*grid.shape, 2).cumsum(0).cumsum(1), ((1, 0), (1, 0), (0, 0)))
        found, widest = _Found(grid), grid.cols
        for height, width in (np.argwhere(np.any(suits, axis=0)) + 1).tolist() if listed else ():
            if width > widest:
                continue
            strips = totals[height:] - totals[:-height]
            count, clue = np.moveaxis(strips[:, width:] - strips[:, :-width], -1, 0)
            if count.min() > 1:  # and so has any rectangle that is as wide and as tall
                widest = width - 1
            top, left = np.nonzero(count == 1)
            owners = clue[top, left]
            kept = np.array([each[height - 1, width - 1] for each in suits])[value_of[owners]]
            found.add((top * grid.cols + left)[kept], grid._numbers()[:height, :width].ravel(), owners[kept], 0)
        return cls(found.pieces(len(listed), ["rectangle"]))

    @classmethod
    def polyominoes(
        cls, grid: Grid, shapes: Mapping[str, str] | int, within: ArrayLike | None = None, mirrored: bool = True
    ) -> "Placements":
        """Every turn and mirror image of some named shapes, drawn as in `{"L": "#./#./##"}`. The owner is the shape.

        A number in place of the shapes stands for all those of so many cells.
        With `within`, rows of room numbers, a placement stays in one room, which is its owner, and avoids any -1.
        """
        grid._need_squares("Placements")
        rooms = np.zeros(grid.shape, np.int64) if within is None else np.asarray(within)
        if rooms.shape != grid.shape:
            raise ModelError(f"the rooms have shape {rooms.shape}, but the board is {grid.shape}")
        found = _Found(grid)
        named = (
            [("", each) for each in all_of_size(shapes, mirrored)] if isinstance(shapes, int) else list(shapes.items())
        )
        for shape, (_, picture) in enumerate(named):
            for image in images(picture, mirrored):
                down, right = np.array(image).T
                corners = grid._numbers()[: max(grid.rows - down.max(), 0), : max(grid.cols - right.max(), 0)].ravel()
                offsets = down * grid.cols + right
                labels = rooms.ravel()[corners[:, None] + offsets]
                kept = (labels == labels[:, :1]).all(axis=1) & (labels[:, 0] >= 0)
                found.add(corners[kept], offsets, shape if within is None else labels[kept, 0], shape)
        return cls(found.pieces(len(named) if within is None else int(rooms.max()) + 1, [name for name, _ in named]))

    @classmethod
    def in_zones(
        cls,
        grid: Grid,
        zones: Iterable[Zone],
        owners: int = 1,
        *,
        small: int = 0,
        sizes: Iterable[tuple[tuple[int, int], int]] = (),
    ) -> "Placements":
        """Pieces of any shape, each within one of the zones. There are so many `owners`, which the zones name.

        The last two only save time. Pieces up to the size `small` are always listed, which helps if many zones have
        the same ones. `sizes` has the (cell, size) pairs that will be required by `Cover.have_size`.
        """
        grid._need_squares("Placements")
        return cls(placed_in(grid, zones, owners, small, {row * grid.cols + col: size for (row, col), size in sizes}))

    @classmethod
    def beside(cls, grid: Grid, cells: Cells, name: str) -> "Placements":
        """A single cell beside each of the `cells`, which is its owner. Choosing one for each owner is a matching."""
        grid._need_squares("Placements")
        near, found, anchors = grid.neighbours(cells).index, _Found(grid), grid._listed(cells)
        owners, side = np.nonzero((near >= 0) & ~grid.mask(cells).ravel()[near])
        found.add(near[owners, side], np.zeros(1, np.int64), owners, 0)
        return cls(replace(found.pieces(len(near), [name]), anchors=anchors))

    def __len__(self) -> int:
        return len(self._pieces.owners)

    def __iter__(self) -> Iterator[tuple[Cell, ...]]:
        return map(self._pieces.cells_of, range(len(self)))

    def __getitem__(self, placement: int) -> tuple[Cell, ...]:
        """The cells of one placement."""
        return self._pieces.cells_of(range(len(self))[placement])

    def fill(
        self, model: Model, cells: Expr, sentence: str | Callable[..., str], lack: str = "no piece still fits there"
    ) -> Cover:
        """Choose placements that do not overlap, and that cover just the true `cells`.

        `sentence` says so of one cell, and `lack` is the reason that a hint gives when none is left to cover it.
        """
        return Cover(model, self._pieces)._fill(cells, sentence, lack)

    def divide(self, model: Model, borders: tuple[Expr, Expr], noun: str, holes: Cells = ()) -> Cover:
        """Choose placements that cover all but the holes once, and whose outlines are the borders.

        `noun` is what a player calls one.
        """
        return Cover(model, self._pieces)._divide(borders, noun, holes)


class _Found:
    """Collects placements, a batch of one form at a time."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._entries = grid, 0
        self._batches = [[np.zeros(0, np.int64)] * 4]

    def add(self, corners: Ints, offsets: Ints, owners: Ints | int, shape: int) -> None:
        self._entries += len(corners) * len(offsets)
        check_room(self._entries)
        each = np.ones(len(corners), np.int64)
        self._batches.append([(corners[:, None] + offsets).ravel(), each * len(offsets), each * owners, each * shape])

    def pieces(self, owner_count: int, names: list[str]) -> Placed:
        cells, sizes, owners, shapes = map(np.concatenate, zip(*self._batches, strict=True))
        return Placed(self._grid, cells, np.arange(len(sizes)).repeat(sizes), owners, owner_count, shapes, names)
