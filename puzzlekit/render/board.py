"""What every renderer works out from a sketch: the weight of each line, and the answers that show."""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit.puzzle.layers import Binding, Layer
from puzzlekit.puzzle.marks import Emphasis
from puzzlekit.puzzle.sketch import Sketch

WRITTEN = ("sum", "equations")

MEANINGS: dict[Emphasis, str] = {
    "reason": "reason",
    "conclusion": "conclusion",
    "differs": "differs",
    "broken": "at fault",
}


class Weight(IntEnum):
    NONE = 0
    THIN = 1
    HEAVY = 2
    BOLD = 3


def flanks(grid: NDArray[Any], outside: int) -> list[tuple[NDArray[Any], NDArray[Any]]]:
    """The cells above and below each horizontal side, then the cells left and right of each vertical side."""
    padded = np.pad(grid, 1, constant_values=outside)
    return [(padded[:-1, 1:-1], padded[1:, 1:-1]), (padded[1:-1, :-1], padded[1:-1, 1:])]


def borders(sketch: Sketch) -> list[NDArray[np.int64]]:
    """The weights of the horizontal sides, rows+1 by cols, and of the vertical sides, rows by cols+1."""
    present = np.ones(sketch.shape, dtype=bool) if sketch.hole_mask is None else ~sketch.hole_mask
    weights = []
    for axis, (before, after) in enumerate(flanks(present, 0)):
        weight = np.zeros(before.shape, dtype=np.int64)
        if sketch.grid in ("lines", "boxes"):
            weight[before & after] = Weight.THIN
            if sketch.heavy:
                weight.swapaxes(0, axis)[:: sketch.heavy] *= Weight.HEAVY
            weight[before != after] = Weight.BOLD
        if sketch.region_labels is not None:
            first, second = flanks(sketch.region_labels, -1)[axis]
            weight[(first != second) & (before | after)] = Weight.BOLD
        weights.append(weight)
    return weights


def shown(sketch: Sketch) -> list[Binding]:
    """The bindings that leave a mark. Notes that a place is empty go once the whole answer is there."""
    bindings = list(sketch.bindings())
    unseen = ("",) if any(bound.value is None for bound in bindings) else ("", "empty")
    return [bound for bound in bindings if bound.look not in unseen]


def is_finished(sketch: Sketch) -> bool:
    return all(bound.value is not None for bound in sketch.bindings())


def decided(sketch: Sketch) -> list[Layer]:
    """The layers in which some variable has a value."""
    # A mask is scanned in place: counting through the masked array would copy it.
    return [layer for layer in sketch.layers if not np.ma.getmask(layer.values).all()]


def as_bitmap(sketch: Sketch) -> NDArray[Any] | None:
    """The one grid of numbers that says most about a board of lamps, presses or shading; None for any other."""
    match decided(sketch):
        case _ if sketch.has_hexagons:
            return None
        case [] if sketch.lights is not None:
            return sketch.lights.states
        case [layer] if layer.on == "cells" and (layer.entry == "press" or layer.looks.get(1) == "shade"):
            return np.atleast_2d(layer.values)
    return None
