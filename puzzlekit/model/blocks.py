"""A named array of variables: a range of ids with a shape and a domain."""

import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import InputError, nearest
from puzzlekit.model.places import Cell

Ints: TypeAlias = NDArray[Any]
"""Integers of any width: an array of Python objects where 64 bits would not do."""
Flags: TypeAlias = NDArray[np.bool_]
Domain: TypeAlias = range | tuple[int, ...]
"""Values in rising order. A range has a step of 1, and a tuple has a gap."""


@dataclass(frozen=True, eq=False)
class Block:
    """The variables `start` up to `stop`, in reading order."""

    name: str
    start: int
    shape: tuple[int, ...]
    domain: Domain
    is_answer: bool
    where: Flags | None = None
    """Flat. A variable at which this is False takes no answer, and is always 0."""
    domains: tuple[Domain, ...] | None = None
    """Flat. Each variable's own domain, if they differ. `domain` then has all their values, and perhaps more."""
    names: tuple[str, ...] | None = None
    """For named values, the names of the values 1, 2 and so on. That leaves 0 for a cell that takes no answer."""

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def stop(self) -> int:
        return self.start + self.size

    def values(self, variable: int) -> Domain:
        if self.where is not None and not self.where[variable - self.start]:
            return range(1)
        return self.domain if self.domains is None else self.domains[variable - self.start]

    def bounds(self) -> Ints:
        """The least (row 0) and the greatest (row 1) value of each variable."""
        if self.domains is not None:
            return self._own_bounds
        ends = np.array([[self.domain[0]], [self.domain[-1]]])
        return ends.repeat(self.size, axis=1) if self.where is None else ends * self.where

    @cached_property
    def _own_bounds(self) -> Ints:
        domains = list(map(self.values, range(self.start, self.stop)))
        return np.array([[each[0] for each in domains], [each[-1] for each in domains]], np.int64)

    def shown(self, value: int) -> int | str:
        """A value as people read it: its name, if it has one."""
        return self.names[value - 1] if self.names and 0 < value <= len(self.names) else value

    def shown_array(self, values: Ints) -> Ints:
        """The same for an array of values. A cell that takes no answer has an empty name."""
        return values if self.names is None else np.asarray(np.array(["", *self.names])[values])

    def number(self, value: Any) -> int:
        """The inverse of `shown`. It raises TypeError on anything but a whole number or a name."""
        if not isinstance(value, str) or self.names is None:
            return operator.index(value)
        if value and value not in self.names:
            raise InputError(f"{self.name} has no value {value!r}; {nearest(value, self.names)}")
        return self.names.index(value) + 1 if value else 0

    def numbered(self, values: Any) -> Any:
        """The inverse of `shown_array`. An array of numbers stays as it is."""
        if np.asarray(values).dtype.kind != "U":
            return values
        return np.array(list(map(self.number, np.ravel(values).tolist())), np.int64).reshape(np.shape(values))

    def describe(self, domain: Domain) -> str:
        return " or ".join(str(self.shown(value)) for value in domain) if self.names else describe(domain)

    def index(self, variable: int) -> tuple[int, ...]:
        return tuple(map(int, np.unravel_index(variable - self.start, self.shape)))

    def variable(self, index: int | tuple[int, ...]) -> int | None:
        """The id at `index`, or None if that is off the array."""
        steps = index if isinstance(index, tuple | list) else (index,)
        if len(steps) != len(self.shape):
            return None
        flat = 0
        for step, length in zip(steps, self.shape, strict=True):
            if not 0 <= step < length:
                return None
            flat = flat * length + operator.index(step)
        return self.start + flat

    def place(self, variable: int) -> str:
        """What people call a variable, counting from 1."""
        index = self.index(variable)
        if len(index) == 2:
            return str(Cell(*index))
        return f"{self.name} {','.join(str(step + 1) for step in index)}".rstrip()


def describe(domain: Domain) -> str:
    if isinstance(domain, range) and len(domain) > 2:
        return f"{domain[0]} to {domain[-1]}"
    return " or ".join(map(str, domain))


def arrays_of(blocks: Iterable[Block], values: Ints) -> dict[str, Ints]:
    """The answer arrays in the values of a model's variables."""
    return {each.name: values[each.start : each.stop].reshape(each.shape) for each in blocks if each.is_answer}
