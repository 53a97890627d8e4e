"""Placements and their covers, against brute force on all the answers of small boards."""

from itertools import permutations, product

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import Cell, Grid, InputError, Model, ModelError, Placements
from puzzlekit.formats.regions import regions_within, walls_round

BACKENDS = ["sat", "cpsat", "python-constraint", "backtracking"]


def found(model, backend):
    return sorted(np.concatenate([a.ravel() for a in each.values()]).tolist() for each in pk.solutions(model, backend))


def rectangle_model(grid, clues):
    model = Model()
    borders = model.answer("right", (grid.rows, grid.cols - 1)), model.answer("below", (grid.rows - 1, grid.cols))
    cover = Placements.rectangles(grid, clues).divide(model, borders, "rectangle")
    model.rule("{} has a rectangle", cover.counts == 1, each=clues)
    return model


def is_division(grid, flags, clues):
    right, below = np.reshape(flags[:4], (2, 2)) == 1, np.reshape(flags[4:], (1, 3)) == 1
    labels = regions_within(right, below)
    for room in grid.regions(labels):
        held = [number for cell, number in clues if cell in room]
        if held not in (["?"], [len(room)]) or len(room) != np.prod(np.ptp(room, axis=0) + 1):
            return False
    return all(map(np.array_equal, walls_round(labels), (right, below)))


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    ("numbers", "count"), [("?....?", 3), ("2.?.?.", 4), ("4....2", 1), ("4....3", 0), ("......", 0), ("9.....", 0)]
)
def test_rectangles_divide_a_board(numbers, count, backend):
    grid = Grid(2, 3)
    clues = [
        (cell, mark if mark == "?" else int(mark)) for cell, mark in zip(grid, numbers, strict=True) if mark != "."
    ]
    wanted = [list(flags) for flags in product((0, 1), repeat=7) if is_division(grid, flags, clues)]
    assert found(rectangle_model(grid, clues), backend) == wanted
    assert len(wanted) == count


@pytest.mark.parametrize("seed", range(10))
def test_every_rectangle_with_one_clue_is_listed(seed):
    grid, chance = Grid(5, 6), pk.Chance(seed)
    clues = {cell: chance.pick(["?", 2, 6, 4]) for cell in chance.shuffled(grid)[: 2 * seed]}
    every = [block for height in range(1, 6) for width in range(1, 7) for block in grid.blocks(height, width)]
    wanted = [each for each in every if [clues[cell] for cell in each if cell in clues] in (["?"], [len(each)])]
    assert sorted(Placements.rectangles(grid, clues.items())) == sorted(wanted)


def test_a_shape_is_turned_and_mirrored_and_stays_in_its_room():
    counts = [len(Placements.polyominoes(Grid(3, 3), {"L": "#./#./##"}, mirrored=each)) for each in (True, False)]
    assert counts == [16, 8]
    assert list(Placements.polyominoes(Grid(2, 2), {"bar": "##"}, [[0, 1], [0, -1]])) == [((0, 0), (1, 0))]
    with pytest.raises(ModelError, match="a shape is rows"):
        Placements.polyominoes(Grid(2, 2), {"L": "x./xx"})


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_fleet_whose_ships_do_not_touch(backend):
    grid, model = Grid(2, 4), Model()
    ships = model.answer("x", grid.shape)
    cover = Placements.polyominoes(grid, {"boat": "#", "ship": "##"}).fill(model, ships, "{} is in a ship")
    model.rule("the fleet is complete", cover.counts == [1, 1])
    model.rule("{} is clear", ~(ships & cover.touching(diagonal=True)))
    model.rule("{} is no boat", ~cover.shapes[0, 0, 0])

    def is_fleet(flags):
        pieces = sorted(grid.pieces(np.reshape(flags, grid.shape) == 1), key=len)
        if list(map(len, pieces)) != [1, 2] or pieces[0] == ((0, 0),):
            return False
        return all(abs(cell.col - pieces[0][0].col) > 1 for cell in pieces[1])

    assert found(model, backend) == [list(flags) for flags in product((0, 1), repeat=8) if is_fleet(flags)]


def matching_model(grid, trees):
    model = Model()
    cover = Placements.beside(grid, trees, "tent").fill(model, model.answer("x", grid.shape), "{} has a tree")
    model.rule("{} has a tent", cover.counts == 1, each=trees)
    return model


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_matching_counts_once_however_it_is_paired(backend):
    grid, trees = Grid(2, 4), [Cell(0, 0), Cell(1, 1), Cell(1, 2)]

    def is_matched(flags):
        tents = [cell for cell, flag in zip(grid, flags, strict=True) if flag]
        orders = permutations(tents) if len(tents) == len(trees) and not set(tents) & set(trees) else ()
        return any(all(tent in grid.beside(tree) for tent, tree in zip(each, trees, strict=True)) for each in orders)

    assert found(matching_model(grid, trees), backend) == [list(f) for f in product((0, 1), repeat=8) if is_matched(f)]


def test_two_owners_cannot_share_a_partner():
    assert (
        pk.check(matching_model(Grid(1, 4), [Cell(0, 0), Cell(0, 2)]), answer={"x": [[0, 1, 0, 0]]}).status == "wrong"
    )


def test_an_unfinished_answer_is_wrong_once_an_owner_has_no_placement():
    model = matching_model(Grid(1, 4), [Cell(0, 1)])
    assert pk.check(model, answer={"x": [[0, None, None, None]]}).status == "incomplete"
    assert pk.check(model, answer={"x": [[0, None, 0, None]]}).broken == ["r1c2 has a tent: see r1c1, r1c3"]


def test_a_hint_names_the_piece():
    told = pk.explain(rectangle_model(Grid(2, 3), [(Cell(0, 0), 4), (Cell(1, 2), 2)]))
    assert any(step.sentence.startswith("The rectangle from r1c1 to r2c2") for step in told.steps)
    assert [len(step.facts) for step in told.steps] in ([6, 1], [3, 4])  # a step places the whole of a piece


def test_too_many_placements_are_refused():
    with pytest.raises(InputError, match="too open"):
        Placements.rectangles(Grid(100, 100), [((50, 50), "?")])
