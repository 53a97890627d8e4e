"""The technique, the number of clues and the symmetry of a new puzzle, judged by its explanation and its board."""

from dataclasses import dataclass

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Grid, InputError, Undecided, generate
from puzzlekit.generating.applicable import scores_of_techniques
from puzzlekit.kernels import pinned
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.reasoning.grading import reasoner_of
from puzzlekit.reasoning.techniques import rank_of
from puzzlekit_plugins.numbers.sudoku import Sudoku

pytestmark = pytest.mark.slow

IMAGES = {
    "half-turn": [lambda board: np.rot90(board, 2)],
    "quarter-turn": [np.rot90],
    "mirror": [np.fliplr],
    "flip": [np.flipud],
    "two-mirrors": [np.fliplr, np.flipud],
    "diagonal": [np.transpose],
    "anti-diagonal": [lambda board: np.rot90(board, 2).T],
    "two-diagonals": [np.transpose, lambda board: np.rot90(board, 2).T],
    "full": [np.rot90, np.fliplr],
}


@pytest.fixture(autouse=True)
def compiled():
    with pinned("compiled"):
        yield


def is_symmetric(shape, clues, symmetry):
    board = Grid(*shape).mask([cell for cell, _ in clues])
    return board.any() and all(np.array_equal(board, image(board)) for image in IMAGES[symmetry])


@pytest.mark.parametrize(
    ("kind", "technique", "options"),
    [
        ("sudoku", "hidden-single", {}),
        ("sudoku", "naked-single", {}),
        ("sudoku", "locked-candidates", {"n": 6, "jigsaw": True}),
        ("sudoku", "naked-pair", {"with_": "anti-king"}),
        ("sudoku", "x-wing", {}),
        ("sudoku", "xy-wing", {}),
        ("futoshiki", "naked-pair", {}),
        ("slitherlink", "early-loop", {"n": 5}),
        ("star-battle", "short-trial", {"n": 6}),
    ],
)
def test_the_technique_is_the_hardest_step_of_the_explanation(kind, technique, options):
    puzzle = puzzlekit.load(kind, generate(kind, technique=technique, seed=1, **options).text)
    assert puzzlekit.check(puzzle, "sat").status == "unique"
    assert puzzlekit.grade(puzzle).technique == technique
    assert max((step.technique for step in puzzlekit.explain(puzzle).steps), key=rank_of) == technique


@pytest.mark.parametrize("technique", ["hidden-single", "naked-single"])
def test_hidden_singles_alone_finish_only_the_puzzle_that_asked_for_them(technique):
    puzzle = generate("sudoku", technique=technique, seed=2).puzzle
    grid, board, before = puzzle.grid, dict(puzzle.givens), None
    lines = [[cell for cell in grid if cell[axis] == at] for axis in (0, 1) for at in range(9)]
    houses = [*lines, *map(list, puzzle.boxes)]
    peers = {cell: {other for house in houses if cell in house for other in house} for cell in grid}
    while before != len(board):
        before = len(board)
        for house in houses:
            for digit in range(1, 10):
                free = [cell for cell in house if cell not in board and digit not in map(board.get, peers[cell])]
                board |= dict.fromkeys(free if len(free) == 1 else (), digit)
    assert (len(board) == 81) == (technique == "hidden-single")


@pytest.mark.parametrize("kind", ["sudoku", "kenken", "slitherlink", "masyu", "nurikabe", "nonogram", "lits", "hashi"])
def test_no_technique_that_an_explanation_uses_is_refused(kind):
    puzzle = puzzlekit.load(kind)
    used = {step.technique for step in puzzlekit.explain(puzzle).steps[:-1]}  # the last fills in the rest
    assert used
    assert used <= scores_of_techniques(reasoner_of(model_of(puzzle))).keys()


@pytest.mark.parametrize(
    ("clues", "least", "most"),
    [(23, 23, 23), ("24-26", 24, 26), (" 30 – 31 ", 30, 31), ((44, 44), 44, 44), (range(50, 52), 50, 51)],
)
def test_a_sudoku_has_the_number_of_givens(clues, least, most):
    puzzle = generate("sudoku", clues=clues, seed=1).puzzle
    assert least <= len(puzzle.givens) <= most
    assert puzzlekit.count(puzzle).count == 1


def test_only_the_givens_of_a_variant_count_and_are_symmetric():
    puzzle = generate("sudoku", n=6, with_="thermo", clues=6, symmetry="mirror", seed=1).puzzle
    assert len(puzzle.givens) == 6
    assert puzzle.variants
    assert is_symmetric((6, 6), puzzle.givens, "mirror")


def test_clues_that_cannot_be_dropped_are_still_counted():
    assert len(generate("kenken", n=4, clues=8, seed=1).puzzle.cages) == 8
    assert len(generate("shikaku", n=6, clues="7-8", seed=1).puzzle.clues) in (7, 8)


@pytest.mark.parametrize("symmetry", IMAGES)
def test_each_symmetry(symmetry):
    assert is_symmetric((9, 9), generate("sudoku", symmetry=symmetry, seed=1).puzzle.givens, symmetry)


