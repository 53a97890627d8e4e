"""Run one puzzle on every backend, each in a process of its own, and see whether they agree."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from puzzlekit import registry
from puzzlekit.deadline import Deadline, report
from puzzlekit.errors import InputError, InternalFault, ModelError, Unsupported, nearest
from puzzlekit.numerals import json_count, spoken_seconds
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.shown import Shown
from puzzlekit.tasks import trial
from puzzlekit.tasks.attempt import Choice, parse_backend
from puzzlekit.tasks.results import Subject, name_of
from puzzlekit.tasks.trial import Run, Task
from puzzlekit.tasks.worker import Worker, WorkerLost

DEFAULT_SECONDS = 10.0
GRACE_SECONDS = 2.0
"""How long past its limit a backend may take to stop before it is killed."""
START_SECONDS = 120.0
RUNS, RUNS_SECONDS = 7, 1.0
"""Timed runs go on until there are this many, or they have taken this long in all."""


@dataclass(frozen=True)
class Entry:
    """How one backend did."""

    backend: str
    status: str
    """As for the task, or `skipped` if it cannot take the model, or `error` if it gave a wrong answer."""
    reason: str | None = None
    count: int | None = None
    objective: int | None = None
    optimal: bool = False
    stats: dict[str, Any] = field(default_factory=dict)
    """If it finished: the medians `setup_seconds`, `solve_seconds` and `seconds`, the `spread` of that from least to
    most, `runs`, `peak_bytes`, the `ratio` to the fastest, and the backend's own, such as `nodes`."""
    _digest: str | None = field(default=None, repr=False)

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {"backend": self.backend, "status": self.status, "reason": self.reason}
        if self.objective is not None:
            record |= {"objective": json_count(self.objective), "optimal": self.optimal}
        return record | {"count": None if self.count is None else json_count(self.count), "stats": self.stats}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Shown):
    """What `compare` found. A backend that is undecided does not disagree."""

    puzzle: Subject
    task: Task
    agree: bool
    results: list[Entry]

    @property
    def status(self) -> str:
        """That of the first backend that decided."""
        decided = (each.status for each in self.results if each.status not in ("skipped", "unknown", "error"))
        return next(decided, "unknown")

    def to_json(self) -> dict[str, Any]:
        """The record that `--json` prints."""
        record = {"puzzle": name_of(self.puzzle), "status": self.status, "task": self.task, "agree": self.agree}
        return record | {"results": [each.to_json() for each in self.results]}

    def __repr__(self) -> str:
        times = (
            f"{each.backend} {each.status if each.reason else spoken_seconds(each.stats['seconds'])}"
            for each in self.results
        )
        outcome = "agree" if self.agree else "DISAGREE"
        return f"<Comparison on {name_of(self.puzzle) or 'a model'}: {self.task}, {outcome}; {', '.join(times)}>"


def compare(
    puzzle: Subject, backends: Iterable[Choice] = (), timeout: float | None = None, *, task: Task = "solve"
) -> Comparison:
    """Time a task on the given backends, or on every variant of every one. `timeout` is for each run, else 10 s."""
    with bench(backends, task, timeout) as prepared:
        return prepared.compare(puzzle)


@contextmanager
def bench(backends: Iterable[Choice], task: Task, timeout: float | None) -> Iterator["Bench"]:
    """Keep the workers warm for many puzzles."""
    if task not in trial.TASKS:
        raise InputError(f"there is no task {task!r}; {nearest(task, trial.TASKS)}")
    chosen: list[Choice] = [backends] if isinstance(backends, str) else list(backends)
    for choice in chosen:
        parse_backend(choice)
    Deadline(timeout)
    with ExitStack() as stack:
        yield Bench(chosen or variants(), task, DEFAULT_SECONDS if timeout is None else timeout, stack)


