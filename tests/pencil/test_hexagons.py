"""Boards of hexagons, against the distances between the middles of real ones."""

import itertools
import math

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit import InputError, ModelError, PencilPuzzle, Scene, answers, fields, render
from puzzlekit.render.picture import picture
from puzzlekit.render.shapes import Path


class Reef(PencilPuzzle):
    """Shade one connected reef, so that each number counts the shaded cells that touch it."""

    cell_shape = "hexagon"
    holes = fields.Cells("#", "hole")
    clues = fields.Numbers(range(7))
    answer = answers.Shading(outside=[holes, clues])
    example_text = "# 2 . / . 3 . / # . 1"

    def rules(self, model, shaded):
        seen = shaded[self.grid.neighbours(self.clues.cells)].sum(axis=1)
        model.rule("{} touches {} shaded", seen == self.clues.values, each=self.clues)
        model.rule("the reef is in one piece", pk.connected(shaded))


class Rising(PencilPuzzle):
    """Put in numbers so that every sign is true."""

    cell_shape = "hexagon"
    givens = fields.Givens()
    signs = fields.Pairs("<")
    answer = answers.Numbers("area")

    def rules(self, model, cells):
        ends = cells[self.signs]
        model.rule("{} is less than {}", ends[:, 0] < ends[:, 1], each=self.signs)


def middle(cell):
    return complex(cell[1] + cell[0] % 2 / 2, cell[0] * math.sqrt(3) / 2)


def touch(one, other):
    return math.isclose(abs(middle(one) - middle(other)), 1)


def reached(start, cells):
    """The fewest steps to each of the cells that can be reached."""
    steps = {start: 0}
    for cell in (queue := [start]):
        for other in cells:
            if touch(cell, other) and other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (4, 1), (4, 5), (5, 4)])
def test_the_grid_has_the_geometry_of_hexagons(shape):
    grid = Reef(*shape).grid
    cells = list(grid)
    assert sorted(grid.pairs()) == [pair for pair in itertools.combinations(cells, 2) if touch(*pair)]
    for cell, near in zip(cells, grid.neighbours(), strict=True):
        assert list(near) == grid.beside(cell) == [other for other in cells if touch(cell, other)]
        assert {other: grid.distance(cell, other) for other in cells} == reached(cell, cells)


def test_rays_run_straight_in_six_directions():
    grid = Reef(5, 4).grid
    for sixth, way in enumerate(["right", "down-right", "down-left", "left", "up-left", "up-right"]):
        step = np.exp(1j * math.pi * sixth / 3)
        for cell, ray in zip(grid, pk.rays(grid, list(grid), way), strict=True):
            ahead = (to for k in range(1, 6) for to in grid if abs(middle(to) - middle(cell) - k * step) < 1e-9)
            assert list(ray) == list(ahead)
    with pytest.raises(ModelError, match="no direction 'up'"):
        pk.rays(grid, [(0, 0)], "up")


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["backtracking", "sat"])
def test_cells_are_connected_by_six_sides(backend):
    cells = list(Reef(3, 3).grid)
    subsets = (each for size in range(10) for each in itertools.combinations(cells, size))
    expected = {each for each in subsets if not each or len(reached(each[0], each)) == len(each)}
    solutions = pk.solutions(Reef(3, 3), backend)
    assert {tuple(map(tuple, np.argwhere(each["cells"]).tolist())) for each in solutions} == expected


def test_the_text_is_indented_and_reads_back_with_or_without_that():
    puzzle = Reef.example()
    assert puzzle.write() == "# 2 .\n . 3 .\n# . 1"
    for text in (
        puzzle.write(),
        "#2.\n.3.\n#.1",
        "3\n" + puzzle.write(),
        "A title\n    #  2  .\n      .  3  .\n    #  .  1\n",
    ):
        assert Reef.read(text) == puzzle
    assert Rising.read("1 2 3\n 4 5 6").givens == Rising.read("123/456").givens  # no blank is written out
    assert Rising.read(" .  . 10\n 12  .  .\n11  .  .\n  .  .  .").rows == 4


