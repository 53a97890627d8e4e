"""The search for the lightest solution, restated as finding the nearest word of a few independent linear codes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import Bits, Words, pack, transpose, unpack
from puzzlekit.linalg.gf2.echelon import echelon

Weights = NDArray[Any]
"""Of int64, or of Python integers where a sum could overflow."""

CHUNK_WORDS = 1 << 12
MOST_ENTRIES = 1 << 28
"""The largest generator matrix, at a byte an entry, that is searched as a code."""


@dataclass(eq=False)
class Code:
    """A choice c of rows costs the `weights`, all positive, of the places where c @ `generator` differs from `target`.

    The rows are independent, and `origin` gives each as a sum of the nullspace's generators. The other way round,
    row g of `reading` is the choice of rows that generator g amounts to.
    """

    generator: Bits
    target: Bits
    weights: Weights
    origin: Bits
    reading: Bits

    def __post_init__(self) -> None:
        self.dimension, self.length = self.generator.shape
        self.best: Bits = np.zeros(self.dimension, np.uint8)
        self.cost = int(self.weights[self.target == 1].sum())
        self.weighed = 0.0
        """The fraction of all words that the transform has been through."""

    def offer(self, choice: Bits, cost: int) -> None:
        """Keep a choice if it beats the best so far."""
        if cost < self.cost:
            self.best, self.cost = choice, cost

    def offer_solution(self, generators: Bits) -> None:
        """Offer this code's part of the solution that a choice of the nullspace's generators makes."""
        choice = sum_of_rows(self.reading, generators)
        self.offer(choice, int(self.weights[self.errors(choice) == 1].sum()))

    def errors(self, choice: Bits) -> Bits:
        return sum_of_rows(self.generator, choice) ^ self.target


def best_choice(codes: list[Code], nullity: int) -> Bits:
    """The choice of the nullspace's generators that gives every code its best word."""
    choice = np.zeros(nullity, np.uint8)
    for code in codes:
        choice ^= sum_of_rows(code.origin, code.best)
    return choice


def sum_of_rows(matrix: Bits, choice: Bits) -> Bits:
    return np.asarray(np.bitwise_xor.reduce(matrix[choice == 1], axis=0))


def exact_type(weights: NDArray[Any]) -> type:
    """A type in which twice the sum of the weights' magnitudes cannot overflow."""
    return np.int64 if max(int(weights.max()), -int(weights.min())) * len(weights) < 2**62 else object


def codes_of(generators: Words, particular: Bits, weights: NDArray[Any], deadline: Deadline) -> list[Code] | None:
    """The codes whose costs add up to the weight of a solution, less a constant. None if they are too large."""
    merged = _merge_unknowns(generators, particular, weights, deadline)
    if merged is None:
        return None
    columns, changes = merged
    nullity, length = len(generators), len(changes)
    matrix = unpack(transpose(columns, nullity), length)
    rows, pivots = systematic(matrix, deadline)
    generator, origin = np.hsplit(unpack(rows[pivots < length], length + nullity), [length])
    target = (changes < 0).view(np.uint8)
    return [
        Code(
            generator[np.ix_(own, places)], target[places], np.abs(changes[places]), origin[own], matrix[:, pivots[own]]
        )
        for own, places in _components(generator, deadline)
    ]


def systematic(generator: Bits, deadline: Deadline) -> tuple[Words, NDArray[np.int64]]:
    """Reduce [generator | I], so that each row ends with the choice of old rows that makes it."""
    return echelon(pack(np.hstack([generator, np.eye(len(generator), dtype=np.uint8)])), deadline)


def _merge_unknowns(
    generators: Words, particular: Bits, weights: NDArray[Any], deadline: Deadline
) -> tuple[Words, Weights] | None:
    """Unknowns with one column of the nullspace flip together. Return each column, and what that flip adds."""
    exact = exact_type(weights)
    columns = transpose(generators[:, :0], 0)
    changes: Weights = np.zeros(0, exact)
    for word in range(0, generators.shape[1], CHUNK_WORDS):
        chunk = slice(64 * word, 64 * (word + CHUNK_WORDS))
        signed: Weights = weights[chunk].astype(exact)
        signed[particular[chunk] == 1] *= -1
        columns = np.vstack([columns, transpose(generators[:, word : word + CHUNK_WORDS], len(signed))])
        order = np.lexsort(columns.T)
        columns = columns[order]
        firsts = np.flatnonzero(np.append(True, (columns[1:] != columns[:-1]).any(axis=1)))
        columns, changes = columns[firsts], np.add.reduceat(np.append(changes, signed)[order], firsts)
        if (len(columns) + len(generators)) * max(len(generators), 128) > MOST_ENTRIES:
            return None
        deadline.check()
    matters = columns.any(axis=1) & (changes != 0)
    return columns[matters], changes[matters]


def _components(generator: Bits, deadline: Deadline) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int64]]]:
    """Rows and columns that share no 1 with the rest. In systematic form, no other basis splits them further."""
    labels = np.arange(generator.shape[1])
    for row in generator:
        met = labels[row == 1]
        joined = np.zeros(len(labels), bool)
        joined[met] = True
        labels[joined[labels]] = met[0]
        deadline.check()
    row_labels = labels[[row.argmax() for row in generator]]
    for label in sorted(set(row_labels.tolist())):
        yield np.flatnonzero(row_labels == label), np.flatnonzero(labels == label)
