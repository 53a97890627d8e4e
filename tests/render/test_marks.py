"""General marks and the looks of answers, judged by the pixels and the characters that come out."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from rich.cells import cell_len

from puzzlekit import ModelError, Scene, render
from puzzlekit.puzzle.looks import EDGE_CHARACTERS, LOOKS, PATH_CHARACTERS
from puzzlekit.puzzle.scene import sketch_of
from puzzlekit.render.picture import picture
from tests.render.samples import TRIANGLES, bits, sample

FIGURES = [name for name, look in LOOKS.items() if look.figure]


def brightness(scene, *points):
    """From 0 for black to 255 for white, at points given as a row and a column."""
    view = picture(sketch_of(scene)).view
    image = Image.open(BytesIO(render.png(scene, scale=2))).convert("L")
    pixels = [(2 * (40 * col + 20 - view.left), 2 * (40 * row + 20 - view.top)) for row, col in points]
    return [image.getpixel((round(x), round(y))) for x, y in pixels]


def dark(scene, *points):
    return [each < 128 for each in brightness(scene, *points)]


@pytest.mark.parametrize("point", [(1, 2), (1, 0.5), (0.5, 2), (0.5, 1.5), (-0.5, -0.5), (-1, 1), (2, 3)])
def test_a_point_is_a_middle_an_edge_or_a_corner_in_pictures_and_in_the_terminal(point):
    scene = Scene(2, 3).shapes([point], "black", scale=0.5)
    row, col = point
    assert dark(scene, (row + 0.1, col + 0.1), (row + 0.25, col + 0.25)) == [True, False]
    lines = render.text(scene.labels({(-1.5, -1.5): "A"})).splitlines()
    assert lines[0] == "A"
    assert lines[int(2 * row + 3)][int(4 * col + 6)] == "●"


def test_every_look_has_a_picture_and_a_narrow_character_of_its_own():
    assert len({render.png(Scene(1, 1).shapes([(0, 0)], name), scale=1) for name in FIGURES}) == len(FIGURES)
    characters = [look.character for look in LOOKS.values()]
    assert len(set(characters)) == len(characters)
    assert set(map(cell_len, characters)) == {1}


@pytest.mark.parametrize("value", TRIANGLES)
def test_a_triangle_fills_the_corner_that_it_is_named_for(value):
    corners = [(-0.3, -0.3), (-0.3, 0.3), (0.3, 0.3), (0.3, -0.3)]
    filled = dark(Scene(1, 1).symbols({"cells": [[value]]}, TRIANGLES), corners[value - 1], corners[value - 3])
    assert filled == [True, False]


def test_a_slash_rises_and_a_backslash_falls():
    scene = Scene(1, 2).symbols({"cells": [[0, 1]]}, {0: "backslash", 1: "slash"})
    assert dark(scene, (-0.3, -0.3), (-0.3, 0.3), (-0.3, 0.7), (-0.3, 1.3)) == [True, False, False, True]


def test_a_finished_ship_is_rounded_at_its_ends_only():
    scene = Scene(1, 3).symbols({"cells": [[1, 1, 1]]}, "ship")
    corners = [(0.33, col + aside) for col in range(3) for aside in (-0.33, 0.33)]
    assert dark(scene, *corners) == [False, True, True, True, True, False]


def test_a_line_is_as_wide_as_it_was_asked_to_be():
    scene = Scene(1, 3, "none").lines([[(0, 0), (0, 2)]], width=0.4)
    assert dark(scene, (0.17, 1), (0.23, 1)) == [True, False]


def test_an_arrow_has_its_head_at_its_last_point():
    scene = Scene(1, 3, "none").lines([[(0, 2), (0, 0)]], arrow=True)
    assert dark(scene, (0.14, 0.2), (0.14, 1.8)) == [True, False]
    assert render.text(scene).split() == ["←"] * 3


@pytest.mark.parametrize("look", ["white", "black"])
def test_a_circle_does_not_hide_a_digit(look):
    scenes = [Scene(1, 1).circles([(0, 0)], look).digits({"cells": [[digit]]}) for digit in (1, 7)]
    one, seven = (np.asarray(Image.open(BytesIO(render.png(scene))).convert("L"), int) for scene in scenes)
    assert abs(one - seven).max() > 150
    assert LOOKS[look].character + "7" in render.text(scenes[1])


def test_a_clue_on_a_black_tint_is_white():
    ring = [(row / 100, 0) for row in range(-30, 30)]
    assert max(brightness(Scene(1, 1).tints([(0, 0)], "black").clues({(0, 0): 8}), *ring)) == 255


def test_borders_lie_between_the_cells_that_their_arrays_name():
    scene = Scene(2, 3).borders({"right": bits("01 00"), "below": bits("100")})
    sides = [(0, 0.53), (0, 1.53), (1, 0.53), (1, 1.53), (0.53, 0), (0.53, 1), (0.53, 2)]
    assert dark(scene, *sides) == [False, True, False, False, True, False, False]


def test_no_border_is_entered_beside_a_hole():
    undecided = {"right": np.ma.masked_all((2, 1), int), "below": np.ma.masked_all((1, 2), int)}
    bindings = sketch_of(Scene(2, 2).holes([(0, 0)]).borders(undecided)).bindings()
    assert [(bound.layer.array, bound.index) for bound in bindings] == [("right", (1, 0)), ("below", (0, 1))]


@pytest.mark.parametrize("width", [120, 30])
@pytest.mark.parametrize("method", ["paths", "borders"])
@pytest.mark.parametrize("seed", range(8))
def test_lines_can_be_read_off_the_terminal_whatever_else_is_drawn(seed, method, width):
    chance = np.random.default_rng(seed)
    beside, under = chance.integers(2, size=(3, 3)), chance.integers(2, size=(2, 4))
    scene = Scene(3, 4).regions(chance.integers(3, size=(3, 4)), [1, 12, 3]).clues({(1, 1): "2→"}).tints([(0, 0)])
    scene.shapes([(0, 0.5), (0.5, 2), (1.5, 1.5)], "white").lines([[(2, 0), (2, 3), (0, 3)]])
    getattr(scene, method)({"beside": beside, "under": under}, "beside", "under")
    lines = render.text(scene, width=width).removeprefix("without clues\n").splitlines()
    pitch = (len(lines[0]) - 1) // 4
    across, down = PATH_CHARACTERS if method == "paths" else EDGE_CHARACTERS[::-1]
    assert [[line[pitch * col] in across for col in (1, 2, 3)] for line in lines[1::2]] == beside.tolist()
    middles = [pitch * col + (pitch + 1) // 2 for col in range(4)]
    assert [[line[x] in down for x in middles] for line in lines[2:-1:2]] == under.tolist()


def test_the_marks_of_a_variant_sudoku_in_the_terminal():
    assert render.text(sample("variant")).splitlines() == [
        "            5↘",
        "┏━━━━━━━┯━━━━━━━┳━━━━━━━┯━━━━━━━┓",
        "┃   ◯1  ┈   2   ┃   3   ○   4   ┃",
        "┠───────╱───────╂───────┼───────┨",
        "┃   3   │   4   ┃   1   │   2   ┃",
        "┣━━━┊━━━┿━━━━━━1234━━━━━┿━━━↑━━━┫",
        "┃   4   │   3   ┃   2   │   1   ┃",
        "┠───X───┼───────╂───────┼───↑───┨",
        "┃   2   ●   1   V   4   │   ◯3  ┃",
        "┗━━━━━━━┷━━━━━━━┻━━━━━━━┷━━━━━━━┛",
        "                                   10↖",
    ]


def test_a_grid_of_booleans_stands_for_the_middles_of_cells():
    listed = render.svg(Scene(2, 2).shapes(np.array([(0, 1), (1, 1)]), "tree"))
    assert render.svg(Scene(2, 2).shapes(bits("01 01") == 1, "tree")) == listed
    assert render.svg(Scene(2, 2).shapes([[False, True], [False, True]], "tree")) == listed


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        (lambda scene: scene.shapes([(0, 0)], "tre"), "no shape 'tre'; did you mean tree"),
        (lambda scene: scene.shapes((0, 0), "tree"), "a point is two numbers"),
        (lambda scene: scene.shapes([(0, 40)], "tree"), "outside a scene of 2 rows"),
        (lambda scene: scene.shapes([(0, float("nan"))], "tree"), "outside a scene"),
        (lambda scene: scene.shapes([(0, 0)], "tree", scale=0), "above 0"),
        (lambda scene: scene.labels({"r1c1": 3}), "a point is two numbers"),
        (lambda scene: scene.tints([(0, 0)], "gray"), "did you mean grey"),
        (lambda scene: scene.lines([[(0, 0), (0, 0)]]), "two different points"),
        (lambda scene: scene.lines([(0, 0), (0, 1)]), "a point is two numbers"),
        (lambda scene: scene.lines([[(0, 0), (0, 1)]], colour='"><b>'), "no colour"),
        (lambda scene: scene.borders({"right": np.zeros((2, 2)), "below": np.zeros((1, 2))}), r"needs \(2, 1\)"),
    ],
)
def test_a_wrong_mark_is_refused_with_its_cause(mark, words):
    with pytest.raises(ModelError, match=words):
        mark(Scene(2, 2))
