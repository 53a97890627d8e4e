from dataclasses import dataclass, replace

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.errors import InternalFault
from puzzlekit.tasks import batch_solve
from puzzlekit.tasks.batch_solve import solve_together

TASKS = {"solve": pk.solve, "count": pk.count, "check": pk.check}


@dataclass(frozen=True)
class Rising(pk.Puzzle):
    givens: tuple = ()
    rules_ignore_givens = True

    def declare(self, model):
        row = model.answer("row", 3, range(5), given=self.givens)
        top, spare = model.answer("top", (), range(5), given=[((), 4)]), model.helper("spare", (), range(3))
        model.rule("it rises", row[:-1] < row[1:])
        model.rule("it stays low", row[2] + spare <= top)


def boards(count):
    """Two sizes, mixed, with none, one and many solutions among them."""
    chance = np.random.default_rng(1)
    for _ in range(count):
        if chance.random() < 0.3:
            rows = chance.choice(6, chance.integers(3), replace=False).tolist()
            yield replace(pk.load("queens", n=6), givens=tuple((row, int(chance.integers(6))) for row in rows))
        else:
            cells = np.where(chance.random(16) < 0.25, chance.integers(1, 5, 16).astype(str), ".")
            yield pk.load("sudoku", "".join(cells))


def told(result):
    record = result.to_json()
    return record | {"stats": list((record["stats"] | {"seconds": 0}).items()), "at_least": result.at_least}


@pytest.mark.parametrize("backend", ["auto", "backtracking"])
@pytest.mark.parametrize("task", TASKS)
def test_each_result_is_that_of_a_separate_job(task, backend):
    puzzles = [*boards(50), Rising(), Rising(((0, 2),)), Rising(((0, 3),)), Rising(((1, 1), (2, 2)))]
    results = solve_together(task, backend, None, puzzles)
    pairs = [(each, puzzle) for each, puzzle in zip(results, puzzles, strict=True) if each is not None]
    assert len(pairs) > 35
    assert pairs[-1][1] is puzzles[-1]
    assert len({result.status for result, _ in pairs}) == (3 if task == "check" else 2)
    for result, puzzle in pairs:
        assert told(result) == told(TASKS[task](puzzle, backend))


def test_what_is_hard_late_or_faulty_is_left_to_a_separate_job(monkeypatch):
    puzzles = list(boards(20))
    assert not any(solve_together("check", "auto", 0, puzzles))
    assert not any(solve_together("check", "sat", None, puzzles))
    assert not any(solve_together("check", "backtracking:prune=prefix", None, puzzles))
    assert solve_together("check", "auto", None, [Rising(), Rising(), Rising(((0, 1), (0, 2)))])[2] is None
    assert solve_together("check", "auto", None, [Rising(), Rising(), Rising(((0, 9),))])[2] is None
    monkeypatch.setattr(batch_solve, "STEPS", 1)
    assert not any(solve_together("check", "auto", None, [pk.load("queens", n=8)] * 3))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda rows: rows[::-1], "changed a given"),
        (np.ones_like, "breaks a rule"),
        (lambda rows: rows[[0, 0, 2, 2, 4, 4]], "twice"),
    ],
)
def test_every_row_is_verified_against_its_own_puzzle(monkeypatch, damage, message):
    honest = Backtracking.solve_batch

    def damaged(*args, **kwargs):
        sweep = honest(*args, **kwargs)
        return replace(sweep, solutions=damage(sweep.solutions))

    monkeypatch.setattr(Backtracking, "solve_batch", damaged)
    with pytest.raises(InternalFault, match=message):
        solve_together("check", "auto", None, [pk.load("sudoku", digit + "." * 15) for digit in "123"])
