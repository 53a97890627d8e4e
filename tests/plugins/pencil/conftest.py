from itertools import product

import numpy as np
import pytest

import puzzlekit


@pytest.fixture
def solved():
    """Every solution, each as one flat tuple of its arrays."""

    def solved(puzzle):
        found = [np.concatenate([array.ravel() for array in one.values()]) for one in puzzlekit.solutions(puzzle)]
        return sorted(tuple(values.tolist()) for values in found)

    return solved


@pytest.fixture
def shadings():
    """Every grid of 0 and 1 that passes a test, in the form and order that `solved` gives."""

    def shadings(rows, cols, passes):
        every = product((0, 1), repeat=rows * cols)
        return [flat for flat in every if passes([flat[start : start + cols] for start in range(0, len(flat), cols)])]

    return shadings


@pytest.fixture
def one_piece():
    """Can each of the nodes be reached from the first?"""

    def one_piece(nodes, joined):
        reached = list(nodes)[:1]
        for node in reached:
            reached += [other for other in nodes if other not in reached and joined(node, other)]
        return len(reached) == len(nodes)

    return one_piece
