import os
import subprocess
import sys
from dataclasses import dataclass
from itertools import cycle, islice

import pytest

import puzzlekit as pk

BOARDS = ["1234341221434...", "12..............", "11..............", "....1..2.3..4..1"] * 3


def without_stats(results):
    return [result.to_json() | {"stats": None} for result in results]


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (pk.check, {}),
        (pk.count, {"backend": "sat"}),
        (pk.solve, {"limit": 3}),
        (pk.solve, {"timeout": 60}),
        (pk.grade, {}),
    ],
)
def test_each_result_is_what_the_function_gives_alone(function, arguments):
    puzzles = [*pk.load_all("sudoku", BOARDS), pk.load("queens", n=5), pk.load("lights-out", n=3)]
    alone = [function(puzzle, **arguments) for puzzle in puzzles]
    assert without_stats(pk.batch(function, puzzles, **arguments)) == without_stats(alone)


def test_a_bare_model_may_be_among_them():
    model = pk.Model()
    model.answer("x", 2, range(3))
    assert [result.count for result in pk.batch(pk.count, [model, pk.load("queens", n=4)])] == [9, 2]


def test_puzzles_that_differ_only_in_givens_are_searched_together(monkeypatch):
    monkeypatch.setattr("puzzlekit.tasks.solving.Enumeration", None)
    statuses = [result.status for result in pk.batch(pk.check, pk.load_all("sudoku", BOARDS))]
    assert statuses[:3] == ["unique", "multiple", "unsolvable"]


def test_jobs_run_in_other_processes_and_take_an_endless_stream():
    puzzles = cycle(pk.load("queens", n=n) for n in (4, 5, 6))
    results = list(islice(pk.batch(lambda puzzle: (puzzle.n, os.getpid()), puzzles, jobs=2), 30))
    assert [n for n, _ in results] == [4, 5, 6] * 10
    assert os.getpid() not in {pid for _, pid in results}


def test_an_error_comes_after_the_results_before_it():
    seen = []
    with pytest.raises(pk.InputError, match="line 13"):
        seen.extend(pk.batch(pk.check, pk.load_all("sudoku", [*BOARDS, "123", *BOARDS])))
    assert len(seen) == len(BOARDS)
    results = pk.batch(pk.check, [pk.load("queens", n=1), "no puzzle"])
    assert next(results).status == "unique"
    with pytest.raises(pk.InputError, match="expected a puzzle"):
        next(results)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pk.batch("check", []), "a function first"),
        (lambda: pk.batch(pk.check, pk.load("queens")), "many puzzles"),
        (lambda: pk.batch(pk.check, [], jobs=0), "from 1"),
        (lambda: pk.batch(pk.check, [], jobs=2, cluster="127.0.0.1:1"), "only one of"),
        (lambda: pk.generate_pack("sudoku", -1), "count"),
        (lambda: pk.generate_pack("sudoku", 2, jobs=0), "from 1"),
    ],
)
def test_bad_arguments_are_refused_at_once(call, message):
    with pytest.raises(pk.InputError, match=message):
        call()


def test_a_pack_has_different_puzzles_that_their_own_seeds_make_again():
    pack = list(pk.generate_pack("sudoku", 4, n=4, seed=3))
    assert len({made.text for made in pack}) == 4
    assert [pk.generate("sudoku", n=4, seed=made.seed).text for made in pack] == [made.text for made in pack]


def test_a_puzzle_of_a_pack_that_cannot_be_made_is_undecided():
    with pytest.raises(pk.Undecided):
        next(pk.generate_pack("sudoku", 2, timeout=0))


def test_a_plugin_keeps_an_option_called_jobs():
    @dataclass(frozen=True)
    class Shifts(pk.Puzzle):
        total: int = 1

        def declare(self, model):
            model.rule("it is the total", model.answer("x", (), range(9)) == self.total)

        @classmethod
        def propose(cls, chance, *, jobs: int = 1):
            return cls(jobs)

    assert [made.puzzle.total for made in pk.generate_pack(Shifts, 1, jobs=7)] == [7]


@pytest.mark.slow
def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import puzzlekit as pk\nprint([made.seed for made in pk.generate_pack('sudoku', 2, n=4, seed=1, jobs=2)])\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert ran.stdout == f"{[made.seed for made in pk.generate_pack('sudoku', 2, n=4, seed=1)]}\n"
