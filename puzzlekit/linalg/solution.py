"""The whole solution set of a linear system, held as one solution and the generators of the nullspace."""

import math
import operator
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from puzzlekit.errors import InputError
from puzzlekit.numerals import spoken_count

Array = NDArray[Any]


class Solutions(ABC):
    """Every x with Ax = b: `particular` plus any combination of the rows of `nullspace`.

    An engine gives the figures at once and may put off the arrays, which can be far larger than the system.
    """

    rank_in_doubt = False
    """True if rounding may have hidden some of the rank, and exact arithmetic could not settle it."""
    _witness: Array
    """A solution or, if there is none, a certificate."""

    def __init__(
        self,
        *,
        modulus: int | None,
        method: str,
        unknowns: int,
        rank: int | None,
        orders: Iterable[int],
        solvable: bool,
    ) -> None:
        self.modulus = modulus
        """None over the reals and the rationals."""
        self.method = method
        """A short name for how the system was solved."""
        self.unknowns = unknowns
        self.rank = rank
        """None for a composite modulus, where rank has no one meaning."""
        self.orders = tuple(orders)
        """For each generator, how many different multiples it has mod m. Empty when there is no modulus."""
        self.solvable = solvable

    @property
    def particular(self) -> Array | None:
        """One solution, or None if there is none."""
        return self._witness if self.solvable else None

    @property
    def certificate(self) -> Array | None:
        """If there is no solution, the proof: y with yA = 0 and yb ≠ 0."""
        return None if self.solvable else self._witness

    @property
    @abstractmethod
    def nullspace(self) -> Array:
        """Independent generators of the solutions of Ax = 0, one in each row."""

    @property
    def nullity(self) -> int:
        """The number of generators."""
        return len(self.nullspace if self.modulus is None else self.orders)

    @cached_property
    def count(self) -> int | None:
        """The number of solutions, or None if there are infinitely many."""
        if not self.solvable:
            return 0
        if self.modulus is None:
            return None if self.nullity else 1
        return math.prod(order**times for order, times in Counter(self.orders).items())

    def combine(self, coefficients: Iterable[Any]) -> Array:
        """Return the solution `particular + coefficients @ nullspace`."""
        given = list(coefficients)
        if not self.solvable:
            raise InputError("the system has no solution, so there is nothing to combine")
        if len(given) != self.nullity:
            raise InputError(f"give one coefficient for each of the {self.nullity} generators, not {len(given)}")
        if self.modulus is not None:
            try:
                given = [operator.index(each) % order for each, order in zip(given, self.orders, strict=True)]
            except TypeError:
                raise InputError("under a modulus, coefficients are integers") from None
        return self._combine(given)

    @abstractmethod
    def _combine(self, coefficients: list[Any]) -> Array:
        """`combine`, for coefficients that are checked and, mod m, Python integers below the orders."""

    def __iter__(self) -> Iterator[Array]:
        """Yield each solution once, `particular` first."""
        if self.count is None:
            raise InputError("there are infinitely many solutions; pick one with combine()")
        return (self._combine(self._coefficients(index)) for index in range(self.count))

    def _coefficients(self, index: int) -> list[int]:
        digits = []
        for order in self.orders:
            index, digit = divmod(index, order)
            digits.append(digit)
        return digits

    def __repr__(self) -> str:
        ring = "" if self.modulus is None else f" mod {self.modulus}"
        rank = "" if self.rank is None else f", rank {self.rank}"
        count = "infinitely many" if self.count is None else spoken_count(self.count) if self.count else "none"
        return f"<Solutions: {count}{ring}, {self.unknowns} unknowns{rank}, by {self.method}>"
