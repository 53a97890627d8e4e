"""Points of a board, and the shapes and lines that a scene puts at them."""

from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import ModelError
from puzzlekit.puzzle.marks import Shape, cell_mask

Point: TypeAlias = tuple[float, float]
"""A row and a column. Whole numbers are the middle of a cell, so an edge has one half in it and a corner has two."""

Points: TypeAlias = NDArray[Any] | Iterable[Sequence[float]]
"""A list of points, or a grid of booleans for the middles of cells."""

REACH = 5
"""How many cells outside the board a point may lie. One that is further out is more likely a mistake."""


class ShapeMark(NamedTuple):
    look: str
    scale: float = 1
    colour: str | None = None
    """None leaves the look its own colours."""


class LineMark(NamedTuple):
    points: list[Point]
    width: float
    """As a fraction of a cell."""
    colour: str | None
    arrow: bool
    fine: bool = False
    """Whether it is a detail of a picture, which a terminal and a screen reader leave out."""


def point_on(shape: Shape, point: Any) -> Point:
    """Check that a point lies on the board or near it."""
    if np.shape(point) != (2,) or not all(isinstance(each, Real) for each in point):
        raise ModelError(f"cannot draw at {point!r:.40}: a point is two numbers, a row and a column")
    row, col = map(float, point)
    if not (-REACH <= row <= shape[0] - 1 + REACH and -REACH <= col <= shape[1] - 1 + REACH):
        raise ModelError(
            f"cannot draw at ({row:g}, {col:g}): it is more than {REACH} cells outside a scene "
            f"of {shape[0]} rows and {shape[1]} columns"
        )
    return row, col


def points_on(shape: Shape, points: Points) -> list[Point]:
    """Read `Points` as a list."""
    listed: list[Any] = points.tolist() if isinstance(points, np.ndarray) else list(points)
    if listed and all(np.asarray(row).dtype == bool for row in listed):
        listed = np.argwhere(cell_mask(shape, listed)).tolist()
    return [point_on(shape, point) for point in listed]


def is_middle(point: Point) -> bool:
    """Is this the middle of a cell, or of where a cell would be outside the board?"""
    return point[0] % 1 == point[1] % 1 == 0
