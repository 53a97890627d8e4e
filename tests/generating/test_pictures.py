"""A nonogram from the user's picture. The fewest changes are found by brute force on small boards."""

import random
from collections import Counter
from contextlib import suppress
from itertools import groupby, product

import numpy as np
import pytest
from PIL import Image

import puzzlekit
from puzzlekit import InputError, generate
from puzzlekit.generating.pictures import shaded_cells
from puzzlekit_plugins.shading.nonogram import Nonogram

pytestmark = pytest.mark.slow

HEART = ".##.##.\n#######\n#######\n.#####.\n..###..\n...#..."
CELLS = np.array([[mark == "#" for mark in row] for row in HEART.splitlines()])


def answer(picture, **options):
    return generate("nonogram", picture=picture, seed=1, **options).solution["cells"]


def test_as_few_cells_change_as_brute_force_needs():
    def clues(board):
        return tuple(tuple(len([*run]) for dark, run in groupby(line) if dark) for line in (*board, *board.T))

    boards = np.array(list(product((0, 1), repeat=12))).reshape(-1, 3, 4)
    sharing = Counter(keys := list(map(clues, boards)))
    is_unique = np.array([sharing[key] == 1 for key in keys])
    for board in (*boards[~is_unique][::20], *boards[is_unique][1:-1:400]):
        made = generate("nonogram", picture=board, seed=1)
        assert sharing[clues(made.solution["cells"])] == 1
        fewest = (boards[is_unique] != board).sum(axis=(1, 2)).min()
        assert made.changed == (made.solution["cells"] != board).sum() == fewest


def test_thin_lines_are_thickened_if_single_changes_run_out(monkeypatch):
    monkeypatch.setattr("puzzlekit.generating.retouching.CHANGING_CELLS", 0)
    monkeypatch.setattr("puzzlekit.generating.retouching.TRADING_CELLS", 0)
    made = generate("nonogram", picture=np.eye(7, dtype=int), seed=1)
    assert made.solution["cells"].diagonal().all()
    assert 0 < made.changed < 14
    assert puzzlekit.check(made.puzzle, "sat").status == "unique"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + HEART.replace("\n", "\r\n") + "\r\n\r\n",
        HEART.replace("#", "1,").replace(".", "0,"),
        HEART.replace("#", "X ").replace(".", ". "),
        "\n".join(row.rstrip() for row in HEART.replace(".", " ").splitlines()),
    ],
    ids=["windows", "csv", "spaced", "blanks"],
)
def test_text_as_it_is_saved(text, tmp_path):
    (path := tmp_path / "heart.txt").write_bytes(text.encode())
    assert np.array_equal(answer(path), CELLS)


@pytest.mark.parametrize("name", ["grey.png", "photo.jpg", "pale.gif", "deep.png", "clear.png"])
def test_images_as_they_are_saved(name, tmp_path):
    large = np.kron(CELLS, np.ones((16, 16), bool))
    pixels = {
        "pale.gif": np.where(large, 170, 230).astype(np.uint8),
        "deep.png": np.where(large, 9_000, 50_000).astype(np.uint16),
        "clear.png": np.dstack([np.zeros((*large.shape, 3)), large * 255]).astype(np.uint8),
    }.get(name, np.where(large, 20, 240).astype(np.uint8))
    Image.fromarray(pixels).save(tmp_path / name)
    assert np.array_equal(answer(tmp_path / name, cols=7), CELLS)


@pytest.mark.parametrize("delimiter", "\t,;")
def test_an_empty_field_of_a_spreadsheet_is_an_empty_cell(delimiter, tmp_path):
    rows = (delimiter.join("x" * cell for cell in row) for row in CELLS.tolist())
    (path := tmp_path / "heart.csv").write_text("\n".join(rows))
    assert (answer(str(path)) == CELLS).all()


def test_a_damaged_image_gives_a_board_or_a_refusal(tmp_path):
    chance, read = random.Random(1), 0
    for ending in "png", "jpg", "gif", "bmp", "webp":
        Image.fromarray(~CELLS).convert("L").save(path := tmp_path / f"heart.{ending}")
        whole = path.read_bytes()
        for at in chance.choices(range(len(whole)), k=40):
            path.write_bytes(whole[:at] + chance.randbytes(1) + whole[at + 1 :] * (chance.random() < 0.9))
            with suppress(InputError):
                read += shaded_cells(Nonogram, str(path), {}).any()
    assert 0 < read < 200


def test_a_picture_keeps_its_proportions_in_the_middle_of_the_board():
    assert np.array_equal(answer(HEART, rows=10, cols=7), np.pad(CELLS, [(2, 2), (0, 0)]))
    assert answer(HEART, cols=14).shape == (12, 14)


@pytest.mark.parametrize(
    ("kind", "asked", "says"),
    [
        ("sudoku", {"picture": HEART}, "cannot be made from a picture"),
        ("nonogram", {"picture": HEART, "clues": 5}, "leave out clues"),
        ("nonogram", {"picture": HEART, "n": 51}, "at most 50"),
        ("nonogram", {"picture": "no-such.png"}, "there is no file"),
        ("nonogram", {"picture": "##.\n#?.\n"}, "line 2: '\\?' is no cell"),
        ("nonogram", {"picture": "##.\n#.\n"}, "line 2: this row has 2 cells"),
        ("nonogram", {"picture": "##\n##"}, "all one shade"),
        ("nonogram", {"picture": np.full((3, 3), 200)}, "an array of 0s and 1s"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_refusals(kind, asked, says):
    with pytest.raises(InputError, match=says):
        generate(kind, **asked)


def test_a_damaged_image_is_named(tmp_path):
    Image.fromarray(np.random.default_rng(1).integers(0, 255, (40, 40), np.uint8)).save(path := tmp_path / "cut.png")
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(InputError, match=r"cannot read the picture .*cut\.png"):
        answer(path)
