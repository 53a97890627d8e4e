"""One measured run of one backend, as a worker process does it for `compare`."""

import ctypes
import gc
import hashlib
import re
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeAlias

from puzzlekit.deadline import NEVER, killed_if_late, listening
from puzzlekit.kernels import pinned
from puzzlekit.model.model import Model
from puzzlekit.puzzle.declaring import declared
from puzzlekit.tasks.attempt import Attempt, Choice, parse_backend
from puzzlekit.tasks.results import Result, Subject
from puzzlekit.tasks.solving import check, count, solve

Task: TypeAlias = Literal["solve", "count", "check", "best"]
TASKS: dict[Task, Callable[..., Result]] = {
    "solve": solve,
    "count": count,
    "check": check,
    "best": partial(solve, best=True),
}


@dataclass(frozen=True)
class Run:
    setup: float
    """Seconds to declare, lower and load the model."""
    solve: float
    """Seconds to search and to verify."""
    status: str = "unknown"
    count: int | None = None
    objective: int | None = None
    optimal: bool = False
    digest: str | None = None
    """Stands for the solution, if there is only one."""
    stopped: bool = True
    stats: dict[str, Any] = field(default_factory=dict)
    compiled: bool = False
    """Whether some of the time went on waiting for the compiler."""
    peak: int = 0
    """Bytes of memory that the run added."""


def ready(backend: Choice) -> None:
    """Calling this has a worker import what it needs, which is then not held against a backend's time."""
    parse_backend(backend)[0]._warm_up(NEVER)


def run(subject: Subject, backend: Choice, task: Task, timeout: float) -> Run:
    """Kernels are held to the compiled tier, so that the time is not that of deciding to load them."""
    notes: set[str] = set()
    resident = _reset_peak()
    # A backend that overruns must lose its process: a thread left behind would slow the runs after it.
    with killed_if_late(), pinned("compiled"), listening(lambda note: notes.add(note.partition(" ")[0])):
        timed = _timed(subject, backend, task, timeout)
    return replace(timed, compiled="compiling" in notes, peak=max(_memory("VmHWM") - resident, 0) if resident else 0)


def traced_peak(subject: Subject, backend: Choice, task: Task, timeout: float) -> int:
    """The peak of Python's and NumPy's own memory, which shows amounts too small for the system to count."""
    tracemalloc.start()
    try:
        run(subject, backend, task, timeout)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _timed(subject: Subject, backend: Choice, task: Task, timeout: float) -> Run:
    start = time.perf_counter()
    model = subject._with_givens(subject._givens) if isinstance(subject, Model) else declared(subject)
    model._cache = {}
    attempt = Attempt(model, backend, timeout)
    with attempt.running():
        attempt.backend()
    loaded = time.perf_counter()
    if attempt.stopped:
        return Run(loaded - start, 0)
    result = TASKS[task](model, backend, attempt.job.deadline.remaining)
    seconds, digest = time.perf_counter() - loaded, None
    if result.solution is not None and result.count == 1:
        arrays = (each if each.dtype.kind == "U" else each.astype("<i8") for each in result.solution.values())
        digest = hashlib.sha256(b"".join(each.tobytes() for each in arrays)).hexdigest()
    facts = result.status, result.count, result.objective, result.optimal, digest, result.stopped, result.stats
    return Run(loaded - start, seconds, *facts)


def _reset_peak() -> int:
    """Give free memory back and start the system's peak afresh. Only Linux can, and elsewhere this returns 0."""
    gc.collect(1)
    with suppress(OSError, AttributeError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")
        return _memory("VmRSS")
    return 0


def _memory(name: str) -> int:
    found = re.search(rf"{name}:\s*(\d+) kB", Path("/proc/self/status").read_text())
    return int(found[1]) * 1024 if found else 0
