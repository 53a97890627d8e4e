"""What the page is told after a move."""

import pytest

from puzzlekit import convert, load, solve
from puzzlekit.web import handlers
from puzzlekit.web.board import Board
from puzzlekit.web.requests import RequestBody


def asked(job, puzzle, **arrays):
    """Each array is given as a mapping from an index to its entry."""
    board = Board(puzzle)
    entries = [[board.variable(name, at), value] for name, given in arrays.items() for at, value in given.items()]
    return job(type(puzzle), RequestBody({"text": convert(puzzle), "entries": entries}))


def test_a_drawn_bridge_means_at_least_one():
    puzzle = load("hashi", "3.2/.../1..")
    assert asked(handlers.judge, puzzle, right={(0, 0): 1}, down={(0, 0): 1})["broken"] == []
    assert asked(handlers.hint, puzzle, right={(0, 0): 1}, down={(0, 0): 1})["moves"][0][1] == 2
    assert asked(handlers.judge, puzzle, down={(0, 0): 2})["broken"] != []


def test_a_small_loop_is_a_mistake_as_soon_as_it_closes():
    puzzle = load("slitherlink", "...../...../...33")
    sides = {"horizontal": {(0, 0): 1, (1, 0): 1}, "vertical": {(0, 0): 1}}
    assert asked(handlers.judge, puzzle, **sides)["broken"] == []
    verdict = asked(handlers.judge, puzzle, **sides | {"vertical": {(0, 0): 1, (0, 1): 1}})
    assert verdict["broken"][0].startswith("this loop has closed too early")
    assert len(verdict["culprits"]) == 4


def test_the_right_loop_is_no_mistake_while_the_shading_is_still_to_do():
    puzzle = load("yajilin")
    lines = {
        name: dict.fromkeys(zip(*array.nonzero(), strict=True), 1)
        for name, array in solve(puzzle).solution.items()
        if name != "cells"
    }
    verdict = asked(handlers.judge, puzzle, **lines)
    assert (verdict["won"], verdict["broken"]) == (False, [])


@pytest.mark.parametrize(
    ("kind", "text", "cells", "met"),
    [
        ("akari", ".../.2./...", [(0, 1)], 0),
        ("akari", ".../.2./...", [(0, 1), (1, 0)], 1),
        ("nonogram", "rows: 2 / 1; columns: 2 / 1", [(0, 0), (0, 1)], 2),
        ("tents", ". 1 0\n1 . T\n0 . .\n1 T .", [(0, 0)], 2),
    ],
)
def test_a_clue_is_met_once_the_entries_are_enough_for_it(kind, text, cells, met):
    assert len(asked(handlers.judge, load(kind, text), cells=dict.fromkeys(cells, 1))["met"]) == met
