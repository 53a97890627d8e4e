"""Searches by information sets: as many places as a code has rows, on which a word can be anything.

A near word differs from the target in few places, so it is a few flips from the word that matches the target on a
well-chosen set. Each search yields the work that it has done, in units of about a nanosecond.
"""

from collections.abc import Iterator
from itertools import combinations, cycle

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import Words, ones, pack, unpack
from puzzlekit.linalg.gf2.codes import Code, Weights, systematic

PAIR_WORDS = 1 << 19
"""The largest table of sums of two rows."""


class InformationSet:
    """The first independent places in `order`. A word is held as its errors, in that order, and then its choice."""

    def __init__(self, code: Code, order: NDArray[np.int64], deadline: Deadline) -> None:
        self.code, self.order = code, order
        self.rows, pivots = systematic(code.generator.take(order, axis=1), deadline)
        self.places = order[pivots]
        target = pack(code.target[order][None], spare=code.dimension)[0]
        self.match = target ^ np.bitwise_xor.reduce(self.rows[code.target[self.places] == 1], axis=0)
        weights = code.weights[order]
        self.planes = pack(weights >> np.arange(int(weights.max()).bit_length())[:, None], spare=code.dimension)
        self.work = 200_000 + code.dimension * (code.dimension * (60 + len(target)) + 2 * code.length)

    def costs(self, words: Words) -> Weights:
        """Weigh errors one binary digit of the weights at a time."""
        total = np.zeros(len(words), self.code.weights.dtype)
        for digit, plane in enumerate(self.planes):
            total += ones(words & plane).astype(total.dtype, copy=False) << digit
        return total

    def try_words(self, words: Words) -> int:
        """Offer the best of some words, and return the work done."""
        costs = self.costs(words)
        best = costs.argmin()
        choice = unpack(words[best], self.code.length + self.code.dimension)[self.code.length :]
        self.code.offer(choice, int(costs[best]))
        return 10_000 + len(self.planes) * (10_000 + 2 * words.size)

    def try_errors(self, errors: int) -> Iterator[int]:
        """Try every word that has exactly this many errors on the set."""
        dimension = len(self.rows)
        if errors == 0:
            yield self.try_words(self.match[None])
            return
        # The last one or two flips come from a table, sorted by their first row.
        first, table, depth = np.arange(dimension), self.rows, 1
        if errors > 1 and dimension * self.rows.size <= 2 * PAIR_WORDS:
            first, second = np.triu_indices(dimension, 1)
            table, depth = self.rows[first] ^ self.rows[second], 2
        for flips in combinations(range(dimension - depth), errors - depth):
            start = np.searchsorted(first, flips[-1], side="right") if flips else 0
            yield self.try_words(table[start:] ^ self.match ^ np.bitwise_xor.reduce(self.rows[list(flips)], axis=0))


def brouwer_zimmermann(code: Code, deadline: Deadline) -> Iterator[int]:
    """End once the best word is proven nearest, by Brouwer and Zimmermann's argument.

    The weights are shared out among information sets. When a set has been tried with up to e errors, any word not yet
    seen has more than e there, and so costs that set's share e + 1 times over.
    """
    spare = code.weights.copy()
    shares: list[tuple[NDArray[np.int64], int]] = []
    bound = 0
    while bound < code.cost:
        chosen = InformationSet(code, np.argsort(-spare, kind="stable"), deadline)
        share = int(spare[chosen.places].min())
        if share == 0:
            break
        spare[chosen.places] -= share
        shares.append((chosen.places, share))
        yield chosen.work + sum(chosen.try_errors(0)) + sum(chosen.try_errors(1))
        bound += 2 * share
    for errors in range(2, code.dimension + 1):
        for places, share in shares:
            if bound >= code.cost:
                return
            chosen = InformationSet(code, np.append(places, np.delete(np.arange(code.length), places)), deadline)
            yield chosen.work
            yield from chosen.try_errors(errors)
            bound += share


def random_search(code: Code, deadline: Deadline) -> Iterator[int]:
    """Try up to two errors on one random set after another, for ever (Lee and Brickell's method)."""
    random = np.random.default_rng(0)
    for near_best in cycle((False, True)):
        # Heavy places come first, and every other time only those that the best word has right.
        merit = code.weights.astype(float) * random.random(code.length)
        if near_best:
            merit[code.errors(code.best) == 1] = 0
        chosen = InformationSet(code, np.argsort(-merit, kind="stable"), deadline)
        yield chosen.work + sum(chosen.try_errors(1))
        yield from chosen.try_errors(2)
