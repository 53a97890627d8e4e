from pathlib import Path

import pytest

LAST_CELL = "123./3412/2143/4321"


@pytest.mark.parametrize(
    ("args", "status", "said"),
    [
        (["grade", "sudoku", LAST_CELL], 0, "Easy"),
        (["grade", "queens", "--n", 3], 1, "No solution"),
        (["grade", "sudoku", "--timeout", 0], 3, "time ran out"),
        (["hint", "sudoku", LAST_CELL, "--answer", "1231/3412/2143/4321"], 1, "A mistake: row 1"),
        (["hint", "queens", "--n", 6], 0, "Nothing more is forced"),
        (["hint", "lights-out", "000/000/000"], 0, "finished"),
        (["explain", "lights-out", "--n", 5], 0, "01101      10000"),
        (["explain", "lights-out", "10000/00000/00000/00000/00000"], 1, "odd number"),
        (["explain", "sudoku", "1..1/..../..../...."], 1, "r1c4 is 1"),
    ],
)
def test_status_and_words(cli, args, status, said):
    ran = cli(*args)
    assert ran.status == status
    assert said in ran.out


def test_a_hint_as_json(cli):
    (record,) = cli("hint", "sudoku", LAST_CELL, "--json").records
    assert (record["puzzle"], record["status"]) == ("sudoku", "solved")
    assert record["steps"][0]["facts"] == [{"array": "cells", "index": [0, 3], "op": "=", "value": 4}]
    assert record["steps"][0]["rules"] == ["row 1 holds each number once"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["futoshiki", "hashi", "lights-out", "alphametic"])
def test_a_page_has_a_picture_for_each_step(cli, name):
    (record,) = cli("explain", name, "--json", "-o", "steps.html").records
    assert Path("steps.html").read_text().count("<li><svg") == len(record["steps"]) > 1


def test_a_step_that_speaks_of_marked_places_comes_under_its_picture(cli):
    lines = cli("explain", "masyu", "....../...w.w/....../ww.w.w/....../..wb..").out.splitlines()
    pointing = [at for at, line in enumerate(lines) if " marked " in line]
    assert pointing
    assert all(lines[at - 1].startswith("{ } reason") for at in pointing)
