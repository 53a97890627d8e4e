import shutil
import subprocess
import tracemalloc
from importlib.resources import files
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageFont

from puzzlekit import render
from puzzlekit.errors import InputError
from puzzlekit.puzzle.plain import plain_scene
from puzzlekit.puzzle.scene import Scene
from puzzlekit.render.raster import PACKAGED_SIGNS
from tests.render.samples import FIVE, sample


def greys(data):
    return np.asarray(Image.open(BytesIO(data)).convert("L"))


def test_shaded_cells_are_dark_where_the_answer_says():
    image = greys(render.png(Scene(5, 5).shading(FIVE), scale=1))
    assert image.shape == (228, 228)
    assert np.array_equal(image[34:214:40, 34:214:40] < 128, FIVE["cells"])


def test_arithmetic_signs_and_other_alphabets_have_glyphs_of_their_own():
    # The first is blank and the second is in no font, so it shows what a missing glyph looks like.
    chars = " \u0378×÷−□Жλ7"
    assert len({render.png(Scene(1, 1).clues([[char]])) for char in chars}) == len(chars)


def test_the_packaged_font_has_every_sign_for_which_the_systems_fonts_are_not_read():
    font = ImageFont.truetype(str(files("font_source_sans_pro") / "files/SourceSansPro-Bold.ttf"), 20)
    assert bytes(font.getmask("\u0378")) not in [bytes(font.getmask(sign)) for sign in PACKAGED_SIGNS]


@pytest.mark.parametrize("chars", ["ƁƊƘ", "ȢȺɃ", "ϘϠϪ"])
def test_letters_that_the_packaged_font_lacks_come_from_the_systems_fonts(chars):
    wanted = " ".join(f"{ord(char):x}" for char in chars)
    if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", f":charset={wanted}"]):
        pytest.skip("no font on this system has these letters")
    assert len({render.png(Scene(1, 1).clues([[char]])) for char in chars + "\u0378"}) == 4


def test_a_huge_board_is_a_pixel_for_each_cell_with_no_wider_copy():
    presses = np.random.default_rng(1).integers(0, 2, (3000, 2001), dtype=np.uint8)
    lamps = np.broadcast_to(np.uint8(1), presses.shape)
    draw = render.png
    tracemalloc.start()
    data = draw(Scene(*presses.shape).lamps(lamps).presses({"presses": np.ma.array(presses)}))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert np.array_equal(greys(data) < 128, presses)
    assert peak < 3 * presses.size


@pytest.mark.parametrize("modulus", [3, 1000])
def test_more_presses_are_darker_and_holes_are_apart(modulus):
    presses = np.zeros((501, 501), dtype=np.int64)
    presses[0, :3] = 0, modulus // 2, modulus - 1
    top = greys(render.png(Scene(501, 501).holes([(0, 3)]).presses({"presses": np.ma.array(presses)})))[0]
    assert top[0] > top[1] > top[2]
    assert top[3] not in top[:3]


def test_a_huge_bare_board_shows_its_lights():
    lit = np.eye(600, dtype=bool)
    scene = Scene(600, 600).lamps(lit).presses({"presses": np.ma.masked_all(lit.shape, dtype=np.int8)})
    assert np.array_equal(greys(render.png(scene)) > 128, lit)


def test_a_huge_answer_that_no_one_bitmap_shows_is_refused():
    grid = np.ma.array(np.eye(600, dtype=int))
    with pytest.raises(InputError, match="too large"):
        render.png(plain_scene({"first": grid, "second": grid}))


@pytest.mark.parametrize("kind", ["sudoku", "akari", "hashi", "lights"])
def test_a_picture_drawn_in_strips_has_no_seams(kind, monkeypatch):
    whole = greys(render.png(sample(kind), scale=1)).astype(int)
    monkeypatch.setattr("puzzlekit.render.raster._STRIP_SHAPES", 5)
    assert abs(greys(render.png(sample(kind), scale=1)) - whole).max() < 80


def test_a_large_shaded_board_keeps_its_regions():
    answer, halves = {"cells": np.ma.array(np.eye(51, dtype=int))}, np.indices((51, 51))[0] // 26
    plain, divided = Scene(51, 51).shading(answer), Scene(51, 51).regions(halves).shading(answer)
    assert render.png(plain, scale=0.3) != render.png(divided, scale=0.3)


def test_a_picture_of_fractional_size_is_opaque_to_its_edges():
    drawn = render.png(Scene(1, 1).caption("A caption"), scale=1.01)
    assert Image.open(BytesIO(drawn)).convert("RGBA").getchannel("A").getextrema() == (255, 255)
