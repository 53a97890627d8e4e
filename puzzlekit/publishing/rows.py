"""Pictures in rows across a page, each as large as it need be to use. Lengths are in millimetres."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from puzzlekit.render.geometry import CELL
from puzzlekit.render.shapes import Box

GUTTER = 5


class Sizing(NamedTuple):
    columns: int
    """The most pictures in a row."""
    least_cell: float
    """A picture takes a greater share of its row if its cells would be narrower than this."""
    most_cell: float
    caption: float
    """The height of the text above each picture."""
    points: float
    """The size of that text."""
    rows: int = 0
    """The rows on a page, if their number is fixed."""


class Slot(NamedTuple):
    left: float
    width: float
    scale: float
    """Millimetres to a unit of the picture."""


def first_row(views: Sequence[Box], width: float, height: float, sizing: Sizing) -> list[Slot]:
    """The slots of as many of the pictures, from the first, as one row of at most that height holds."""
    slots, left = [], 0.0
    for view in views:
        wide, high = view.right - view.left, view.bottom - view.top
        shares = [(width + GUTTER) / count - GUTTER for count in range(sizing.columns, 0, -1)]
        share = next((each for each in shares if each / wide * CELL >= sizing.least_cell), width)
        if left + share > width + 0.01:
            break
        slots.append(
            Slot(left, share, min(share / wide, max(height - sizing.caption, 1) / high, sizing.most_cell / CELL))
        )
        left += share + GUTTER
    return slots


def height_of(views: Sequence[Box], slots: Sequence[Slot], sizing: Sizing) -> float:
    heights = ((view.bottom - view.top) * slot.scale for view, slot in zip(views, slots, strict=False))
    return sizing.caption + max(heights)


def fixed_grid(count: int, sizing: Sizing) -> Sizing:
    """The columns and rows for so many square pictures on an upright page."""
    columns = max(range(1, count + 1), key=lambda columns: min(1 / columns, 1.35 / ceil(count / columns)))
    return sizing._replace(columns=columns, rows=ceil(count / columns), least_cell=0, most_cell=16)
