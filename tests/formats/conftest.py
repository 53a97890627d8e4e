import numpy as np
import pytest

from puzzlekit.formats.regions import regions_within


@pytest.fixture(scope="session")
def random_regions():
    def make(shape, seed):
        random = np.random.default_rng(seed)
        (rows, cols), density = shape, random.choice([0, 0.5, 0.7, 1])
        return regions_within(random.random((rows, cols - 1)) < density, random.random((rows - 1, cols)) < density)

    return make


@pytest.fixture(scope="session")
def random_rows():
    """Boards from full to empty, so that runs of blanks pass every letter's length."""

    def make(shape, seed, values):
        random = np.random.default_rng(seed)
        given = random.random(shape) < random.choice([0, 0.03, 0.4, 1])
        return tuple(tuple(int(random.choice(values)) if cell else None for cell in row) for row in given)

    return make
