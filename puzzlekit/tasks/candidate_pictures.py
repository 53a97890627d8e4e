"""The picture of what is still open: fixed places filled in, and the values of the others as pencil marks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit.model.blocks import Block
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.render.board import WRITTEN
from puzzlekit.tasks.entries import place
from puzzlekit.tasks.viewing import position

if TYPE_CHECKING:
    from puzzlekit.tasks.candidates import Candidates

SEATED_VALUES = 16
"""In a domain of up to so many values each has its own seat in a cell. Of a larger one, so many are shown."""
LISTED_PLACES = 40
"""The most open places whose values are written under a board that has no room for them."""


def candidates_scene(found: "Candidates") -> Scene:
    subject, model = found.puzzle, model_of(found.puzzle)
    blocks = {block.name: block for block in model._blocks}
    values = {
        blocks[array].start + at: [blocks[array].number(value) for value in each]
        for array, places in found.values.items()
        for at, each in enumerate(np.ravel(places))
    }
    unproven = {blocks[array].variable(index) for array, index in found.unproven}
    fixed = {variable: each[0] for variable, each in values.items() if len(each) == 1 and variable not in unproven}
    scene = position(subject, model, fixed | model._givens)
    sketch, lines = sketch_of(scene), dict[int, str]()
    for bound in sketch.bindings():
        block = blocks[bound.layer.array]
        variable = block.variable(bound.index)
        if variable is None or bound.value is not None or not values[variable]:
            continue
        doubt = ("?",) * (variable in unproven)
        if sketch.grid in WRITTEN or has_words(bound, block):
            looks = [bound.layer.looks.get(value, str(value)) for value in values[variable]]
            lines[variable] = f"{place(subject, model, variable)}: {', '.join([*looks, *doubt])}"
        elif marks := marks_for(bound, block, values[variable], doubt):
            sketch.pencil_marks[bound.place] = marks
    more = len(lines) - LISTED_PLACES
    return scene.caption(*list(lines.values())[:LISTED_PLACES], *[f"and {more:,} more"] * (more > 0))


def has_words(bound: Binding, block: Block) -> bool:
    """Whether its values are shown as words, which are too long for pencil marks."""
    return any(name[2:] and name in bound.layer.looks.values() for name in block.names or ())


def marks_for(bound: Binding, block: Block, values: Sequence[int], doubt: tuple[str, ...] = ()) -> tuple[str, ...]:
    """A place with two states, such as shaded or not, is left blank while it is open, as a player would leave it."""
    looks = bound.layer.looks
    if bound.stands_for is not None:
        return ("•",) if bound.stands_for in values else doubt
    if len(block.domain) == 2 and bound.layer.entry in ("cycle", "drag"):
        return doubt
    is_counted = bound.layer.entry == "press" or "line" in looks.values()

    def look(value: int) -> str:
        return str(value) if is_counted else looks.get(value, str(value))

    if len(block.domain) <= SEATED_VALUES and bound.place.kind == "cell":
        return (*(look(value) if value in values else "" for value in block.domain), *doubt)
    if len(values) > SEATED_VALUES:
        return (*map(look, values[: SEATED_VALUES - 1]), "…", *doubt)
    return (*map(look, values), *doubt)
