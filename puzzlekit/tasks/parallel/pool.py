"""A pool of worker processes on this machine."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from queue import LifoQueue
from typing import Any

from puzzlekit.deadline import Deadline
from puzzlekit.tasks.parallel.executors import Executor, Pending, R, T
from puzzlekit.tasks.worker import Worker, WorkerLost


class Pool(Executor):
    """A thread attends to each busy worker. A process starts only when there is a call for it."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._threads = ThreadPoolExecutor(workers)
        self._all = [Worker() for _ in range(workers)]
        self._idle = LifoQueue[Worker]()
        for worker in self._all:
            self._idle.put(worker)
        self._unfinished: set[Future[Any]] = set()
        self._closed = False

    def submit(self, function: Callable[[T], R], argument: T) -> Pending[R]:
        future = self._threads.submit(self._call, function, argument)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return partial(_result, future)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        while True:  # a thread may be just about to start its process
            busy = self._unfinished.copy()
            for worker in self._all:
                worker.close()
            if not busy:
                return
            wait(busy, timeout=0.02)

    def _call(self, function: Callable[[T], R], argument: T) -> R:
        worker = self._idle.get()
        try:
            return worker.call(function, argument)
        except WorkerLost:
            if self._closed:
                raise
            return worker.call(function, argument)
        finally:
            self._idle.put(worker)


def _result(future: Future[R], deadline: Deadline) -> R:
    while not wait([future], timeout=0.1).done:
        deadline.check("working")
    return future.result()
