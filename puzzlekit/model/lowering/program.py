"""The one read-only view of a model that every backend gets."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from puzzlekit.model.blocks import Block, Domain, Ints
from puzzlekit.model.lowering.families import Congruence, Constraint, Definition, ReadOnly, frozen


@dataclass(frozen=True, eq=False)
class Objective(ReadOnly):
    """Make Σ weight × variable least. The model's own objective is that, or its negative, plus a constant."""

    variables: Ints | range
    weights: Ints


@dataclass(frozen=True, eq=False)
class Program:
    """Integer variables, numbered from 0, with constraints on them. It has no givens: those come with each job.

    The declared variables come first. Each later one is a constant or is defined from others.
    """

    _blocks: tuple[Block, ...]
    _added: Ints
    """The least (row 0) and the greatest (row 1) value of each variable that lowering added."""
    definitions: tuple[Definition, ...]
    """Each comes after those that it needs."""
    constraints: tuple[Constraint | Congruence, ...]
    objective: Objective | None

    @cached_property
    def declared(self) -> int:
        return self._blocks[-1].stop if self._blocks else 0

    @property
    def size(self) -> int:
        return self.declared + int(self._added.shape[1])

    @property
    def has_helpers(self) -> bool:
        """If not, the answers fix every other variable, so distinct solutions have distinct answers."""
        return any(block.size and not block.is_answer for block in self._blocks)

    @cached_property
    def answers(self) -> Ints:
        """The variables in which solutions must differ to count as two."""
        ranges = [np.arange(block.start, block.stop) for block in self._blocks if block.is_answer]
        return frozen(np.concatenate([np.zeros(0, np.int64), *ranges]))

    @cached_property
    def bounds(self) -> Ints:
        """The least (row 0) and the greatest (row 1) value of every variable."""
        return frozen(np.concatenate([*(block.bounds() for block in self._blocks), self._added], axis=1))

    @cached_property
    def _unmentioned(self) -> list[int]:
        """The answers that no constraint or definition has."""
        mentioned = np.zeros(self.size + 1, bool)  # the last entry is for the padding id, -1
        for family in (*self.definitions, *self.constraints):
            mentioned[family.variables] = True
        return list(self.answers[~mentioned[self.answers]].tolist())

    @cached_property
    def _gapped(self) -> dict[int, tuple[int, ...]]:
        """The values of each variable that cannot take all those between its bounds."""
        return {
            variable: values
            for block in self._blocks
            if isinstance(block.domain, tuple) or block.domains is not None
            for variable in range(block.start, block.stop)
            if isinstance(values := block.values(variable), tuple)
        }

    def values(self, variable: int) -> Domain:
        """All that one variable can take, in rising order."""
        low, high = self.bounds[:, variable].tolist()
        return self._gapped.get(variable) or range(low, high + 1)
