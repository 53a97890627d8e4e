"""Verified solutions one at a time, up to a limit."""

from collections.abc import Iterator

from puzzlekit.errors import Undecided
from puzzlekit.model import evaluator
from puzzlekit.model.blocks import Ints
from puzzlekit.tasks.arguments import whole_number
from puzzlekit.tasks.attempt import Attempt, answers
from puzzlekit.tasks.results import Result, Solution, Status


class Enumeration:
    """Solutions one at a time, in constant memory, and afterwards the result without them."""

    def __init__(self, attempt: Attempt, limit: int | None) -> None:
        self._attempt, self._limit = attempt, checked_limit(limit)
        self._listed, self._exhausted = 0, False
        self._best: int | None = None

    def __iter__(self) -> Iterator[Solution]:
        yield from self.until_stopped()
        if self._attempt.stopped:
            raise Undecided(f"time ran out after {self._listed:,} solutions")

    def until_stopped(self) -> Iterator[Solution]:
        attempt, model = self._attempt, self._attempt.model
        attempt.job.wanted = self._limit
        with attempt.running(), attempt.search(lambda backend: backend.solutions(attempt.job)) as batches:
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
            better = max if model._maximise else min
            self._best = value if self._best is None else better(value, self._best)


def checked_limit(limit: int | None) -> int | None:
    return None if limit is None else whole_number(limit, 1, "a limit is a number of solutions from 1 up, or None")
