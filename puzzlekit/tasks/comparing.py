"""Run one puzzle on every backend, each in a process of its own, and see whether they agree."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import Any

from puzzlekit import registry
from puzzlekit.deadline import Deadline, report, wait_for
from puzzlekit.errors import InputError, InternalFault, ModelError, Undecided, Unsupported
from puzzlekit.puzzle.base import name_of
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.tasks import timed_run
from puzzlekit.tasks.arguments import check_choice
from puzzlekit.tasks.attempt import Choice, parse_backend
from puzzlekit.tasks.comparisons import Comparison, Entry, in_agreement
from puzzlekit.tasks.parallel.pool import Pool
from puzzlekit.tasks.results import Subject
from puzzlekit.tasks.timed_run import Run, Task
from puzzlekit.worker import WorkerLost

DEFAULT_SECONDS = 10.0
GRACE_SECONDS = 2.0
"""How long past its limit a backend may take to stop before it is killed."""
DECLARING_GRACE_SECONDS = 0.5
START_SECONDS = 120.0
RUNS, RUNS_SECONDS = 7, 1.0
"""Timed runs go on until there are this many, or they have taken this long in all."""
TRACED_SECONDS = 0.05
"""A quicker run may take too little memory for the system to count, so it is run once more and traced."""


def compare(
    puzzle: Subject, backends: Iterable[Choice] = (), timeout: float | None = None, *, task: Task = "solve"
) -> Comparison:
    """Time a task on the given backends, or on every variant of every one. `timeout` is for each run, else 10 s."""
    with bench(backends, task, timeout) as prepared:
        return prepared.compare(puzzle)


@contextmanager
def bench(backends: Iterable[Choice], task: Task, timeout: float | None) -> Iterator["Bench"]:
    """Keep the workers warm for many puzzles."""
    check_choice(task, timed_run.TASKS, "task")
    chosen: list[Choice] = (
        [backends] if isinstance(backends, str) or not isinstance(backends, Iterable) else [*backends]
    )
    for choice in chosen:
        parse_backend(choice)
    Deadline(timeout)  # which refuses a bad one before any worker starts
    with ExitStack() as stack:
        yield Bench(chosen or variants(), task, DEFAULT_SECONDS if timeout is None else timeout, stack)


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
    def __init__(self, backends: list[Choice], task: Task, timeout: float, stack: ExitStack) -> None:
        self._backends, self._task, self._timeout = backends, task, timeout
        # Each backend has a process to itself, so that none is timed among the libraries and garbage of another.
        self._pools: dict[str, Pool] = defaultdict(lambda: stack.enter_context(closing(Pool(1))))

    def compare(self, puzzle: Subject, skip: Mapping[str, str] | None = None) -> Comparison:
        """`skip` has the reason for each backend that is not to be tried."""
        try:
            model = wait_for(lambda: model_of(puzzle), Deadline(self._timeout + DECLARING_GRACE_SECONDS))
        except Undecided:
            late = f"the puzzle was not declared in {self._timeout:g} s"
            return Comparison(
                puzzle, self._task, True, [Entry(_name(each), "unknown", late) for each in self._backends]
            )
        if self._task == "best" and model._objective is None:
            raise InputError(f"{name_of(puzzle) or 'the model'} has no objective, so no solution is best")
        entries = []
        for choice in self._backends:
            name = _name(choice)
            why = (skip or {}).get(name)
            entries.append(Entry(name, "skipped", why) if why else self._entry(puzzle, choice, name))
        fastest = min((each.stats["seconds"] for each in entries if "runs" in each.stats), default=0)
        for each in entries:
            if "runs" in each.stats:
                each.stats["ratio"] = round(each.stats["seconds"] / fastest, 2)
        return Comparison(puzzle, self._task, in_agreement(entries, model._maximise), entries)

    def _entry(self, puzzle: Subject, choice: Choice, name: str) -> Entry:
        try:
            return self._measure(puzzle, choice, name)
        except Unsupported as error:
            return Entry(name, "skipped", error.reason)
        except InternalFault as error:
            return Entry(name, "error", str(error))
        except InputError as error:
            return Entry(name, "skipped", str(error))
        except ModelError:
            raise
        except WorkerLost as error:
            return Entry(name, "unknown", str(error))
        except Exception as error:
            return Entry(name, "unknown", f"it crashed: {type(error).__name__}: {error}")

    def _measure(self, puzzle: Subject, choice: Choice, name: str) -> Entry:
        parse_backend(choice)
        pool = self._pools[name.partition(":")[0]]
        pool.submit(timed_run.ready, seconds=START_SECONDS).future.result()

        def call(function: Any, doing: str) -> Any:
            report(f"{name}: {doing}")
            seconds = self._timeout + GRACE_SECONDS
            return pool.submit(function, puzzle, choice, self._task, self._timeout, seconds=seconds).future.result()

        first, patience = call(timed_run.run, "warming up"), Deadline(START_SECONDS)
        while first.compiled and first.stopped and patience.remaining:
            first = call(timed_run.run, "compiling for this machine; this happens once")
        runs: list[Run] = [first] if first.stopped else []
        while not any(each.stopped for each in runs) and len(runs) < RUNS and sum(map(_total, runs)) < RUNS_SECONDS:
            runs.append(call(timed_run.run, f"run {len(runs) + 1}"))
        last = runs[-1]
        entry = Entry(name, last.status, None, last.count, last.objective, last.optimal, dict(last.stats), last.digest)
        if last.stopped:
            return replace(entry, status="unknown", reason=f"not done in {self._timeout:g} s")
        traced = call(timed_run.traced_peak, "measuring memory") if _total(last) < TRACED_SECONDS else 0
        return replace(entry, stats=entry.stats | _figures(runs, traced))


def _name(choice: Choice) -> str:
    return choice if isinstance(choice, str) else choice.name


def _figures(runs: list[Run], traced_bytes: int) -> dict[str, float]:
    totals = sorted(map(_total, runs))
    return {
        "setup_seconds": round(statistics.median(each.setup for each in runs), 6),
        "solve_seconds": round(statistics.median(each.solve for each in runs), 6),
        "seconds": round(statistics.median(totals), 6),
        "spread": round(totals[-1] - totals[0], 6),
        "runs": len(runs),
        "peak_bytes": max(traced_bytes, *(each.peak for each in runs)),
    }


def _total(run: Run) -> float:
    return run.setup + run.solve
