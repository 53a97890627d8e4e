"""The simple shapes that a picture is made of, and the styles that they are painted in."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple, TypeAlias

from puzzlekit.puzzle.looks import TINT_CHARACTERS, Circle, Polygon
from puzzlekit.render.characters import columns, harmless

Point: TypeAlias = tuple[float, float]
"""x, then y."""

COLOURS = {
    "paper": "#ffffff",
    "ink": "#1a1c20",
    "grid": "#9a9fa8",
    "entry": "#1f5bb5",
    "wall": "#1a1c20",
    "wall-ink": "#ffffff",
    "shade": "#5a6a86",  # light enough for the border of a room to show on it
    "black": "#1a1c20",
    "white": "#ffffff",
    "lit": "#ffcf3f",
    "lit-2": "#7fd6c2",
    "lit-3": "#ff9d8a",
    "unlit": "#343b49",
    "foliage": "#4c9a5b",
    "entry-on-white": "#1f5bb5",
    "entry-on-black": "#a9cbff",
    "grey": "#c3c7ce",
    "red": "#f5a29b",
    "orange": "#fbc384",
    "yellow": "#f7e27c",
    "green": "#9fd9a6",
    "blue": "#9fc8f2",
    "purple": "#cfb0ee",
    "pink": "#f6a6ec",
    "teal": "#7ed6d2",
    "brown": "#d8bb9c",
    "reason": "#2a7fd4",
    "conclusion": "#13874b",
    "differs": "#a23bc4",
    "broken": "#d62f2f",
    "chain": "#d9730d",
    "quiet": "#6b717c",
}
"""A page overrides each as the CSS variable `--pk-NAME`."""


class Style(NamedTuple):
    fill: str = ""
    stroke: str = ""
    width: float = 0
    more: str = ""
    """Further SVG attributes."""


_ROUND = 'stroke-linecap="round" stroke-linejoin="round"'
_BOLD = 'font-weight="700"'
_KINDS = ("reason", "conclusion", "differs", "broken")

STYLES = {
    "paper": Style("paper"),
    "thin": Style("", "grid", 1),
    "heavy": Style("", "ink", 1.6),
    "bold": Style("", "ink", 3, 'stroke-linecap="square"'),
    "box": Style("", "ink", 1.6),
    "diagonal": Style("", "grid", 1.4, 'stroke-dasharray="6 4"'),
    "cage": Style("", "ink", 1, 'stroke-dasharray="3 2.5"'),
    "sign": Style("", "ink", 2, _ROUND),
    "island": Style("paper", "ink", 2),
    "outline": Style("paper", "ink", 1.6, _ROUND),
    "foliage": Style("foliage", "ink", 1.6),
    "wall": Style("wall", "grid", 1),
    "split": Style("", "wall-ink", 1.2),
    "shade": Style("shade"),
    "black": Style("black", "ink", 1.6),
    "white": Style("white", "ink", 1.6),
    "bulb": Style("lit", "ink", 1.6, _ROUND),
    "lit": Style("lit"),
    "lit-2": Style("lit-2"),
    "lit-3": Style("lit-3"),
    "unlit": Style("unlit"),
    "press": Style("white", "black", 2.4),
    "on-unlit": Style("white", more=_BOLD),
    "on-lamp": Style("black", more=_BOLD),
    "line": Style("", "entry", 4.5, _ROUND),
    "bridge": Style("", "entry", 2.6),
    "note": Style("", "grid", 1.6, _ROUND),
    "clue": Style("ink", more=_BOLD),
    "entry": Style("entry"),
    "plain": Style("ink"),
    "reversed": Style("wall-ink", more=_BOLD),
    "on-white": Style("black", more=_BOLD),
    "on-ink": Style("paper", more=_BOLD),
    "entry-on-white": Style("entry-on-white"),
    "entry-on-black": Style("entry-on-black"),
    **{f"{colour}-fill": Style(colour) for colour in TINT_CHARACTERS},
    **{f"{colour}-line": Style("", colour, 1, _ROUND) for colour in ("ink", *TINT_CHARACTERS)},
    # A tint is paler than a line or a shape of its colour, which can then be seen on it.
    **{f"{colour}-tint": Style(colour, more='fill-opacity=".6"') for colour in TINT_CHARACTERS},
    **{f"{colour}-tint": Style(colour) for colour in ("black", "white")},
    "struck": Style("broken"),
    "strike": Style("", "broken", 0.8, _ROUND),
    "link": Style("", "chain", 1.4, _ROUND),
    "weak-link": Style("", "chain", 1.2, 'stroke-dasharray="3 2.5"'),
    "link-head": Style("chain"),
    "in-chain": Style("chain", more='fill-opacity=".3"'),
    "supposed": Style("chain", more='fill-opacity=".5"'),
    "supposed-line": Style("", "chain", 4.5, f'{_ROUND} stroke-opacity=".5"'),
    "supposed-note": Style("", "chain", 1.6, _ROUND),
    "numbering": Style("quiet"),
    "reason": Style("reason", "reason", 1.8, 'fill-opacity=".12" stroke-dasharray="5 3"'),
    **{kind: Style(kind, kind, 2.6, 'fill-opacity=".14" stroke-linejoin="round"') for kind in _KINDS[1:]},
    **{f"{kind}-badge": Style(kind) for kind in _KINDS[2:]},
}
"""Each is the CSS class `pk-NAME`."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)