def test_symmetry_of_other_boards_and_none():
    assert is_symmetric((5, 6), generate("slitherlink", rows=5, cols=6, symmetry="flip", seed=1).puzzle.clues, "flip")
    assert is_symmetric((6, 6), generate("slant", n=5, symmetry="mirror", seed=1).puzzle.clues, "mirror")  # corners
    assert not is_symmetric((9, 9), generate("sudoku", symmetry="none", seed=1).puzzle.givens, "half-turn")


def test_the_controls_combine_in_a_pack():
    asked = {"technique": "Naked pair", "clues": "26-29", "symmetry": "diagonal"}
    for made in puzzlekit.generate_pack("sudoku", 2, seed=3, **asked):
        assert puzzlekit.grade(made.puzzle).technique == "naked-pair"
        assert 26 <= len(made.puzzle.givens) <= 29
        assert is_symmetric((9, 9), made.puzzle.givens, "diagonal")
        assert generate("sudoku", seed=made.seed, **asked).text == made.text


@pytest.mark.parametrize(
    ("kind", "asked", "says"),
    [
        ("sudoku", {"technique": "xwing"}, "did you mean x-wing"),
        ("sudoku", {"technique": "early-loop"}, "does not apply.*choose from hidden-single"),
        ("slitherlink", {"technique": "x-wing"}, "does not apply"),
        ("sudoku", {"technique": "x-wing", "difficulty": "easy"}, "hard, never easy"),
        ("sudoku", {"technique": 3}, "by its name"),
        ("lights-out", {"technique": "x-wing"}, "not graded by techniques"),
        ("sudoku", {"clues": "10-16"}, "fewer than 17"),
        ("sudoku", {"clues": 5, "jigsaw": True}, "fewer than 8"),
        ("sudoku", {"clues": 81}, "at most 80"),
        ("sudoku", {"clues": "30-20"}, "from the fewest to the most"),
        ("sudoku", {"clues": "many"}, "such as 26 or 24-28"),
        ("sudoku", {"clues": True}, "such as 26 or 24-28"),
        ("sudoku", {"clues": 27, "symmetry": "quarter-turn"}, "cannot have 27 clues and quarter-turn symmetry"),
        ("sudoku", {"symmetry": "miror"}, "did you mean mirror"),
        ("sudoku", {"symmetry": "mirror", "killer": True}, "no clues that can be dropped"),
        ("slitherlink", {"symmetry": "diagonal", "rows": 5, "cols": 6}, "needs a square board"),
        ("logic-grid", {"symmetry": "mirror"}, "do not each stand in one place"),
        ("star-battle", {"clues": 5}, "leave out clues"),
        ("star-battle", {"stars": 3, "n": 11}, "at least 12×12"),
    ],
    ids=str,
)
def test_what_cannot_be_is_refused_with_its_reason(kind, asked, says):
    with pytest.raises(InputError, match=says):
        generate(kind, seed=1, **asked)


def test_what_is_too_rare_says_how_near_it_came():
    with pytest.raises(Undecided, match=r"with 17 clues in \d attempts; the nearest had 2\d"):
        generate("sudoku", clues=17, seed=1)


def test_a_subclass_with_more_rules_is_not_held_to_the_fewest_givens_of_sudoku():
    @dataclass(frozen=True)
    class Rising(Sudoku):
        def rules(self, model, cells):
            super().rules(model, cells)
            model.rule("the top row rises", cells[0, :-1] < cells[0, 1:])

    assert len(generate(Rising, n=4, clues=3, seed=1).puzzle.givens) == 3


def test_easier_sudokus_have_more_givens():
    easy, medium, hard = (
        np.mean([len(generate("sudoku", difficulty=level, seed=seed).puzzle.givens) for seed in range(6)])
        for level in ("easy", "medium", "hard")
    )
    assert 41 > easy > medium + 4 > hard + 6


def test_an_easy_slitherlink_has_zeros_to_start_from():
    puzzles = [generate("slitherlink", difficulty="easy", seed=seed).puzzle for seed in range(5)]
    assert 0.1 < np.mean([number == 0 for puzzle in puzzles for _, number in puzzle.clues]) < 0.25


@pytest.mark.parametrize("n", [4, 6, 9, 12])
def test_no_region_of_a_jigsaw_is_a_rectangle(n):
    for seed in range(3):
        for region in generate("sudoku", n=n, jigsaw=True, difficulty="easy", seed=seed).puzzle.boxes:
            assert (np.ptp(np.array(region), axis=0) + 1).prod() > n


@pytest.mark.parametrize(("stars", "level", "side"), [(2, "easy", 10), (3, None, 14)])
def test_star_battle_with_more_stars(stars, level, side):
    made = generate("star-battle", stars=stars, difficulty=level, seed=2)
    assert (made.puzzle.n, made.solution["cells"].sum()) == (side, stars * side)
    assert puzzlekit.check(made.puzzle, "sat").status == "unique"
    assert puzzlekit.grade(made.puzzle).technique != "case-split"
