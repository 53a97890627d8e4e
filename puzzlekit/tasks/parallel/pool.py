"""The pool of worker processes behind `--jobs`, `compare` and the server of `play`. Any one call can be killed.

No library pool does all that is needed. Those built on `multiprocessing`, such as Pebble, run the caller's script
again in each worker unless it guards its main code. loky cannot stop a running call, and fails every call under way
when one worker dies.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.worker import Worker, WorkerLost

R = TypeVar("R")


@dataclass(frozen=True)
class Call(Generic[R]):
    """A call that was handed to the pool. Its `future` ends with `WorkerLost` if its process dies or is killed."""

    future: Future[R]
    kill: Callable[[], None]

    def result(self, deadline: Deadline = NEVER) -> R:
        while not wait([self.future], timeout=0.1).done:
            deadline.check("working")
        return self.future.result()


class Pool:
    """Runs up to `size` calls at once. A process starts when a call finds none idle, and is kept for the next."""

    def __init__(self, size: int, kept_idle: int | None = None) -> None:
        self._threads = ThreadPoolExecutor(size)  # one attends to each busy worker
        self._kept_idle = size if kept_idle is None else kept_idle
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, function: Callable[..., R], *args: Any, seconds: float | None = None) -> Call[R]:
        """Start a call. Its process is killed if it runs for more than `seconds`."""
        killed = threading.Event()

        def attend() -> R:
            with self._lock:
                worker = self._idle.pop() if self._idle else Worker()
            try:
                return worker.call(function, args, Deadline(seconds), lambda: self._closed or killed.is_set())
            finally:
                self._put_back(worker)

        if self._closed:
            raise WorkerLost("it was cancelled")
        return Call(self._threads.submit(attend), killed.set)

    def close(self) -> None:
        """Kill the calls that are left, and end every process."""
        self._closed = True
        self._threads.shutdown()
        while self._idle:
            self._idle.pop().close()

    def _put_back(self, worker: Worker) -> None:
        with self._lock:
            if len(self._idle) < self._kept_idle:
                self._idle.append(worker)
                return
        worker.close()
