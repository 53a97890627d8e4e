"""The shapes that show an answer in a picture: digits, symbols, shading and lines."""

from collections.abc import Iterator

from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.looks import LOOKS
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.geometry import ISLAND, box_of, pitch
from puzzlekit.render.hexagon_shapes import whole_cell
from puzzlekit.render.shapes import Box, Disc, Path, Point, Rect, Shape, figure_shapes, fitted, moved
from puzzlekit.render.text_shapes import backdrop, is_ringed, style_on

_CLEAR_OF_TEXT = 15
"""How far from the middle of a cell a path stops, so that the clue there can be read."""


def answer_shapes(sketch: Sketch, bound: Binding) -> Iterator[Shape]:
    """How one variable's value looks in one place."""
    box = box_of(sketch, bound.place)
    if bound.place.kind != "cell":
        yield from _link(sketch, bound, box)
        return
    x, y = centre = box.centre
    cell = bound.place.start
    style = style_on(backdrop(sketch, cell), entry=not bound.given)
    match bound.look:
        case "empty" if bound.place.start in sketch.texts:
            yield Disc("note", centre, 15)
        case "empty":
            yield _cross(centre, 4)
        case "shade":
            # A black circle would not show on a wall.
            yield whole_cell(sketch, "wall" if bound.given and cell not in sketch.circled else "shade", cell)
        case look if look in LOOKS and LOOKS[look].figure:
            if bound.given and cell in sketch.shape_marks:
                return  # the clue's own shape, such as the end of a ship, says more
            # A ship's part is drawn over the clue for it, and any other look is drawn inside a ring.
            on_ring = is_ringed(sketch, cell) and not look.startswith("ship")
            solid = style if on_ring else style_on(backdrop(sketch, cell, shapes=False), entry=not bound.given)
            yield from figure_shapes(LOOKS[look].figure, centre, solid, 0.7 if on_ring else 1)
            if bound.given and look in ("black", "white"):
                yield Rect("white" if look == "black" else "black", box.inset(17.5))
        case look if bound.layer.entry == "press":
            yield Disc("press", centre, 10)
            once = look == "press" and (sketch.lights is None or sketch.lights.modulus == 2)
            yield Disc("on-lamp", centre, 4) if once else fitted("on-lamp", centre, str(bound.value), 15, 16)
        case look:
            lowered = 2 if sketch.corner_texts else 0
            size, room = (22, 24) if is_ringed(sketch, cell) else (24 if lowered else 27, box.right - box.left - 8)
            yield fitted(style, (x, y + lowered), look, size, room)


def _link(sketch: Sketch, bound: Binding, box: Box) -> Iterator[Shape]:
    x, y = box.centre
    across = bound.place.start.row == bound.place.end.row
    if bound.look != "line":
        # The note on a bridge keeps next to its first island, where no other bridge can cross.
        at = (x, y) if bound.place.kind != "bridge" else (box.left + 5, y) if across else (x, box.top + 5)
        yield _cross(at, 3) if bound.look == "empty" else fitted("entry", at, bound.look, 14, 14)
    elif bound.place.kind != "bridge":
        (wide, high), shift = pitch(sketch), 0.5 if bound.place.kind == "step" else 0
        ends = []
        for cell, inward in ((bound.place.start, 1), (bound.place.end, -1)):
            gap = _CLEAR_OF_TEXT * inward if shift and cell in sketch.texts else 0
            ends.append(((cell.col + shift) * wide + gap * across, (cell.row + shift) * high + gap * (not across)))
        yield Path("line", [ends])
    else:
        count, long = bound.value or 0, box.inset(-ISLAND)
        offsets = [(k - (count - 1) / 2) * min(7, 22 / count) for k in range(count)]
        if across:
            yield Path("bridge", [[(long.left, y + by), (long.right, y + by)] for by in offsets])
        else:
            yield Path("bridge", [[(x + by, long.top), (x + by, long.bottom)] for by in offsets])


def _cross(centre: Point, arm: float) -> Path:
    return Path("note", [moved([(-arm, -arm), (arm, arm)], centre), moved([(-arm, arm), (arm, -arm)], centre)])
