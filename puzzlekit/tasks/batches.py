"""Apply one function to many puzzles, in this process, on several cores or on a cluster."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from puzzlekit.errors import InputError, Undecided
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.batch_solve import SharedSearch
from puzzlekit.tasks.parallel.chunks import OVERDUE_SECONDS, in_chunks
from puzzlekit.tasks.parallel.executors import check_workers, executor
from puzzlekit.tasks.results import Subject
from puzzlekit.worker import WorkerLost

R = TypeVar("R")


def batch(
    function: Callable[..., R],
    puzzles: Iterable[Subject],
    /,
    *,
    jobs: int = 1,
    cluster: str | None = None,
    **arguments: Any,
) -> Iterator[R]:
    """Yield `function(puzzle, **arguments)` for each puzzle, in order and in bounded memory.

    The work is shared among `jobs` processes, or among the workers of the Dask scheduler at the address `cluster`.
    With `solve`, `count` or `check`, puzzles that differ only in their givens are searched together.
    An error is raised in its puzzle's turn, after the results before it.
    """
    if not callable(function):
        raise InputError(f"batch() takes a function first, such as puzzlekit.check, not {function!r:.40}")
    if isinstance(puzzles, str) or not isinstance(puzzles, Iterable):
        raise InputError(f"batch() takes many puzzles, such as load_all() gives, not {puzzles!r:.40}")
    check_workers(jobs, cluster)
    return _results(partial(_run_chunk, function, arguments), iter(puzzles), jobs, cluster)


@dataclass
class _Outcome:
    """The results of the first `count` puzzles of a chunk. With an `error`, the last of them raised it instead."""

    count: int = 0
    seconds: float = 0.0
    results: list[Any] = field(default_factory=list)
    error: Exception | None = None


def _results(
    work: Callable[[list[Subject]], _Outcome], puzzles: Iterator[Subject], jobs: int, cluster: str | None
) -> Iterator[Any]:
    with executor(jobs, cluster) as workers:
        for chunk, outcome in in_chunks(workers, work, puzzles, _weight):
            if isinstance(outcome, WorkerLost):
                raise Undecided(f"no worker could finish {chunk[0]!r:.60}: {outcome}")
            yield from outcome.results
            if outcome.error:
                raise outcome.error


def _run_chunk(function: Callable[..., Any], arguments: Mapping[str, Any], puzzles: list[Subject]) -> _Outcome:
    began, outcome = time.monotonic(), _Outcome()
    search = SharedSearch.for_call(function, arguments)
    for puzzle, ready in zip(puzzles, search.results(puzzles) if search else [None] * len(puzzles), strict=True):
        if outcome.error or (outcome.count and ready is None and time.monotonic() > began + OVERDUE_SECONDS):
            break
        outcome.count += 1
        try:
            outcome.results.append(function(puzzle, **arguments) if ready is None else ready)
        except Exception as error:
            outcome.error = error
    outcome.seconds = time.monotonic() - began
    return outcome


def _weight(puzzle: Subject) -> int:
    """Roughly its number of cells, so that a chunk of large puzzles has few."""
    if not isinstance(puzzle, Puzzle):
        return puzzle._size if isinstance(puzzle, Model) else 1
    n = getattr(puzzle, "n", None)
    rows, cols = getattr(puzzle, "rows", n), getattr(puzzle, "cols", n)
    return rows * cols if isinstance(rows, int) and isinstance(cols, int) else 1
