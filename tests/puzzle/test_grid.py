import inspect

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekit import Cell, Chance, Grid, ModelError

GRID = Grid(3, 4)


def as_sets(groups):
    return [set(group) for group in groups]


@pytest.mark.parametrize("diagonal", [False, True])
def test_neighbours_and_pairs(diagonal):
    def touch(a, b):
        steps = abs(a.row - b.row), abs(a.col - b.col)
        return max(steps) == 1 and (diagonal or min(steps) == 0)

    assert as_sets(GRID.neighbours(diagonal=diagonal)) == [{b for b in GRID if touch(a, b)} for a in GRID]
    assert sorted(GRID.pairs(diagonal=diagonal)) == [(a, b) for a in GRID for b in GRID if a < b and touch(a, b)]


@given(st.sets(st.sampled_from(list(GRID))))
def test_sight_and_runs_stop_at_walls(walls):
    def sees(a, b):
        between = {
            Cell(r, c) for r in range(min(a, b).row, max(a, b).row + 1) for c in range(min(a, b).col, max(a, b).col + 1)
        }
        return (a.row == b.row or a.col == b.col) and not between & walls

    free = [cell for cell in GRID if cell not in walls]
    assert [sorted(group) for group in GRID.sight(walls)] == [[b for b in GRID if sees(a, b)] for a in free]
    for axis in (0, 1):
        expected = {tuple(b for b in GRID if a[1 - axis] == b[1 - axis] and sees(a, b)) for a in free}
        assert sorted(GRID.runs(walls, axis)) == sorted(expected)


def test_boxes_regions_and_margins():
    assert Grid(4, 6).boxes(2, 3)[1] == ((0, 3), (0, 4), (0, 5), (1, 3), (1, 4), (1, 5))
    assert list(Grid(2, 2).regions(np.array([[5, -1], [2, 5]]))) == [((1, 0),), ((0, 0), (1, 1))]
    assert GRID.from_margin("bottom")[3] == ((2, 3), (1, 3), (0, 3))
    with pytest.raises(ModelError, match="r4c1 is off the board"):
        GRID.neighbours([Cell(3, 0)])


CELLS = [Cell(0, 0), Cell(0, 1), Cell(1, 3), Cell(2, 3)]
ON_CELLS = {
    "each": lambda cells: list(GRID.each(cells)),
    "mask": lambda cells: GRID.mask(cells).tolist(),
    "neighbours": lambda cells: list(GRID.neighbours(cells)),
    "labels": lambda cells: GRID.labels([cells]),
    "runs": lambda cells: list(GRID.runs(cells, 1)),
    "sight": lambda cells: (list(GRID.sight(cells)), list(GRID.sight([Cell(1, 1)], cells))),
    "pieces": GRID.pieces,
    "random_cages": lambda cells: GRID.random_cages(Chance(1), [2], cells=cells),
    "random_rectangles": lambda cells: GRID.random_rectangles(Chance(1), [2], cells),
    "random_tiling": lambda cells: GRID.random_tiling(Chance(1), 1, cells),
    "random_regions": lambda cells: GRID.random_regions(Chance(1), [cells, [Cell(2, 0)]]),
}


@pytest.mark.parametrize("method", ON_CELLS)
def test_a_mask_means_the_same_as_its_cells(method):
    mask = np.array([[cell in CELLS for cell in GRID]]).reshape(GRID.shape)
    assert ON_CELLS[method](mask) == ON_CELLS[method](mask.tolist()) == ON_CELLS[method](CELLS)
    with pytest.raises(ModelError, match="mask has shape"):
        ON_CELLS[method](mask.T)


def test_that_covers_every_method_which_takes_cells():
    methods = {name: each for name, each in vars(Grid).items() if inspect.isfunction(each) and name[0] != "_"}
    cells = {"cells", "walls", "areas", "seeds"}
    del methods["seen_from"]  # it only asks whether a cell is in a set of walls
    assert {name for name, each in methods.items() if cells & set(inspect.signature(each).parameters)} <= set(ON_CELLS)


def test_blocks_overlap_and_stay_on_the_board():
    assert list(Grid(2, 3).blocks(2, 2)) == [((0, 0), (0, 1), (1, 0), (1, 1)), ((0, 1), (0, 2), (1, 1), (1, 2))]
    assert len(Grid(4, 5).blocks(3, 2)) == 8
    assert len(Grid(1, 5).blocks(2, 2)) == len(Grid(2, 2).blocks(4, 1)) == 0


@pytest.mark.parametrize("seed", range(10))
def test_random_rectangles_cover_the_cells_once(seed):
    grid, chance = Grid(5, 7), Chance(seed)
    cells = chance.shuffled(grid)[seed:]
    areas = grid.random_rectangles(chance, [4, 6], cells)
    assert sorted(cell for area in areas for cell in area) == sorted(cells)
    assert all(len(area) == np.prod(np.ptp(area, axis=0) + 1) <= 6 for area in areas)


@pytest.mark.parametrize("seed", range(5))
def test_nothing_can_be_added_to_a_random_scatter(seed):
    grid = Grid(4, 6)

    def is_allowed(cells):
        return len(grid.pieces(cells)) == len(cells) and len(grid.pieces(~grid.mask(cells))) == 1

    scatter = grid.random_scatter(Chance(seed))
    assert is_allowed(scatter)
    assert not any(is_allowed([*scatter, cell]) for cell in grid if cell not in scatter)


def test_a_scatter_starts_from_those_of_the_first_cells_that_fit():
    first = [Cell(0, 1), Cell(1, 1), Cell(1, 0), Cell(3, 3)]  # the second touches the first, the third walls in r1c1
    assert set(Grid(5, 5).random_scatter(Chance(0), first)).intersection(first) == {(0, 1), (3, 3)}
