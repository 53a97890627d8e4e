"""The groups of a room layout, against their definitions."""

import pickle
from itertools import pairwise

import pytest

from puzzlekit import Chance, Grid, Model, RoomLayout, count


def layout(seed):
    chance = Chance(seed)
    grid = Grid(chance.pick(range(1, 6)), chance.pick(range(1, 7)))
    return grid, RoomLayout(grid.labels(grid.random_cages(chance, [1, 3, 6, 30])))


@pytest.mark.parametrize("seed", range(25))
def test_the_groups_are_those_of_the_definitions(seed):
    grid, rooms = layout(seed)
    room = {cell: rooms[cell.row][cell.col] for cell in grid}
    assert list(rooms.at(list(grid))) == [tuple(other for other in grid if room[other] == room[cell]) for cell in grid]
    assert list(rooms.at(rooms.firsts)) == list(rooms.cells)
    facing = {(cell, to) for cell in grid for to in grid.beside(cell) if cell < to and room[cell] != room[to]}
    assert sorted(rooms.borders) == sorted(facing)
    assert set(map(tuple, rooms.neighbours.tolist())) == {tuple(sorted(map(room.get, pair))) for pair in facing}
    near = {(cell, to) for cell, to in grid.pairs(diagonal=True) if room[cell] != room[to]}
    assert (set(rooms.touching), set(rooms.joins)) == (near, set(grid.pairs()) - facing)
    stretches = [each for axis in (0, 1) for length in range(2, 7) for each in grid.windows(length, axis)]
    for borders in (1, 2, 3):
        crossings = {each: [pair in facing for pair in pairwise(each)] for each in stretches}
        shortest = [each for each, steps in crossings.items() if sum(steps) == borders and steps[0] and steps[-1]]
        assert sorted(rooms.spans(borders)) == sorted(shortest)


def test_each_room_is_connected_by_itself():
    rooms, model = RoomLayout([[0, 0, 0, 1], [2, 1, 1, 1]], loose=[((1, 1), (1, 2))]), Model()
    for in_one_piece in rooms.connected(model.answer("x", (2, 4))):
        model.rule("a room's cells are in one piece", in_one_piece)
    runs_in_three = 1 + 3 + 2 + 1
    assert count(model).count == runs_in_three * (runs_in_three + 1) * 2  # the loose border cuts one cell off


def test_a_layout_is_its_rows_of_labels():
    rooms = RoomLayout([[0, 0], [1, 0]])
    assert len(rooms.cells) == 2
    assert pickle.loads(pickle.dumps(rooms)) == rooms == ((0, 0), (1, 0))
