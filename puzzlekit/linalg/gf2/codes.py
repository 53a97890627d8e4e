"""The search for the lightest solution, restated as finding the nearest word of a few independent linear codes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import Bits, Words, pack, transpose, unpack
from puzzlekit.linalg.gf2.echelon import echelon
from puzzlekit.linalg.matrices import independent_rows

Weights = NDArray[Any]
"""Of int64, or of Python integers where a sum could overflow."""

Indices = NDArray[np.int64]

CHUNK_WORDS = 1 << 12
MOST_ENTRIES = 1 << 28
"""The largest generator matrix, at a byte an entry, that is searched as a code."""


@dataclass(eq=False)
class Code:
    """A choice c of rows costs the `weights`, all positive, of the places where c @ `generator` differs from `target`.

    The rows are independent, and `origin` gives each as a sum of the nullspace's generators. The other way round,
    row g of `reading` is the choice of rows that generator g amounts to. Each place stands for the unknowns that
    always flip together, and `unknowns` names the first of them.
    """

    generator: Bits
    target: Bits
    weights: Weights
    origin: Bits
    reading: Bits
    unknowns: Indices

    def __post_init__(self) -> None:
        self.dimension, self.length = self.generator.shape
        self.best: Bits = np.zeros(self.dimension, np.uint8)
        self.cost = int(self.weights[self.target == 1].sum())
        self.progress = f"searching 2^{self.dimension} solutions for a better one"
        self.total, self.amplitudes = int(self.weights.sum()), np.where(self.target, -self.weights, self.weights)
        """A word scores the amplitudes where it is 0, less those where it is 1. That is `total` less twice its cost."""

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
    columns, changes, unknowns = merged
    nullity, length = len(generators), len(changes)
    matrix = unpack(transpose(columns, nullity), length)
    rows, pivots = systematic(matrix, deadline)
    generator, origin = np.hsplit(unpack(rows[pivots < length], length + nullity), [length])
    codes = []
    for own in independent_rows(generator, deadline):
        places = np.flatnonzero(generator[own].any(axis=0))
        target, costs = (changes[places] < 0).view(np.uint8), np.abs(changes[places])
        own_rows = generator[own].take(places, axis=1)
        codes.append(Code(own_rows, target, costs, origin[own], matrix[:, pivots[own]], unknowns[places]))
    return codes


def systematic(generator: Bits, deadline: Deadline) -> tuple[Words, Indices]:
    """Reduce [generator | I], so that each row ends with the choice of old rows that makes it."""
    return echelon(pack(np.hstack([generator, np.eye(len(generator), dtype=np.uint8)])), deadline)


def _merge_unknowns(
    generators: Words, particular: Bits, weights: NDArray[Any], deadline: Deadline
) -> tuple[Words, Weights, Indices] | None:
    """Unknowns with one column of the nullspace flip together. Return each column, its flip's cost and an unknown."""
    exact = exact_type(weights)
    columns, unknowns = transpose(generators[:, :0], 0), np.zeros(0, np.int64)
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
        unknowns = np.append(unknowns, chunk.start + np.arange(len(signed)))[order[firsts]]
        if (len(columns) + len(generators)) * max(len(generators), 128) > MOST_ENTRIES:
            return None
        deadline.check()
    matters = columns.any(axis=1) & (changes != 0)
    return columns[matters], changes[matters], unknowns[matters]
