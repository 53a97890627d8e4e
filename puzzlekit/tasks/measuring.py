"""Measure one backend on one puzzle for `compare`, in a process that is killed if the backend does not stop."""

import statistics
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from puzzlekit.deadline import Deadline, report
from puzzlekit.errors import InputError, InternalFault, ModelError, Unsupported
from puzzlekit.tasks import timed_run
from puzzlekit.tasks.attempt import Choice, parse_backend
from puzzlekit.tasks.comparisons import Entry
from puzzlekit.tasks.results import Subject
from puzzlekit.tasks.timed_run import Run, Task
from puzzlekit.worker import Worker, WorkerLost

GRACE_SECONDS = 2.0
"""How long past its limit a backend may take to stop before it is killed."""
LOADING_SECONDS = 5.0
"""The further time that the one warm-up of a collection has, since loading a library cannot be cut short."""
START_SECONDS = 120.0
RUNS, RUNS_SECONDS = 7, 1.0
"""Timed runs go on until there are this many, or they have taken this long in all."""
TRACED_SECONDS = 0.05
"""A quicker run may take too little memory for the system to count, so it is run once more and traced."""
_WARMING = "warming up"


class Stopwatch:
    """Takes one measurement at a time. Each backend has a process to itself, away from the garbage of the others.

    With `once`, a backend is warmed up only on its first puzzle, and each puzzle is run once.
    """

    def __init__(self, task: Task, timeout: float, once: bool, cancelled: Callable[[], bool]) -> None:
        self._task, self._timeout, self._once, self._cancelled = task, timeout, once, cancelled
        self._workers: dict[str, Worker] = {}
        self._warm: dict[str, set[str]] = {}
        """For each process, the backends with their options that have had a run in it."""

    def entry(self, puzzle: Subject, choice: Choice) -> Entry:
        name = name_of_choice(choice)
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

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()

    def _measure(self, puzzle: Subject, choice: Choice, name: str) -> Entry:
        backend, _ = parse_backend(choice)
        worker = self._workers.setdefault(backend.name, Worker())
        if not worker.is_running:
            self._warm[backend.name] = set()
        warm, call = self._warm[backend.name], partial(self._call, worker, puzzle, choice)
        runs: list[Run] = []
        if not (self._once and name in warm):
            first = self._compiled_run(call, _WARMING)
            runs = [first] if first.stopped and not self._once else []
            warm.add(name)
        most = 1 if self._once else RUNS
        while not any(each.stopped for each in runs) and len(runs) < most and sum(map(_total, runs)) < RUNS_SECONDS:
            runs.append(self._compiled_run(call, f"run {len(runs) + 1}"))
        last = runs[-1]
        entry = Entry(name, last.status, None, last.count, last.objective, last.optimal, dict(last.stats), last.digest)
        if last.stopped:
            return replace(entry, status="unknown", reason=f"not done in {self._timeout:g} s")
        peak = max(each.peak for each in runs) if backend._in_process else 0
        if backend._in_process and not self._once and _total(last) < TRACED_SECONDS:
            peak = max(peak, call(timed_run.traced_peak, "measuring memory"))
        return replace(entry, stats=entry.stats | _figures(runs) | {"peak_bytes": peak})

    def _compiled_run(self, call: Callable[..., Run], doing: str) -> Run:
        """A run that did not have to wait for the compiler."""
        run, patience = call(timed_run.run, doing), Deadline(START_SECONDS)
        while run.compiled and patience.remaining:
            run = call(timed_run.run, "compiling for this machine; this happens once")
        return run

    def _call(self, worker: Worker, puzzle: Subject, choice: Choice, function: Callable[..., Any], doing: str) -> Any:
        report(f"{name_of_choice(choice)}: {doing}")
        worker.call(timed_run.ready, (choice,), Deadline(START_SECONDS), self._cancelled)
        limit = Deadline(self._timeout + GRACE_SECONDS + LOADING_SECONDS * (self._once and doing == _WARMING))
        return worker.call(function, (puzzle, choice, self._task, self._timeout), limit, self._cancelled)


def name_of_choice(choice: Choice) -> str:
    return choice if isinstance(choice, str) else choice.name


def _figures(runs: list[Run]) -> dict[str, float]:
    totals = sorted(map(_total, runs))
    return {
        "setup_seconds": round(statistics.median(each.setup for each in runs), 6),
        "solve_seconds": round(statistics.median(each.solve for each in runs), 6),
        "seconds": round(statistics.median(totals), 6),
        "spread": round(totals[-1] - totals[0], 6),
        "runs": len(runs),
    }


def _total(run: Run) -> float:
    return run.setup + run.solve
