"""Puzzles that are not bundled, written from the docs alone: each is short, and does all that the docs promise."""

from pathlib import Path

import pytest

import puzzlekit
from puzzlekit import render
from puzzlekit.cli import main
from puzzlekit.testing import check_puzzle

ROOT = Path(__file__).parent.parent
FILES = [*sorted((ROOT / "tests" / "outside").glob("*.py")), ROOT / "examples" / "rikudo" / "rikudo.py"]
pytestmark = pytest.mark.slow


@pytest.fixture(params=FILES, ids=lambda file: file.stem)
def file(request):
    return str(request.param)


def test_it_is_a_short_and_sound_plugin(file):
    assert len(Path(file).read_text(encoding="utf-8").splitlines()) <= 50
    check_puzzle(file, timeout=0.3)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_it_generates_each_level(file, level):
    puzzle = puzzlekit.load(file, puzzlekit.generate(file, n=5, difficulty=level, seed=1).text)
    assert (puzzlekit.check(puzzle, "sat").status, puzzlekit.grade(puzzle).difficulty) == ("unique", level)


def test_its_explanation_reaches_the_solution_and_its_picture_reads_back(file):
    puzzle = puzzlekit.load(file)
    solution, told = puzzlekit.check(puzzle).solution, puzzlekit.explain(puzzle)
    facts = [fact for step in told.steps for fact in step.facts]
    assert facts
    assert all((solution[array][index] == value) == (op == "=") for array, index, op, value in facts)
    assert told.summary == "That finishes the puzzle."
    assert puzzlekit.check(puzzle, answer=render.text(puzzlekit.scene_of(puzzle, solution))).status == "correct"


def test_they_make_one_book(tmp_path):
    assert main(["publish", *map(str, FILES), "-o", str(tmp_path / "book.pdf")]) == 0
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")
