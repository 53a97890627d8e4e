"""The search among layouts of rooms."""

import numpy as np
import pytest

from puzzlekit import Chance, Grid, check, generate, load, solve
from puzzlekit.generating.filling import filled_up
from puzzlekit.generating.room_edits import RoomEdits
from puzzlekit.generating.room_search import repaired
from puzzlekit.puzzle.declaring import model_of


def test_a_change_leaves_every_room_in_one_piece_and_every_hole_where_it_was():
    chance, grid, changes = Chance(1), Grid(5, 6), 0
    holes = grid.mask([(1, 1), (3, 4)])
    labels = np.array(grid.labels(grid.random_cages(chance, [3, 4, 6], cells=~holes)))
    for _ in range(60):
        answer = np.array([chance.pick((0, 1)) for _ in grid]).reshape(grid.shape)
        new = RoomEdits(labels, [2, 4, 6], chance).any_change(chance.pick(grid._listed(~holes)), answer)
        if new is not None:
            changes, labels = changes + (new != labels).any(), np.array(grid.labels(grid.regions(new)))
            assert ((labels < 0) == holes).all()
            assert all(len(grid.pieces(cells)) == 1 for cells in grid.regions(labels))
    assert changes > 20


@pytest.mark.slow
def test_a_layout_with_no_solution_is_repaired():
    kind, chance, grid = type(load("norinori")), Chance(1), Grid(16, 16)
    puzzle = kind(16, 16, grid.labels(grid.random_cages(chance, [2, 3, 4, 6, 9])))
    assert solve(puzzle, "sat").status == "unsolvable"
    assert solve(repaired(puzzle, kind._typed_fields["rooms"], chance), "sat").status == "solved"


def test_a_sparse_solution_is_filled_up_within_the_rules():
    puzzle = load("chocona", "rooms: " + "/".join(["AAAAA"] * 5))
    sparse = {"cells": puzzle.grid.mask([(0, 0)]).astype(int)}
    fuller = filled_up(model_of(puzzle), sparse, 0.4, Chance(1))
    assert fuller["cells"].mean() >= 0.4
    assert check(puzzle, answer=fuller).status == "correct"


@pytest.mark.slow
def test_a_new_puzzle_has_no_more_sorts_of_clue_than_the_example():
    assert generate("suguru", n=5, seed=1).puzzle.holes == ()
    assert generate("makaro", n=5, seed=1).puzzle.walls != ()
    assert 0 not in generate("shimaguni", n=6, seed=1).puzzle.clues.values
