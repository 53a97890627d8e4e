"""The exhaustive search for the lightest vector: branch and bound, a whole batch of branches at each step.

An unknown is settled once the last generator that changes it has its coefficient. Weights are never negative, so what
the settled unknowns weigh is a bound. The last few generators are not branched on but weighed all at once.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzlekit.linalg.modular.arithmetic import reduced
from puzzlekit.linalg.modular.subproblem import STEP_WORK, Subproblem
from puzzlekit.linalg.modular.walsh import Transform
from puzzlekit.linalg.solution import Array

BATCH_ENTRIES = 2**19
STACK_ENTRIES = 2**25


class Batch(NamedTuple):
    """Vectors in which the first generators have their coefficients, and where they lie in the search from 0 to 1."""

    vectors: Array
    bounds: Array
    begin: float
    extent: float
    scanned: int = 0
    """Entries that were weighed to find them, which is all the work when few branches are kept."""


def branch_and_bound(part: Subproblem) -> Iterator[int]:
    """Offer the lightest vector and mark it proven, yielding the work of each step."""
    width = len(part.start)
    leaves = Transform(part)
    depth = len(part.orders) - len(leaves.orders)
    last_change = len(part.orders) - 1 - (part.generators[::-1] != 0).argmax(axis=0)
    size = max(1, min(BATCH_ENTRIES // max(width, leaves.entries), STACK_ENTRIES // (width * depth + 1)))
    size = max(1, size // 16) if part.start.dtype == object else size

    stack = [iter([Batch(part.start[None], np.zeros(1, dtype=part.weights.dtype), 0.0, 1.0)])]
    while stack and part.weight > 0:
        level = len(stack) - 1
        batch = next(stack[-1], None)
        if batch is None:
            stack.pop()
            continue
        part.searched = batch.begin
        work = STEP_WORK + 2 * (batch.vectors.size + batch.scanned) * part.entry_work
        if len(batch.vectors) and level < depth:
            stack.append(_branches(part, batch, level, np.flatnonzero(last_change == level), size))
        elif len(batch.vectors):
            work += leaves.offer_lightest(batch.vectors)
        part.proven = depth == 0
        yield work
    part.proven = True


def _branches(part: Subproblem, batch: Batch, level: int, settled: Array, size: int) -> Iterator[Batch]:
    """Add each multiple of one generator to each vector, and keep those that could still be the lightest."""
    move, modulus, order = part.generators[level], part.modulus, part.orders[level]
    known = batch.vectors[:, None, settled]
    # Where the generator has its least entry and the vectors have less, the weight only grows with the multiple.
    rising = (move[settled] == modulus // order) & (known < modulus // order).all(axis=(0, 1))
    slope = int(part.weights[settled][rising].sum()) * (modulus // order)
    stride = max(1, 8 * size // len(batch.vectors))
    for first in range(0, order, stride):
        if first * slope >= part.weight:
            return
        multiples = first + np.arange(min(stride, order - first)).astype(move.dtype)
        values = reduced(known + multiples[:, None] * move[settled], modulus)
        bounds = batch.bounds[:, None] + part.weigh(values, settled)
        parents, picks = np.nonzero(bounds < part.weight)
        pieces = max(1, math.ceil(len(parents) / size))  # an empty one still lets the caller look at the time
        extent = batch.extent * (len(multiples) / order) / pieces
        for piece in range(pieces):
            parent, pick = parents[piece::pieces], picks[piece::pieces]
            vectors = reduced(batch.vectors[parent] + multiples[pick, None] * move, modulus)
            begin = batch.begin + batch.extent * (first / order) + piece * extent
            yield Batch(vectors, bounds[parent, pick], begin, extent, values.size // pieces)
