"""Put more into a random solution. One that is drawn at random is sparse, and leaves too much room for a second."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit.backends.base import OutOfSteps
from puzzlekit.deadline import NEVER
from puzzlekit.errors import Unsupported
from puzzlekit.generating.position import SEARCH_STEPS, Position
from puzzlekit.model.blocks import Ints, arrays_of
from puzzlekit.model.lowering.rules import lower
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of

if TYPE_CHECKING:
    from puzzlekit.generating.chance import Chance

CONFLICTS = 200
REACH = 2
"""How far from the cell that is filled the others may be filled or emptied."""


def share_filled(puzzle: Puzzle) -> float:
    """The share of the array `cells` that is not 0 in a solution of the puzzle, or 0 if there is no such thing."""
    model = model_of(puzzle)
    found, _ = Position.of(model, NEVER).search(1, SEARCH_STEPS)
    cells = arrays_of(model._blocks, found[0]).get("cells") if found else None
    return 0 if cells is None else float((cells != 0).mean())


def filled_up(model: Model, solution: Mapping[str, Ints], share: float, chance: "Chance") -> Mapping[str, Ints]:
    """Fill one empty cell after another, while the rules allow it, until that share of the array `cells` is not 0."""
    from puzzlekit.backends.sat.session import Fact, Session

    if (cells := solution.get("cells")) is None or (cells != 0).mean() >= share:
        return solution
    start = next(block.start for block in model._blocks if block.name == "cells")
    rows, cols = np.indices(cells.shape).reshape(2, -1)
    with suppress(Unsupported), Session(lower(model), (), model._givens, chance._deadline) as session:
        for cell in chance.shuffled(range(cells.size)) * 2:
            values = solution["cells"].ravel()
            if (values != 0).mean() >= share:
                break
            if values[cell]:
                continue
            far = np.flatnonzero(abs(rows - rows[cell]) + abs(cols - cols[cell]) > REACH).tolist()
            kept = [Fact(start + at, 0, equal=not values[at]) for at in far]
            full = [Fact(start + at, 0, equal=False) for at in [cell, *np.flatnonzero(values).tolist()]]
            with suppress(OutOfSteps):
                for wanted in (full, full[:1]):  # it is best to empty nothing
                    if (found := session.solve([*wanted, *kept], CONFLICTS)) is not None:
                        fuller = arrays_of(model._blocks, found)
                        solution = fuller if np.count_nonzero(fuller["cells"]) >= len(full) - 1 else solution
                        break
    return solution
