"""What the second release saved, in the forms that the first one lacked. Every later one must pass on these files."""

import json
import shlex
import shutil
from importlib import metadata
from pathlib import Path

import pytest

from puzzlekit import check, convert, generate, load
from puzzlekit.registry import REPLACEABLE
from puzzlekit_plugins.numbers.sudoku.variants import catalogue
from tests.cli.conftest import cli  # noqa: F401
from tests.gallery import BUNDLED
from tests.stored.test_results import assert_kept, records, unfinished

V2 = Path(__file__).parent / "v2"
SAVED = records(V2 / "puzzles.jsonl")
MIXED = "mixed-input.txt"
"""Links and records of several kinds, one of which is bad."""
RESULTS = {
    "results-check.jsonl": f"check {MIXED} --needless",
    "results-candidates.jsonl": f"candidates {MIXED}",
    "results-grade.json": "grade sudoku 123./3412/2143/4321",
    "results-hint.json": "hint sudoku 123./3412/2143/4321",
    "results-verdict.json": "check sudoku 123./3412/2143/4321 --answer 1231/3412/2143/4321",
    "results-picture.json": "generate nonogram --picture '#./##' --seed 1",
    "results-summary.json": f"compare {MIXED} --summary --backend sat --backend backtracking",
}
JOBS = {
    "resume-candidates": f"candidates {MIXED} -o out.jsonl",
    "resume-controls": "generate sudoku --n 4 --technique hidden-single --clues 6-8 --symmetry mirror --count 4"
    " -o out.jsonl",
    "resume-picture": "generate nonogram --picture picture.txt --count 4 -o out.jsonl",
}


@pytest.fixture
def run(cli):  # noqa: F811
    for name in MIXED, "picture.txt":
        shutil.copy(V2 / name, name)
    return lambda command, *more: cli(*shlex.split(command), *more)


@pytest.mark.slow
@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["puzzle"])
def test_every_form_opens_and_has_the_solutions_that_it_had(saved):
    (puzzle,) = {load(saved["puzzle"], text) for text in saved["forms"].values()}
    assert json.loads(saved["forms"]["json"])["data"].items() <= json.loads(convert(puzzle, "json"))["data"].items()
    assert check(puzzle, "sat").status == saved["status"]
    assert all(check(puzzle, answer=each).status == "correct" for each in saved["solutions"])


def test_every_later_kind_and_every_rule_of_sudoku_has_a_sample():
    assert BUNDLED.keys() & metadata.entry_points(group=REPLACEABLE).names <= {saved["puzzle"] for saved in SAVED}
    marks = [mark for saved in SAVED for mark in json.loads(saved["forms"]["json"])["data"].get("variants", [])]
    assert {mark["rule"] for mark in marks} == catalogue.rules().keys()


@pytest.mark.slow
def test_a_theme_still_makes_a_puzzle_of_its_categories():
    made = generate("logic-grid", theme=(V2 / "theme.txt").read_text("utf-8"), difficulty="easy", seed=1)
    assert [(each.name, each.values[-1], each.verb, each.ordered) for each in made.puzzle.categories] == [
        ("monster", "Zug", "", False),
        ("weight", "1,000 kg", "weighs", False),
        ("night", "Wed", "prowls on", True),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", RESULTS)
def test_the_keys_of_a_result_stay(run, name):
    run(RESULTS[name], "-o", name)
    assert_kept(records(V2 / name), records(name))


@pytest.mark.slow
@pytest.mark.parametrize("job", JOBS)
def test_an_unfinished_job_is_finished(run, job):
    done = unfinished(job, V2)
    ran = run(JOBS[job], "--resume")
    finished = records("out.jsonl")
    assert (ran.status, len(done), len(finished)) == (2 if MIXED in JOBS[job] else 0, 1, 4)
    assert_kept(done, finished[:1])
