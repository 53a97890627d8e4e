"""A puzzle as the page needs it: a picture of the clues, the spots that take input, and a sprite for each value.

The sprites are the shapes of the printed pictures, so the page shows a move without asking the server.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from puzzlekit import limits
from puzzlekit.errors import InputError
from puzzlekit.model.blocks import Domain
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.making import written
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.scene import sketch_of
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.answer_shapes import answer_shapes
from puzzlekit.render.board import shown
from puzzlekit.render.clue_shapes import clue
from puzzlekit.render.geometry import box_of
from puzzlekit.render.picture import answer_planes, goes_under, picture, planes
from puzzlekit.render.shapes import Rect, Shape, fitted
from puzzlekit.render.text_shapes import backdrop, is_ringed
from puzzlekit.render.vector import elements
from puzzlekit.tasks.entries import place
from puzzlekit.tasks.viewing import position
from puzzlekit.web.labels import Labels, spoken
from puzzlekit.web.lamps import Wiring

SPRITES = 64
"""A variable with more values than this is typed as a plain number."""
_LAMP_STYLES = ("lit", "lit-2", "lit-3", "unlit", "on-lamp", "on-unlit")


class Board:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.model = puzzle, model_of(puzzle)
        self.sketch = sketch = sketch_of(position(puzzle, self.model, self.model._givens))
        if sketch.rows * sketch.cols > limits.PLAYED_CELLS:
            raise InputError(
                f"a board of {sketch.rows:,}×{sketch.cols:,} is too large to play: the limit is "
                f"{limits.PLAYED_CELLS:,} cells; `puzzlekit run` solves larger ones"
            )
        self.wiring = Wiring.of(self.model, sketch)
        self._blocks = {block.name: block for block in self.model._blocks}

    def variable(self, array: str, index: tuple[int, ...]) -> int:
        variable = self._blocks[array].variable(index)
        assert variable is not None
        return variable

    def takes_entry(self, variable: int) -> bool:
        return 0 <= variable < self.model._size and self.model._block_of(variable).is_answer

    def values(self, variable: int) -> Domain:
        return self.model._block_of(variable).values(variable)

    def blanks(self) -> dict[int, int]:
        """What a variable stands for if it is left alone: a player need not cross out every empty place."""
        blanks: dict[int, int] = {}
        for layer in self.sketch.layers:
            block = self._blocks[layer.array]
            empty = [value for value, look in layer.looks.items() if look in ("", "empty") and value in block.domain]
            if empty:
                blanks |= dict.fromkeys(range(block.start, block.stop), empty[0])
        return blanks

    def to_json(self) -> dict[str, Any]:
        bare = copy(self.sketch)
        bare.captions = []
        givens = shown(self.sketch)
        view, printed = picture(bare).view, planes(self.sketch, givens)
        under, over = answer_planes(self.sketch, givens)
        palettes: dict[object, dict[str, Any]] = {}
        spots = self._spots(palettes)
        return {
            "text": written(self.puzzle, "text"),
            "view": view,
            "ground": elements(shape for shape in printed.ground if not (self.wiring and shape.style in _LAMP_STYLES)),
            "picture": elements([*under, *printed.board, *over]),
            "joints": elements(printed.joints),
            "captions": self.sketch.captions,
            "corners": elements(printed.corners),
            "spots": spots,
            "palettes": list(palettes.values()),
            "lamps": self.wiring and self.wiring.to_json(),
        }

    def _spots(self, palettes: dict[object, dict[str, Any]]) -> list[dict[str, Any]]:
        """Spots that look alike share a palette, which is drawn at the first of them and moved to the rest."""
        sketch, labels = self.sketch, Labels(self.sketch)
        spots: dict[Place, dict[str, Any]] = {}
        for bound in sketch.bindings():
            variable, box = self.variable(bound.layer.array, bound.index), box_of(sketch, bound.place)
            domain = self.values(variable)
            if domain == range(1):
                continue
            name = place(self.puzzle, self.model, variable) if bound.stands_for is None else str(bound.place.start)
            spots[bound.place] = {"kind": bound.place.kind, "box": box, "name": name}
            spot = spots[bound.place]
            spot["clues"] = labels.clues(bound.place)
            if bound.value is not None:
                spot |= {"variable": variable, "given": spoken(bound)}
                continue
            key = id(bound.layer), box.right - box.left, box.bottom - box.top, _surroundings(sketch, bound.place)
            if key not in palettes:
                palettes[key] = {"number": len(palettes), "box": box, **self._palette(bound, domain)}
            spot |= {"variable": variable, "palette": palettes[key]["number"], "stands": bound.stands_for}
        for lamp, cell in enumerate(np.ndindex(self.wiring.states.shape) if self.wiring else ()):
            if sketch.has(*cell):
                at = Place.of(*cell)
                if at not in spots:
                    spots[at] = {"kind": "cell", "box": box_of(sketch, at), "name": str(at.start), "clues": "no button"}
                spots[at]["lamp"] = lamp
        return list(spots.values())

    def _palette(self, bound: Binding, domain: Domain) -> dict[str, Any]:
        values = domain if bound.stands_for is None else (bound.stands_for,)
        looked = [] if self.wiring or len(values) > SPRITES else [replace(bound, value=value) for value in values]
        sprites = [_sprite(self.sketch, each) for each in sorted(looked, key=lambda each: each.look == "empty")]
        entry = "cycle" if bound.layer.entry == "press" and not self.wiring else bound.layer.entry
        return {"entry": entry, "least": domain[0], "most": domain[-1], "sprites": sprites}


def _surroundings(sketch: Sketch, at: Place) -> object:
    """All that is printed at a place and changes how a value looks there."""
    if at.kind != "cell":
        return at.kind == "step" and tuple(cell in sketch.texts for cell in at.cells)
    cell = at.start
    return sketch.texts.get(cell), sketch.slot_labels.get(cell), backdrop(sketch, cell), is_ringed(sketch, cell)


def _sprite(sketch: Sketch, bound: Binding) -> dict[str, Any]:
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
    box, cell = box_of(sketch, bound.place), bound.place.start
    if letter := sketch.slot_labels.get(cell):
        yield Rect("paper", box.inset(1.5))
        yield fitted("plain", (box.centre[0], box.centre[1] + 16.5), letter, 10, 28)
    yield from shapes
    if bound.look == "shade" and cell in sketch.texts:
        yield from clue(sketch, cell, backdrop(sketch, cell, {cell}))
