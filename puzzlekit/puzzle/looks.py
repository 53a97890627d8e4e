"""The named looks of answers and shapes: how each is drawn, and the character that shows it in a terminal.

A figure is measured from the middle of its cell, x to the right and y down, in units of which a cell has 40.
"""

from math import atan2, cos, hypot, pi, sin
from typing import Literal, NamedTuple, TypeAlias

XY: TypeAlias = tuple[float, float]
Paint: TypeAlias = Literal["solid", "outline", "black", "white", "bulb", "plain", "foliage"]
"""`solid` is the colour of a clue or of an entry, whichever the figure is. The others do not change."""


class Polygon(NamedTuple):
    corners: list[XY]
    paint: Paint = "solid"


class Circle(NamedTuple):
    radius: float
    centre: XY = (0, 0)
    paint: Paint = "solid"


class Look(NamedTuple):
    character: str
    """One column wide, and different for every look, so that a drawing in a terminal can be read back."""
    figure: tuple[Polygon | Circle, ...] = ()
    """Back to front. A look with no figure depends on its place, so only an answer can have it."""


def arrow(tail: XY, tip: XY, shaft: float, head: float) -> Polygon:
    """An arrow whose shaft is `shaft` wide, and whose head is `head` wide and long."""
    (x, y), length = tip, hypot(tip[0] - tail[0], tip[1] - tail[1])
    angle = atan2(y - tail[1], x - tail[0])
    half = [(-head, head / 2), (-head, shaft / 2), (-length, shaft / 2)]
    outline = [(0.0, 0.0), *half, *((along, -aside) for along, aside in reversed(half))]
    return Polygon([(x + a * cos(angle) - b * sin(angle), y + a * sin(angle) + b * cos(angle)) for a, b in outline])


def _arc(radius: float, start: int, stop: int, centre: XY = (0, 0)) -> list[XY]:
    """Points on a circle, between two angles in degrees clockwise from the top."""
    angles = (pi * degrees / 180 for degrees in range(start, stop + 1, 15))
    return [(centre[0] + radius * sin(angle), centre[1] - radius * cos(angle)) for angle in angles]


def _star(points: int, outer: float, inner: float, lowered: float = 0) -> Polygon:
    radii = enumerate([outer, inner] * points)
    return Polygon([(radius * sin(k * pi / points), lowered - radius * cos(k * pi / points)) for k, radius in radii])


def _box(left: float, top: float, right: float, bottom: float, paint: Paint = "solid") -> Polygon:
    return Polygon([(left, top), (right, top), (right, bottom), (left, bottom)], paint)


def _diagonal(character: str, slope: int) -> Look:
    bar = [(x, slope * y) for x, y in ((-21.4, -18.6), (-18.6, -21.4), (21.4, 18.6), (18.6, 21.4))]
    return Look(character, (Polygon(bar), Circle(2, (-20, -20 * slope)), Circle(2, (20, 20 * slope))))


def _triangle(character: str, x: int, y: int) -> Look:
    return Look(character, (Polygon([(x, y), (-x, y), (x, -y)]),))


def _hull(character: str, *rounded: int) -> Look:
    """A part of a ship: a square with some corners rounded, which are numbered clockwise from 0 at the top right."""
    corners = enumerate([(15.0, -15.0), (15.0, 15.0), (-15.0, 15.0), (-15.0, -15.0)])
    sides = (_arc(15, 90 * k, 90 * k + 90) if k in rounded else [corner] for k, corner in corners)
    return Look(character, (Polygon([point for side in sides for point in side]),))


def _arrow(character: str, x: int, y: int) -> Look:
    return Look(character, (arrow((-13 * x, -13 * y), (14 * x, 14 * y), 4, 13),))


def _wave(height: float) -> Polygon:
    crest = [(float(x), height + 2 * sin(x * pi / 6)) for x in range(-12, 13)]
    return Polygon([*crest, *((x, y + 2.2) for x, y in reversed(crest))])


_CROWN: list[XY] = [(-9, 6), (-13, -7), (-6, -1), (0, -11), (6, -1), (13, -7), (9, 6)]
_GLASS = Polygon([*_arc(10, -135, 135, (0, -4)), (4.2, 8), (-4.2, 8)], "bulb")
_CRESCENT = Polygon([*_arc(14, 105, 345), *reversed(_arc(12.1, 135, 315, (4.9, -4.9)))])

