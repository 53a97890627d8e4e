"""The characters that stand in a terminal for a scene's general marks: its lines, shapes and labels."""

import re
from collections.abc import Iterator
from itertools import pairwise

from puzzlekit.puzzle.looks import LOOKS
from puzzlekit.puzzle.points import LineMark, Point
from puzzlekit.puzzle.sketch import Sketch

_STROKES = ("╲┊╱", "┈ ┈", "╱┊╲")
_ARROWS = ("↖↑↗", "← →", "↙↓↘")
"""Both are indexed by the step down and then the step to the right, each plus one."""


def nearest_half(point: Point) -> Point:
    """A terminal has a place only for the middle of a cell, an edge and a corner."""
    return round(2 * point[0]) / 2, round(2 * point[1]) / 2


def mark_texts(sketch: Sketch) -> dict[Point, str]:
    """The characters of the shapes at each point, and then its label."""
    texts: dict[Point, str] = {}
    for point, marks in sketch.shape_marks.items():
        labelled = point in sketch.label_texts or point in sketch.texts
        # A number needs no sign of the plain circle round it.
        looks = [mark.look for mark in marks if not (labelled and mark.look in ("white", "circle"))]
        texts[nearest_half(point)] = "".join(LOOKS[look].character for look in looks)
    for point, text in sketch.label_texts.items():
        closed_up = text.replace(" ", "") if re.fullmatch(r"\d( \d)+", text) else text  # a line has little room
        texts[nearest_half(point)] = texts.get(nearest_half(point), "") + closed_up
    return texts


def line_characters(line: LineMark) -> Iterator[tuple[Point, str]]:
    """A character for each point that a line passes between its ends. An arrow's characters point its way."""
    for (row, col), (to_row, to_col) in pairwise(map(nearest_half, line.points)):
        down, right = to_row - row, to_col - col
        steps = round(2 * max(abs(down), abs(right)))
        for step in range(1, max(steps, 2) if steps else 0):
            character = (_ARROWS if line.arrow else _STROKES)[round(2 * down / steps) + 1][round(2 * right / steps) + 1]
            yield nearest_half((row + down * step / steps, col + right * step / steps)), character
