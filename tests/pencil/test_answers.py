from dataclasses import replace

import numpy as np
import pytest

from puzzlekit import Chance, InputError, Model, answers, check, fields, hint, render, scene_of, solutions
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.tasks.entries import entries_in, masked
from tests.pencil.samples import KINDS, Caged, Cornered, Dotted, Free, Looped, Pointing, Roomy, Slanted, random_puzzle

WITHOUT = {Caged: {"second": ()}, Pointing: {"arrows": [((0, 0), ("up", 1))]}}
"""Other clues for some samples, whose own would stand in the way of a random answer."""


def read(puzzle, text, unfinished=False):
    model = model_of(puzzle)
    return {name: array.tolist() for name, array in masked(model, entries_in(puzzle, model, text, unfinished)).items()}


def finished_answer(puzzle, chance):
    """A random answer that looks finished: its lines have no loose end."""
    grid, model = puzzle.grid, model_of(puzzle)
    answer = {
        block.name: np.reshape(
            [chance.pick(block.values(each)) for each in range(block.start, block.stop)], block.shape
        )
        for block in model._blocks
    }
    if "right" in answer:
        labels = np.array(grid.labels(grid.random_cages(chance, [2, 3])))
        answer = {"right": (labels[:, :-1] != labels[:, 1:]) * 1, "below": (labels[:-1] != labels[1:]) * 1}
    elif "horizontal" in answer:
        between = type(grid)(answer["vertical"].shape[0], answer["horizontal"].shape[1])
        answer["horizontal"], answer["vertical"] = between.random_loop(chance)
    return answer


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_what_run_prints_reads_back(kind):
    tried = 0
    for seed in range(60):
        chance = Chance(seed)
        puzzle = replace(random_puzzle(kind, chance), **WITHOUT.get(kind, {}))
        answer = finished_answer(puzzle, chance)
        if check(puzzle, answer=answer).status == "correct" and all(map(np.any, answer.values())):
            printed = render.text(scene_of(puzzle, answer)) + "\nSolved. (auto; 3 ms)"
            found = read(puzzle, printed)
            assert found == {name: array.tolist() for name, array in answer.items()}, printed
            tried += 1
    assert tried > 2


@pytest.mark.parametrize(
    ("puzzle", "text", "arrays"),
    [
        (Roomy(2, 2, [[0, 0]] * 2), "o-o\n| |\no-o", {"horizontal": [[1], [1]], "vertical": [[1, 1]]}),
        (Roomy(2, 2, [[0, 0]] * 2), "o-o\nx\no o", {"horizontal": [[1], [None]], "vertical": [[0, None]]}),
        (
            Pointing(2, 3),
            "+--+  #\n|  |\n+--+  .",
            {"horizontal": [[1, 0], [1, 0]], "vertical": [[1, 1, 0]], "cells": [[0, 0, 1], [0, 0, 0]]},
        ),
        (Dotted(2, 2, across=[()] * 2), "AB/AB", {"right": [[1], [1]], "below": [[0, 0]]}),
        (Dotted(1, 3, across=[()]), "+-+-+-+\n|   | |\n+-+-+-+", {"right": [[0, 1]], "below": []}),
        (Slanted(2, 2), "\\/\n/.", {"cells": [[0, 1], [1, None]]}),
        (Slanted(1, 2), "1 0", {"cells": [[1, 0]]}),
        (Cornered(1, 3, [(0, 0)]), "#◤2", {"cells": [[0, 1, 2]]}),
        (Looped(1, 2), "#.", {"horizontal": [[1, 0], [1, 0]], "vertical": [[1, 1, 0]]}),
    ],
)
def test_an_answer_typed_by_hand(puzzle, text, arrays):
    assert read(puzzle, text) == arrays


def test_a_hint_takes_the_blanks_between_borders_as_undecided():
    assert read(Dotted(1, 3, across=[()]), "+-+-+-+\n|   | |\n+-+-+-+", unfinished=True)["right"] == [[None, 1]]


def test_a_wall_cannot_be_typed_where_an_answer_belongs():
    with pytest.raises(InputError, match="r1c2 takes an answer"):
        read(Cornered(1, 2), "1#")


def test_a_cell_with_one_value_is_drawn_as_given_but_a_room_of_one_cell_is_not():
    model = Model()
    model.answer("x", (1, 2), [[[7], [1, 2]]])
    assert "7" in render.text(scene_of(model))

    class Counting(Free):
        rooms = fields.Rooms()
        answer = answers.Numbers(rooms)

    puzzle = Counting(1, 3, [[0, 1, 1]])
    assert "1" not in render.text(scene_of(puzzle))
    assert {tuple(each["cells"][0]) for each in solutions(puzzle)} == {(1, 1, 1), (1, 1, 2), (1, 2, 1), (1, 2, 2)}


def test_each_kind_of_answer_has_its_own_words():
    class Ring(Pointing):
        def rules(self, model, lines, shaded):
            lines.form_one_loop(model)

    (step,) = hint(Ring(2, 2), "o-o\n\no o").steps
    assert "line joins r1c1–r2c1" in step.sentence
    assert Slanted(1, 1).phrase("cells", (0, 0), (1,), False) == "{} [is|are] [a slash|slashes]"
    assert Dotted(1, 2, across=[()]).place("right", (0, 0)) == "r1c1–r1c2"