def variants() -> list[Choice]:
    """Every installed backend, with each choice of its options apart from `auto`."""
    found: list[Choice] = []
    for entry in registry.entries():
        if entry.role == "backend" and entry.name != "auto":
            options = entry.cls.options if entry.cls else {}
            lists = [
                [f"{key}={each}" for each in spec if each != "auto"] for key, spec in options.items() if _lists(spec)
            ]
            found += [f"{entry.name}:{','.join(chosen)}".rstrip(":") for chosen in itertools.product(*lists)]
    return list(dict.fromkeys(found))


def _lists(spec: tuple[str, ...] | int) -> bool:
    return not isinstance(spec, int)


class Bench:
    def __init__(self, backends: list[Choice], task: Task, timeout: float, stack: ExitStack) -> None:
        self._backends, self._task, self._timeout = backends, task, timeout
        self._workers: dict[str, Worker] = defaultdict(lambda: stack.enter_context(closing(Worker())))

    def compare(self, puzzle: Subject, skip: Mapping[str, str] | None = None) -> Comparison:
        """`skip` has the reason for each backend that is not to be tried."""
        model = model_of(puzzle)
        if self._task == "best" and model._objective is None:
            raise InputError(f"{name_of(puzzle) or 'the model'} has no objective, so no solution is best")
        entries = []
        for choice in self._backends:
            name = choice if isinstance(choice, str) else choice.name
            why = (skip or {}).get(name)
            entries.append(Entry(name, "skipped", why) if why else self._entry(puzzle, choice, name))
        fastest = min((each.stats["seconds"] for each in entries if "runs" in each.stats), default=0)
        for each in entries:
            if "runs" in each.stats:
                each.stats["ratio"] = round(each.stats["seconds"] / fastest, 2)
        return Comparison(puzzle, self._task, _agree(entries, model._maximise), entries)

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
        worker = self._workers[name.partition(":")[0]]
        worker.call(trial.ready, seconds=START_SECONDS)

        def call(function: Any, doing: str) -> Any:
            report(f"{name}: {doing}")
            return worker.call(
                function, puzzle, choice, self._task, self._timeout, seconds=self._timeout + GRACE_SECONDS
            )

        first, patience = call(trial.run, "warming up"), Deadline(START_SECONDS)
        while first.compiled and first.stopped and patience.remaining:
            first = call(trial.run, "compiling for this machine; this happens once")
        runs: list[Run] = [first] if first.stopped else []
        while not any(each.stopped for each in runs) and len(runs) < RUNS and sum(map(_total, runs)) < RUNS_SECONDS:
            runs.append(call(trial.run, f"run {len(runs) + 1}"))
        last = runs[-1]
        entry = Entry(name, last.status, None, last.count, last.objective, last.optimal, dict(last.stats), last.digest)
        if last.stopped:
            return replace(entry, status="unknown", reason=f"not done in {self._timeout:g} s")
        traced = call(trial.traced_peak, "measuring memory") if _total(last) < 0.05 else 0
        totals = sorted(map(_total, runs))
        entry.stats.update(
            setup_seconds=round(statistics.median(each.setup for each in runs), 6),
            solve_seconds=round(statistics.median(each.solve for each in runs), 6),
            seconds=round(statistics.median(totals), 6),
            spread=round(totals[-1] - totals[0], 6),
            runs=len(runs),
            peak_bytes=max(traced, *(each.peak for each in runs)),
        )
        return entry


def _total(run: Run) -> float:
    return run.setup + run.solve


def _agree(entries: list[Entry], maximise: bool) -> bool:
    proven = {each.objective for each in entries if each.optimal}
    reached = [each.objective for each in entries if each.objective is not None]
    claims: list[set[Any]] = [
        {each.status for each in entries} - {"skipped", "unknown"},
        {each.count for each in entries} - {None},
        {each._digest for each in entries} - {None},
        proven | {(max if maximise else min)(reached)} if proven else set(),
    ]
    return "error" not in claims[0] and all(len(claim) <= 1 for claim in claims)
