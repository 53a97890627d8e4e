"""The number puzzles, the queens and Lights Out, judged by another backend, by brute force and by Tatham's solvers."""

import shutil
import subprocess
from itertools import product

import numpy as np
import pytest

import puzzlekit
from puzzlekit import Grid, InputError, Undecided, generate
from puzzlekit.kernels import pinned

LEVELS = ("easy", "medium", "hard")
FORMS = [
    ("sudoku", {}),
    ("sudoku", {"diagonal": True}),
    ("sudoku", {"jigsaw": True, "n": 7}),
    ("sudoku", {"killer": True, "n": 6}),
    ("futoshiki", {}),
    ("futoshiki", {"adjacent": True, "n": 6}),
    ("skyscrapers", {}),
    ("kenken", {}),
    ("kakuro", {}),
    ("queens", {}),
]


@pytest.fixture(autouse=True)
def compiled():
    with pinned("compiled"):
        yield


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("kind", "options"), FORMS, ids=str)
def test_unique_at_the_level_asked_for(kind, options, level):
    made = generate(kind, difficulty=level, seed=4, **options)
    puzzle = puzzlekit.load(kind, made.text)
    assert puzzle == made.puzzle
    assert puzzlekit.check(puzzle, "sat").to_json()["solutions"] == made.to_json()["solutions"]
    assert puzzlekit.grade(puzzle).difficulty == made.difficulty == level


@pytest.mark.parametrize(("kind", "options"), [("sudoku", {"n": 6}), ("kenken", {"n": 4}), ("skyscrapers", {"n": 4})])
def test_the_seed_alone_decides(kind, options):
    texts = [generate(kind, difficulty="easy", seed=seed, **options).text for seed in range(4)]
    assert len(set(texts)) == 4
    with pinned("plain"):
        assert generate(kind, difficulty="easy", seed=2, **options).text == texts[2]


def test_sudoku_looks_set():
    for seed in range(5):
        cells = {cell for cell, _ in generate("sudoku", seed=seed).puzzle.givens}
        assert cells == {(8 - row, 8 - col) for row, col in cells}
        assert len(cells) <= 34
    killer = generate("sudoku", n=6, killer=True, jigsaw=True, seed=1).puzzle
    assert (len(killer.regions), killer.givens) == (6, ())
    assert sorted(cell for cage in killer.cages for cell in cage.cells) == list(Grid(6, 6))


def test_a_large_jigsaw_is_cut_to_fit_its_numbers():
    puzzle = generate("sudoku", n=12, jigsaw=True, difficulty="easy", seed=1).puzzle
    assert set(puzzle.boxes) != set(Grid(12, 12).boxes(3, 4))


def test_kakuro_looks_set():
    puzzle = generate("kakuro", rows=7, cols=10, difficulty="easy", seed=1).puzzle
    white = ~Grid(7, 10).mask(puzzle.walls)
    assert (white[0].sum(), white[:, 0].sum(), puzzle.givens) == (0, 0, ())
    assert (white[1:, 1:] == white[:0:-1, :0:-1]).all()
    assert min(len(run) for *_, run in puzzle.runs()) == 2
    assert len(puzzle.clues) == len(list(puzzle.runs()))


def test_lights_out_is_graded_by_its_fewest_presses():
    cells = list(product(range(4), repeat=2))
    toggles = np.array([[abs(r - row) + abs(c - col) <= 1 for r, c in cells] for row, col in cells])
    presses = np.arange(2**16)[:, None] >> np.arange(16) & 1
    boards = presses @ toggles % 2
    for level, fewest in zip(LEVELS, ({1, 2}, {3, 4, 5}, {6, 7}), strict=True):
        for seed in range(3):
            lights = generate("lights-out", n=4, difficulty=level, seed=seed).puzzle.lights
            assert presses[(boards == lights.ravel()).all(axis=1)].sum(axis=1).min() in fewest


@pytest.mark.parametrize(
    "options",
    [{"n": 3}, {"n": 6}, {"mod": 3}, {"n": 4, "torus": True}, {"rows": 3, "cols": 4, "target": "0110/1111/0110"},
     {"n": 3, "buttons": "A: 1 2; B: 2 3 4; C: 5; D: 4 6; E: 7 8; F: 8 9"}],
    ids=str,
)  # fmt: skip
def test_lights_out_variants_reach_every_level(options):
    for level in LEVELS:
        made = generate("lights-out", difficulty=level, seed=1, **options)
        assert made.puzzle.needed().any()
        assert puzzlekit.grade(puzzlekit.load("lights-out", made.text)).difficulty == level


@pytest.mark.parametrize(("kind", "game"), [("sudoku", "solo"), ("kenken", "keen"), ("skyscrapers", "towers")])
def test_tathams_solvers_find_them_unique(kind, game, tmp_path):
    if not (program := shutil.which(f"sgt-{game}") or shutil.which(f"sgt-{game}", path="/usr/games")):
        pytest.skip("Simon Tatham's puzzles are not installed")
    for level in LEVELS:
        made = generate(kind, difficulty=level, seed=9)
        game_id = puzzlekit.convert(made.puzzle, "tatham") + "\n"
        command = [program, "--save", level, "--with-solutions"]
        done = subprocess.run(command, input=game_id, capture_output=True, text=True, cwd=tmp_path, timeout=20)
        assert (done.returncode, done.stderr) == (0, "")
        (saved,) = tmp_path.glob(f"{level}*")
        assert ":S" + "".join(map(str, made.solution["cells"].flat)) in saved.read_text().replace(",", "")


@pytest.mark.parametrize(
    ("kind", "asked", "error", "says"),
    [
        ("queens", {"n": 3}, Undecided, "none had a solution"),
        ("sudoku", {"timeout": 0}, Undecided, "time ran out"),
        ("sudoku", {"difficulty": "Hard"}, InputError, "did you mean hard"),
        ("sudoku", {"seed": -1}, InputError, "from 0 up"),
        ("sudoku", {"kiler": True}, InputError, "did you mean killer"),
        ("sudoku", {"n": 7}, InputError, "jigsaw"),
        ("kakuro", {"n": 50}, InputError, "3 to 25"),
        ("lights-out", {"n": 20_000}, InputError, "limit"),
    ],
)
def test_refusals(kind, asked, error, says):
    with pytest.raises(error, match=says):
        generate(kind, **asked)


def test_a_tiny_board_that_cannot_reach_a_level_is_given_up_early():
    with pytest.raises(puzzlekit.Undecided, match=r"in [0-9]{1,2} attempts"):
        puzzlekit.generate("shikaku", n=2, difficulty="hard", seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_the_adjacent_futoshiki_reaches_each_level_at_its_usual_size(level):
    for seed in range(8):
        assert puzzlekit.generate("futoshiki", adjacent=True, difficulty=level, seed=seed).difficulty == level
