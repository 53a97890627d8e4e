"""The frames that single out places in a picture, such as the reason for a hint."""

from collections.abc import Iterator

from puzzlekit.puzzle.marks import Emphasis, Place
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.geometry import box_of, pitch
from puzzlekit.render.hexagon_shapes import corners
from puzzlekit.render.shapes import Box, Disc, Label, Path, Point, Rect, Shape, outline

_BADGES = {"differs": "≠", "broken": "!"}


def highlight_shapes(sketch: Sketch, places: list[Place], kind: Emphasis) -> Iterator[Shape]:
    """Frames that differ by more than colour: dashed, solid, or solid with a badge."""
    if sketch.has_hexagons:
        for place in places:
            points = corners(sketch, place.start, 3)
            yield from [Path(kind, [points], True), *_badge((points[2][0] - 2, points[2][1] + 1), kind)]
        return
    joined: set[tuple[int, int]] = set()
    if kind == "reason" and sketch.grid not in ("boxes", "equations"):
        joined = {place.start for place in places if place.kind == "cell"}
        yield outline(kind, joined, pitch(sketch), 3)
    for place in places:
        if place.kind != "cell" or place.start not in joined:
            yield from frame(box_of(sketch, place).inset(2.5 if place.kind == "cell" else 0), kind)


def frame(box: Box, kind: Emphasis) -> Iterator[Shape]:
    yield Rect(kind, box, 4)
    yield from _badge((box.right - 3, box.top + 3), kind)


def _badge(corner: Point, kind: Emphasis) -> Iterator[Shape]:
    if kind in _BADGES:
        yield Disc(f"{kind}-badge", corner, 6)
        yield Label("reversed", corner, _BADGES[kind], 11)
