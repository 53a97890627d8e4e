"""The shapes in a picture for a scene's general marks: tints, lines, shapes and labels."""

from collections.abc import Iterator, Set
from math import dist

from puzzlekit.puzzle import points
from puzzlekit.puzzle.looks import LOOKS
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.geometry import CELL, position
from puzzlekit.render.hexagon_shapes import whole_cell
from puzzlekit.render.shapes import Box, Path, Point, Rect, Shape, figure_shapes, text_width
from puzzlekit.render.text_shapes import backdrop, style_on, text_shapes


def tints(sketch: Sketch) -> Iterator[Shape]:
    for (row, col), colour in sketch.tint_colours.items():
        if sketch.has(int(row), int(col)):
            yield whole_cell(sketch, f"{colour}-tint", (int(row), int(col)))


def lines(sketch: Sketch, *, coloured: bool) -> Iterator[Shape]:
    """Coloured lines go under the grid, and lines of ink go over it."""
    for through, width, colour, is_arrow, _ in sketch.line_marks:
        if bool(colour) == coloured:
            run = [position(sketch, point) for point in through]
            runs = [run, _arrowhead(run[-2], run[-1], CELL * (0.16 + width))] if is_arrow else [run]
            yield Path(f"{colour or 'ink'}-line", runs, width=width * CELL)


def _arrowhead(start: Point, tip: Point, size: float) -> list[Point]:
    x, y = ((end - begin) * size / dist(start, tip) for begin, end in zip(start, tip, strict=True))
    return [(tip[0] - x - 0.7 * y, tip[1] - y + 0.7 * x), tip, (tip[0] - x + 0.7 * y, tip[1] - y - 0.7 * x)]


def shapes(sketch: Sketch, shaded: Set[points.Point], *, in_cells: bool) -> Iterator[Shape]:
    """Shapes in cells go under an answer, and those on edges and corners go over it."""
    for point, marks in sketch.shape_marks.items():
        if points.is_middle(point) == in_cells:
            solid = style_on(backdrop(sketch, point, shaded, shapes=False))
            for look, scale, colour in marks:
                figure = figure_shapes(LOOKS[look].figure, position(sketch, point), solid, scale)
                yield from (part._replace(style=f"{colour}-fill") if colour else part for part in figure)


def labels(sketch: Sketch) -> Iterator[Shape]:
    for point, text in sketch.label_texts.items():
        x, y = at = position(sketch, point)
        if point in sketch.shape_marks:
            scale = sketch.shape_marks[point][-1].scale
            size, room = min(21, 25 * scale), 24 * scale
        elif points.is_middle(point):
            size, room = 23, 32
        else:
            size, room = 16, 26
            half = min(room, text_width(text, size)) / 2 + 1
            yield Rect("paper", Box(x - half, y - 7.5, x + half, y + 7.5), 4)  # it breaks the lines under the text
        yield from text_shapes(style_on(backdrop(sketch, point)), at, text, size, room)