@pytest.mark.parametrize(("text", "line"), [(" . . .\n. . .\n . . .", 2), (". . .\n . . .\n  . . .", 3)])
def test_rows_that_are_indented_in_another_way_are_refused(text, line):
    with pytest.raises(InputError, match="rows 2, 4 and so on") as caught:
        Reef.read(text)
    assert caught.value.line == line


def test_a_sign_stands_between_hexagons_that_touch():
    assert Rising.read("../..; signs: r1c2 r2c1").signs == (((0, 1), (1, 0)),)
    with pytest.raises(InputError, match="not neighbours"):
        Rising.read("../..; signs: r1c1 r2c2")


def test_a_terminal_shows_bricks():
    scene = pk.scene_of(Rising.read("1./.4; signs: r2c1 r1c2, r1c1 r1c2"))
    assert render.text(scene).splitlines() == ["┏━━━┯━━━┓", "┃ 1 <   ┃", "┗━┱─┴∨┬─┺━┓", "  ┃   │ 4 ┃", "  ┗━━━┷━━━┛"]


def test_a_picture_has_each_side_once():
    shapes = picture(pk.scene_of(Reef(3, 4))._sketch).shapes
    thin, rim = (len(shape.runs) for shape in shapes if isinstance(shape, Path))
    inner = sum(touch(*pair) for pair in itertools.combinations(Reef(3, 4).grid, 2))
    assert (thin, rim) == (inner, 6 * 12 - 2 * inner)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_what_is_generated_and_printed_reads_back(seed):
    made = pk.generate(Reef, n=5, seed=seed)
    assert Reef.read(made.text) == made.puzzle
    printed = render.text(pk.scene_of(made.puzzle, made.solution))
    assert pk.check(made.puzzle, answer=printed).status == "correct"
    assert pk.check(made.puzzle, answer=printed.replace("███", "   ", 1)).status != "correct"


@pytest.mark.parametrize(
    "rule",
    [
        lambda grid, x: x[grid.blocks(2, 2)],
        lambda grid, x: x[grid.sight([])],
        lambda grid, x: x[pk.around(grid, [(0, 0)], [(1, 2)])],
        lambda grid, x: pk.sees(x, [((0, 0), 1)]),
        lambda grid, x: pk.unchequered(x),
        lambda grid, x: pk.connected(x[1:]),
        lambda grid, x: pk.Placements.polyominoes(grid, 2),
    ],
)
def test_a_rule_about_squares_is_refused(rule):
    class Mistaken(Reef):
        def rules(self, model, shaded):
            model.rule("it holds", rule(self.grid, shaded))

    with pytest.raises(ModelError, match="on hexagons"):
        pk.solve(Mistaken(3, 3))


@pytest.mark.parametrize(
    ("parent", "body", "words"),
    [
        (PencilPuzzle, {"cell_shape": "hexagons"}, "hexagon"),
        (PencilPuzzle, {"cell_shape": "hexagon", "rooms": fields.Rooms()}, "rooms is for square cells"),
        (PencilPuzzle, {"cell_shape": "hexagon", "answer": answers.Paths()}, "answer is for square cells"),
        (Reef, {"cell_shape": "square"}, "cannot change the cell_shape"),
    ],
)
def test_a_declaration_that_does_not_suit_hexagons_is_refused(parent, body, words):
    with pytest.raises(ModelError, match=words):
        type("Mistaken", (parent,), body)


def test_a_symmetry_of_squares_is_refused():
    with pytest.raises(InputError, match="symmetry is for square cells"):
        pk.generate(Reef, n=4, seed=1, symmetry="mirror")


def test_a_mark_for_squares_is_refused():
    with pytest.raises(ModelError, match="cannot show regions"):
        render.svg(Scene(1, 2, "hexagons").regions([[0, 1]]))
