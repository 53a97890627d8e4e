"""Constraints that are checked on each model, and gain clauses only where a model breaks them."""

from typing import Protocol

import numpy as np

from puzzlekit.backends.sat.decoding import Decoder
from puzzlekit.backends.sat.integers import Integers
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering import families


class Lazy(Protocol):
    def cuts(self, model: Flags, known: Ints, deadline: Deadline) -> list[list[int]]:
        """Clauses that follow from the constraint and that the model breaks: none just if the model meets it.

        `known` is 1 for each literal that is sure to be true in every model.
        """


class Predicates:
    def __init__(self, integers: Integers, family: families.Predicate, when: Ints) -> None:
        self._decoder = Decoder(integers, family.variables.ravel())
        self._places = np.arange(family.variables.size).reshape(family.variables.shape)
        self._holds, self._when = family.holds, when

    def cuts(self, model: Flags, known: Ints, deadline: Deadline) -> list[list[int]]:
        clauses, values = [], self._decoder.values(model)
        for row in np.flatnonzero(model[self._when]).tolist():
            deadline.check()
            places = self._places[row]
            if not self._holds(*values[places].tolist()):
                clauses.append([-int(self._when[row]), *(-self._decoder.literals_for(places, values[places])).tolist()])
        return clauses
