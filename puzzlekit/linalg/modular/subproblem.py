"""What the searches for a light solution share."""

import numpy as np

from puzzlekit.linalg.modular.arithmetic import narrowest
from puzzlekit.linalg.solution import Array

STEP_WORK = 200_000
"""What the interpreter costs in one step of a search, as a number of array entries."""


class Subproblem:
    """The vectors `start` + any combination of `generators`, with weights of 0 or more, and the lightest seen."""

    def __init__(self, start: Array, generators: Array, orders: list[int], weights: Array, modulus: int) -> None:
        self.start = start
        self.generators = generators
        self.orders = orders
        self.modulus = modulus
        self.weights = weights.astype(narrowest(int(weights.sum()) * (modulus - 1)))
        self.best = start
        self.weight = int(self.weigh(start))
        self.searched = 0.0
        """The share of the vectors that the exhaustive search has dealt with."""
        self.proven = False
        self.entry_work = 200 if start.dtype == object else 1 + start.itemsize

    def weigh(self, vectors: Array, cols: Array | slice = slice(None)) -> Array:
        """The weight of each vector along the last axis, which holds the unknowns `cols`."""
        return np.asarray((vectors * self.weights[cols]).sum(axis=-1, dtype=np.result_type(vectors, self.weights)))

    def offer(self, vector: Array) -> None:
        if (weight := int(self.weigh(vector))) < self.weight:
            self.best, self.weight = vector.copy(), weight
