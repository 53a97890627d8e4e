"""What the page draws at one place of a board: each value, pencil marks, and the light of a bulb."""

from collections.abc import Iterator
from typing import Any

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.answer_shapes import answer_shapes
from puzzlekit.render.clue_shapes import clue
from puzzlekit.render.geometry import box_of
from puzzlekit.render.picture import goes_under
from puzzlekit.render.shapes import Box, Rect, Shape, fitted
from puzzlekit.render.text_shapes import backdrop, is_ringed
from puzzlekit.render.vector import elements
from puzzlekit.web.labels import spoken


def surroundings(sketch: Sketch, at: Place) -> object:
    """All that is printed at a place and changes how a value looks there."""
    if at.kind != "cell":
        return at.kind == "step" and tuple(cell in sketch.texts for cell in at.cells)
    cell = at.start
    return sketch.texts.get(cell), sketch.slot_labels.get(cell), backdrop(sketch, cell), is_ringed(sketch, cell)


def sprite(sketch: Sketch, bound: Binding) -> dict[str, Any]:
    """Shading and bridges go under the picture of the clues, and everything else over it."""
    shapes = list(answer_shapes(sketch, bound)) if bound.look else []
    under = goes_under(bound)
    return {
        "value": bound.value,
        "look": bound.look,
        "said": spoken(bound),
        "under": elements(shapes if under else ()),
        "over": elements(_over(sketch, bound, [] if under else shapes)),
    }


def _over(sketch: Sketch, bound: Binding, shapes: list[Shape]) -> Iterator[Shape]:
    """Some values change the clue in their cell: shading reverses it, and a digit takes the place of its letter."""
    cell = bound.place.start
    yield from letter_aside(sketch, bound.place)
    yield from shapes
    if bound.look == "shade" and cell in sketch.texts:
        yield from clue(sketch, cell, backdrop(sketch, cell, {cell}))


def letter_aside(sketch: Sketch, at: Place) -> Iterator[Shape]:
    """A letter that stands for a digit makes room for it, and goes small to the foot of its cell."""
    if letter := sketch.slot_labels.get(at.start):
        box = box_of(sketch, at)
        yield Rect("paper", box.inset(1.5))
        yield fitted("plain", (box.centre[0], box.centre[1] + 16.5), letter, 10, 28)


def room_for_pencil(sketch: Sketch, at: Place) -> Box:
    """The part of a cell that no clue reaches into."""
    cell, box = at.start, box_of(sketch, at)
    round_it = [
        (cell.row + down / 2, cell.col + right / 2) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right
    ]
    is_touched = any(point in sketch.shape_marks or point in sketch.label_texts for point in round_it)
    left, top, right, bottom = box.inset(7 if is_touched else 3 if sketch.cage_labels is None else 5)
    if cell in sketch.corner_texts:
        top = box.top + 15
    if cell in sketch.texts:
        top = box.bottom - 11
    elif sketch.slot_labels.get(cell):
        bottom = box.centre[1] + 11
    return Box(left, top, right, bottom)


def beam(sketch: Sketch, cell: Cell, down: int, right: int) -> Box:
    """The cells that a bulb lights along one axis."""
    ends = []
    for way in -1, 1:
        row, col = cell
        while sketch.has(*(after := (row + way * down, col + way * right))) and not sketch.is_wall(after):
            row, col = after
        ends.append(box_of(sketch, Place.of(row, col)))
    return Box(ends[0].left, ends[0].top, ends[1].right, ends[1].bottom)
