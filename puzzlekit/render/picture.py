"""From a sketch to simple shapes, back to front. Every picture is made of these."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from puzzlekit.errors import InputError
from puzzlekit.limits import DRAWN_CELLS
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render import clue_shapes, mark_shapes, ships
from puzzlekit.render.answer_shapes import answer_shapes
from puzzlekit.render.board import MEANINGS, is_finished, shown
from puzzlekit.render.characters import harmless
from puzzlekit.render.geometry import cell_box, pitch
from puzzlekit.render.headings import heading_shapes, table_shapes
from puzzlekit.render.highlight_shapes import frame, highlight_shapes
from puzzlekit.render.shapes import Box, Label, Rect, Shape, bounds, text_width
from puzzlekit.render.working_shapes import numbering, working_shapes

PADDING = 14
_CAPTION = 15


class Picture(NamedTuple):
    view: Box
    shapes: list[Shape]


class Planes(NamedTuple):
    """The shapes of what is printed on a board, back to front. An answer is drawn between them."""

    ground: list[Shape]
    """Under shading."""
    board: list[Shape]
    """Over shading, and under the rest of an answer."""
    joints: list[Shape]
    """What stands on edges and corners, and outside the board. It is over the answer and its highlights."""
    corners: list[Shape]
    """The small texts in the corners of cells."""


def planes(sketch: Sketch, answers: Sequence[Binding] = ()) -> Planes:
    shaded = {bound.place.start for bound in answers if bound.look == "shade"}
    ground = [*mark_shapes.tints(sketch), *mark_shapes.lines(sketch, coloured=True), *clue_shapes.lamps(sketch)]
    board = [
        *clue_shapes.walls(sketch),
        *clue_shapes.grid(sketch),
        *clue_shapes.cages(sketch),
        *mark_shapes.lines(sketch, coloured=False),
        *clue_shapes.circles(sketch),
        *mark_shapes.shapes(sketch, shaded, in_cells=True),
        *clue_shapes.clues(sketch, shaded),
        *clue_shapes.slots(sketch, answers),
    ]
    joints = [
        *clue_shapes.signs(sketch),
        *mark_shapes.shapes(sketch, shaded, in_cells=False),
        *mark_shapes.labels(sketch),
        *clue_shapes.margins(sketch),
        *heading_shapes(sketch),
        *ships.fleet_shapes(sketch),
    ]
    return Planes(ground, board, joints, list(clue_shapes.corners(sketch, shaded)))


def goes_under(bound: Binding) -> bool:
    """Is this part of an answer drawn under the board's lines and clues?"""
    return bound.look == "shade" or bound.place.kind == "bridge"


def answer_planes(sketch: Sketch, answers: Sequence[Binding]) -> tuple[list[Shape], list[Shape]]:
    """The shapes of an answer that go under the board, and those that go over it."""
    under: list[Shape] = []
    over: list[Shape] = []
    for bound in answers:
        (under if goes_under(bound) else over).extend(answer_shapes(sketch, bound))
    return under, over


def picture(sketch: Sketch) -> Picture:
    """Lay out a sketch, unless it has too many cells for a shape each."""
    if sketch.rows * sketch.cols > DRAWN_CELLS:
        raise InputError(
            f"a board of {sketch.rows:,}×{sketch.cols:,} is too large to draw mark by mark (the limit is "
            f"{DRAWN_CELLS:,} cells); lights and shading of any size can be written as PNG, and any answer as JSON"
        )
    answers = shown(sketch)
    if any(bound.look == "ship" for bound in answers) and is_finished(sketch):
        answers = ships.with_ship_parts(answers)
    printed = planes(sketch, answers)
    under, over = answer_planes(sketch, answers)
    shapes = [*printed.ground, *under, *printed.board, *over]
    for kind in MEANINGS:
        if places := [place for place, marked in sketch.highlights.items() if marked == kind]:
            shapes += highlight_shapes(sketch, places, kind)
    shapes += [*working_shapes(sketch), *printed.joints, *printed.corners]
    wide, high = pitch(sketch)
    right = sketch.cols * wide
    if sketch.grid == "equations":
        right = max((cell_box(sketch, cell).right for cell in (*sketch.texts, *sketch.slot_labels)), default=0)
    overhangs = sketch.has_marks or sketch.has_hexagons
    overhanging = [*printed.ground, *printed.board, *printed.joints] if overhangs else printed.joints
    board = _around(Box(0, 0, right, sketch.rows * high), overhanging)
    notes = [*numbering(sketch, board.inset(-PADDING)), *_notes(sketch, board)]
    view = _around(board, [note for note in notes if isinstance(note, Label)]).inset(-PADDING)
    return Picture(view, [Rect("paper", view), *shapes, *notes])


def _notes(sketch: Sketch, board: Box) -> Iterator[Shape]:
    """A table, captions, and then a key to the highlights."""
    width = max(board.right - board.left, 300)
    table = list(table_shapes(sketch.table, board.left, board.bottom + PADDING))
    yield from table
    y = _around(board, table).bottom + 2
    size = _CAPTION * (1.3 if sketch.headings else 1)  # there the captions are the clues
    for caption in map(harmless, sketch.captions):
        for line in wrap(caption, max(1, int(len(caption) * width / max(1, text_width(caption, size))))):
            y += 22 * size / _CAPTION
            yield Label("plain", (board.left, y), line, size, "start")
    x = board.left
    for kind, meaning in MEANINGS.items():
        if kind in sketch.highlights.values():
            if x > board.left and x + 27 + text_width(meaning, 14) > max(board.right, board.left + 220):
                x, y = board.left, y + 28
            yield from frame(Box(x, y + 16, x + 18, y + 34), kind)
            yield Label("plain", (x + 27, y + 25), meaning, 14, "start")
            x += 36 + text_width(meaning, 14)


def _around(box: Box, shapes: Sequence[Shape]) -> Box:
    """Grow a box until it holds some shapes."""
    lefts, tops, rights, bottoms = zip(box, *map(bounds, shapes), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
