import re
import subprocess
import sys
import unicodedata
from itertools import product

import numpy as np
import pytest
from rich.cells import cell_len

from puzzlekit import load, render, scene_of, solve
from puzzlekit.puzzle.layers import Slot
from puzzlekit.puzzle.plain import plain_scene
from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.render.box_drawing import BRACKETS, JUNCTIONS
from puzzlekit.render.characters import columns
from puzzlekit.render.terminal import side_by_side
from tests.render.samples import KINDS, highlighted, sample

DRAWN = {
    "slitherlink": """
┏━━━━━━━┓   ·
┃ 2     ┃ 2
┃   ·   ┗━━━┓
┃     0   2 ┃
┗━━━┓   ·   ┃
  2 ┃       ┃
·   ┗━━━━━━━┛""",
    "futoshiki": """
┏━━━┯━━━┯━━━┯━━━┓
┃ 1 < 2 │ 3 │ 4 ┃
┠───┼─∧─┼───┼───┨
┃ 3 │ 4 │ 1 │ 2 ┃
┠───┼───┼───┼─◆─┨
┃ 4 > 3 │ 2 ◆ 1 ┃
┠─∨─┼───┼───┼───┨
┃ 2 │ 1 │ 4 │ 3 ┃
┗━━━┷━━━┷━━━┷━━━┛""",
    "killer": """
┏6━━━━━━┳7━━━━━━┓
┃ 1   2 ┃ 3   4 ┃
┃   ┌7──╂───┬3──┨
┃ 3 │ 4 ╏ 1 │ 2 ┃
┣8━━┷━━━╋╍╍╍┿╍╍╍┫
┃ 4   3 ┃ 2 │ 1 ┃
┠2──┐   ┠17─┴───┨
┃ 2 │ 1 ┃ 4   3 ┃
┗━━━┷━━━┻━━━━━━━┛""",
    "letters": """
    S E N D        9 5 6 7
+   M O R E    +   1 0 8 5
───────────    ───────────
  M O N E Y      1 0 6 5 2""",
    "equation": """
□ ÷ □ + 10 = 1春

8 ÷ 4 + 10 = 12""",
}


@pytest.mark.parametrize("kind", DRAWN)
def test_drawings(kind):
    assert render.text(sample(kind)) == DRAWN[kind][1:]


def test_each_junction_has_the_arms_that_its_unicode_name_gives():
    arms = {"UP": "u", "RIGHT": "r", "DOWN": "d", "LEFT": "l", "VERTICAL": "ud", "HORIZONTAL": "lr"}
    for char, wanted in list(zip(JUNCTIONS, product(range(3), repeat=4), strict=True))[1:]:
        found, weight = {}, 0
        for part in unicodedata.name(char).split(" AND "):
            weight = 1 if "LIGHT" in part else 2 if "HEAVY" in part else weight
            found |= {arm: weight for word in part.split() for arm in arms.get(word, "")}
        assert tuple(found.get(arm, 0) for arm in "urdl") == wanted


@pytest.mark.parametrize("kind", KINDS)
def test_colour_adds_nothing_that_plain_text_lacks(kind):
    scene = highlighted(kind)
    coloured, plain = render.text(scene, colour=True), render.text(scene)
    assert coloured != plain == re.sub("\x1b\\[[0-9;]*m", "", coloured)
    board = plain.rsplit("\n", 1)[0]
    assert all(BRACKETS[emphasis][0] in board for emphasis in sketch_of(scene).highlights.values())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("width", [8, 14, 25, 40])
def test_a_board_fits_or_is_summed_up(kind, width):
    scene = sample(kind)
    sketch_of(scene).captions.clear()
    lines = render.text(scene, width=width).splitlines()
    assert max(map(columns, lines)) <= width or (len(lines) == 1 and "too large" in lines[0])


def test_a_sudoku_fits_in_13_columns():
    lines = render.text(scene_of(load("sudoku")), width=13).splitlines()
    assert [len(line) for line in lines] == [13] * 13


@pytest.mark.parametrize("name", ["kakuro", "kenken"])
def test_an_answer_is_shown_alone_where_its_clues_do_not_fit(name):
    puzzle = load(name)
    solution = solve(puzzle).solution
    drawn = render.text(scene_of(puzzle, solution), width=14)
    assert [int(each) for each in drawn if each.isdigit()] == [each for each in solution["cells"].flat if each]
    assert "too large" in render.text(scene_of(puzzle), width=14)


def test_forms_grow_denser_as_room_shrinks():
    scene = Scene(20, 30).lamps(np.ones((20, 30), int)).presses({"presses": np.ma.array(np.eye(20, 30, dtype=int))})
    both, presses, blocks, summary = (render.text(scene, width=width) for width in (130, 70, 30, 29))
    assert (both.count("●"), both.count("X"), presses.count("●"), presses.count("X")) == (600, 20, 0, 20)
    assert blocks.splitlines()[1:3] == ["▀▄", "  ▀▄"]
    assert summary == "20×30 is too large to show here."


def test_wide_and_combining_characters_keep_the_lines_straight():
    lines = render.text(Scene(2, 2).clues([["春", "e\u0301"], ["a", "夏秋"]])).splitlines()
    assert lines[1::2] == ["┃  春  │   e\u0301  ┃", "┃   a  │ 夏秋 ┃"]


@pytest.mark.parametrize("clue", ["❤\ufe0f", "👩\u200d🔬", "🧩", "한"])
def test_a_symbol_of_several_characters_is_measured_as_one(clue):
    assert len(set(map(cell_len, render.text(Scene(1, 2).clues([[clue, 1]])).splitlines()))) == 1


def test_the_characters_that_are_measured_without_rich_are_as_wide_as_rich_says():
    chars = [chr(code) for code in range(0x20, 0x2700) if chr(code).isprintable()]
    assert list(map(columns, chars)) == list(map(cell_len, chars))


def test_control_characters_never_reach_the_terminal():
    nasty = "\x1b[2J\x07\x9b\u202e\r"
    scenes = [
        Scene(1, 1).clues({(0, 0): nasty}).corners({(0, 0): nasty}).margin("left", [nasty]).caption(nasty),
        Scene(1, 1).labels({(0.5, 0.5): nasty, (-1, 0): nasty}),
        Scene.equations({"x": np.ma.masked_all(())}, [[nasty, Slot("x", label=nasty)]]),
        plain_scene({nasty: np.ma.array(1)}),
    ]
    drawn = side_by_side(scenes, [nasty] * 4, width=120, height=250)
    assert "[2J" in drawn
    assert drawn.replace("\n", "").isprintable()


def test_scenes_side_by_side_are_stacked_when_they_do_not_fit():
    scenes = [Scene(1, 1).clues([[clue]]).caption("same") for clue in "ab"]
    assert (
        side_by_side(scenes, "AB", width=14, height=3)
        == "A        B\n┏━━━┓    ┏━━━┓\n┃ a ┃    ┃ b ┃\n┗━━━┛    ┗━━━┛\nsame"
    )
    assert side_by_side(scenes, (), width=13, height=3) == "┏━━━┓\n┃ a ┃\n┗━━━┛\n\n┏━━━┓\n┃ b ┃\n┗━━━┛\nsame"


def test_text_imports_no_picture_library():
    code = (
        "import sys; from puzzlekit import load, render, scene_of; render.text(scene_of(load('lights-out')));"
        "print({'PIL', 'rich', 'resvg_py'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
