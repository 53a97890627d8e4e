"""The objective as a number in the formula, which can be bounded ever more tightly with a clause or a few."""

import numpy as np

from puzzlekit.backends.sat import circuits
from puzzlekit.backends.sat.integers import Integers
from puzzlekit.backends.sat.sums import are_narrow, as_number, grouped
from puzzlekit.model.blocks import Flags
from puzzlekit.model.lowering.program import Objective

_LEVELS = 20_000


class Cost:
    """Its level is the objective, shifted and scaled to count from 0."""

    def __init__(self, integers: Integers, objective: Objective) -> None:
        row = np.array(objective.variables, np.int64)[None], np.array(objective.weights)[None], np.zeros(1, np.int64)
        sums = next(grouped(integers, *row, are_narrow(integers, *row)), None)
        self._literals: list[int]
        self._is_binary = True
        if sums and 0 < sums.top <= _LEVELS and sums.fits_totalizer(sums.top):
            self._is_binary = False
            self._literals = sums.reaches(integers, np.arange(1, sums.top + 1))[0].tolist()
        else:
            number = as_number(integers, row[0][0], row[1][0], 0)
            width = (number.high - number.low).bit_length()
            self._literals = circuits.bits_of(integers.cnf, number - number.low, width)

    def level(self, model: Flags) -> int:
        true = np.flatnonzero(model[self._literals]).tolist()
        return sum(1 << place for place in true) if self._is_binary else len(true)

    def at_most(self, level: int) -> list[list[int]]:
        """Clauses that keep the level from exceeding one that is below the greatest."""
        return circuits.not_above(self._literals, level) if self._is_binary else [[-self._literals[level]]]
