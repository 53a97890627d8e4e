"""Rays and neighbourhoods, against brute force on all the boards of a small size."""

from itertools import product, takewhile

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import Cell, Grid, InputError, Model, ModelError

BACKENDS = ["sat", "cpsat", "python-constraint", "backtracking"]


def agree(shape, values, rule, judge, backend):
    model = Model()
    model.rule("it holds", rule(model.answer("x", shape, values)))
    boards = (np.reshape(each, shape) for each in product(values, repeat=shape[0] * shape[1]))
    wanted = [board.tolist() for board in boards if judge(board)]
    assert sorted(each["x"].tolist() for each in pk.solutions(model, backend)) == wanted
    return len(wanted)


def test_a_ray_ends_at_the_edge_a_wall_or_its_reach():
    grid, cells = Grid(3, 4), [Cell(1, 0), Cell(2, 3)]
    assert list(pk.rays(grid, cells, "right")) == [((1, 1), (1, 2), (1, 3)), ()]
    assert list(pk.rays(grid, cells, ["up", "up-left"])) == [((0, 0),), ((1, 2), (0, 1))]
    assert list(pk.rays(grid, cells, ["right", "left"], walls=[(1, 2)], reach=[3, 2])) == [((1, 1),), ((2, 2), (2, 1))]
    assert list(pk.rays(grid, [], "up", reach=[])) == list(pk.rays(grid, [], [])) == []
    with pytest.raises(ModelError, match="no direction 'north'"):
        pk.rays(grid, cells, "north")
    with pytest.raises(InputError, match="too open"):
        pk.rays(Grid(400, 400), np.ones((400, 400), bool), "up")


def test_neighbourhoods_leave_out_what_is_off_the_board():
    grid = Grid(2, 3)
    assert list(pk.around(grid, [(0, 0), (1, 2)], [(1, 2), (-1, -2), (0, -1)])) == [((1, 2),), ((0, 0), (1, 1))]
    assert list(pk.at_corners(grid, [(0, 0), (2, 1)])) == [((0, 0),), ((1, 0), (1, 1))]
    assert sum(map(len, pk.at_corners(grid, np.ones((3, 4), bool)))) == 4 * 6


@pytest.mark.parametrize("backend", BACKENDS)
def test_run_lengths(backend):
    lines = pk.rays(Grid(2, 4), [(0, 0), (1, 2), (0, 3), (1, 3)], ["right", "left", "right", "up"])

    def judge(board):
        return sum(len(list(takewhile(board.item, line))) for line in lines) == 3

    assert agree((2, 4), range(2), lambda x: pk.run_length(x[lines]).sum() == 3, judge, backend)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("numbers", [(0, 0), (1, 3), (2, 1), (3, 2), (4, 4), (5, 1), (-1, 0), (99, 2)], ids=str)
def test_what_a_cell_sees(numbers, backend):
    grid, clues = Grid(2, 4), list(zip([(0, 0), (1, 2)], numbers, strict=True))

    def judge(board):
        walls = {cell for cell in grid if not board[cell]}
        return all(len(grid.seen_from(cell, walls - {cell})) - 1 == number for cell, number in clues)

    assert bool(agree((2, 4), range(2), lambda x: pk.sees(x, clues), judge, backend)) == (0 <= numbers[0] <= 4)


@pytest.mark.parametrize("backend", BACKENDS)
def test_first_seen(backend):
    lines = pk.rays(Grid(1, 5), [(0, 0), (0, 2), (0, 4)], ["right", "left", "right"])

    def judge(board):
        return [next(filter(None, map(board.item, line)), 0) for line in lines] == [2, 1, 0]

    assert agree((1, 5), range(3), lambda x: pk.first_seen(x[lines]) == [2, 1, 0], judge, backend)


def runs_of(board, row, col):
    padded = np.pad(board, 1)[row : row + 3, col : col + 3]
    ring = padded[[0, 0, 0, 1, 2, 2, 2, 1], [0, 1, 2, 2, 2, 1, 0, 0]].tolist()
    starts = [at for at in range(8) if ring[at] and not ring[at - 1]]
    return sorted(len(list(takewhile(bool, ring[at:] + ring[:at]))) for at in starts) or [sum(ring)]


@pytest.mark.parametrize(
    ("lengths", "fits", "count"),
    [
        ((0,), lambda runs: runs == [0], 2),
        ((8,), lambda runs: runs == [8], 2),
        ((3, 1), lambda runs: runs == [1, 3], 48),
        (("?",), lambda runs: len(runs) == 1, 116),
        ((2, "?", "?"), lambda runs: len(runs) == 3 and 2 in runs, 64),
        ((4, 4), lambda runs: False, 0),
    ],
)
@pytest.mark.parametrize("backend", BACKENDS)
def test_runs_round_a_cell(lengths, fits, count, backend):
    def rule(x):
        return pk.runs_around(x, [((1, 1), lengths)])

    assert agree((3, 3), range(2), rule, lambda board: fits(runs_of(board, 1, 1)), backend) == count


def test_clues_at_the_edge_keep_their_order():
    clues = [((0, 0), (1, 1)), ((1, 1), (1, 3)), ((1, 3), (1, 1))]

    def judge(board):
        return all(runs_of(board, *cell) == list(lengths) for cell, lengths in clues)

    assert agree((2, 4), range(2), lambda x: pk.runs_around(x, clues), judge, "sat")
    model = Model()
    model.rule("{} has its runs", pk.runs_around(model.answer("x", (2, 4)), clues), each=clues)
    (broken,) = pk.check(model, answer={"x": [[0, 1, 0, 1], [1, 0, 1, 0]]}).broken
    assert broken.startswith("(1, 1) has its runs")


def test_many_clues_that_see_far_are_refused():
    board = Model().answer("x", (100, 100))
    with pytest.raises(InputError, match="limited to 400,000 cells"):
        pk.sees(board, [((row, col), 150) for row in range(50) for col in range(50)])
