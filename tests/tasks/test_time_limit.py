"""A timeout stops work that never looks at the clock. Without that, each of these would run for ever."""

import inspect
import time
from dataclasses import dataclass

import numpy as np
import pytest

import puzzlekit as pk
from puzzlekit.backends import Backend
from puzzlekit.interruptible import any_left_running


def spin(*_, **__):
    while True:
        time.sleep(0.002)


@dataclass(frozen=True)
class Endless(pk.Puzzle):
    givens: tuple = ()
    rules_ignore_givens = True
    declare = spin


@pytest.fixture(autouse=True)
def nothing_goes_on_running(monkeypatch):
    monkeypatch.setattr("puzzlekit.deadline.GRACE_SECONDS", 0.02)
    yield
    for _ in range(3000):
        if not any_left_running():
            return
        time.sleep(0.01)
    pytest.fail("abandoned work was not stopped")


UNKNOWN = {
    "solve": lambda **limit: pk.solve(Endless(), best=True, **limit),
    "count": lambda **limit: pk.count(Endless(), **limit),
    "check": lambda **limit: pk.check(Endless(), **limit),
    "check an answer": lambda **limit: pk.check(Endless(), answer="1", **limit),
    "count in parts": lambda **limit: pk.count(Endless(), jobs=2, **limit),
    "batch": lambda **limit: next(pk.batch(pk.check, [Endless()] * 4, **limit)),
    "hint": lambda **limit: pk.hint(Endless(), **limit),
    "explain": lambda **limit: pk.explain(Endless(), **limit),
    "grade": lambda **limit: pk.grade(Endless(), **limit),
    "candidates": lambda **limit: pk.candidates(Endless(), **limit),
    "needless": lambda **limit: pk.needless(Endless(), **limit),
    "compare": lambda **limit: pk.compare(Endless(), ["sat"], **limit),
    "compare_all": lambda **limit: pk.compare_all([Endless()], ["sat"], **limit).comparisons[0],
}
RAISING = {
    "solutions": lambda **limit: next(pk.solutions(Endless(), **limit)),
    "quiet_patterns": lambda **limit: pk.quiet_patterns(Endless(), **limit),
    "generate": lambda **limit: pk.generate(Endless, **limit),
    "generate_pack": lambda **limit: next(pk.generate_pack(Endless, 2, **limit)),
}


def test_every_function_with_a_timeout_is_tried_here():
    functions = {name: getattr(pk, name) for name in pk.__all__ if inspect.isfunction(getattr(pk, name))}
    limited = {name for name, function in functions.items() if "timeout" in inspect.signature(function).parameters}
    assert limited - UNKNOWN.keys() - RAISING.keys() == set()


@pytest.mark.slow
@pytest.mark.parametrize("verb", UNKNOWN)
def test_a_puzzle_that_is_never_declared_is_unknown(verb):
    assert UNKNOWN[verb](timeout=0.02).to_json()["status"] == "unknown"


@pytest.mark.parametrize("verb", RAISING)
def test_a_function_without_a_status_raises(verb):
    with pytest.raises(pk.Undecided):
        RAISING[verb](timeout=0.02)


@pytest.mark.parametrize("verb", [pk.solve, pk.count, pk.check])
def test_a_backend_that_never_loads_is_stopped(verb):
    class Stuck(Backend):
        name, load, solutions = "stuck", spin, spin

    assert verb(pk.load("queens", n=4), Stuck, 0.02).status == "unknown"


def test_the_solutions_found_before_a_backend_hangs_are_kept():
    class Hanging(Backend):
        name = "hanging"

        def solutions(self, job):
            yield np.array([1])
            spin()

    model = pk.Model()
    model.answer("x", (), range(3))
    result = pk.solve(model, Hanging, 0.7, limit=None)
    assert (len(result.solutions), result.stopped, result.complete, result.count) == (1, True, False, None)


def test_work_is_stopped_in_silence_even_if_a_finaliser_drops_the_first_interruption(monkeypatch):
    class Lingering:
        __del__ = spin

    @dataclass(frozen=True)
    class Littering(pk.Puzzle):
        def declare(self, model):
            Lingering()
            spin()

    printed = []
    monkeypatch.setattr("sys.unraisablehook", printed.append)
    assert pk.solve(Littering(), timeout=0.02).status == "unknown"
    for _ in range(500):
        time.sleep(0.01 * any_left_running())
    assert (any_left_running(), printed) == (False, [])
