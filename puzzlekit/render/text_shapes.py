"""The shapes of a clue's text, such as a group of numbers or a numbered arrow, in a colour that can be read there."""

import re
from collections.abc import Iterator, Set
from math import hypot

from puzzlekit.puzzle import points
from puzzlekit.puzzle.looks import LOOKS, arrow
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.shapes import Point, Shape, figure_shapes, fitted

_GROUP = re.compile(r"[\d?]+( [\d?]+){1,3}")
_GROUP_LAYOUTS: dict[int, tuple[float, list[Point]]] = {
    2: (0.68, [(-0.25, -0.22), (0.25, 0.22)]),
    3: (0.58, [(-0.28, -0.24), (0.28, -0.24), (0, 0.27)]),
    4: (0.54, [(-0.24, -0.26), (0.24, -0.26), (-0.24, 0.26), (0.24, 0.26)]),
}
"""For so many numbers: their size and their places, as fractions of the size and of the room of a single one."""

_DIRECTIONS = dict(zip("↖↑↗←·→↙↓↘", ((x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)), strict=True))
_POINTING = re.compile(r"([\d?]*)([↖↑↗←→↙↓↘])")

_STYLES_ON = {
    "black": ("reversed", "entry-on-black"),
    "white": ("on-white", "entry-on-white"),
    "solid": ("on-ink", "on-ink"),
}


def text_shapes(style: str, at: Point, text: str, size: float, room: float) -> Iterator[Shape]:
    """Text of at most this size, in a square that is `room` wide."""
    x, y = at
    if _GROUP.fullmatch(text):
        scale, offsets = _GROUP_LAYOUTS[text.count(" ") + 1]
        for number, (right, down) in zip(text.split(), offsets, strict=True):
            yield fitted(style, (x + right * room, y + down * room), number, size * scale, room / 2)
    elif pointing := _POINTING.fullmatch(text):
        yield from _numbered_arrow(style, at, *pointing.groups(), size=size, unit=room / 32)
    else:
        yield fitted(style, at, text, size, room)


def _numbered_arrow(style: str, at: Point, number: str, sign: str, *, size: float, unit: float) -> Iterator[Shape]:
    """The arrow runs above or beside its number, as in Yajilin. A diagonal one starts from it."""
    right, down = _DIRECTIONS[sign]
    if not number:
        middle, half, beside = (0, 0), 13 / hypot(right, down), (0, 0)
    elif right and down:
        middle, half, beside = (12 * right, 12 * down), 5.0, (-3 * right, -3 * down)
    else:
        middle, half, beside = ((0, -11), 13.0, (0, 5)) if right else ((11, 0), 13.0, (-5, 0))
    tail, tip = ((middle[0] + way * half * right, middle[1] + way * half * down) for way in (-1, 1))
    yield from figure_shapes([arrow(tail, tip, 1.8, 7.5)], at, style, unit)
    yield fitted(style, (at[0] + beside[0] * unit, at[1] + beside[1] * unit), number, size * 0.8, 22 * unit)


def backdrop(
    sketch: Sketch, point: points.Point, shaded: Set[points.Point] = frozenset(), *, shapes: bool = True
) -> str:
    """The paint that is on top at a point, such as `black`, or "" for paper. Without `shapes`, what is under them."""
    if shapes and point in sketch.shape_marks:
        look, _, colour = sketch.shape_marks[point][-1]
        return colour or LOOKS[look].figure[-1].paint
    if point in sketch.circled:
        return "outline" if sketch.has_islands and sketch.circled[point] == "white" else sketch.circled[point]
    cell = sketch.cell_at(point)
    return "black" if point in shaded or (cell and sketch.is_wall(cell)) else sketch.tint_colours.get(point, "")


def is_ringed(sketch: Sketch, point: points.Point) -> bool:
    """Is there a circle or another shape at this point, which what is written there must fit into?"""
    return point in sketch.circled or point in sketch.shape_marks


def style_on(paint: str, *, entry: bool = False) -> str:
    """The style in which a clue, or else a player's entry, can be read on a backdrop."""
    return _STYLES_ON.get(paint, ("clue", "entry"))[entry]
