"""A named array of variables: a range of ids with a shape and a domain."""

import itertools
import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlekit import limits
from puzzlekit.errors import ModelError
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

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def stop(self) -> int:
        return self.start + self.size

    def values(self, variable: int) -> Domain:
        return self.domain if self.where is None or self.where[variable - self.start] else range(1)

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


def as_domain(name: str, values: Iterable[int] | type[bool]) -> Domain:
    """Put the values that an author gave for an array in their one standard form."""
    if isinstance(values, type):
        if values is not bool:
            raise ModelError(f"{name} needs a finite domain, such as range(1, 10) or bool")
        return range(2)
    domain: Domain
    if isinstance(values, range) and values.step == 1:
        domain = values
    else:
        try:
            listed = list(map(operator.index, itertools.islice(values, limits.LISTED_VALUES + 1)))
        except TypeError:
            raise ModelError(f"the domain of {name} must be whole numbers, such as range(1, 10), or bool") from None
        if len(listed) > limits.LISTED_VALUES:
            raise ModelError(
                f"the domain of {name} is past the limit: unless it is a range with a step of 1, "
                f"a domain has at most {limits.LISTED_VALUES:,} values"
            )
        domain = tuple(sorted(set(listed)))
    if not domain:
        raise ModelError(f"{name} has an empty domain; remember that range(a, b) stops before b")
    if max(-domain[0], domain[-1]) > limits.VALUE:
        raise ModelError(f"the domain of {name} is past the limit: a value is at most {limits.VALUE:,} in size")
    return range(domain[0], domain[-1] + 1) if domain[-1] - domain[0] + 1 == len(domain) else domain


def describe(domain: Domain) -> str:
    if isinstance(domain, range) and len(domain) > 2:
        return f"{domain[0]} to {domain[-1]}"
    return " or ".join(map(str, domain))


def arrays_of(blocks: Iterable[Block], values: Ints) -> dict[str, Ints]:
    """The answer arrays in the values of a model's variables."""
    return {each.name: values[each.start : each.stop].reshape(each.shape) for each in blocks if each.is_answer}
