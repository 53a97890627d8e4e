"""What every kind must do, tried on its own example. tests/testing runs the conformance kit on each as well."""

import re
import shutil
import subprocess

import numpy as np
import pytest

import puzzlekit
from puzzlekit import InputError, check, convert, load, render, scene_of
from puzzlekit.kernels import pinned


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_it_generates_a_unique_puzzle_at_each_level(kind, level):
    with pinned("compiled"):
        made = puzzlekit.generate(kind, difficulty=level, seed=1)
        puzzle = load(kind, convert(made.puzzle, "puzzlink"))
        assert puzzle == made.puzzle == load(kind, made.text)
        assert check(puzzle, "sat").to_json()["solutions"] == made.to_json()["solutions"]
        assert puzzlekit.grade(puzzle).difficulty == level


def test_what_run_prints_reads_back_as_the_answer(kind):
    puzzle = load(kind)
    result = check(puzzle)
    assert result.status == "unique"
    printed = render.text(scene_of(puzzle, result.solution)) + "\nSolved. (auto; 3 ms)"
    assert check(puzzle, answer=printed).status == "correct"


def test_any_one_change_to_the_answer_is_wrong(kind):
    puzzle = load(kind)
    solution = check(puzzle).solution
    for name, array in solution.items():
        for place in range(0, array.size, array.size // 5 + 1):
            changed = array.copy()
            changed.flat[place] = 2 if changed.flat[place] == 1 and array.max() > 1 else 1 - (changed.flat[place] == 1)
            assert check(puzzle, answer={**solution, name: changed}).status == "wrong"


@pytest.mark.slow
def test_an_explanation_reaches_the_solution_in_whole_sentences(kind):
    puzzle = load(kind)
    solution, told = check(puzzle).solution, puzzlekit.explain(puzzle)
    facts = [fact for step in told.steps for fact in step.facts]
    assert facts
    assert all((solution[array][index] == value) == (op == "=") for array, index, op, value in facts)
    assert [step.sentence for step in told.steps if re.search(r"[{}\[\]]|Cell\(|np\.|None", step.sentence)] == []


def test_a_link_reads_back(kind):
    puzzle = load(kind)
    assert load(kind, convert(puzzle, "puzzlink")) == puzzle


def test_a_rule_flag_that_it_lacks_is_refused(kind):
    head, _, tail = convert(load(kind), "puzzlink").partition("?")
    with pytest.raises(InputError, match="variant"):
        load(kind, f"{head}?{tail.replace('/', '/x/', 1)}")


@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (2, 1), (2, 2)], ids=str)
def test_a_tiny_board_with_no_clues_is_never_an_error(kind, shape):
    cls = type(load(kind))
    rooms = {"rooms": np.zeros(shape, int).tolist()} if "rooms" in cls.__dataclass_fields__ else {}
    puzzle = cls(*shape, **rooms)
    result = check(puzzle, "sat")
    assert result.status == check(puzzle, "backtracking").status
    assert render.text(scene_of(puzzle, result.solution))
    assert load(kind, convert(puzzle, "text")) == puzzle


@pytest.mark.slow
def test_game_ids_go_both_ways(kind, tmp_path):
    puzzle = load(kind)
    game = type(puzzle).tatham
    if not game or not (program := shutil.which(f"sgt-{game}") or shutil.which(f"sgt-{game}", path="/usr/games")):
        pytest.skip("Simon Tatham has no such game, or it is not installed")
    made = subprocess.run([program, "--generate", "2", "7x6#1"], check=True, capture_output=True, text=True)
    for game_id in made.stdout.split():
        theirs = load(kind, game_id)
        assert (theirs.rows, theirs.cols, check(theirs).status) == (6, 7, "unique")
        assert load(kind, convert(theirs, "tatham")) == theirs
    ours = convert(puzzle, "tatham") + "\n"
    subprocess.run([program, "--save", "opened"], input=ours, text=True, check=True, cwd=tmp_path)
    assert ours.strip().partition(":")[2] in next(tmp_path.iterdir()).read_text("utf-8")
