"""Nurikabe and Fillomino against brute force, and what is particular to their formats and hints."""

import itertools
from functools import cache
from random import Random

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import Grid, InputError, check, convert, load
from puzzlekit_plugins.numbers.fillomino import Fillomino
from puzzlekit_plugins.shading.nurikabe import Nurikabe

BACKENDS = ["auto", "backtracking", "sat"]


def found(puzzle, backend):
    return sorted(tuple(each["cells"].ravel().tolist()) for each in pk.solutions(puzzle, backend))


@cache
def seas(grid):
    """Each connected sea with no pool, with its islands."""
    listed = []
    for shading in itertools.product((0, 1), repeat=grid.rows * grid.cols):
        sea = np.array(shading, bool).reshape(grid.shape)
        if not (sea[1:, 1:] & sea[:-1, 1:] & sea[1:, :-1] & sea[:-1, :-1]).any() and len(grid.pieces(sea)) <= 1:
            listed.append((shading, grid.pieces(~sea)))
    return listed


@cache
def fillings(grid):
    """Each division with no two blocks of one size side by side, as its numbers."""
    pairs, listed = list(grid.pairs()), set()
    for joined in itertools.product((0, 1), repeat=len(pairs)):
        block = {cell: {cell} for cell in grid}
        for a, b in itertools.compress(pairs, joined):
            block |= dict.fromkeys(merged := block[a] | block[b], merged)
        if all(b in block[a] or len(block[a]) != len(block[b]) for a, b in pairs):
            listed.add(tuple(len(block[cell]) for cell in grid))
    return sorted(listed)


@pytest.mark.parametrize("backend", BACKENDS)
def test_nurikabe_has_the_solutions_of_brute_force(backend):
    grid, random = Grid(3, 4), Random(1)
    for _ in range(15):
        clues = {
            random.choice(each): random.choice(["?", len(each), len(each), 3]) for each in random.choice(seas(grid))[1]
        }
        expected = [
            shading
            for shading, islands in seas(grid)
            if len(islands) == len(clues)
            and all([clues[at] for at in each if at in clues] in (["?"], [len(each)]) for each in islands)
        ]
        assert found(Nurikabe(3, 4, list(clues.items())), backend) == expected, clues


@pytest.mark.parametrize("backend", BACKENDS)
def test_fillomino_has_the_solutions_of_brute_force(backend):
    grid, random = Grid(3, 3), Random(2)
    assert len(fillings(grid)) == 445
    for count in (1, 2, 2, 2, 3, 3, 4, 4):
        source = random.choice(fillings(grid))
        givens = {place: source[place] for place in random.sample(range(9), count)}
        expected = [each for each in fillings(grid) if all(each[place] == value for place, value in givens.items())]
        assert (
            found(Fillomino(3, 3, [(divmod(place, 3), value) for place, value in givens.items()]), backend) == expected
        )


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_block_with_no_given_may_be_larger_than_every_given(backend):
    puzzle = Fillomino(1, 70, [((0, col), 1) for col in (0, 69)])
    model = pk.Model()
    puzzle.declare(model)
    model.rule("the middle is one block", model["cells"][0, 2:-1] == model["cells"][0, 1:-2])
    assert found(model, backend) == [(1, *[68] * 68, 1)]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    ("kind", "text"),
    [(Nurikabe, "9./.."), (Nurikabe, "11/.."), (Nurikabe, "../.."), (Fillomino, "9./.."), (Fillomino, "11/..")],
)
def test_clues_that_cannot_be_met_leave_no_solution(kind, text, backend):
    assert found(load(kind, text), backend) == []


def test_given_borders_go_through_a_link_and_part_different_numbers():
    puzzle = load(Fillomino, "3./..; bars: r1c1 r1c2")
    assert convert(puzzle, "puzzlink") == "https://puzz.link/p?fillomino/2/2/3ig0"
    assert load(Fillomino, convert(puzzle, "puzzlink")) == puzzle
    assert found(puzzle, "auto") == [(3, 1, 3, 3)]


def test_a_game_id_has_only_givens_that_the_game_takes():
    assert load(Fillomino, "3x2:300010") == load(Fillomino, "3x2:3c1a") == load(Fillomino, "3../.1.")
    assert convert(load(Fillomino, "3../.1."), "tatham") == "3x2:3c1a"
    with pytest.raises(InputError, match="no given above 3"):
        convert(load(Fillomino, "4../.1."), "tatham")


def test_the_variant_with_small_blocks_is_refused_by_name():
    with pytest.raises(InputError, match="at most three cells"):
        load(Fillomino, "https://puzz.link/p?fillomino/t/2/2/3i")


def test_hints_name_the_clue():
    assert pk.hint(load(Nurikabe, "1../.../..3")).steps[0].rules == ("the island at r1c1 has 1 cell",)
    assert "r1c2 is 2, because the block at r1c1 has 2 cells" in pk.hint(load(Fillomino, "2..")).steps[0].sentence


def test_a_wrong_block_is_told_once():
    broken = check(load(Fillomino, "3..."), answer=[[3, 3, 2, 2]]).broken
    assert broken == ["the block at r1c1 has 3 cells: see r1c1, r1c2"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Nurikabe, Fillomino])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_generated_puzzles_are_unique_for_another_solver(kind, level):
    made = pk.generate(kind, n=7, difficulty=level, seed=1)
    assert (check(made.puzzle, "sat").status, pk.grade(made.puzzle).difficulty) == ("unique", level)


def test_a_nurikabe_too_large_to_generate_is_refused():
    with pytest.raises(InputError, match="at most 400 cells"):
        pk.generate(Nurikabe, n=21)
