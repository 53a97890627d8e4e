"""What every kind must do, tried on its own example. tests/testing runs the conformance kit on each as well."""

import re
import shutil
import subprocess
from collections import Counter

import numpy as np
import pytest

import puzzlekit
from puzzlekit import InputError, check, convert, load, render, scene_of
from puzzlekit.kernels import pinned
from tests.gallery import BUNDLED

UNLINKED = ("binairo", "kenken", "futoshiki")
"""puzz.link lacks these, or has only a form of them that our generator does not make."""


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_it_generates_a_unique_puzzle_at_each_level(kind, level):
    if level not in BUNDLED[kind].generated_levels:
        with pytest.raises(puzzlekit.Undecided, match="cannot be generated"):
            puzzlekit.generate(kind, difficulty=level)
        return
    with pinned("compiled"):
        made = puzzlekit.generate(kind, difficulty=level, seed=1)
        puzzle = load(kind, made.text)
        assert puzzle == made.puzzle
        assert kind in UNLINKED or load(convert(puzzle, "puzzlink")) == puzzle
        assert check(puzzle, "sat").to_json()["solutions"] == made.to_json()["solutions"]
        assert puzzlekit.grade(puzzle).difficulty == level


NEVER_BARE = ("binairo", "hashi", "hitori", "kenken", "nonogram", "star-battle", "sudoku")
"""These need some clues, or certain sizes."""


def test_the_list_tells_the_kinds_apart():
    summaries = Counter(each["summary"] for each in puzzlekit.installed()["puzzles"])
    assert [summary for summary, count in summaries.items() if count > 1 or len(summary) < 20] == []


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
            if kind != "galaxies" or array.flat[place]:  # where a border with a loose end may be harmless
                assert check(puzzle, answer={**solution, name: changed}).status == "wrong"


@pytest.mark.slow
def test_an_explanation_reaches_the_solution_in_whole_sentences(kind):
    puzzle = load(kind)
    solution, told = check(puzzle).solution, puzzlekit.explain(puzzle)
    facts = [fact for step in told.steps for fact in step.facts]
    assert facts
    assert all((solution[array][index] == value) == (op == "=") for array, index, op, value in facts)
    assert [step.sentence for step in told.steps if re.search(r"[{}\[\]]|Cell\(|np\.|None", step.sentence)] == []


def test_a_link_reads_back_alone_and_a_rule_flag_that_it_lacks_is_refused(kind):
    if kind in UNLINKED:
        pytest.skip("no link holds its example")
    link = convert(load(kind), "puzzlink")
    assert load(link) == load(kind)
    head, _, tail = link.partition("?")
    with pytest.raises(InputError, match="variant"):
        load(kind, f"{head}?{tail.replace('/', '/x/', 1)}")


@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (2, 1), (2, 2)], ids=str)
def test_a_tiny_board_with_no_clues_is_never_an_error(kind, shape):
    cls = BUNDLED[kind]
    rooms = {name: np.zeros(shape, int).tolist() for name in ("rooms",) if name in cls.__dataclass_fields__}
    try:
        puzzle = cls(*shape[: 1 if cls._is_square else 2], **rooms)
    except InputError:
        assert kind in NEVER_BARE
        return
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
    size = convert(puzzle, "tatham").partition(":")[0]
    size = size if puzzle._is_square else re.sub(r"\d+x\d+", "8x6", size)
    made = subprocess.run([program, "--generate", "2", f"{size}#1"], check=True, capture_output=True, text=True)
    for game_id in made.stdout.split():
        theirs = load(kind, game_id)
        assert check(theirs).status == "unique"
        assert theirs._shape == (puzzle._shape if puzzle._is_square else (6, 8))
        assert load(kind, convert(theirs, "tatham")) == theirs
    ours = convert(puzzle, "tatham") + "\n"
    subprocess.run([program, "--save", "opened"], input=ours, text=True, check=True, cwd=tmp_path)
    assert ours.strip().partition(":")[2] in next(tmp_path.iterdir()).read_text("utf-8")
