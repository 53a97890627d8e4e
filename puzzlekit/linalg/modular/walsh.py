"""The weights of a vector plus every combination of a few generators, by a Walsh-Hadamard transform for any modulus.

Unknowns with the same entries in those generators move together, so they are summed first: `table[s, g]` is what the
unknowns with entries g weigh when s is added to each. A butterfly then trades one generator's entry for its
coefficient t, by summing over the entries with s moved on by t times each. At the end `table[0, t]` is the weight of
combination t, at a cost that does not grow with the number of unknowns.
"""

import math

import numpy as np

from puzzlekit.linalg.modular.arithmetic import reduced
from puzzlekit.linalg.modular.subproblem import STEP_WORK, Subproblem
from puzzlekit.linalg.solution import Array

TABLE_ENTRIES = 2**15
GATHER_WORK = 12
"""What it costs to bring one unknown into the table, in additions."""


class Transform:
    """Covers as many of a part's last generators as is cheapest, which for a large modulus is none."""

    def __init__(self, part: Subproblem) -> None:
        self._part = part
        # The table fits the cache, unless there are so many unknowns that bringing them in would be most of the work.
        room = TABLE_ENTRIES * min(1 + len(part.start) // 1024, 128)
        tails = [part.orders[-count:] for count in range(1, min(len(part.orders), room.bit_length()) + 1)]
        fitting = [[], *(tail for tail in tails if part.modulus * math.prod(tail) <= room)]
        self.orders = min(fitting, key=lambda tail: self._work(tail) / math.prod(tail))
        self.entries = part.modulus * math.prod(self.orders) if self.orders else 1
        self._moves = part.generators[len(part.orders) - len(self.orders) :]
        patterns = np.zeros(len(part.start), dtype=np.int64)
        for move, order in zip(self._moves, self.orders, strict=True):
            patterns = patterns * order + move // (part.modulus // order)
        self._by_pattern = np.argsort(patterns, kind="stable")
        self._patterns, self._firsts = np.unique(patterns[self._by_pattern], return_index=True)

    def offer_lightest(self, vectors: Array) -> int:
        """Offer the lightest that any of the vectors can become, and return the work done."""
        part = self._part
        weights = self._weights(vectors) if self.orders else part.weigh(vectors)[None]
        if weights.min() < part.weight:
            *coefficients, index = np.unravel_index(weights.argmin(), (*self.orders, len(vectors)))
            vector = vectors[index]
            for coefficient, move in zip(coefficients, self._moves, strict=True):
                vector = reduced(vector + int(coefficient) * move, part.modulus)
            part.offer(vector)
        calls = sum(order**2 for order in self.orders)
        entry_work = 200 if weights.dtype == object else 1
        return calls * STEP_WORK // 16 + len(vectors) * self._work(self.orders) * entry_work

    def _work(self, orders: list[int]) -> int:
        """For one vector."""
        gather = GATHER_WORK * len(self._part.start)
        return self._part.modulus * (gather + math.prod(orders) * sum(orders)) if orders else gather // 2

    def _weights(self, vectors: Array) -> Array:
        modulus = self._part.modulus
        values = np.ascontiguousarray(vectors.T[self._by_pattern])
        weights = self._part.weights[self._by_pattern, None]
        table = np.zeros((modulus, math.prod(self.orders), len(vectors)), dtype=weights.dtype)
        for shift in range(modulus):
            costs = reduced(values + shift, modulus) * weights
            table[shift, self._patterns] = np.add.reduceat(costs, self._firsts, dtype=table.dtype)
        # NumPy is quick only on long runs, so each half of the generators takes its turn on the outer axes.
        half = len(self.orders) // 2
        for orders in self.orders[:half], self.orders[half:]:
            done = 1
            for order in orders:
                table = _butterfly(table.reshape(modulus, done, order, -1))
                done *= order
            table = table.reshape(modulus, done, -1, len(vectors)).swapaxes(1, 2)
        return np.asarray(table[0])


def _butterfly(table: Array) -> Array:
    modulus, _, order, _ = table.shape
    result = np.empty_like(table)
    for coefficient in range(order):
        total = result[:, :, coefficient]
        total[...] = table[:, :, 0]
        for entry in range(1, order):
            turn = coefficient * entry * (modulus // order) % modulus
            total[: modulus - turn] += table[turn:, :, entry]
            total[modulus - turn :] += table[:turn, :, entry]
    return result
