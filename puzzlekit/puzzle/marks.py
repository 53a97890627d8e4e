"""The plain data that a scene is made of, and the forms in which a plugin may hand over cells."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import ModelError, nearest
from puzzlekit.model.places import Cell

Masked: TypeAlias = "np.ma.MaskedArray[Any, Any]"
Answer: TypeAlias = Mapping[str, Masked]
"""Each answer array by name, masked where it is undecided."""

Shape: TypeAlias = tuple[int, int]
Cells: TypeAlias = NDArray[Any] | Iterable[Sequence[int]]
"""Some cells: a list of them, or a grid of booleans."""

CellValues: TypeAlias = NDArray[Any] | Mapping[Any, Any] | Iterable[Sequence[Any]]
"""A value for some cells: a mapping, (cell, value) pairs, or a grid that is None or masked elsewhere."""

Areas: TypeAlias = NDArray[Any] | Iterable[Iterable[Any]]
"""Areas of the board: a grid of labels, negative outside every area, or a list of cells for each area."""

Grid: TypeAlias = Literal["lines", "boxes", "dots", "none", "hexagons", "sum", "equations"]
Side: TypeAlias = Literal["top", "bottom", "left", "right"]
Emphasis: TypeAlias = Literal["reason", "conclusion", "differs", "broken"]


class Place(NamedTuple):
    """A cell (`start` is `end`), an edge between two corners, a step to the next cell or a bridge to any in line.

    Corner (r, c) is the top left corner of cell (r, c).
    """

    kind: Literal["cell", "edge", "step", "bridge"]
    start: Cell
    end: Cell

    @classmethod
    def of(cls, row: int, col: int) -> "Place":
        """The place of one cell."""
        return cls("cell", Cell(row, col), Cell(row, col))

    @property
    def cells(self) -> tuple[Cell, Cell]:
        """The cells at its two ends or, for an edge, on its two sides, where one may be off the board."""
        if self.kind != "edge":
            return self.start, self.end
        return Cell(self.end.row - 1, self.end.col - 1), self.start


class Sign(NamedTuple):
    """A mark between two neighbouring cells. `<` points at the first."""

    first: Cell
    second: Cell
    look: str


class Split(NamedTuple):
    """A wall cut by a diagonal, with a clue for the run to its right and one for the run below."""

    across: str
    down: str


class Lamps(NamedTuple):
    """Lights from the board's top left corner on, each in a state from 0 (dark) to `modulus` - 1."""

    states: NDArray[Any]
    modulus: int
    first: int = 0
    """The number that state 0 is shown as."""
    effects: Any = None
    """The matrix of what each press adds to each lamp, if the puzzle's rule only compares the lamps."""


def cell_on(shape: Shape, cell: Sequence[int]) -> Cell:
    """Check that a cell lies on the board."""
    if len(cell) != 2 or not (0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]):
        raise ModelError(f"cannot draw at {tuple(cell)}: the scene has {shape[0]} rows and {shape[1]} columns")
    return Cell(int(cell[0]), int(cell[1]))


def grid_on(shape: tuple[int, ...], grid: Any, what: str) -> NDArray[Any]:
    """Check that an array has the shape that its place on the board calls for."""
    array: NDArray[Any] = np.asanyarray(grid)
    if array.shape != shape:
        raise ModelError(f"cannot draw {what}: its shape is {array.shape} where the scene needs {shape}")
    return array


def values_of(answer: Answer, array: str, shape: tuple[int, ...] | None = None) -> Masked:
    """One array of an answer, which must have the `shape` if one is given."""
    if array not in answer:
        raise ModelError(f"cannot draw {array!r}: no answer array has that name; {nearest(array, answer)}")
    values: Masked = np.ma.asarray(answer[array])
    grid_on(values.shape if shape is None else shape, values, repr(array))
    return values


def cell_mask(shape: Shape, cells: Cells) -> NDArray[np.bool_]:
    """Read `Cells` as a grid of booleans."""
    listed = cells if isinstance(cells, np.ndarray) else list(cells)
    array = np.asarray(listed)
    if isinstance(listed, np.ndarray) or array.dtype == bool:
        return np.asarray(grid_on(shape, listed, "a grid of cells"), dtype=bool)
    mask = np.zeros(shape, dtype=bool)
    if array.shape[1:] == (2,) and array.dtype.kind == "i" and ((array >= 0) & (array < shape)).all():
        mask[tuple(array.T)] = True
    else:  # one at a time, to name any that is wrong
        for cell in listed:
            mask[cell_on(shape, cell)] = True
    return mask


def cell_values(shape: Shape, values: CellValues) -> dict[Cell, Any]:
    """Read `CellValues` as a mapping, without the cells that hold None."""
    items: list[Any] = values.tolist() if isinstance(values, np.ndarray) else list(values)
    if isinstance(values, Mapping):
        items = list(values.items())
    elif items and not isinstance(items[0][0], tuple | list):
        grid = grid_on(shape, np.array([list(row) for row in items], dtype=object), "a grid of clues")
        items = list(np.ndenumerate(grid))
    return {cell_on(shape, cell): value for cell, value in items if value is not None}


def area_labels(shape: Shape, areas: Areas) -> NDArray[np.int64]:
    """Read `Areas` as a grid of labels."""
    listed = areas if isinstance(areas, np.ndarray) else [list(area) for area in areas]
    if isinstance(listed, np.ndarray) or any(np.isscalar(area[0]) for area in listed if area):
        grid = grid_on(shape, listed, "a grid of labels")
        if grid.dtype.kind in "US":
            grid = np.unique(grid, return_inverse=True)[1].reshape(shape)
        return grid.astype(np.int64)
    labels = np.full(shape, -1, dtype=np.int64)
    for label, area in enumerate(listed):
        for cell in area:
            labels[cell_on(shape, cell)] = label
    return labels


def corner_joins(labels: NDArray[np.int64]) -> dict[Cell, str]:
    """An arrow in each cell that touches an earlier cell of its area at a corner, with neither cell between in it."""
    arrows: dict[Cell, str] = {}
    for arrow, here, there in (("↖", slice(1, None), slice(-1)), ("↗", slice(-1), slice(1, None))):
        own = labels[1:, here]
        joined = (own >= 0) & (own == labels[:-1, there]) & (own != labels[:-1, here]) & (own != labels[1:, there])
        for row, col in np.argwhere(joined).tolist():
            cell = Cell(row + 1, col + (here.start or 0))
            arrows[cell] = arrows.get(cell, "") + arrow
    return arrows
