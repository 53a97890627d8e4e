"""Puzzles in every form that the first release wrote. Each later one must read them as the same puzzles."""

import json
from importlib import metadata
from pathlib import Path

import pytest

from puzzlekit import InputError, check, count, installed, load
from puzzlekit.registry import REPLACEABLE

SAVED = [json.loads(line) for line in (Path(__file__).parent / "v1/puzzles.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["puzzle"])
def test_every_form_opens_and_has_the_solutions_that_it_had(saved):
    (puzzle,) = {load(saved["puzzle"], text) for text in saved["forms"].values()}
    assert count(puzzle).count == saved["count"]
    assert [check(puzzle, answer=each).status for each in saved["solutions"]] == ["correct"]


def test_every_puzzle_of_the_first_release_has_a_sample():
    bundled = {each["name"] for each in installed()["puzzles"] if each["package"] == "puzzlekit-framework"}
    assert {saved["puzzle"] for saved in SAVED} == bundled - metadata.entry_points(group=REPLACEABLE).names


def test_a_later_version_is_refused_by_name():
    document = json.loads(SAVED[0]["forms"]["json"]) | {"version": 1000}
    with pytest.raises(InputError, match="newer format"):
        load(document["puzzle"], json.dumps(document))
