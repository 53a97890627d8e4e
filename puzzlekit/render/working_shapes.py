"""The shapes of a step's working: struck candidates, the arrows of a chain, and the numbers of rows and columns."""

from collections.abc import Iterator
from math import dist

from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.puzzle.working import Arrow, Spot
from puzzlekit.render.answer_shapes import answer_shapes
from puzzlekit.render.geometry import box_of, position
from puzzlekit.render.pencil_marks import pencil_shapes, seat_of
from puzzlekit.render.shapes import Box, Disc, Path, Point, Rect, Shape, fitted, moved

_MARK = 6.0
"""The radius of the disc behind a pencil mark, and how far short of its ends an arrow stops."""
_BEND, _MOST_BEND, _PIECES = 0.14, 11, 8
"""An arrow bows by this share of its length, so that it passes beside the digits in its row."""
_NUMBER_ROOM = 13
_BEYOND_DOTS = 6
"""On a grid of dots, lines and crosses stand on the rim, and the numbers must clear them."""


def working_shapes(sketch: Sketch) -> Iterator[Shape]:
    """The pencil marks, with the working under and over them."""
    working = sketch.working
    for bound in working.supposed:
        yield from map(_as_supposed, answer_shapes(sketch, bound))
    for arrow in working.arrows:
        yield from _arrow(sketch, arrow)
    ends = {arrow.end for arrow in working.arrows}
    true = [arrow.end for arrow in working.arrows if arrow.holds]
    true += [arrow.start for arrow in working.arrows if not arrow.holds and arrow.start not in ends]
    yield from (Disc("in-chain", _centre(sketch, spot), _MARK) for spot in dict.fromkeys(true) if spot.look)
    yield from pencil_shapes(sketch)
    strokes = [_stroke(seat_of(sketch, *spot)) for spot in sorted(working.struck)]
    yield from [Path("strike", strokes)] if strokes else []


def numbering(sketch: Sketch, view: Box) -> Iterator[Shape]:
    """Names such as r1 and c1, which cannot be taken for clues. They stand in the padding at the edge of the `view`."""
    if sketch.working.is_numbered:
        view = view.inset(-_BEYOND_DOTS if sketch.grid == "dots" else 0)
        left, top = view.left + _NUMBER_ROOM / 2 - 0.5, view.top + _NUMBER_ROOM / 2
        for row in range(sketch.rows):
            yield fitted("numbering", (left, position(sketch, (row, 0))[1]), f"r{row + 1}", 11, _NUMBER_ROOM)
        for col in range(sketch.cols):
            yield fitted("numbering", (position(sketch, (0, col))[0], top), f"c{col + 1}", 11, 2 * _NUMBER_ROOM)


def _as_supposed(shape: Shape) -> Shape:
    if isinstance(shape, Rect):
        return Rect("supposed", shape.box.inset(9), 3)
    if isinstance(shape, Path) and not shape.closed:
        return shape._replace(style="supposed-note" if shape.style == "note" else "supposed-line")
    return shape._replace(style="supposed-note" if shape.style in ("note", "white", "outline") else "supposed")


def _centre(sketch: Sketch, spot: Spot) -> Point:
    return (seat_of(sketch, *spot) if spot.look else box_of(sketch, spot.place)).centre


def _stroke(seat: Box) -> list[Point]:
    reach = min(5.5, 0.42 * (seat.right - seat.left))
    return moved([(-reach, 3), (reach, -3)], seat.centre)


def _arrow(sketch: Sketch, arrow: Arrow) -> Iterator[Shape]:
    """It is solid if it leads to a value, and dashed if it rules one out. Neighbouring marks leave no room for one."""
    start, end = _centre(sketch, arrow.start), _centre(sketch, arrow.end)
    if (length := dist(start, end)) < 2 * _MARK + 4:
        return
    across, down = ((last - first) / length for first, last in zip(start, end, strict=True))
    bend = min(_BEND * length, _MOST_BEND)

    def point(along: float, aside: float = 0) -> Point:
        aside += 4 * bend * along * (length - along) / length**2
        return start[0] + along * across + aside * down, start[1] + along * down - aside * across

    tip = length - _MARK
    curve = [point(_MARK + (tip - 2 - _MARK) * piece / _PIECES) for piece in range(_PIECES + 1)]
    yield Path("link" if arrow.holds else "weak-link", [curve])
    yield Path("link-head", [[point(tip), point(tip - 5.5, 2.6), point(tip - 5.5, -2.6)]], closed=True)
