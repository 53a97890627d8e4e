"""Count one puzzle as the sum of disjoint parts, each of which has some more answer variables given."""

from collections.abc import Iterator
from functools import partial
from statistics import mode
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from puzzlekit.backends.auto import FIRST_STEPS, Auto
from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.backends.base import UNLIMITED, Backend, OutOfSteps
from puzzlekit.backends.elimination import Elimination
from puzzlekit.deadline import within
from puzzlekit.errors import Undecided
from puzzlekit.model.blocks import Domain
from puzzlekit.model.model import Model
from puzzlekit.tasks.attempt import Attempt, Choice
from puzzlekit.tasks.parallel.executors import Executor, finished
from puzzlekit.tasks.results import Result, Subject

Parts: TypeAlias = list[dict[int, int]]
"""For each, its further givens."""

LOCAL_STEPS = 200
"""A count that takes no more is not worth starting a worker for."""
UNSPLIT_STEPS = FIRST_STEPS
"""A count that takes no more is not worth splitting."""
PARTS_PER_WORKER = 16
MOST_PARTS = 4096
WIDEST = 128
"""The most values of a variable that is split on."""
MOST_VARIABLES = 200
REFUTING_STEPS = 40


class _Counted(NamedTuple):
    found: int
    whole: bool
    backend: str
    stats: dict[str, Any]


def count_in_parts(puzzle: Subject, backend: Choice, timeout: float | None, executor: Executor) -> Result:
    """Every answer lies in exactly one part, and helpers are never split on, so the parts' counts add up."""
    attempt = Attempt(puzzle, backend, timeout)

    def total() -> int:
        local = _count_within(attempt, LOCAL_STEPS)
        return _count_on_workers(attempt, backend, executor) if local is None else local

    return attempt.counted(total)


def _first(attempt: Attempt) -> Backend:
    """Not `auto` itself, which would go on for as long as solutions came quickly."""
    first, job = attempt.backend(), attempt.job
    if isinstance(first, Auto):
        first, job.stats["why"] = first.opening(job)
        job._backend = first.name
    return first


def _count_within(attempt: Attempt, steps: int) -> int | None:
    """The count, if it is linear or takes no more than the steps."""
    first = _first(attempt)
    attempt.job.steps = UNLIMITED if isinstance(first, Elimination) else steps + attempt.model._size
    try:
        return int(first.count(attempt.job))
    except OutOfSteps:
        return None


def _count_on_workers(attempt: Attempt, backend: Choice, executor: Executor) -> int:
    job = attempt.job
    plan = partial(_plan, attempt.subject, backend, job.deadline.remaining, UNSPLIT_STEPS)
    # Every worker makes the plan, so that all of them have loaded the solver by the time that there are parts.
    plans = [executor.submit(plan, PARTS_PER_WORKER * executor.workers) for _ in range(executor.workers)]
    trial, parts = finished(plans[0], job.deadline)
    job.found, job.stats = max(job.found, trial.found), trial.stats
    if trial.whole:
        return trial.found
    if parts is None:
        raise Undecided("time ran out")
    return _sum_of_parts(attempt, parts, backend, executor)


def _plan(puzzle: Subject, backend: Choice, seconds: float, steps: int, wanted: int) -> tuple[_Counted, Parts | None]:
    attempt, total, parts = Attempt(puzzle, backend, seconds), None, None
    job = attempt.job
    with attempt.running():
        if (total := _count_within(attempt, steps)) is None:
            parts = _parts(attempt, _first(attempt), wanted)
    return _Counted(job.found if total is None else total, total is not None, job._backend, job.stats), parts


def _sum_of_parts(attempt: Attempt, parts: Parts, backend: Choice, executor: Executor) -> int:
    job = attempt.job
    work = partial(_count, attempt.subject, backend, job.deadline.remaining)
    job.stats, total, backends = {"parts": len(parts)}, 0, []
    for pending in [executor.submit(work, part) for part in parts]:
        counted = finished(pending, job.deadline)
        total += counted.found
        backends.append(counted.backend)
        job.found, job._backend = max(job.found, total), mode(backends)
        for name in counted.stats.keys() & {"nodes", "conflicts"}:
            job.stats[name] = job.stats.get(name, 0) + counted.stats[name]
        if not counted.whole:
            raise Undecided("time ran out")
    return total


def _count(puzzle: Subject, backend: Choice, seconds: float, part: dict[int, int]) -> _Counted:
    attempt = Attempt(puzzle, backend, seconds)
    job = attempt.job
    job.givens = {**job.givens, **part}
    with attempt.running():
        job.found = within(job.deadline, lambda: int(attempt.backend().count(job)))
    return _Counted(job.found, not attempt.stopped, job._backend, job.stats)


def _parts(attempt: Attempt, first: Backend, wanted: int) -> Parts:
    """Give one variable after another each of its values, until enough parts are left that might have a solution."""
    parts: Parts = [{}]
    refuter = first if isinstance(first, Backtracking) and first.settings["prune"] == "propagate" else None
    for _, (variable, values) in zip(range(MOST_VARIABLES), _choices(attempt.model), strict=False):
        if not 0 < len(parts) < wanted or len(parts) * len(values) > MOST_PARTS:
            break
        finer = [part | {variable: value} for part in parts for value in values]
        parts = _unrefuted(attempt, refuter, finer) if refuter else finer
    return parts


def _choices(model: Model) -> Iterator[tuple[int, Domain]]:
    for block in model._blocks:
        if block.is_answer and len(block.domain[: WIDEST + 1]) <= WIDEST:
            for variable in range(block.start, block.stop):
                if variable not in model._givens and len(values := block.values(variable)) > 1:
                    yield variable, values


def _unrefuted(attempt: Attempt, refuter: Backtracking, parts: Parts) -> Parts:
    model = attempt.model
    variables = [*model._givens, *parts[0]]
    values, given = np.zeros((len(parts), model._size), np.int64), np.zeros((len(parts), model._size), bool)
    values[:, variables] = [[*model._givens.values(), *part.values()] for part in parts]
    given[:, variables] = True
    swept = refuter.solve_batch(values, given, 1, steps=REFUTING_STEPS + model._size, deadline=attempt.job.deadline)
    return [part for part, empty in zip(parts, swept.decided & (swept.counts == 0), strict=True) if not empty]
