import json
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlekit.errors import InputError
from puzzlekit.formats import GameId, tatham

SHAPES = st.tuples(st.integers(1, 9), st.integers(1, 9))
SEEDS = st.integers(0, 9999)
SYMBOLS = {"B": -1, "0": 0, "1": 1}


def stripes(n):
    """Each row a region: one run of n(n-1) open edges."""
    return tuple((row,) * n for row in range(n))


@given(SHAPES, SEEDS)
def test_cells_read_back_but_not_when_cut_or_extended(random_rows, shape, seed):
    numbers, cells, colours = (random_rows(shape, seed, values) for values in ([0, 7, 45], [-1, 0, 1], [0, 1]))
    for rows, text, read in [
        (numbers, tatham.write_numbers(numbers), tatham.read_numbers),
        (cells, tatham.write_symbols(cells, SYMBOLS), lambda text, shape: tatham.read_symbols(text, shape, SYMBOLS)),
        (colours, tatham.write_two_colours(colours), tatham.read_two_colours),
    ]:
        assert read(text, shape).rows == rows
        with pytest.raises(InputError, match="too long"):
            read(text + "a", shape)
        with pytest.raises(InputError, match="cut short"):
            read(text, (shape[0] + 2, shape[1]))


@given(st.integers(1, 9), SEEDS, st.booleans())
def test_walls_read_back(random_regions, n, seed, repeats):
    labels = random_regions((n, n), seed)
    assert tatham.read_regions(tatham.write_regions(labels, repeats=repeats), n, repeats=repeats) == labels


def test_known_descriptions():
    assert tatham.read_numbers("a12_3a", (2, 2)).rows == ((None, 12), (3, None))
    assert tatham.read_two_colours("Bbb", (1, 5)).rows == ((None, 1, None, 0, None),)
    assert tatham.read_regions("a___", 2) == ((0, 0), (1, 2))


@pytest.mark.parametrize(
    ("text", "repeats"), [("ze" + "_" * 30, False), ("zd" + "_" * 30, False), ("ze_30", True), ("ye_30", True)]
)
def test_long_runs_as_the_games_write_them_and_as_they_read_them(text, repeats):
    assert tatham.read_regions(text, 6, repeats=repeats) == stripes(6)


@pytest.mark.parametrize(
    ("read", "says"),
    [
        (lambda: tatham.read_regions("b_", 2), "cut short"),
        (lambda: tatham.read_regions("_9999999", 2, repeats=True), "too long"),
        (lambda: tatham.read_regions("_5", 2), "'5' has no meaning"),
        (lambda: tatham.write_regions([[0, 1], [1, 0]]), "more than one piece"),
        (lambda: tatham.write_symbols([[7]], SYMBOLS), "clue 7"),
    ],
)
def test_refusals(read, says):
    with pytest.raises(InputError, match=says):
        read()


def run(game, description, folder):
    """What the real program says about a game ID, and the solution that it saves."""
    program = shutil.which(f"sgt-{game}") or shutil.which(f"sgt-{game}", path="/usr/games")
    if not program:
        pytest.skip("Simon Tatham's puzzles are not installed")
    command = [program, "--save", "out", "--with-solutions"]
    done = subprocess.run(command, input=description + "\n", capture_output=True, text=True, cwd=folder, timeout=20)
    return done.stderr + "".join(saved.read_text() for saved in folder.iterdir())


def test_keen_opens_long_runs(tmp_path):
    # A puzzle with such a run has several solutions, and Keen can only say so if it has understood the walls.
    walls = tatham.write_regions(stripes(6), repeats=True)
    assert "multiple solutions" in run("keen", f"6:{walls},{'a21' * 6}", tmp_path).lower()


def test_solo_opens_long_runs(tmp_path):
    square = (np.arange(7)[:, None] + np.arange(7)) % 7 + 1
    givens = [[None, *row[1:]] for row in square.tolist()]
    description = f"7j:{tatham.write_numbers(givens)},{tatham.write_regions(stripes(7))}"
    assert ":S" + ",".join(map(str, square.flat)) in run("solo", description, tmp_path)


def games(corpus, name):
    for entry in map(json.loads, (corpus / f"tatham/{name}.jsonl").read_text().splitlines()):
        yield GameId.parse(entry["id"]), np.array(entry["solution"]["cells"])


def test_generated_cages_add_up(corpus):
    killers = [(game, cells) for game, cells in games(corpus, "sudoku") if "k" in game.options("jxkad")]
    assert killers
    for game, cells in killers:
        _, walls, sums = game.fields(3)
        labels, board = np.array(tatham.read_regions(walls, 9)), tatham.read_numbers(sums, (9, 9))
        assert [cells[labels == labels[cell]].sum() for cell, _ in board.items()] == [s for _, s in board.items()]
        assert (tatham.write_regions(labels), tatham.write_numbers(board)) == (walls, sums)


def test_generated_ids_are_written_as_the_games_write_them(corpus):
    for game, _ in games(corpus, "kenken"):
        walls = game.fields(2)[0]
        assert tatham.write_regions(tatham.read_regions(walls, game.shape[0], repeats=True), repeats=True) == walls
    for game, cells in games(corpus, "binairo"):
        board = tatham.read_two_colours(game.description, game.shape)
        assert all(cells[cell] == value for cell, value in board.items())
        assert tatham.write_two_colours(board) == game.description
