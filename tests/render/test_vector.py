from xml.etree import ElementTree

import numpy as np
import pytest

from puzzlekit import render
from puzzlekit.errors import InputError
from puzzlekit.puzzle.plain import plain_scene
from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.render.picture import picture
from puzzlekit.render.shapes import Label, Path, outline
from tests.render.samples import GIVENS, KINDS, SUDOKU, highlighted, sample


def texts(markup, style):
    groups = ElementTree.fromstring(markup).findall(f"{{*}}g[@class='pk-{style}']")
    return [text for group in groups for text in group.findall("{*}text")]


def test_givens_and_entries_are_in_their_cells_and_in_different_styles():
    markup = render.svg(sample("sudoku"))
    clues, entries = (
        {(float(text.get("y")) // 40, float(text.get("x")) // 40): int(text.text) for text in texts(markup, style)}
        for style in ("clue", "entry")
    )
    assert clues == GIVENS
    assert clues | entries == dict(np.ndenumerate(SUDOKU))


@pytest.mark.parametrize("kind", KINDS)
def test_every_state_of_every_kind_looks_different_and_stays_in_view(kind):
    scenes = [sample(kind, "none"), sample(kind, "half"), sample(kind), highlighted(kind)]
    assert len({ElementTree.tostring(ElementTree.fromstring(render.svg(scene))) for scene in scenes}) == 4
    for view, shapes in map(picture, map(sketch_of, scenes)):
        points = [shape.at for shape in shapes if isinstance(shape, Label)]
        points += [point for shape in shapes if isinstance(shape, Path) for run in shape.runs for point in run]
        assert all(view.left < x < view.right and view.top < y < view.bottom for x, y in points)


def test_a_sign_points_at_the_smaller_cell():
    for small, large in [((0, 0), (0, 1)), ((0, 1), (0, 0)), ((0, 0), (1, 0)), ((1, 0), (0, 0))]:
        shapes = picture(sketch_of(Scene(2, 2).signs([(small, large)]))).shapes
        [[points]] = [shape.runs for shape in shapes if shape.style == "sign"]
        distances = np.hypot(*(np.array(points) - 40 * np.array(small[::-1]) - 20).T)
        assert distances.argmin() == 1


def test_an_outline_closes_round_a_ring_and_its_hole():
    ring = {(row, col) for row in range(3) for col in range(3)} - {(1, 1)}
    loops = outline("cage", ring, (40, 40), 4).runs
    assert sorted((min(loop), max(loop)) for loop in loops) == [((4, 4), (116, 116)), ((36, 36), (84, 84))]


def test_users_text_stays_text():
    nasty = '<b a="1">&\x00\ud800'
    markup = render.svg(Scene(1, 1).clues({(0, 0): nasty}).caption(nasty), nasty)
    root, shown = ElementTree.fromstring(markup.encode()), '<b a="1">&\ufffd\ufffd'
    assert root.get("aria-label") == root.find("{*}title").text == shown
    assert [text.text for text in root.findall(".//{*}text")] == [shown, shown]


def test_a_scene_with_no_variables_is_an_empty_picture():
    assert texts(render.svg(plain_scene({})), "entry") == []
    assert render.text(plain_scene({})) == ""


def test_a_huge_board_is_refused_with_the_way_out():
    with pytest.raises(InputError, match=r"10,000×10,000 is too large.*PNG"):
        render.svg(Scene(10_000, 10_000))