LOOKS = {
    "empty": Look("×"),
    "shade": Look("█"),
    "press": Look("X"),
    "line": Look("+"),
    "black": Look("●", (Circle(14, paint="black"),)),
    "white": Look("○", (Circle(14, paint="white"),)),
    "circle": Look("◯", (Circle(16, paint="outline"),)),
    "square": Look("▢", (_box(-15, -15, 15, 15, "outline"),)),
    "diamond": Look("◇", (Polygon([(0, -18), (18, 0), (0, 18), (-18, 0)], "outline"),)),
    "star": Look("★", (_star(5, 15, 6.2, lowered=1.2),)),
    "bulb": Look("☼", (_GLASS, _box(-4.2, 10, 4.2, 14, "plain"))),
    "queen": Look("♛", (Polygon(_CROWN), _box(-9, 8, 9, 12), *(Circle(2.3, tip) for tip in _CROWN[1::2]))),
    "sun": Look("☉", (_star(12, 16, 10), Circle(8.5, paint="bulb"))),
    "moon": Look("☾", (_CRESCENT,)),
    "mine": Look("✱", (_star(8, 15, 6), Circle(9))),
    "tree": Look("♣", (_box(-2, 4, 2, 16, "plain"), Circle(11, (0, -4), "foliage"))),
    "tent": Look("△", (Polygon([(0, -14), (15, 13), (5, 13), (0, 0), (-5, 13), (-15, 13)]),)),
    "water": Look("≈", (_wave(-5), _wave(3))),
    "tick": Look("✓", (Polygon([(-13, 2), (-9, -2), (-4, 4), (10, -13), (14, -9), (-4, 13)]),)),
    "plus": Look("✚", (_box(-12, -2, 12, 2), _box(-2, -12, 2, 12))),
    "minus": Look("▬", (_box(-12, -2, 12, 2),)),
    "upright": Look("▮", (_box(-2, -12, 2, 12),)),
    "slash": _diagonal("╱", -1),
    "backslash": _diagonal("╲", 1),
    "triangle-top-left": _triangle("◤", -20, -20),
    "triangle-top-right": _triangle("◥", 20, -20),
    "triangle-bottom-right": _triangle("◢", 20, 20),
    "triangle-bottom-left": _triangle("◣", -20, 20),
    "arrow-up": _arrow("↑", 0, -1),
    "arrow-right": _arrow("→", 1, 0),
    "arrow-down": _arrow("↓", 0, 1),
    "arrow-left": _arrow("←", -1, 0),
    "ship": Look("▣", (_box(-12, -12, 12, 12),)),
    "ship-single": _hull("◉", 0, 1, 2, 3),
    "ship-middle": _hull("■"),
    "ship-top": _hull("▲", 3, 0),
    "ship-right": _hull("►", 0, 1),
    "ship-bottom": _hull("▼", 1, 2),
    "ship-left": _hull("◄", 2, 3),
    "ship-top-left": _hull("◜", 3),
    "ship-top-right": _hull("◝", 0),
    "ship-bottom-right": _hull("◞", 1),
    "ship-bottom-left": _hull("◟", 2),
}
"""Any other look is written as text, and a value with no look as its number.

`empty` is a small cross while the answer is unfinished, and nothing once it is finished.
"""

# In a terminal, the character in the middle of a cell's side tells what the answer has there. Each pair below is for
# a line that runs across and a line that runs down.
EDGE_CHARACTERS = ("━", "┃")
"""A line of `Scene.edges` or `Scene.borders`."""
PATH_CHARACTERS = ("═╪", "║╫")
"""A line of `Scene.paths`. The second character is for where it crosses the border of a region."""

TINT_CHARACTERS = {"grey": "░", "black": "▓", "white": " "} | dict.fromkeys(
    ("red", "orange", "yellow", "green", "blue", "purple", "pink", "teal", "brown"), "▒"
)
"""The colours of marks, and what stands on each side of a cell's contents in a terminal when it has that tint."""
