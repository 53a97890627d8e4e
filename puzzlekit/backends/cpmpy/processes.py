"""Run each search in a worker process, which is killed to stop it.

Several of CPMpy's solvers ignore Ctrl-C, hold the interpreter's lock or overrun their own time limit, and none can be
stopped while CPMpy translates a model. A process takes about a second to start, so idle ones are kept.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from puzzlekit.backends.base import Job
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.program import Program
from puzzlekit.worker import POLL_SECONDS, Worker, WorkerLost

_KEPT_IDLE = 2
_idle: SimpleQueue[Worker | Exception] = SimpleQueue()
"""Processes that are ready, or the error of one that could not start."""
_wanted = threading.Event()


class Question(NamedTuple):
    solver: str
    program: Program
    givens: dict[int, int]
    wanted: int | None
    descending: bool
    """Whether each solution must cost less than the last. Otherwise each must have another answer."""


def search(question: Question, job: Job) -> Iterator[Ints]:
    def never_cancelled() -> bool:
        job.deadline.check("working")
        return False

    try:
        with borrowed(job.deadline) as worker:
            found = worker.call(_in_worker, ("begin", question), NEVER, never_cancelled)
            while found is not None:
                yield found
                job.tick()
                found = worker.call(_in_worker, ("advance",), NEVER, never_cancelled)
    except WorkerLost as error:
        raise Unsupported(f"{question.solver} crashed on it: {error}") from None


@contextmanager
def borrowed(deadline: Deadline) -> Iterator[Worker]:
    """A process that has imported CPMpy. If time runs out first, it goes on starting for the next search."""
    while (worker := _next_idle()) is None:
        deadline.check()
    try:
        yield worker
    finally:
        if worker.is_running and _idle.qsize() < _KEPT_IDLE:
            _idle.put(worker)
        else:
            worker.close()


def _next_idle() -> Worker | None:
    if _idle.empty():
        _launcher()
        _wanted.set()
    with suppress(Empty):
        if isinstance(worker := _idle.get(timeout=POLL_SECONDS), Exception):
            raise Unsupported(f"CPMpy cannot be loaded: {worker}")
        return worker
    return None


@cache
def _launcher() -> None:
    """Start the one thread that starts processes. It never ends, since on Linux they die with their thread."""

    def launch() -> None:
        while _wanted.wait():
            # CPMpy keeps variables in sets, so the order of a search would otherwise change from run to run.
            worker = Worker({"PYTHONHASHSEED": "0"})
            outcome: Worker | Exception = worker
            try:
                worker.call(_in_worker, ("prepare",), NEVER, bool)
            except Exception as error:
                worker.close()
                outcome = error
            _idle.put(outcome)
            _wanted.clear()

    threading.Thread(target=launch, daemon=True).start()


def _in_worker(name: str, *args: Any) -> Any:
    """Call a function of the module that imports CPMpy, which the calling process never loads."""
    function: Callable[..., Any] = getattr(import_module("puzzlekit.backends.cpmpy.search"), name)
    return function(*args)
