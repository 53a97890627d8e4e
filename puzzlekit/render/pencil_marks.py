"""Pencil marks, which are the values that a place may still take, as small shapes and as terminal text."""

import re
from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from puzzlekit.puzzle.looks import LOOKS
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.geometry import box_of
from puzzlekit.render.shapes import Box, Shape, figure_shapes, fitted
from puzzlekit.render.text_shapes import backdrop, style_on

STRUCK = "✗"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SMALL = re.compile(f"[₀-₉{STRUCK}]*")
_LARGEST = 15.0
_FIGURE = 32
"""About how wide a figure is at full scale."""


def seat_of(sketch: Sketch, place: Place, look: str) -> Box:
    """Where one of a place's marks stands."""
    return _seats(sketch, place)[sketch.pencil_marks[place].index(look)]


def pencil_shapes(sketch: Sketch) -> Iterator[Shape]:
    for place, marks in sketch.pencil_marks.items():
        for look, seat in zip(marks, _seats(sketch, place), strict=True):
            style = "struck" if (place, look) in sketch.working.struck else _style(sketch, place)
            wide, high = seat.right - seat.left, seat.bottom - seat.top
            size = min(_LARGEST, 1.05 * high)
            if look in LOOKS and LOOKS[look].figure:
                yield from figure_shapes(LOOKS[look].figure, seat.centre, style, min(size, wide) / _FIGURE)
            elif look:
                yield fitted(style, seat.centre, _character(look), size, wide)


def pencil_text(marks: Sequence[str]) -> str:
    """Marks of one character each are written together."""
    texts = [_character(look) for look in marks if look]
    return ("" if all(len(text) == 1 for text in texts) else ",").join(texts)


def working_text(sketch: Sketch, place: Place) -> str:
    """A step's marks, the struck ones after a cross. They are small, so that none is taken for a placed value."""
    marks = sketch.pencil_marks[place]
    struck = [look for look in marks if (place, look) in sketch.working.struck]
    kept = [look for look in marks if look not in struck]
    text = f"{pencil_text(kept)}{STRUCK * bool(struck)}{pencil_text(struck)}".translate(_SUBSCRIPTS)
    return text if _SMALL.fullmatch(text) else f"‹{text}›"


def shortened(marks: Sequence[str], room: int) -> tuple[str, ...]:
    """The marks or, if their text is longer than `room`, the first few and an ellipsis."""
    kept = [look for look in marks if look]
    if len(pencil_text(kept)) <= room:
        return tuple(kept)
    while kept and len(pencil_text([*kept, "…"])) > room:
        kept.pop()
    return (*kept, "…")


def _character(look: str) -> str:
    return LOOKS[look].character if look in LOOKS else look


def _seats(sketch: Sketch, place: Place) -> list[Box]:
    """In a cell the marks stand in rows, clear of its clue. On a line they stand side by side."""
    count, box = len(sketch.pencil_marks[place]), box_of(sketch, place)
    if place.kind != "cell":
        x, y = box.centre
        if place.kind == "bridge":  # next to its first island, where no other bridge can cross
            x, y = (box.left + 11, y) if place.start.row == place.end.row else (x, box.top + 7)
        across, box = count, Box(x - 3.5 * count, y - 5.5, x + 3.5 * count, y + 5.5)
    elif place.start in sketch.texts:
        across, box = count, Box(box.left + 3, box.bottom - 10, box.right - 3, box.bottom - 1)
    else:
        across, box = ceil(sqrt(count)), box.inset(4.5 if sketch.cage_labels is not None else 3)
        if sketch.corner_texts:
            across, box = ceil(sqrt(1.5 * count)), box._replace(top=box.top + 9)
    wide, high = (box.right - box.left) / across, (box.bottom - box.top) / ceil(count / across)
    corners = ((box.left + at % across * wide, box.top + at // across * high) for at in range(count))
    return [Box(x, y, x + wide, y + high) for x, y in corners]


def _style(sketch: Sketch, place: Place) -> str:
    lights, (row, col) = sketch.lights, place.start
    if lights is not None and row < len(lights.states) and col < lights.states.shape[1]:
        return "on-lamp" if lights.states[row, col] else "on-unlit"
    return style_on(backdrop(sketch, place.start), entry=True) if place.kind == "cell" else "entry"
