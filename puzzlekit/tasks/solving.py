"""Solve, list, count and check for uniqueness."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, overload

import numpy as np

from puzzlekit.errors import InputError, InternalFault, Unsupported
from puzzlekit.model import evaluator
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import name_of
from puzzlekit.tasks.attempt import Attempt, Choice, answers
from puzzlekit.tasks.enumeration import Enumeration, checked_limit
from puzzlekit.tasks.optimising import optimise
from puzzlekit.tasks.results import VERDICTS, Result, Solution, Subject, Written
from puzzlekit.tasks.time_limit import time_limited

if TYPE_CHECKING:
    from puzzlekit.tasks.judging import Verdict


def solve(
    puzzle: Subject,
    backend: Choice = "auto",
    timeout: float | None = None,
    *,
    limit: int | None = 1,
    best: bool = False,
) -> Result:
    """Find one solution, or up to `limit` of them, or with `limit=None` all.

    With an objective, the one solution is the best that a small fixed amount of work finds, and `optimal` says whether
    that proved it. `best=True` goes on until it is proven.
    """
    attempt, limit = Attempt(puzzle, backend, timeout), checked_limit(limit)
    if best and attempt.model._objective is None and not attempt.stopped:
        raise InputError(f"{name_of(puzzle) or 'the model'} has no objective, so no solution is best; leave that out")
    if best and limit != 1:
        raise InputError("ask either for the best solution or for several, not both")
    if limit == 1 and attempt.model._objective is not None:
        return optimise(attempt, best)
    enumeration = Enumeration(attempt, limit)
    found = list(enumeration.until_stopped())
    return replace(enumeration.result(), solutions=found)


def solutions(
    puzzle: Subject, backend: Choice = "auto", timeout: float | None = None, *, limit: int | None = None
) -> Iterator[Solution]:
    """Yield the solutions as they are found. If time runs out before the last, raise `Undecided`."""
    now = copy(puzzle) if isinstance(puzzle, Model) else puzzle  # a model may be added to before the last is taken
    return iter(Enumeration(Attempt(now, backend, timeout), limit))


def count(
    puzzle: Subject,
    backend: Choice = "auto",
    timeout: float | None = None,
    *,
    jobs: int = 1,
    cluster: str | None = None,
) -> Result:
    """Count the solutions exactly. If time runs out, `count` is None and `at_least` has those found.

    A hard count is split among `jobs` processes, or among the workers of the Dask scheduler at the address `cluster`.
    """
    if type(jobs) is not int or jobs != 1 or cluster is not None:
        from puzzlekit.tasks.parallel.executors import executor
        from puzzlekit.tasks.parallel.split_count import count_in_parts

        with executor(jobs, cluster, type(puzzle)) as workers:
            return count_in_parts(puzzle, backend, timeout, workers)
    attempt = Attempt(puzzle, backend, timeout)
    return attempt.counted(lambda: int(attempt.backend().count(attempt.job)))


@overload
def check(puzzle: Subject, backend: Choice = ..., timeout: float | None = ..., *, answer: None = None) -> Result: ...
@overload
def check(puzzle: Subject, backend: Choice = ..., timeout: float | None = ..., *, answer: Written) -> "Verdict": ...
def check(
    puzzle: Subject, backend: Choice = "auto", timeout: float | None = None, *, answer: Written | None = None
) -> "Result | Verdict":
    """Are there no solutions, one or several? The result has up to two.

    With an `answer`, as text or shaped like a solution with None for undecided, judge that by the rules instead.
    """
    if answer is not None:
        from puzzlekit.tasks.judging import judge

        return judge(puzzle, answer, backend, timeout)
    enumeration = Enumeration(Attempt(puzzle, backend, timeout), 2)
    found = list(enumeration.until_stopped())
    if len(found) == 2 and all(np.array_equal(found[0][name], found[1][name]) for name in found[0]):
        raise InternalFault("a backend gave one solution twice")
    result = enumeration.result()
    status = "unknown" if result.stopped else VERDICTS[len(found)]
    return replace(result, task="check", status=status, solutions=found, objective=None, optimal=False)


@time_limited()
def quiet_patterns(puzzle: Subject, timeout: float | None = None) -> list[Solution]:
    """For a linear puzzle, independent patterns whose sums are all that can be added to a solution to give another."""
    attempt = Attempt(puzzle, "elimination", timeout)
    refusal = f"{name_of(puzzle) or 'the model'} has no quiet patterns"
    try:
        patterns = attempt.backend().nullspace(attempt.job)  # type: ignore[attr-defined]
    except Unsupported as error:
        raise Unsupported(f"{refusal}: elimination finds them, and {error.reason}", error.reason) from None
    if not evaluator.verify_quiet(attempt.model, patterns):
        raise Unsupported(f"{refusal} that can be verified: each rule must be a linear_mod() of variables")
    return [answers(attempt.model, pattern) for pattern in patterns]
