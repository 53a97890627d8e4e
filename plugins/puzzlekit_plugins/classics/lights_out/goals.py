"""What the lights must end as: dark, like a target board, or all in any one state.

The last is a linear system too. Each light's equation, less that of the first light, says that the two end alike.
"""

from typing import TYPE_CHECKING

import numpy as np

from puzzlekit import Cell, Grid
from puzzlekit.linalg import Sparse
from puzzlekit_plugins.classics.lights_out import wiring
from puzzlekit_plugins.classics.lights_out.wiring import Lights, Matrix

if TYPE_CHECKING:
    from puzzlekit_plugins.classics.lights_out import LightsOut


def ending(puzzle: "LightsOut") -> str:
    """What each light must do, as the end of a sentence."""
    if puzzle.same:
        return f"ends in the same state as {Cell(*divmod(_compared(puzzle)[0], puzzle.cols))}"
    if puzzle.target is not None:
        return "ends as in the target"
    return "ends at 1" if puzzle.from_one else "ends dark"


def differences(puzzle: "LightsOut", matrix: Matrix, needed: Lights) -> tuple[Sparse, Lights]:
    """The equations of a board that must end in one state. Those of the first light and of the holes say 0 = 0."""
    whole, (first, others) = wiring.entries(matrix), _compared(puzzle)
    own, rest = whole.rows == first, whole.rows != first
    wiring.check_entries(len(whole.rows) + len(others) * int(own.sum()))
    rows = np.append(whole.rows[rest], others.repeat(own.sum()))
    cols = np.append(whole.cols[rest], np.tile(whole.cols[own], len(others)))
    values = np.append(whole.values[rest], np.tile(-whole.values[own] % puzzle.mod, len(others)))
    sides = np.zeros(puzzle.shape, np.int64)
    sides.flat[others] = (needed.ravel()[others].astype(np.int64) - int(needed.flat[first])) % puzzle.mod
    return Sparse(whole.shape, rows, cols, values), sides


def light_weights(puzzle: "LightsOut", certificate: Lights) -> Lights:
    """Turn weights of equations into weights of lights. Where lights are compared, the first balances the others."""
    if not puzzle.same:
        return certificate
    (first, others), weights = _compared(puzzle), np.zeros(puzzle.shape, np.int64)
    weights.flat[others] = certificate.ravel()[others]
    weights.flat[first] = -weights.sum() % puzzle.mod
    return weights


def is_reached(puzzle: "LightsOut") -> bool:
    first, others = _compared(puzzle)
    needed = puzzle.needed().ravel()
    return bool((needed[others] == needed[first]).all()) and (puzzle.same or not needed[first])


def _compared(puzzle: "LightsOut") -> tuple[int, Lights]:
    """The first light and all the others, by their numbers in reading order."""
    lights = np.flatnonzero(~Grid(*puzzle.shape).mask(puzzle.holes))
    return int(lights[0]) if len(lights) else 0, lights[1:]
