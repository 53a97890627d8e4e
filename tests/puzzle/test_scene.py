import numpy as np
import pytest

from puzzlekit.errors import ModelError
from puzzlekit.model.places import Cell, Groups
from puzzlekit.puzzle.layers import Slot
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.plain import plain_scene
from puzzlekit.puzzle.scene import Scene, sketch_of


def unknown(**shapes):
    return {name: np.ma.masked_all(shape, dtype=np.int64) for name, shape in shapes.items()}


def cells(*pairs):
    return [Place.of(*pair) for pair in pairs]


@pytest.mark.parametrize(
    "clues",
    [
        {(0, 1): 0, Cell(1, 0): 7},
        (((0, 1), 0), (Cell(1, 0), 7)),
        [[None, 0], [7, None]],
        np.ma.masked_less([[-1, 0], [7, -1]], 0),
    ],
)
def test_clues_may_be_a_mapping_pairs_or_a_grid(clues):
    assert sketch_of(Scene(2, 2).clues(clues)).texts == {(0, 1): "0", (1, 0): "7"}


@pytest.mark.parametrize(
    "walls", [[(0, 1), (1, 0)], {Cell(0, 1), Cell(1, 0)}, [[False, True], [True, False]], 1 - np.eye(2, dtype=int)]
)
def test_walls_may_be_cells_or_a_grid_and_take_no_answer(walls):
    scene = Scene(2, 2).walls(walls).digits(unknown(cells=(2, 2)))
    assert [bound.index for bound in sketch_of(scene).bindings()] == [(0, 0), (1, 1)]
    assert sketch_of(scene).locate("cells", (0, 1)) == []


@pytest.mark.parametrize(
    "areas",
    [
        np.array([[0, 1], [1, 1]]),
        ((0, 1), (1, 1)),
        ["ab", "bb"],
        [[(0, 0)], [(1, 1), (0, 1), (1, 0)]],
        Groups.of((2, 2), [[(0, 0)], [(1, 1), (0, 1), (1, 0)]]),
    ],
)
def test_an_area_is_labelled_in_its_first_cell(areas):
    scene = Scene(2, 2).regions(areas, ["1", "6×"])
    assert sketch_of(scene).region_labels.tolist() == [[0, 1], [1, 1]]
    assert sketch_of(scene).corner_texts == {(0, 0): "1", (0, 1): "6×"}


def test_edges_run_between_corners():
    scene = Scene(2, 3, "dots").edges(unknown(horizontal=(3, 3), vertical=(2, 4)))
    assert sketch_of(scene).locate("horizontal", (2, 1)) == [Place("edge", (2, 1), (2, 2))]
    assert sketch_of(scene).locate("vertical", (1, 3)) == [Place("edge", (1, 3), (2, 3))]
    assert len({bound.place for bound in sketch_of(scene).bindings()}) == 17


def test_a_bridge_reaches_the_next_island_only():
    scene = Scene(3, 5, "none").islands({(0, 0): 1, (0, 2): 3, (0, 4): 1, (2, 2): 1})
    scene.bridges(unknown(right=(3, 5), down=(3, 5)))
    spans = [(bound.layer.array, bound.index, bound.place.end) for bound in sketch_of(scene).bindings()]
    assert spans == [("right", (0, 0), (0, 2)), ("right", (0, 2), (0, 4)), ("down", (0, 2), (2, 2))]


def test_a_queens_cell_stands_for_a_value():
    scene = Scene(2, 3).queens({"columns": np.ma.array([3, 0], mask=[False, True])}, first=1)
    assert [(bound.index, bound.stands_for) for bound in sketch_of(scene).bindings() if bound.look] == [((0,), 3)]
    assert sketch_of(scene).locate("columns", 0) == cells((0, 2))
    assert sketch_of(scene).locate("columns", [1], 2) == cells((1, 1))
    assert sketch_of(scene).locate("columns", 1) == cells((1, 0), (1, 1), (1, 2))


def test_a_sum_is_flush_right_and_shows_a_variable_wherever_it_is_written():
    a, blank = Slot("A", label="A"), Slot("digits", 1)
    scene = Scene.column_sum(unknown(A=(), digits=2), [[a, "2"], ["× ", blank], "---", [a, a, " "]])
    assert sketch_of(scene).locate("A") == cells((0, 2), (2, 1), (2, 2))
    assert sketch_of(scene).locate("digits", 1) == cells((1, 3))
    assert (sketch_of(scene).texts, sketch_of(scene).ruled_rows) == ({(0, 3): "2", (1, 0): "×"}, [2])


def test_a_long_equation_is_broken_before_operators_and_loses_nothing():
    written = "+".join(["12345"] * 20) + "=" + "9" * 80
    scene = Scene.equations({}, [written])
    assert "".join(text for _, text in sorted(sketch_of(scene).texts.items())) == written
    assert sketch_of(scene).texts[1, 1] == "+"
    assert scene.cols <= 36


def test_highlights_take_variables_masks_and_cells_and_the_last_wins():
    scene = Scene(2, 2).digits(unknown(cells=(2, 2)))
    scene.highlight({"cells": np.eye(2, dtype=bool)}, "reason").highlight([("cells", [1, 1], 4)], "conclusion")
    scene.highlight([Cell(0, 1)], "broken")
    assert sketch_of(scene).highlights == {
        Place.of(0, 0): "reason",
        Place.of(1, 1): "conclusion",
        Place.of(0, 1): "broken",
    }


def test_the_plain_scene_gives_every_variable_its_own_cell():
    answer = unknown(grid=(2, 3), row=4, one=(), cube=(2, 2, 2), nothing=0)
    answer["row"][1] = 5
    sketch = sketch_of(plain_scene(answer))
    sketch.mark_givens(answer)
    bindings = list(sketch.bindings())
    assert len({bound.place for bound in bindings}) == len(bindings) == 6 + 4 + 1 + 8
    assert [(bound.layer.array, bound.index, bound.look) for bound in bindings if bound.given] == [("row", (1,), "5")]


@pytest.mark.parametrize(("grid", "looks"), [([[1, 0]], ["shade", "empty"]), ([[1, 2]], ["1", "2"])])
def test_the_plain_scene_shades_zeros_and_ones(grid, looks):
    assert [bound.look for bound in sketch_of(plain_scene({"x": np.ma.array(grid)})).bindings()] == looks


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Scene(2, 2).digits(unknown(cell=(2, 2))), "did you mean cell"),
        (lambda: Scene(2, 3).digits(unknown(cells=(3, 2))), r"\(3, 2\) where the scene needs \(2, 3\)"),
        (lambda: Scene(2, 2).clues({(-1, 0): 1}), "2 rows and 2 columns"),
        (lambda: Scene(2, 2).signs([((0, 0), (1, 1))]), "r1c1 and r2c2: they are not neighbours"),
        (lambda: Scene(2, 3).margin("top", [1, 2]), "needs 3 clues, not 2"),
        (lambda: Scene(2, 2, "dot"), "did you mean dots"),
        (lambda: Scene(2, 2).presses(unknown(presses=3)), "does not fit"),
        (lambda: Scene.equations(unknown(digits=2), [[Slot("digits", 2)]]), r"has shape \(2,\)"),
    ],
)
def test_an_authors_mistake_is_named(mistake, message):
    with pytest.raises(ModelError, match=message):
        mistake()
