"""From a scene to simple shapes, back to front. Every picture is made of these."""

from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from puzzlekit.errors import InputError
from puzzlekit.limits import DRAWN_CELLS
from puzzlekit.puzzle.scene import Scene
from puzzlekit.render import printed
from puzzlekit.render.board import MEANINGS, shown
from puzzlekit.render.characters import harmless
from puzzlekit.render.figures import answer_shapes, frame, highlight_shapes, pitch
from puzzlekit.render.shapes import Box, Label, Rect, Shape, text_width

_PADDING = 14
_CAPTION = 15


class Picture(NamedTuple):
    view: Box
    shapes: list[Shape]


def picture(scene: Scene) -> Picture:
    """Lay out a scene, unless it has too many cells for a shape each."""
    if scene.rows * scene.cols > DRAWN_CELLS:
        raise InputError(
            f"a board of {scene.rows:,}×{scene.cols:,} is too large to draw mark by mark (the limit is "
            f"{DRAWN_CELLS:,} cells); lights and shading of any size can be written as PNG, and any answer as JSON"
        )
    answers = shown(scene)
    shaded = [bound for bound in answers if bound.look == "shade"]
    margins = list(printed.margins(scene))
    shapes = [
        *printed.lamps(scene),
        *(shape for bound in shaded for shape in answer_shapes(scene, bound)),
        *printed.walls(scene),
        *printed.grid(scene),
        *printed.cages(scene),
        *(shape for bound in answers if bound.look != "shade" for shape in answer_shapes(scene, bound)),
        *printed.clues(scene, shaded),
        *printed.slots(scene, answers),
        *printed.signs(scene),
        *margins,
    ]
    for kind in MEANINGS:
        if places := [place for place, marked in scene.highlights.items() if marked == kind]:
            shapes += highlight_shapes(scene, places, kind)
    shapes += printed.corners(scene, shaded)
    wide, high = pitch(scene)
    right = scene.cols * wide
    if scene.grid == "equations":
        right = max((printed.cell_box(scene, cell).right for cell in (*scene.texts, *scene.slot_labels)), default=0)
    board = _around(Box(0, 0, right, scene.rows * high), margins)
    notes = list(_notes(scene, board))
    view = _around(board, [note for note in notes if isinstance(note, Label)]).inset(-_PADDING)
    return Picture(view, [Rect("paper", view), *shapes, *notes])


def _notes(scene: Scene, board: Box) -> Iterator[Shape]:
    """Captions, then a key to the highlights."""
    width = max(board.right - board.left, 300)
    y = board.bottom + 2
    for caption in map(harmless, scene.captions):
        for line in wrap(caption, max(1, int(len(caption) * width / max(1, text_width(caption, _CAPTION))))):
            y += 22
            yield Label("plain", (board.left, y), line, _CAPTION, "start")
    x = board.left
    for kind, meaning in MEANINGS.items():
        if kind in scene.highlights.values():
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
