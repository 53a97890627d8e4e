"""A puzzle as the page needs it: a picture of the clues, the spots that take input, and a sprite for each value.

The sprites are the shapes of the printed pictures, so the page shows a move without asking the server.
"""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from puzzlekit import limits
from puzzlekit.errors import InputError
from puzzlekit.model.blocks import Domain
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.making import written
from puzzlekit.puzzle.marks import Emphasis, Place
from puzzlekit.puzzle.scene import sketch_of
from puzzlekit.render.board import shown
from puzzlekit.render.geometry import box_of
from puzzlekit.render.hexagon_shapes import corners
from puzzlekit.render.highlight_shapes import highlight_shapes
from puzzlekit.render.picture import answer_planes, picture, planes
from puzzlekit.render.shapes import Box
from puzzlekit.render.vector import elements
from puzzlekit.tasks.entries import Entries, blanks_in, place
from puzzlekit.tasks.viewing import position
from puzzlekit.web import sprites
from puzzlekit.web.clues import PrintedClue, printed_clues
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

    def growing(self, entries: Entries) -> list[int]:
        """The entries that mean "at least so many": bridges are drawn one by one."""
        return [at for at, value in entries.items() if at in self._bridges and 0 < value < self.values(at)[-1]]

    def places(self, variables: Iterable[int], values: Entries) -> list[Place]:
        blocks = ((self.model._block_of(each), each) for each in variables)
        found = (self.sketch.locate(block.name, block.index(each), values.get(each)) for block, each in blocks)
        return list(dict.fromkeys(place for places in found for place in places))

    def marks(self, places: list[Place], kind: Emphasis = "conclusion") -> str:
        return elements(highlight_shapes(self.sketch, places, kind))

    @cached_property
    def clues(self) -> list[PrintedClue]:
        return printed_clues(self.model, self.sketch)

    @cached_property
    def _bridges(self) -> set[int]:
        listed = (
            each for layer in self.sketch.layers if layer.on == "listed" for each in layer.bindings(self.sketch.cols)
        )
        return {self.variable(each.layer.array, each.index) for each in listed if each.place.kind == "bridge"}

    @cached_property
    def blanks(self) -> dict[int, int]:
        return blanks_in(self.sketch, self.model)

    @cached_property
    def view(self) -> Box:
        """The page sets the captions itself."""
        bare = copy(self.sketch)
        bare.captions = []
        return picture(bare).view

    def to_json(self) -> dict[str, Any]:
        givens = shown(self.sketch)
        printed = planes(self.sketch, givens)
        under, over = answer_planes(self.sketch, givens)
        palettes: dict[object, dict[str, Any]] = {}
        spots = self._spots(palettes)
        return {
            "text": written(self.puzzle, "text"),
            "view": self.view,
            "ground": elements(shape for shape in printed.ground if not (self.wiring and shape.style in _LAMP_STYLES)),
            "picture": elements([*under, *printed.board, *over]),
            "joints": elements(printed.joints),
            "captions": self.sketch.captions,
            "corners": elements(printed.corners),
            "spots": spots,
            "palettes": list(palettes.values()),
            "straight": any(len(stack) > 1 for stacks in self.sketch.margins.values() for stack in stacks),
            "lamps": self.wiring and self.wiring.to_json(),
        }

    def _spots(self, palettes: dict[object, dict[str, Any]]) -> list[dict[str, Any]]:
        """Spots with the same look and values share a palette, which is drawn at the first and moved to the rest."""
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
            if sketch.has_hexagons:
                spot["corners"] = corners(sketch, bound.place.start, 1)
            spot["clues"] = labels.clues(bound.place)
            if bound.value is not None:
                spot |= {"variable": variable, "given": spoken(bound)}
                continue
            size = box.right - box.left, box.bottom - box.top
            key = id(bound.layer), domain, size, sprites.surroundings(sketch, bound.place)
            if key not in palettes:
                palettes[key] = {"number": len(palettes), "box": box, **self._palette(bound, domain)}
            spot |= {"variable": variable, "palette": palettes[key]["number"], "stands": bound.stands_for}
            if bound.layer.entry == "type" and (room := sprites.room_for_pencil(sketch, bound.place)) != box.inset(3):
                spot["pencil"] = room
            if "bulb" in bound.layer.looks.values() and not sketch.has_hexagons:
                spot["beams"] = [sprites.beam(sketch, bound.place.start, *way) for way in ((0, 1), (1, 0))]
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
        drawn = [sprites.sprite(self.sketch, each) for each in sorted(looked, key=lambda each: each.look == "empty")]
        entry = "cycle" if bound.layer.entry == "press" and not self.wiring else bound.layer.entry
        return {
            "entry": entry,
            "aside": elements(sprites.letter_aside(self.sketch, bound.place)),
            "least": domain[0],
            "most": domain[-1],
            "sprites": drawn,
        }
