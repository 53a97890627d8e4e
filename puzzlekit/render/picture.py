"""From a sketch to simple shapes, back to front. Every picture is made of these."""

from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from puzzlekit.errors import InputError
from puzzlekit.limits import DRAWN_CELLS
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render import clue_shapes
from puzzlekit.render.answer_shapes import answer_shapes
from puzzlekit.render.board import MEANINGS, shown
from puzzlekit.render.characters import harmless
from puzzlekit.render.geometry import cell_box, pitch
from puzzlekit.render.highlight_shapes import frame, highlight_shapes
from puzzlekit.render.shapes import Box, Label, Rect, Shape, text_width

_PADDING = 14
_CAPTION = 15


class Picture(NamedTuple):
    view: Box
    shapes: list[Shape]


def picture(sketch: Sketch) -> Picture:
    """Lay out a sketch, unless it has too many cells for a shape each."""
    if sketch.rows * sketch.cols > DRAWN_CELLS:
        raise InputError(
            f"a board of {sketch.rows:,}×{sketch.cols:,} is too large to draw mark by mark (the limit is "
            f"{DRAWN_CELLS:,} cells); lights and shading of any size can be written as PNG, and any answer as JSON"
        )
    answers = shown(sketch)
    shaded = [bound for bound in answers if bound.look == "shade"]
    steps = [bound for bound in answers if bound.place.kind == "step"]  # a path shows through the circles on it
    others = [bound for bound in answers if bound.look != "shade" and bound.place.kind != "step"]
    margins = list(clue_shapes.margins(sketch))
    shapes = [
        *clue_shapes.lamps(sketch),
        *(shape for bound in shaded for shape in answer_shapes(sketch, bound)),
        *clue_shapes.walls(sketch),
        *clue_shapes.grid(sketch),
        *clue_shapes.cages(sketch),
        *(shape for bound in others for shape in answer_shapes(sketch, bound)),
        *clue_shapes.clues(sketch, shaded),
        *(shape for bound in steps for shape in answer_shapes(sketch, bound)),
        *clue_shapes.slots(sketch, answers),
        *clue_shapes.signs(sketch),
        *margins,
    ]
    for kind in MEANINGS:
        if places := [place for place, marked in sketch.highlights.items() if marked == kind]:
            shapes += highlight_shapes(sketch, places, kind)
    shapes += clue_shapes.corners(sketch, shaded)
    wide, high = pitch(sketch)
    right = sketch.cols * wide
    if sketch.grid == "equations":
        right = max((cell_box(sketch, cell).right for cell in (*sketch.texts, *sketch.slot_labels)), default=0)
    board = _around(Box(0, 0, right, sketch.rows * high), margins)
    notes = list(_notes(sketch, board))
    view = _around(board, [note for note in notes if isinstance(note, Label)]).inset(-_PADDING)
    return Picture(view, [Rect("paper", view), *shapes, *notes])


def _notes(sketch: Sketch, board: Box) -> Iterator[Shape]:
    """Captions, then a key to the highlights."""
    width = max(board.right - board.left, 300)
    y = board.bottom + 2
    for caption in map(harmless, sketch.captions):
        for line in wrap(caption, max(1, int(len(caption) * width / max(1, text_width(caption, _CAPTION))))):
            y += 22
            yield Label("plain", (board.left, y), line, _CAPTION, "start")
    x = board.left
    for kind, meaning in MEANINGS.items():
        if kind in sketch.highlights.values():
            if x > board.left and x + 27 + text_width(meaning, 14) > max(board.right, board.left + 220):
                x, y = board.left, y + 28
            yield from frame(Box(x, y + 16, x + 18, y + 34), kind)
            yield Label("plain", (x + 27, y + 25), meaning, 14, "start")
            x += 36 + text_width(meaning, 14)


def _around(box: Box, labels: list[Label]) -> Box:
    """Grow a box until it holds some labels."""
    left, top, right, bottom = box
    for label in labels:
        width = text_width(label.text, label.size)
        start = label.at[0] - (width / 2 if label.anchor == "middle" else 0)
        left, right = min(left, start), max(right, start + width)
        top, bottom = min(top, label.at[1] - label.size / 2), max(bottom, label.at[1] + label.size / 2)
    return Box(left, top, right, bottom)
