"""Where each place lies in a picture, and the shapes for an answer or a highlight there."""

from collections.abc import Iterator
from math import cos, pi, sin

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.marks import Emphasis, Place
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.board import WRITTEN
from puzzlekit.render.shapes import Box, Disc, Label, Path, Point, Rect, Shape, fitted, moved, outline

ISLAND = 15.0
"""The radius of an island."""

_STAR = [(size * sin(k * pi / 5), 1.2 - size * cos(k * pi / 5)) for k, size in enumerate([15, 6.2] * 5)]
_CROWN = [(-9, 6), (-13, -7), (-6, -1), (0, -11), (6, -1), (13, -7), (9, 6)]
_CROWN_BAND = [(-9, 8), (9, 8), (9, 12), (-9, 12)]
_GLASS = [*((10 * sin(k * pi / 12), -4 - 10 * cos(k * pi / 12)) for k in range(-9, 10)), (4.2, 8), (-4.2, 8)]
_DIGIT = 15.0
_NARROW = frozenset("0123456789()[].,")
_BADGES = {"differs": "≠", "broken": "!"}


def pitch(sketch: Sketch) -> Point:
    """The width and height of a cell. The board's top left corner is at (0, 0)."""
    if sketch.grid in WRITTEN:
        return 32, 48
    return (54, 54) if sketch.grid == "boxes" and sketch.lights is None else (40, 40)


def box_of(sketch: Sketch, place: Place) -> Box:
    """The area that a place takes up: a cell's square, or a strip along an edge or a bridge."""
    wide, high = pitch(sketch)
    (row, col), (to_row, to_col) = place.start, place.end
    if sketch.grid == "equations":
        # The digits of a written number close up; slots and operators keep a whole cell.
        widths = [_DIGIT if sketch.texts.get(Cell(row, at), "+") in _NARROW else wide for at in range(col + 1)]
        return Box(sum(widths[:-1]), row * high, sum(widths), (row + 1) * high)
    if place.kind == "cell":
        box = Box(col * wide, row * high, (col + 1) * wide, (row + 1) * high)
        return box.inset((wide - 40) / 2) if sketch.grid == "boxes" else box
    shift, short = {"edge": (0, 3), "step": (0.5, 3), "bridge": (0.5, ISLAND)}[place.kind]
    x, y = (short, -7) if row == to_row else (-7, short)
    return Box(
        (col + shift) * wide + x, (row + shift) * high + y, (to_col + shift) * wide - x, (to_row + shift) * high - y
    )


def answer_shapes(sketch: Sketch, bound: Binding) -> Iterator[Shape]:
    """How one variable's value looks in one place."""
    box = box_of(sketch, bound.place)
    if bound.place.kind != "cell":
        yield from _link(sketch, bound, box)
        return
    x, y = centre = box.centre
    style = "clue" if bound.given else "entry"
    match bound.look:
        case "empty" if bound.place.start in sketch.texts:
            yield Disc("note", centre, 15)
        case "empty":
            yield _cross(centre, 4)
        case "shade":
            yield Rect("wall" if bound.given else "shade", box)
        case "black" | "white":
            yield Disc(bound.look, centre, 14)
            if bound.given:
                yield Rect("white" if bound.look == "black" else "black", box.inset(17.5))
        case "star":
            yield Path(style, [moved(_STAR, centre)], closed=True)
        case "queen":
            yield Path(style, [moved(_CROWN, centre), moved(_CROWN_BAND, centre)], closed=True)
            yield from (Disc(style, tip, 2.3) for tip in moved(_CROWN[1::2], centre))
        case "bulb":
            yield Path("bulb", [moved(_GLASS, centre)], closed=True)
            yield Rect("plain", Box(x - 4.2, y + 10, x + 4.2, y + 14), 1.6)
        case look if bound.layer.entry == "press":
            yield Disc("press", centre, 10)
            once = look == "press" and (sketch.lights is None or sketch.lights.modulus == 2)
            yield Disc("on-lamp", centre, 4) if once else fitted("on-lamp", centre, str(bound.value), 15, 16)
        case look:
            lowered = 2 if sketch.corner_texts else 0
            yield fitted(style, (x, y + lowered), look, 24 if lowered else 27, box.right - box.left - 8)


def _link(sketch: Sketch, bound: Binding, box: Box) -> Iterator[Shape]:
    x, y = box.centre
    across = bound.place.start.row == bound.place.end.row
    if bound.look != "line":
        # The note on a bridge keeps next to its first island, where no other bridge can cross.
        at = (x, y) if bound.place.kind != "bridge" else (box.left + 5, y) if across else (x, box.top + 5)
        yield _cross(at, 3) if bound.look == "empty" else fitted("entry", at, bound.look, 14, 14)
    elif bound.place.kind != "bridge":
        (wide, high), shift = pitch(sketch), 0.5 if bound.place.kind == "step" else 0
        yield Path("line", [[((col + shift) * wide, (row + shift) * high) for row, col in bound.place[1:]]])
    else:
        count, long = bound.value or 0, box.inset(-ISLAND)
        offsets = [(k - (count - 1) / 2) * min(7, 22 / count) for k in range(count)]
        if across:
            yield Path("bridge", [[(long.left, y + by), (long.right, y + by)] for by in offsets])
        else:
            yield Path("bridge", [[(x + by, long.top), (x + by, long.bottom)] for by in offsets])


def _cross(centre: Point, arm: float) -> Path:
    return Path("note", [moved([(-arm, -arm), (arm, arm)], centre), moved([(-arm, arm), (arm, -arm)], centre)])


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
