"""The totalizer encoding of a sum: a tree of unary numbers, generalised to take weights and integers."""

from dataclasses import dataclass

import numpy as np

from puzzlekit.backends.sat.cnf import FALSE, TRUE, Cnf
from puzzlekit.model.blocks import Ints


@dataclass(frozen=True)
class Unary:
    """An array of numbers that can each take the same values."""

    values: Ints
    """In rising order, from 0."""
    at_least: Ints
    """Along the last axis: whether the number is at least each of the values, and then FALSE."""

    def reaches(self, thresholds: Ints) -> Ints:
        return self.at_least[..., np.searchsorted(self.values, thresholds)]

    def part(self, terms: slice) -> "Unary":
        return Unary(self.values, self.at_least[:, terms])


def sum_reaches(cnf: Cnf, kinds: list[Unary], thresholds: Ints) -> Ints:
    """For each row and each of the rising thresholds, whether the row's terms add up to at least that.

    Each kind has a row of like terms for each sum. Partial sums are not told apart above the last threshold.
    """
    cap, parts = max(int(thresholds[-1]), 1), list[Unary]()
    for kind in kinds:
        while (count := kind.at_least.shape[1]) > (1 if len(kinds) > 1 else 3):
            half = count // 2
            parts += [kind.part(np.s_[-1:])] * (count % 2)
            kind = _capped_sum(cnf, kind.part(np.s_[:half]), kind.part(np.s_[half : 2 * half]), cap)
        parts += [kind.part(np.s_[term : term + 1]) for term in range(count)]
    total, *others = sorted(parts, key=lambda part: int(part.values[-1]))
    for other in others[:-1]:
        total = _capped_sum(cnf, total, other, cap)
    return (_pair_reaches(cnf, total, others[-1], thresholds) if others else total.reaches(thresholds))[:, 0]


def _capped_sum(cnf: Cnf, first: Unary, second: Unary, cap: int) -> Unary:
    values = np.unique(np.minimum(first.values[:, None] + second.values, cap))
    return Unary(values, _pair_reaches(cnf, first, second, np.append(values, np.iinfo(np.int64).max)))


def _pair_reaches(cnf: Cnf, first: Unary, second: Unary, thresholds: Ints) -> Ints:
    if len(first.values) > len(second.values):
        first, second = second, first
    shape = first.at_least.shape[:-1]
    reached = np.empty((*shape, len(thresholds)), np.int32)
    reached[:] = np.where(thresholds <= 0, TRUE, FALSE)
    undecided = (thresholds > 0) & (thresholds <= first.values[-1] + second.values[-1])
    results = reached[..., undecided] = cnf.fresh(*shape, int(undecided.sum()))
    # With the first at its i-th value, the sum reaches threshold t just when the second reaches its needed[t, i]-th.
    needed = np.searchsorted(second.values, thresholds[undecided, None] - first.values)
    changes = needed[:, 1:] != needed[:, :-1]
    always = np.ones((len(needed), 1), bool)
    cnf.expect(2 * needed.size * int(np.prod(shape)))
    t, i = np.nonzero(np.hstack([always, changes]) & (needed < len(second.values)))
    cnf.add(-first.at_least[..., i], -second.at_least[..., needed[t, i]], results[..., t])
    t, i = np.nonzero(np.hstack([changes, always]) & (needed > 0))
    cnf.add(first.at_least[..., i + 1], second.at_least[..., needed[t, i]], -results[..., t])
    return reached
