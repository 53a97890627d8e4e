"""The outline of a cell in a picture, and the grid lines of a board of hexagons."""

from collections.abc import Iterator
from itertools import product

from puzzlekit.model import hexagons
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.geometry import HEXAGON, cell_box, position
from puzzlekit.render.shapes import Path, Point, Rect, Shape, moved

_WIDE, _HIGH = HEXAGON
_CORNERS = [(x * _WIDE / 2, y * _HIGH / 3) for x, y in ((-1, -1), (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1))]
_SIDES = [(0, 1), (1, 2), (5, 0), (2, 3), (4, 5), (3, 4)]
"""The corners at the ends of each side, in the order of `hexagons.STEPS`."""


def corners(sketch: Sketch, cell: tuple[int, int], inset: float = 0) -> list[Point]:
    scale = 1 - 2 * inset / _WIDE
    return moved([(x * scale, y * scale) for x, y in _CORNERS], position(sketch, cell))


def whole_cell(sketch: Sketch, style: str, cell: tuple[int, int]) -> Shape:
    """A square or a hexagon that fills a cell."""
    return Path(style, [corners(sketch, cell)], True) if sketch.has_hexagons else Rect(style, cell_box(sketch, cell))


def hexagon_grid(sketch: Sketch) -> Iterator[Shape]:
    """Thin lines between cells, and a bold one round the board."""
    thin, rim = [], []
    for cell in product(range(sketch.rows), range(sketch.cols)):
        points = corners(sketch, cell)
        for other, (start, end) in zip(hexagons.beside(cell), _SIDES, strict=True) if sketch.has(*cell) else ():
            if not sketch.has(*other):
                rim.append([points[start], points[end]])
            elif other > cell:
                thin.append([points[start], points[end]])
    yield from [Path("thin", thin), Path("ink-line", rim, width=3)]
