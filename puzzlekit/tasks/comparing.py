"""Run puzzles on several backends, time each, and see whether their answers agree."""

import itertools
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from queue import LifoQueue
from typing import Self

from puzzlekit import registry
from puzzlekit.deadline import Deadline, wait_for
from puzzlekit.errors import InputError, Undecided
from puzzlekit.puzzle.base import name_of
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.tasks import timed_run
from puzzlekit.tasks.arguments import check_choice
from puzzlekit.tasks.attempt import Choice, parse_backend
from puzzlekit.tasks.comparisons import Comparison, Entry, in_agreement
from puzzlekit.tasks.measuring import Stopwatch, name_of_choice
from puzzlekit.tasks.parallel.executors import check_workers
from puzzlekit.tasks.results import Subject
from puzzlekit.tasks.standings import Standings
from puzzlekit.tasks.timed_run import Task

DEFAULT_SECONDS = 10.0
DECLARING_GRACE_SECONDS = 0.5


def compare(
    puzzle: Subject,
    backends: Iterable[Choice] = (),
    timeout: float | None = None,
    *,
    task: Task = "solve",
    jobs: int = 1,
) -> Comparison:
    """Time a task on the given backends, or on every variant of every one. `timeout` is for each run, else 10 s.

    Up to `jobs` backends run at once.
    """
    with Bench(backends, task, timeout, jobs) as bench:
        return bench.compare(puzzle)


def compare_all(
    puzzles: Iterable[Subject],
    backends: Iterable[Choice] = (),
    timeout: float | None = None,
    *,
    task: Task = "solve",
    jobs: int = 1,
) -> Standings:
    """Run each backend once on each puzzle of a collection, and sum up how each did. The rest is as for `compare`."""
    if isinstance(puzzles, str) or not isinstance(puzzles, Iterable):
        raise InputError(f"compare_all() takes many puzzles, such as load_all() gives, not {puzzles!r:.40}")
    with Bench(backends, task, timeout, jobs, once=True) as bench:
        comparisons = list(bench.compare_each(puzzles))
    if not comparisons:
        raise InputError("there is no puzzle to compare the backends on")
    return Standings(task, bench.timeout, comparisons)


def variants() -> list[Choice]:
    """Every installed backend, with each choice of its options apart from `auto`."""
    found: list[Choice] = []
    for entry in registry.entries():
        if entry.role == "backend" and entry.name != "auto":
            options = entry.cls.options if entry.cls else {}
            listed = {key: spec for key, spec in options.items() if not isinstance(spec, int)}
            lists = [[f"{key}={each}" for each in spec if each != "auto"] for key, spec in listed.items()]
            found += [f"{entry.name}:{','.join(chosen)}".rstrip(":") for chosen in itertools.product(*lists)]
    return list(dict.fromkeys(found))


class Bench:
    """The processes that take the measurements, which a `with` block keeps warm from one puzzle to the next."""

    def __init__(
        self, backends: Iterable[Choice], task: Task, timeout: float | None, jobs: int = 1, once: bool = False
    ) -> None:
        check_choice(task, timed_run.TASKS, "task")
        check_workers(jobs, None)
        Deadline(timeout)  # which refuses a bad one before any process starts
        chosen: list[Choice] = (
            [backends] if isinstance(backends, str) or not isinstance(backends, Iterable) else [*backends]
        )
        for choice in chosen:
            parse_backend(choice)
        self.timeout = DEFAULT_SECONDS if timeout is None else timeout
        self.task, self._backends, self._jobs = task, chosen or variants(), jobs
        self._closed = threading.Event()
        self._threads = ThreadPoolExecutor(jobs)
        self._free: LifoQueue[Stopwatch] = LifoQueue()
        for _ in range(jobs):
            self._free.put(Stopwatch(task, self.timeout, once, self._closed.is_set))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._threads.shutdown(cancel_futures=True)
        while not self._free.empty():
            self._free.get().close()

    def compare(self, puzzle: Subject, skip: Mapping[str, str] | None = None) -> Comparison:
        """`skip` has the reason for each backend that is not to be tried."""
        return self._start(puzzle, skip or {})()

    def compare_each(self, puzzles: Iterable[Subject]) -> Iterator[Comparison]:
        """In order. With several jobs, later puzzles are begun early, so that a slow run leaves no job idle."""
        under_way: deque[Callable[[], Comparison]] = deque()
        for puzzle in puzzles:
            under_way.append(self._start(puzzle, {}))
            if len(under_way) > 4 * (self._jobs - 1):
                yield under_way.popleft()()
        yield from (finish() for finish in under_way)

    def _start(self, puzzle: Subject, skip: Mapping[str, str]) -> Callable[[], Comparison]:
        """Queue the measurements, and return the function that waits for them."""
        names = list(map(name_of_choice, self._backends))
        try:
            model = wait_for(lambda: model_of(puzzle), Deadline(self.timeout + DECLARING_GRACE_SECONDS))
        except Undecided:
            late = [Entry(name, "unknown", f"the puzzle was not declared in {self.timeout:g} s") for name in names]
            return lambda: Comparison(puzzle, self.task, True, late)
        if self.task == "best" and model._objective is None:
            raise InputError(f"{name_of(puzzle) or 'the model'} has no objective, so no solution is best")
        maximise = model._maximise
        measurements = [
            self._threads.submit(copy_context().run, self._entry, puzzle, choice, skip.get(name))
            for choice, name in zip(self._backends, names, strict=True)
        ]

        def finish() -> Comparison:
            entries = list(map(_awaited, measurements))
            timed = [each.stats for each in entries if "runs" in each.stats]
            for stats in timed:
                stats["ratio"] = round(stats["seconds"] / min(each["seconds"] for each in timed), 2)
            return Comparison(puzzle, self.task, in_agreement(entries, maximise), entries)

        return finish

    def _entry(self, puzzle: Subject, choice: Choice, why_not: str | None) -> Entry:
        if why_not:
            return Entry(name_of_choice(choice), "skipped", why_not)
        stopwatch = self._free.get()
        try:
            return stopwatch.entry(puzzle, choice)
        finally:
            self._free.put(stopwatch)


def _awaited(measurement: Future[Entry]) -> Entry:
    """Wait in short slices, since on Windows a longer wait does not notice Ctrl-C."""
    while not wait([measurement], timeout=0.1).done:
        pass
    return measurement.result()
