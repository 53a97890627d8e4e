"""Put linear sums in a normal form, and group the rows that can share one encoding."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from puzzlekit.backends.sat.circuits import Number
from puzzlekit.backends.sat.grouping import alike, by_count
from puzzlekit.backends.sat.integers import SAFE, Integers
from puzzlekit.backends.sat.totalizer import Unary, sum_reaches
from puzzlekit.model.blocks import Flags, Ints

_CLAUSES_A_ROW = 20_000
_CLAUSES_A_GROUP = 400_000
"""A totalizer propagates better than an adder, so it is used while it stays within one of these sizes."""


@dataclass(frozen=True)
class Sums:
    """Rows that each come to base + unit × Σ weight × term, where a term runs from 0 to its span.

    A term is how far its variable lies above its least value, or, if the coefficient is negative, below its greatest.
    """

    rows: Ints
    variables: Ints
    rising: Flags
    weights: tuple[int, ...]
    spans: tuple[int, ...]
    base: int
    unit: int

    @property
    def top(self) -> int:
        return sum(weight * span for weight, span in zip(self.weights, self.spans, strict=True))

    def flags(self, integers: Integers) -> Ints:
        """The terms as literals, if each span is 1."""
        flags = integers.flags(self.variables)
        return np.where(self.rising, flags, -flags)

    def fits_totalizer(self, threshold: int) -> bool:
        levels = min(max(threshold, 1), self.top, math.prod(span + 1 for span in self.spans[:60]))
        size = levels * sum(self.spans)
        return levels <= 8 or size <= _CLAUSES_A_ROW or size * len(self.rows) <= _CLAUSES_A_GROUP

    def mirrored(self) -> "Sums":
        """The rows with each term counted from its other end, so that a total t becomes top - t."""
        return Sums(self.rows, self.variables, ~self.rising, self.weights, self.spans, 0, 1)

    def reaches(self, integers: Integers, thresholds: Ints) -> Ints:
        """Whether each row's Σ weight × term is at least each of the rising thresholds."""
        kinds = []
        for terms in alike(np.column_stack([self.weights, self.spans])):
            weight, span = self.weights[terms[0]], self.spans[terms[0]]
            variables, rising = self.variables[:, terms, None], self.rising[:, terms, None]
            steps = np.arange(span + 2)
            ordered = integers.at_least(variables, integers.low[variables] + np.where(rising, steps, steps[::-1]))
            kinds.append(Unary(weight * steps[:-1], np.where(rising, ordered, -ordered)))
        return sum_reaches(integers.cnf, kinds, thresholds)


def are_narrow(integers: Integers, variables: Ints, coefficients: Ints, constants: Ints) -> Flags:
    """Which rows have only narrow variables, and no number that 64 bits could not hold."""
    sizes = abs(integers.low[variables]) + integers.span[variables] + 1.0
    peaks = (abs(coefficients).astype(float) * sizes).sum(axis=1) + abs(constants).astype(float)
    return np.asarray(~integers.wide[variables].any(axis=1) & (peaks < SAFE))


def grouped(integers: Integers, variables: Ints, coefficients: Ints, constants: Ints, chosen: Flags) -> Iterator[Sums]:
    """The chosen rows of Σ coefficient × variable + constant, which are narrow."""
    rows = np.flatnonzero(chosen)
    variables, coefficients = variables[rows], coefficients[rows].astype(np.int64)
    spans = integers.span[variables]
    least = coefficients * (integers.low[variables] + spans * (coefficients < 0))
    bases = least.sum(axis=1) + constants[rows].astype(np.int64)
    for some, columns in by_count((spans > 0) & (coefficients != 0)):
        places = some[:, None], columns
        if (abs(coefficients[places]) > 1).any() or (spans[places] > 1).any():
            order = np.lexsort((spans[places], abs(coefficients[places])))
            places = some[:, None], np.take_along_axis(columns, order, axis=1)
        ids, factors, widths = variables[places], coefficients[places], spans[places]
        for same in alike(np.column_stack([abs(factors), widths, bases[some]])):
            weights = abs(factors[same[0]]).tolist()
            unit = math.gcd(*weights) or 1
            shape = tuple(weight // unit for weight in weights), tuple(widths[same[0]].tolist())
            yield Sums(rows[some[same]], ids[same], factors[same] > 0, *shape, int(bases[some[same[0]]]), unit)


def as_number(integers: Integers, variables: Ints, coefficients: Ints, constant: int) -> Number:
    """One row, for an adder."""
    terms = zip(variables.tolist(), coefficients.tolist(), strict=True)
    return Number.total(integers.number(variable) * factor for variable, factor in terms if factor) + int(constant)
