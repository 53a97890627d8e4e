"""Where each cell, edge and point of a board lies in a picture."""

from puzzlekit.model.places import Cell
from puzzlekit.puzzle import points
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.board import WRITTEN
from puzzlekit.render.shapes import Box, Point

CELL = 40
"""The side of a cell, in the units of a picture."""
HEXAGON = (46, CELL)
"""From one hexagon to the next in its row, and from one row to the next."""
ISLAND = 15.0
"""The radius of an island."""

_DIGIT = 15.0
_NARROW = frozenset("0123456789()[].,")


def pitch(sketch: Sketch) -> Point:
    """The width and height of a cell. The board's top left corner is at (0, 0)."""
    if sketch.grid in WRITTEN:
        return 32, 48
    if sketch.has_hexagons:
        return HEXAGON
    return (54, 54) if sketch.grid == "boxes" and sketch.lights is None else (CELL, CELL)


def position(sketch: Sketch, point: points.Point) -> Point:
    """The x and y of a point that is given as a row and a column."""
    wide, high = pitch(sketch)
    return (point[1] + sketch.shift(point[0]) + 0.5) * wide, (point[0] + 0.5) * high


def box_of(sketch: Sketch, place: Place) -> Box:
    """The area that a place takes up: a cell's square, or a strip along an edge or a bridge."""
    wide, high = pitch(sketch)
    (row, col), (to_row, to_col) = place.start, place.end
    if sketch.grid == "equations":
        # The digits of a written number close up; slots and operators keep a whole cell.
        widths = [_DIGIT if sketch.texts.get(Cell(row, at), "+") in _NARROW else wide for at in range(col + 1)]
        return Box(sum(widths[:-1]), row * high, sum(widths), (row + 1) * high)
    if sketch.has_hexagons:  # the square in the middle of one
        x, y = position(sketch, place.start)
        return Box(x, y, x, y).inset(-CELL / 2)
    if place.kind == "cell":
        box = Box(col * wide, row * high, (col + 1) * wide, (row + 1) * high)
        return box.inset((wide - CELL) / 2) if sketch.grid == "boxes" else box
    shift, short = {"edge": (0, 3), "step": (0.5, 3), "bridge": (0.5, ISLAND)}[place.kind]
    x, y = (short, -7) if row == to_row else (-7, short)
    return Box(
        (col + shift) * wide + x, (row + shift) * high + y, (to_col + shift) * wide - x, (to_row + shift) * high - y
    )


def cell_box(sketch: Sketch, cell: tuple[int, int]) -> Box:
    return box_of(sketch, Place.of(*cell))
