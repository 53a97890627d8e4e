"""The frames that single out places in a picture, such as the reason for a hint."""

from collections.abc import Iterator

from puzzlekit.puzzle.marks import Emphasis, Place
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.geometry import box_of, pitch
from puzzlekit.render.shapes import Box, Disc, Label, Rect, Shape, outline

_BADGES = {"differs": "≠", "broken": "!"}


def highlight_shapes(sketch: Sketch, places: list[Place], kind: Emphasis) -> Iterator[Shape]:
    """Frames that differ by more than colour: dashed, solid, or solid with a badge."""
    joined: set[tuple[int, int]] = set()
    if kind == "reason" and sketch.grid not in ("boxes", "equations"):
        joined = {place.start for place in places if place.kind == "cell"}
        yield outline(kind, joined, pitch(sketch), 3)
    for place in places:
        if place.kind != "cell" or place.start not in joined:
            yield from frame(box_of(sketch, place).inset(2.5 if place.kind == "cell" else 0), kind)


def frame(box: Box, kind: Emphasis) -> Iterator[Shape]:
    yield Rect(kind, box, 4)
    if kind in _BADGES:
        corner = (box.right - 3, box.top + 3)
        yield Disc(f"{kind}-badge", corner, 6)
        yield Label("reversed", corner, _BADGES[kind], 11)
