import numpy as np
import pytest
from scipy.ndimage import label

from puzzlekit import Chance, Grid, ModelError
from puzzlekit.formats import checked_regions, write_regions

GRID = Grid(5, 8)


def assert_divides(areas, cells):
    assert sorted(cell for area in areas for cell in area) == sorted(cells)
    assert all(label(GRID.mask(area))[1] == 1 for area in areas)


@pytest.mark.parametrize("seed", range(5))
def test_cages(seed):
    numbers = np.random.default_rng(seed).integers(0, 6, GRID.shape)
    cells = [cell for cell in GRID if cell.col != seed]
    cages = GRID.random_cages(Chance(seed), (2, 3, 4), numbers, cells)
    assert_divides(cages, cells)
    assert all(len({numbers[cell] for cell in cage}) == len(cage) <= 4 for cage in cages)
    assert sum(len(cage) == 1 for cage in GRID.random_cages(Chance(seed), (2, 3, 4))) <= 2


@pytest.mark.parametrize("seed", range(5))
def test_regions(seed):
    seeds = [[(0, 0), (0, 1)], [(4, 7)], [(2, 3)]]
    regions = GRID.random_regions(Chance(seed), seeds)
    assert_divides(regions, GRID)
    assert all(set(start) <= set(region) for start, region in zip(seeds, regions, strict=True))


@pytest.mark.parametrize("seed", range(5))
def test_pieces(seed):
    mask = np.random.default_rng(seed).random(GRID.shape) < 0.5
    cells = [cell for cell in GRID if mask[cell]]
    assert_divides(GRID.pieces(cells), cells)
    assert len(GRID.pieces(cells)) == label(mask)[1]


def test_labels_are_the_inverse_of_regions():
    cages = GRID.random_cages(Chance(1), (2, 3, 4))
    assert list(GRID.regions(GRID.labels(cages))) == cages
    assert Grid(2, 2).labels([[(1, 1)], {(0, 0), (0, 1)}]) == ((1, 1), (-1, 0))


@pytest.mark.parametrize("sizes", [(2, 3, 4), (1,)])
@pytest.mark.parametrize("use", [GRID.regions, write_regions, lambda areas: checked_regions(areas, GRID.shape)])
def test_lists_of_cells_are_not_labels(use, sizes):
    with pytest.raises(ModelError, match=r"grid.labels\(areas\)"):
        use(GRID.random_cages(Chance(1), sizes))
