"""Solve, list, count and check for uniqueness."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from puzzlekit.errors import InputError, InternalFault, Undecided, Unsupported
from puzzlekit.model import evaluator
from puzzlekit.model.blocks import Ints
from puzzlekit.tasks.attempt import Attempt, Choice, answers
from puzzlekit.tasks.results import VERDICTS, Interrupted, Result, Solution, Status, Subject, Written, name_of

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
    attempt = Attempt(puzzle, backend, timeout)
    if best and attempt.model._objective is None:
        raise InputError(f"{name_of(puzzle) or 'the model'} has no objective, so no solution is best; leave that out")
    if best and limit != 1:
        raise InputError("ask either for the best solution or for several, not both")
    if limit == 1 and attempt.model._objective is not None:
        return _optimise(attempt, best)
    listing = Listing(attempt, limit)
    found = list(listing.until_stopped())
    return replace(listing.result(), solutions=found)


def solutions(
    puzzle: Subject, backend: Choice = "auto", timeout: float | None = None, *, limit: int | None = None
) -> Iterator[Solution]:
    """Yield the solutions as they are found. If time runs out before the last, raise `Undecided`."""
    return iter(Listing(Attempt(puzzle, backend, timeout), limit))


def count(puzzle: Subject, backend: Choice = "auto", timeout: float | None = None, *, jobs: int = 1) -> Result:
    """Count the solutions exactly. If time runs out, `count` is None and `at_least` has those found.

    With several `jobs`, a hard count is split among that many processes.
    """
    if jobs != 1:
        from puzzlekit.tasks.spreading.executors import executor
        from puzzlekit.tasks.spreading.splitting import count_in_parts

        with executor(jobs) as workers:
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
    listing = Listing(Attempt(puzzle, backend, timeout), 2)
    found = list(listing.until_stopped())
    if len(found) == 2 and all(np.array_equal(found[0][name], found[1][name]) for name in found[0]):
        raise InternalFault("a backend gave one solution twice")
    result = listing.result()
    status = "unknown" if result.stopped else VERDICTS[len(found)]
    return replace(result, task="check", status=status, solutions=found, objective=None, optimal=False)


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


class Listing:
    """Solutions one at a time, in constant memory, and afterwards the result without them."""

    def __init__(self, attempt: Attempt, limit: int | None) -> None:
        if limit is not None and limit < 1:
            raise InputError(f"a limit is a number of solutions from 1 up, not {limit}")
        self._attempt, self._limit = attempt, limit
        self._listed, self._exhausted = 0, False
        self._best: int | None = None

    def __iter__(self) -> Iterator[Solution]:
        yield from self.until_stopped()
        if self._attempt.stopped:
            raise Undecided(f"time ran out after {self._listed:,} solutions")

    def until_stopped(self) -> Iterator[Solution]:
        attempt, model = self._attempt, self._attempt.model
        attempt.job.wanted = self._limit
        with attempt.running(), _closed(attempt.backend().solutions(attempt.job)) as batches:
            for batch in batches:
                for values in attempt.verified(batch):
                    self._note(values)
                    yield answers(model, values)
                    if self._listed == self._limit:
                        return
                    attempt.job.deadline.check(f"{self._listed:,} solutions so far" if self._listed % 64 == 0 else "")
            self._exhausted = True

    def result(self) -> Result:
        attempt = self._attempt
        total = self._listed if self._exhausted else attempt.job.count
        complete = total == self._listed
        status: Status = "solved" if self._listed else "unsolvable" if complete else "unknown"
        # An objective that rests on helpers may be better for other values of them.
        optimal = complete and self._best is not None and all(block.is_answer for block in attempt.model._blocks)
        facts = {"objective": self._best, "optimal": optimal, "at_least": total or self._listed}
        return attempt.result("solve", status, complete=complete, count=total, **facts)

    def _note(self, values: Ints) -> None:
        model = self._attempt.model
        self._listed += 1
        if model._objective is not None:
            value = evaluator.objective_value(model, values)
            self._best = (max if model._maximise else min)(value, value if self._best is None else self._best)


def _optimise(attempt: Attempt, prove: bool) -> Result:
    best: tuple[Ints, bool] | None = None
    try:
        with attempt.running(), _closed(attempt.backend().optimise(attempt.job, prove)) as improvements:
            for best in improvements:  # noqa: B007
                pass
    except KeyboardInterrupt:
        attempt.stopped = True
        raise Interrupted(_best_result(attempt, best)) from None
    if best is not None and not prove and attempt.job.steps <= 0:
        attempt.stopped = False  # the fixed amount of work is done
    return _best_result(attempt, best)


def _best_result(attempt: Attempt, best: tuple[Ints, bool] | None) -> Result:
    if best is None:
        if attempt.stopped:
            return attempt.result("solve", "unknown")
        return attempt.result("solve", "unsolvable", complete=True, count=0)
    (values,), model, total = attempt.verified(best[0]), attempt.model, attempt.job.count
    facts = {"objective": evaluator.objective_value(model, values), "optimal": bool(best[1]), "count": total}
    return attempt.result("solve", "solved", solutions=[answers(model, values)], complete=total == 1, **facts)


def _closed(iterator: Iterator[Any]) -> Any:
    """Close a backend's search as soon as it is left, so that it frees its solver and settles its statistics."""
    return closing(item for item in iterator) if not hasattr(iterator, "close") else closing(iterator)
