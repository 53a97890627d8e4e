from itertools import product

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.reasoning.islands import _shapes
from puzzlekit_plugins.shading.shimaguni import Shimaguni


def column_of_five(count):
    model = pk.Model()
    cells = model.answer("cells", (5, 1))
    model.rule("three cells are shaded", count(cells))
    model.rule("the shaded cells are in one piece", pk.connected(cells))
    return model


@pytest.mark.parametrize("count", [lambda x: x.sum() == 3, lambda x: (~x).sum() == 2, lambda x: (2 * x).sum() == 6])
def test_three_connected_cells_of_five_cover_the_middle(count):
    (step,) = pk.hint(column_of_five(count)).steps
    assert (step.technique, step.facts) == ("common-cell", (("cells", (2, 0), "=", 1),))
    assert "It must have 3 cells, and every such piece that still fits reaches there." in step.sentence
    assert set(step.rules) == {"three cells are shaded", "the shaded cells are in one piece"}


def test_the_size_may_take_part_in_other_arithmetic():
    model = pk.Model()
    cells = model.answer("cells", (10, 1), given={(0, 0): 1, (3, 0): 0})
    model.rule("the square of the count is at least 9", cells.sum() * cells.sum() >= 9)
    model.rule("the shaded cells are in one piece", pk.connected(cells))
    facts = {fact.index[0]: fact.value for step in pk.explain(model).steps for fact in step.facts}
    assert facts == {1: 1, 2: 1} | dict.fromkeys(range(4, 10), 0)


def test_one_sum_may_count_two_islands():
    model = pk.Model()
    cells = model.answer("cells", (2, 5), given={(1, 0): 1, (1, 1): 1, (1, 2): 0})
    model.rule("the first row has one more than the second", cells[0].sum() == cells[1].sum() + 1)
    for row in cells:
        model.rule("a row's shaded cells are in one piece", pk.connected(row))
    steps = pk.explain(model).steps
    assert [step.technique for step in steps if ("cells", (0, 2), "=", 1) in step.facts] == ["common-cell"]


def test_the_shapes_are_the_connected_sets():
    grid = pk.Grid(3, 3)
    wanted = {
        (*flags, sum(flags))
        for flags in product((0, 1), repeat=9)
        if len(grid.pieces([cell for cell, flag in zip(grid, flags, strict=True) if flag])) <= 1
    }
    shapes = _shapes(9, tuple(map(tuple, grid.pairs().index.tolist())))
    assert sorted(map(tuple, shapes.tolist())) == sorted(wanted)


@pytest.mark.parametrize("seed", range(12))
def test_what_is_said_of_islands_holds_in_every_solution(seed):
    grid, chance = pk.Grid(3, 4), pk.Chance(seed)
    rooms = grid.labels(grid.random_cages(chance, [2, 3, 4, 5]))
    puzzle = Shimaguni(3, 4, rooms)
    solutions = np.array([each["cells"] for each in pk.solutions(puzzle, backend="sat")])
    explanation = pk.explain(puzzle)
    assert explanation.status == ("solved" if len(solutions) else "unsolvable")
    facts = [fact for step in explanation.steps for fact in step.facts]
    assert all((solutions[:, *index] == value).all() for _, index, _, value in facts)
