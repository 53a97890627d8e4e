"""Turn a constraint and the definitions under it into one function of declared variables, or into a table."""

import itertools
import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.model.lowering import families
from puzzlekit.model.lowering.program import Program
from puzzlekit.model.lowering.semantics import Function

_CASES_A_CHECK = 64


class Inliner:
    def __init__(self, program: Program, deadline: Deadline) -> None:
        self._program, self._deadline = program, deadline
        self._source = {
            result: (family, row)
            for family in program.definitions
            for row, result in enumerate(family.results.tolist())
        }
        self._places = {result: place for place, result in enumerate(self._source)}

    def predicate(self, family: families.Constraint, row: int) -> families.Predicate:
        scope, added = self._beneath(family.inputs(row))
        holds = self._compose(family, row, scope, added)
        return families.Predicate(np.array([scope], dtype=np.int64), family.members[[row]], holds)

    def table(self, family: families.Constraint, row: int, most: int) -> families.Table | None:
        """List what the constraint allows, unless that means trying more than `most` cases."""
        scope, added = self._beneath(family.inputs(row))
        domains = [self._program.values(variable) for variable in scope]
        if math.prod(map(len, domains)) > most:
            return None
        holds = self._compose(family, row, scope, added)
        if isinstance(family, families.Linear) and scope:  # which, like every definition, works on whole arrays
            cases = np.array(np.meshgrid(*domains, indexing="ij")).reshape(len(scope), -1)
            if self.is_wide(family, row):
                holds = self._compose(family, row, scope, added, _unbounded)
            allowed = cases.T[np.flatnonzero(np.broadcast_to(holds(*cases), len(cases.T)))]
        else:
            untried, listed = itertools.product(*domains), []
            while some := list(itertools.islice(untried, _CASES_A_CHECK)):
                self._deadline.check()
                listed += [case for case in some if holds(*case)]
            allowed = np.array(listed, dtype=np.int64).reshape(len(listed), len(scope))
        return families.Table(np.array([scope], dtype=np.int64), family.members[[row]], allowed)

    def is_wide(self, family: families.Linear, row: int) -> bool:
        """Whether arrays of 64 bits might wrap on the way to this row's verdict."""
        return self._has_wide_definitions or self._is_wide(family.select(np.array([row])))

    @cached_property
    def _has_wide_definitions(self) -> bool:
        return self._program._added.dtype == object or any(map(self._is_wide, self._program.definitions))

    def _is_wide(self, family: families.Family) -> bool:
        """Whether working out a row might take more than 64 bits, though its result does not."""
        if not isinstance(family, families.Linear | families.Reified | families.Sum):
            return False
        sizes = np.maximum(abs(self._program.bounds[:, family.variables]).max(axis=0), 1).astype(object)
        constants = family.constants if isinstance(family, families.Sum) else family.bounds
        return bool(((abs(family.coefficients) * sizes).sum(axis=1) + abs(constants) >= 2**62).any())

    def _compose(
        self,
        family: families.Constraint,
        row: int,
        scope: list[int],
        added: list[int],
        adapt: Callable[[Function], Function] = lambda function: function,
    ) -> Callable[..., Any]:
        """A row's test of the declared variables under it. `adapt` wraps each step of that test."""
        if scope == family.inputs(row):
            test = adapt(family.function(row))
            return lambda *values: test(values)
        constants = [variable for variable in added if variable not in self._source]
        defined = sorted(filter(self._source.__contains__, added), key=self._places.__getitem__)
        slot = {variable: number for number, variable in enumerate(scope + constants + defined)}
        fixed = self._program.bounds[0, constants].tolist()
        steps = [
            (adapt(each.function(at)), [slot[variable] for variable in each.inputs(at)])
            for each, at in [*map(self._source.__getitem__, defined), (family, row)]
        ]

        def holds(*given: Any) -> Any:
            values = [*given, *fixed]
            for function, slots in steps:
                values.append(function([values[each] for each in slots]))
            return values[-1]

        return holds

    def _beneath(self, inputs: Sequence[int]) -> tuple[list[int], list[int]]:
        """These variables and all that they are defined from: the declared ones, and then the others."""
        found, frontier = set(inputs), list(inputs)
        while frontier:
            if source := self._source.get(frontier.pop()):
                new = set(source[0].inputs(source[1])) - found
                found |= new
                frontier += new
        scope = {variable for variable in found if variable < self._program.declared}
        return sorted(scope), sorted(found - scope)


def _unbounded(function: Function) -> Function:
    """Work on arrays of Python's integers. Each step needs this, since a comparison gives 64-bit ones again."""
    return lambda values: function([np.array(each, dtype=object, ndmin=1) for each in values])