class Rect(NamedTuple):
    style: str
    box: Box
    radius: float = 0


class Disc(NamedTuple):
    style: str
    centre: Point
    radius: float


class Path(NamedTuple):
    style: str
    runs: list[list[Point]]
    closed: bool = False
    width: float = 0
    """Of its stroke, or 0 for the width that its style gives."""


class Label(NamedTuple):
    """Text whose digits and capitals are centred on the height of `at`."""

    style: str
    at: Point
    text: str
    size: float
    anchor: str = "middle"
    turned: bool = False
    """Whether it is turned about `at`, so that it reads upwards."""


Shape: TypeAlias = Rect | Disc | Path | Label


def bounds(shape: Shape) -> Box:
    """The box that a shape takes up, leaving out a stroke whose width comes from its style."""
    match shape:
        case Rect(_, box):
            return box
        case Disc(_, (x, y), radius):
            return Box(x, y, x, y).inset(-radius)
        case Label(_, (x, y), text, size, anchor, turned):
            width = text_width(text, size)
            if turned:
                bottom = y + width / 2 if anchor == "middle" else y
                return Box(x - size / 2, bottom - width, x + size / 2, bottom)
            left = x - width / 2 if anchor == "middle" else x
            return Box(left, y - size / 2, left + width, y + size / 2)
    xs, ys = zip(*([point for run in shape.runs for point in run] or [(0, 0)]), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys)).inset(-shape.width / 2)


def extent(shape: Shape) -> tuple[float, float]:
    """Heights above and below which a shape paints nothing."""
    overhang = shape.size / 2 if isinstance(shape, Label) else 2 * STYLES[shape.style].width
    box = bounds(shape).inset(-overhang - 4)
    return box.top, box.bottom


def text_width(text: str, size: float) -> float:
    """A generous guess, since the viewer chooses the font."""
    return size * sum(0.9 if char in "MWmw" else 0.72 if char.isupper() else 0.56 * columns(char) for char in text)


def fitted(style: str, at: Point, text: str, size: float, room: float, anchor: str = "middle") -> Label:
    """A label, made smaller if it would be wider than `room`."""
    text = harmless(text)
    return Label(style, at, text, size * room / max(room, text_width(text, size)), anchor)


def moved(points: Iterable[Point], to: Point) -> list[Point]:
    return [(x + to[0], y + to[1]) for x, y in points]


def figure_shapes(figure: Iterable[Polygon | Circle], at: Point, solid: str, scale: float = 1) -> Iterator[Shape]:
    """The figure of a look, with its solid parts in the style `solid`."""
    for part in figure:
        style = solid if part.paint == "solid" else part.paint
        corners = part.corners if isinstance(part, Polygon) else [part.centre]
        points = moved([(x * scale, y * scale) for x, y in corners], at)
        yield Disc(style, points[0], part.radius * scale) if isinstance(part, Circle) else Path(style, [points], True)


def outline(style: str, cells: Set[tuple[int, int]], pitch: Point, inset: float) -> Path:
    """The closed loops that run just inside the border of some cells."""
    following: dict[Point, Point] = {}
    for row, col in sorted(cells):
        for down, right in ((-1, 0), (0, 1), (1, 0), (0, -1)):
            if (row + down, col + right) in cells:
                continue
            ends = []
            for along_down, along_right in ((-right, down), (right, -down)):
                # A side stops short at an outer corner, and runs on to meet the next side at an inner one.
                goes_on = (row + along_down, col + along_right) in cells
                turns = (row + along_down + down, col + along_right + right) in cells
                reach = -inset if not goes_on else inset if turns else 0
                x = (2 * col + 1 + right + along_right) * pitch[0] / 2 - right * inset + along_right * reach
                y = (2 * row + 1 + down + along_down) * pitch[1] / 2 - down * inset + along_down * reach
                ends.append((x, y))
            following[ends[0]] = ends[1]
    loops = []
    for start in list(following):
        loop = []
        while start in following:
            loop.append(start)
            start = following.pop(start)
        if loop:
            loops.append(loop)
    return Path(style, loops, closed=True)
