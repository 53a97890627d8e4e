"""The one read-only view of a model that every backend gets."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from puzzlekit.model.blocks import Block, Domain, Ints
from puzzlekit.model.lowering.families import Congruence, Constraint, Definition, Linear


@dataclass(frozen=True, eq=False)
class Objective:
    """Make Σ weight × variable least. The model's own objective is that, or its negative, plus a constant."""

    variables: Ints | range
    weights: Ints


@dataclass(frozen=True, eq=False)
class Program:
    """Integer variables, numbered from 0, with constraints on them. It has no givens: those come with each job.

    The declared variables come first. Each later one is a constant or is defined from earlier ones.
    """

    blocks: tuple[Block, ...]
    added: Ints
    """The least (row 0) and the greatest (row 1) value of each variable that lowering added."""
    definitions: tuple[Definition, ...]
    """Each comes after those that it needs."""
    constraints: tuple[Constraint | Congruence, ...]
    objective: Objective | None

    @property
    def declared(self) -> int:
        return self.blocks[-1].stop if self.blocks else 0

    @property
    def size(self) -> int:
        return self.declared + int(self.added.shape[1])

    @property
    def has_helpers(self) -> bool:
        """If not, the answers fix every other variable, so distinct solutions have distinct answers."""
        return any(block.size and not block.is_answer for block in self.blocks)

    @cached_property
    def answers(self) -> Ints:
        """The variables in which solutions must differ to count as two."""
        ranges = [np.arange(block.start, block.stop) for block in self.blocks if block.is_answer]
        return np.concatenate([np.zeros(0, np.int64), *ranges])

    @cached_property
    def bounds(self) -> Ints:
        """The least (row 0) and the greatest (row 1) value of every variable."""
        parts = []
        for block in self.blocks:
            ends = np.array([[block.domain[0]], [block.domain[-1]]])
            parts.append(ends.repeat(block.size, axis=1) if block.where is None else ends * block.where)
        return np.concatenate([*parts, self.added], axis=1)

    @cached_property
    def gapped(self) -> dict[int, tuple[int, ...]]:
        """The values of each variable that cannot take all those between its bounds."""
        return {
            variable: block.domain
            for block in self.blocks
            if isinstance(block.domain, tuple)
            for variable in range(block.start, block.stop)
            if block.where is None or block.where[variable - block.start]
        }

    def values(self, variable: int) -> Domain:
        low, high = self.bounds[:, variable].tolist()
        return self.gapped.get(variable) or range(low, high + 1)

    def cost(self, solution: Ints) -> int:
        """What the objective comes to, from the values of the declared variables."""
        assert self.objective is not None
        values = solution[: self.declared].tolist() + self.added[0].tolist()
        for family in self.definitions:
            for row, result in enumerate(family.results.tolist()):
                values[result] = family.function(row)([values[variable] for variable in family.inputs(row)])
        terms = zip(self.objective.variables, self.objective.weights.tolist(), strict=True)
        return int(sum(values[variable] * weight for variable, weight in terms))

    def cheaper_than(self, cost: int) -> "Program":
        """The same program, allowing only solutions that cost less."""
        assert self.objective is not None
        variables = np.array(self.objective.variables, dtype=np.int64)[None]
        bound = np.array([cost - 1], dtype=self.objective.weights.dtype)
        limit = Linear(variables, np.array([-1]), np.array(self.objective.weights)[None], "<=", bound)
        return replace(self, constraints=(*self.constraints, limit))
