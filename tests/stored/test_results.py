"""Results and unfinished jobs that the first release saved. Every later one must pass on these very files."""

import csv
import json
import shlex
import shutil
from pathlib import Path

import pytest

from puzzlekit import check, load
from tests.cli.conftest import cli  # noqa: F401

V1 = Path(__file__).parent / "v1"
BOARDS = "results-input.txt"
"""A sudoku with one solution, one with none, and a bad record."""
COMPARE = "compare queens --n 4,6 --task count --backend python-constraint --backend elimination"
RESULTS = {
    "results-run.jsonl": f"run sudoku {BOARDS} --all",
    "results-best.json": "run lights-out --n 3 --best --quiet-patterns",
    "results-certificate.json": "run lights-out 10",
    "results-count.json": "count lights-out --n 79",
    "results-stopped.json": "count queens --n 30 --timeout 0",
    "results-check.jsonl": f"check sudoku {BOARDS}",
    "results-verdict.json": "check sudoku 123./3412/2143/4321 --answer 1231/3412/2143/4321",
    "results-hint.json": "hint sudoku 123./3412/2143/4321 --answer 1231/3412/2143/4321",
    "results-explain.jsonl": f"explain sudoku {BOARDS}",
    "results-grade.jsonl": f"grade sudoku {BOARDS}",
    "results-convert.json": "convert slitherlink 3x3t0:3a3c2b --to puzzlink",
    "compare.jsonl": COMPARE,
}
FREE = {"backend", "error", "reason", "sentence", "summary", "why", "score", "at_least", "title", "wins"}
FREE |= {"seconds", "median_seconds", "par2_seconds"}
"""Keys that keep their type, but whose wording or scale may change."""
PROSE = {"broken", "rules", "conflict", "method", "involved", "faults"}
"""Lists that stay empty or not."""
JOBS = {
    "resume-check": "check sudoku resume-input.txt --timeout 600 -o out.jsonl",
    "resume-generate": "generate sudoku --n 4 --difficulty easy --count 4 -o out.jsonl",
}


@pytest.fixture
def run(cli):  # noqa: F811
    for path in V1.glob("res*-input.txt"):
        shutil.copy(path, path.name)
    return lambda command, *more: cli(*shlex.split(command), *more)


def records(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def assert_kept(old, new, key=""):
    """Keys may be added. Which figures `stats` has depends on the method."""
    if key == "stats":
        assert ("seconds" in old) <= ("seconds" in new)
    elif key in FREE or key in PROSE:
        assert type(old) is type(new), key
        assert key in FREE or bool(old) == bool(new), key
    elif isinstance(old, dict):
        for name, value in old.items():
            assert_kept(value, new[name], name)
    elif isinstance(old, list):
        for before, now in zip(old, new, strict=True):
            assert_kept(before, now, key)
    else:
        assert (key, type(old), old) == (key, type(new), new)


@pytest.mark.parametrize("name", RESULTS)
def test_the_keys_of_a_result_stay(run, name):
    run(RESULTS[name], "-o", name)
    assert_kept(records(V1 / name), records(name))


def test_the_columns_of_a_comparison_stay(run):
    run(COMPARE, "-o", "compare.csv")
    old, new = (list(csv.DictReader((folder / "compare.csv").read_text().splitlines())) for folder in (V1, Path()))
    assert list(new[0])[: len(old[0])] == list(old[0])
    answers = ["n", "task", "backend", "status", "count", "agree"]
    assert [[row[key] for key in answers] for row in new] == [[row[key] for key in answers] for row in old]


def test_a_saved_result_opens_again(run):
    made, converted = V1 / "results-generate.json", V1 / "results-convert.json"
    assert run("check sudoku", made, "--answer", made).status == 0
    assert run("check lights-out --n 3 --answer", V1 / "results-best.json").status == 0
    assert run("convert slitherlink --to puzzlink", converted).out.strip() == records(converted)[0]["text"]
    (old,), (new,) = records(made), run("generate sudoku --n 4 --seed 1 --json").records
    assert {key: type(new[key]) for key in old} == {key: type(value) for key, value in old.items()}


def unfinished(job, folder=V1, **changes):
    """Put a job's files in place, and return the records that it had finished."""
    progress = json.loads((folder / f"{job}.progress").read_text())
    Path(".out.jsonl.progress").write_text(json.dumps(progress | changes))
    shutil.copy(folder / f"{job}.partial", ".out.jsonl.partial")
    return [json.loads(line) for line in (folder / f"{job}.partial").read_bytes()[: progress["bytes"]].splitlines()]


def test_a_half_checked_file_is_finished(run):
    done = unfinished("resume-check", puzzlekit="0.0.1")
    ran = run(JOBS["resume-check"], "--resume")
    finished = records("out.jsonl")
    assert (ran.status, len(done), finished[:3]) == (2, 3, done)
    assert "puzzlekit 0.0.1 began out.jsonl" in ran.err
    assert [each["status"] for each in finished] == ["unique", "error", "unsolvable", "multiple", "unique"]


def test_a_half_made_pack_is_finished(run):
    done = unfinished("resume-generate")
    assert run(JOBS["resume-generate"], "--resume").status == 0
    pack = records("out.jsonl")
    assert len(done) == 2
    assert_kept(done, pack[:2])
    assert len({each["text"] for each in pack}) == len({each["seed"] for each in pack}) == 4
    assert all(check(load("sudoku", each["text"])).status == "unique" for each in pack)


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize(("changes", "words"), [({"version": 999}, "upgrade"), ({"state": {"seed": []}}, "damaged")])
def test_a_job_that_cannot_be_finished_is_refused_and_kept(run, job, changes, words):
    unfinished(job, **changes)
    ran = run(JOBS[job], "--resume")
    assert (ran.status, words in ran.err) == (2, True)
    assert sorted(path.name for path in Path().glob("*out*")) == [".out.jsonl.partial", ".out.jsonl.progress"]
