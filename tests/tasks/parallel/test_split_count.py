import pytest

import puzzlekit as pk
from puzzlekit.tasks.parallel import split_count
from puzzlekit.tasks.parallel.executors import Serial


def with_helpers():
    model = pk.Model()
    cells = model.answer("cells", 6, [0, 2, 5], given=[(0, 2)], where=[True, True, False, True, True, True])
    model.rule("the spare is at most the sum", model.helper("spare", (), range(3)) + 9 <= cells.sum())
    return model


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(split_count, "UNSPLIT_STEPS", -3)
    monkeypatch.setattr(split_count, "LOCAL_STEPS", -3)


@pytest.mark.parametrize("backend", ["auto", "backtracking:prune=prefix"])
@pytest.mark.parametrize("puzzle", [pk.load("queens", n=7), pk.load("sudoku", "1" + "." * 15), with_helpers()])
def test_the_parts_add_up(eager, puzzle, backend):
    result = split_count.count_in_parts(puzzle, backend, None, Serial())
    assert result.stats["parts"] > 1
    assert result.count == pk.count(puzzle, "sat").count


def test_two_processes_count_the_queens(eager):
    result = pk.count(pk.load("queens", n=8), "backtracking", jobs=2)
    assert (result.count, result.stats["parts"] >= 32) == (92, True)


def test_an_easy_or_linear_count_is_not_split():
    for puzzle, count in (pk.load("queens", n=8), 92), (pk.load("lights-out", n=79), 2**64):
        result = pk.count(puzzle, jobs=2)
        assert (result.count, "parts" in result.stats) == (count, False)


def test_a_timeout_gives_no_count(eager):
    result = pk.count(pk.load("queens", n=24), "backtracking", timeout=0.5, jobs=2)
    assert (result.status, result.count, result.stopped) == ("unknown", None, True)


@pytest.mark.parametrize("jobs", [0, -1, 1.5, 10**6])
def test_a_bad_number_of_jobs(jobs):
    with pytest.raises(pk.InputError, match="jobs is a number of processes"):
        pk.count(pk.load("queens"), jobs=jobs)
