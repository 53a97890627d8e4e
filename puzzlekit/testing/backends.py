"""The conformance kit for backends."""

import itertools
import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from puzzlekit.errors import Unsupported
from puzzlekit.model.constraints.all_different import all_different
from puzzlekit.model.constraints.loop import single_loop
from puzzlekit.model.functions import implies
from puzzlekit.model.model import Model
from puzzlekit.tasks.attempt import Choice
from puzzlekit.tasks.results import Solution
from puzzlekit.tasks.solving import check, count, solutions, solve
from puzzlekit.testing.samples import Sample


def check_backend(backend: Choice, models: int = 200, seed: int = 0) -> int:
    """Hold a backend to known counts, to its time limit and, on random models, to brute force.

    It may refuse a model with `Unsupported`, but not all of them. Return how many of the random ones it took.
    """
    for name, model, expected in known_counts():
        with suppress(Unsupported):
            _same(count(model, backend).count, expected, f"the count of {name}")
    for probe in (_check_wide_domains, _check_stops):
        with suppress(Unsupported):
            probe(backend)
    taken = sum(check_sample(backend, Sample(Random(f"{seed}/{number}"))) for number in range(models))
    if not taken:
        raise AssertionError(f"the backend refused all {models} models")
    return taken


def check_sample(backend: Choice, sample: Sample) -> bool:
    """Compare every task with brute force, and say whether the backend took the model."""
    expected, model = sample.answers(), sample.model
    try:
        _same(sorted(map(_flat, solutions(model, backend))), sorted(expected), "the solutions")
        _same(count(model, backend).count, len(expected), "the count")
        first, again = check(model, backend), check(model, backend)
        _same(first.status, ("unsolvable", "unique", "multiple")[min(len(expected), 2)], "the verdict")
        _same(list(map(_flat, again.solutions)), list(map(_flat, first.solutions)), "a second check's solutions")
        side_by_side = zip(solutions(model, backend), solutions(model, backend), strict=True)
        _same(
            all(_flat(a) == _flat(b) for a, b in itertools.islice(side_by_side, 3)), True, "two jobs at once agreeing"
        )
        if sample.sense and expected:
            optimum, best, quick = (
                sample.sense(expected.values()),
                solve(model, backend, best=True),
                solve(model, backend),
            )
            _same((best.objective, best.optimal), (optimum, True), "the optimum and whether it is proven")
            _same(quick.status, "solved", "the status of a quick solve")
            _same(quick.optimal and quick.objective != optimum, False, "a false claim of the optimum")
        elif sample.sense:
            _same(solve(model, backend, best=True).status, "unsolvable", "the status")
    except Unsupported:
        return False
    except Exception as error:
        error.add_note("\n  ".join(["in the model:", *sample.lines]))
        raise
    return True


def known_counts() -> Iterator[tuple[str, Model, int]]:
    """Models of the kinds on which solvers and their adapters are known to lose or repeat solutions."""
    model = Model()
    model.rule("they cancel", model.answer("a", (), range(-1, 2)) + model.answer("b", (), range(-1, 2)) == 0)
    yield "a + b = 0", model, 3

    model = Model()
    model.rule("p needs 12", implies(model.answer("p"), (model.answer("x", 3, range(3)) * [2, 3, 5]).sum() == 12))
    yield "an implied equation", model, 29

    model = Model()
    model.answer("x", (), range(1, 10))
    yield "a variable under no rule", model, 9

    model = Model()
    model.rule("it is positive", model.answer("x", (), range(1, 10)) > 0)
    yield "a rule that always holds", model, 9

    model = Model()
    model.helper("spare")
    model.rule("they agree", model.answer("x") == model.answer("y"))
    yield "answers beside a free helper", model, 2

    model = Model()
    f, h = model.answer("F", (), range(1, 15)), model.answer("H", (), range(10, 1000))
    model.rule("H is a square that ends in 9", (h == f * f) & (h % 10 == 9))
    yield "a domain wider than a word", model, 2

    model = Model()
    model.rule("one loop", single_loop(model.answer("across", (3, 2)), model.answer("down", (2, 3))))
    yield "the loops on 2×2 cells", model, 13

    yield "no variables", Model(), 1


def _check_wide_domains(backend: Choice) -> None:
    """A backend that tries every assignment has a billion of them here, so it may run out of time, honestly."""
    model = Model()
    a, f, h = (model.answer(name, (), range(10, 1000)) for name in "AFH")
    model.rule("H is 10A - 491 and a square", (h == 10 * a - 491) & (h == f * f))
    result = count(model, backend, timeout=0.5)
    if result.status == "unknown":
        _same(result.at_least <= 4, True, "finding at most the 4 solutions with wide domains")
    else:
        _same(result.count, 4, "the count with wide domains")


def _check_stops(backend: Choice) -> None:
    model = Model()
    model.rule("they differ", all_different(model.answer("order", 18, range(18))))
    start = time.monotonic()
    result = count(model, backend, timeout=0.1)
    if result.count != 6_402_373_705_728_000:
        _same((result.status, result.count), ("unknown", None), "the status and count when time runs out")
    _same(time.monotonic() - start < 30, True, "stopping when time runs out")


def _flat(solution: Solution) -> tuple[int, ...]:
    return tuple(value for array in solution.values() for value in array.ravel().tolist())


def _same(actual: object, expected: object, what: str) -> None:
    if actual != expected:
        raise AssertionError(f"{what}: expected {expected!r:.300}, but got {actual!r:.300}")
