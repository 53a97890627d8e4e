"""Which rules each printed clue stands for, so that the page can dim a clue once it is met."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from puzzlekit.fields.margins import MarginClue
from puzzlekit.model.evaluator import scope
from puzzlekit.model.model import Model
from puzzlekit.model.places import Cell
from puzzlekit.model.rules import Rule
from puzzlekit.puzzle.marks import Side
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.geometry import cell_box, pitch, position
from puzzlekit.render.shapes import Box

_FAR = 10**6


class PrintedClue(NamedTuple):
    box: Box
    """Where its text is."""
    members: list[int]
    variables: set[int]


def printed_clues(model: Model, sketch: Sketch) -> list[PrintedClue]:
    members: dict[Box, list[int]] = defaultdict(list)
    for rule in model._rules:
        for member, box in _tagged(rule, sketch) if rule.each is not None else _along_lines(model, rule, sketch):
            members[box].append(member)
    return [
        PrintedClue(box, each, {variable for member in each for variable in scope(model, member)})
        for box, each in members.items()
    ]


def _tagged(rule: Rule, sketch: Sketch) -> Iterator[tuple[int, Box]]:
    """The members of a rule that has clues as its `each`."""
    clues: Any = rule.each
    for number in range(len(clues) if isinstance(clues, list | tuple) else 0):
        if box := _box_of(clues[number], sketch):
            share = rule.condition.size // len(clues)
            yield from ((rule.start + number * share + at, box) for at in range(share))


def _box_of(clue: Any, sketch: Sketch) -> Box | None:
    match clue:
        case MarginClue(side, line, _):
            return _margin(sketch, side, line)
        case (Cell() as cell, value) if not isinstance(value, Cell):
            if cell in sketch.texts or cell in sketch.corner_texts:
                return cell_box(sketch, cell)
            if (corner := (cell.row - 0.5, cell.col - 0.5)) in sketch.label_texts:
                x, y = position(sketch, corner)
                return Box(x, y, x, y).inset(-12)
        case ((Cell() as first, *_), *_) if first in sketch.corner_texts:  # a cage
            return cell_box(sketch, first)
    return None


def _along_lines(model: Model, rule: Rule, sketch: Sketch) -> Iterator[tuple[int, Box]]:
    """A lone condition on just one whole row or column is taken to be what the numbers beside that line say."""
    if rule.condition.size != 1 or not sketch.margins or len(sketch.layers) != 1:
        return
    block = model._block_of(first := min(variables := scope(model, rule.start), default=0))
    if block.shape == sketch.shape:
        row, col = block.index(first)
        if variables == list(range(first, first + sketch.cols)) and col == 0:
            yield rule.start, _margin(sketch, "left", row)
        elif variables == list(range(first, block.stop, sketch.cols)) and row == 0:
            yield rule.start, _margin(sketch, "top", col)


def _margin(sketch: Sketch, side: Side, line: int) -> Box:
    wide, high = pitch(sketch)
    if side in ("left", "right"):
        left, right = (-_FAR, 0) if side == "left" else (sketch.cols * wide, _FAR)
        return Box(left, line * high, right, (line + 1) * high)
    top, bottom = (-_FAR, 0) if side == "top" else (sketch.rows * high, _FAR)
    return Box(line * wide, top, (line + 1) * wide, bottom)
