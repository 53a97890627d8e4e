"""New puzzles of each kind: what the generator promises, and what a setter would look for."""

from functools import cache

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Chance, Grid

SIZES = {
    "akari": {"rows": 7, "cols": 8},
    "binairo": {"rows": 6, "cols": 8},
    "hashi": {"rows": 9, "cols": 10},
    "hitori": {"rows": 6, "cols": 7},
    "nonogram": {"rows": 12, "cols": 14},
    "slitherlink": {"rows": 5, "cols": 6},
    "star-battle": {"n": 7},
}
LEVELS = ("easy", "medium", "hard")


@cache
def made(kind, level):
    return puzzlekit.generate(kind, difficulty=level, seed=1, **SIZES[kind])


def proposals(kind, count, **options):
    chance, cls = Chance(0), type(puzzlekit.load(kind))
    found = [proposal for _ in range(count) if (proposal := cls.propose(chance, **options))]
    assert found
    return found


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", SIZES)
def test_a_new_puzzle_has_its_size_its_level_and_one_solution(kind, level):
    new = made(kind, level)
    puzzle = puzzlekit.load(kind, new.text)
    assert {name: getattr(puzzle, name) for name in SIZES[kind]} == SIZES[kind]
    assert puzzlekit.grade(puzzle).difficulty == level
    (only,) = puzzlekit.solutions(puzzle, backend="sat")
    assert all(np.array_equal(only[name], new.solution[name]) for name in only)


@pytest.mark.slow
@pytest.mark.parametrize("kind", SIZES)
def test_the_seed_decides_the_puzzle(kind):
    again, other = (puzzlekit.generate(kind, difficulty="easy", seed=seed, **SIZES[kind]) for seed in (1, 2))
    assert again.text == made(kind, "easy").text
    assert any(not np.array_equal(again.solution[name], other.solution[name]) for name in again.solution)


@pytest.mark.parametrize("kind", ["akari", "hashi", "hitori", "nonogram", "star-battle"])
def test_a_proposal_has_the_solution_that_it_names(kind):
    for puzzle, solution in proposals(kind, 6, **SIZES[kind]):
        answer = {name: values.astype(int).tolist() for name, values in solution.items()}
        assert puzzlekit.check(puzzle, answer=answer).status == "correct"


@pytest.mark.parametrize("level", LEVELS)
def test_walls_and_loop_clues_survive_a_half_turn(level):
    akari, slitherlink = made("akari", level).puzzle, made("slitherlink", level).puzzle
    for puzzle, cells in ((akari, akari.walls), (slitherlink, dict(slitherlink.clues))):
        mask = Grid(puzzle.rows, puzzle.cols).mask(list(cells))
        assert 0 < mask.mean() < 0.7
        assert np.array_equal(mask, mask[::-1, ::-1])


def test_a_loop_passes_most_dots():
    for puzzle in proposals("slitherlink", 4, rows=6, cols=9):
        loop = puzzlekit.solve(puzzle).solution
        assert loop["horizontal"].sum() + loop["vertical"].sum() > 0.65 * 7 * 10


@pytest.mark.parametrize("level", LEVELS)
def test_a_picture_is_not_noise(level):
    cells = made("nonogram", level).solution["cells"]
    assert (cells[1:] != cells[:-1]).mean() < 0.3  # noise changes colour at every second step


@pytest.mark.parametrize("level", LEVELS)
def test_islands_never_touch(level):
    puzzle = made("hashi", level).puzzle
    assert len(Grid(puzzle.rows, puzzle.cols).pieces(puzzle.islands)) == len(puzzle.islands) == len(puzzle.clues)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("binairo", {"distinct": True}),
        ("hashi", {"bridges": 1}),
        ("hashi", {"bridges": 3}),
        ("star-battle", {"stars": 2, "n": 9}),
    ],
)
def test_a_variant_is_set_by_its_own_rules(kind, options):
    puzzle = puzzlekit.generate(kind, seed=1, **options).puzzle
    assert {name: getattr(puzzle, name) for name in options} == options
    assert puzzlekit.count(puzzle).count == 1


@pytest.mark.parametrize(("kind", "size"), [("hashi", 2), ("hitori", 2)])
def test_a_board_with_no_room_for_a_puzzle_is_given_up(kind, size):
    with pytest.raises(puzzlekit.Undecided, match="another size"):
        puzzlekit.generate(kind, seed=1, n=size)


@pytest.mark.parametrize("bridges", [0, 9])
def test_a_number_of_bridges_out_of_range_is_refused(bridges):
    with pytest.raises(puzzlekit.InputError, match=f"bridges is {bridges}, but must be from 1 to 4"):
        puzzlekit.generate("hashi", bridges=bridges)
