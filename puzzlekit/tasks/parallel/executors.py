"""Where calls run: in this process, in a pool of local ones, or on a cluster."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Self, TypeAlias, TypeVar

from puzzlekit import limits
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import InputError, InternalFault
from puzzlekit.tasks.arguments import whole_number
from puzzlekit.worker import WorkerLost

T = TypeVar("T")
R = TypeVar("R")
Pending: TypeAlias = Callable[[Deadline], R]
"""Waits for a call, and returns what it returned or raises what it raised."""

AHEAD = 4
"""Calls that are handed out for each worker, so that none waits while results are taken in order."""


class Executor(ABC):
    """Leaving it as a context manager abandons the calls that are left."""

    workers = 1

    @property
    def window(self) -> int:
        """How many calls to have under way at once."""
        return AHEAD * self.workers

    @abstractmethod
    def submit(self, function: Callable[[T], R], argument: T) -> Pending[R]:
        """Start a call. If its worker dies it runs again, and `WorkerLost` means that this keeps happening."""

    def map(self, function: Callable[[T], R], arguments: Iterable[T]) -> Iterator[R]:
        """The results in order. Only a window of the arguments is read ahead, so they may be endless."""
        calls = (self.submit(function, argument) for argument in arguments)
        pending = deque(islice(calls, self.window))
        while pending:
            yield finished(pending.popleft())
            pending.extend(islice(calls, 1))

    def close(self) -> None:  # noqa: B027
        """Let go of the workers."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Serial(Executor):
    """Each call runs here, when it is waited for."""

    window = 1

    def submit(self, function: Callable[[T], R], argument: T) -> Pending[R]:
        return lambda _: function(argument)


class Local(Executor):
    """Calls run in a pool of processes on this machine."""

    def __init__(self, workers: int) -> None:
        from puzzlekit.tasks.parallel.pool import Pool

        self.workers, self._pool = workers, Pool(workers)

    def submit(self, function: Callable[[T], R], argument: T) -> Pending[R]:
        call = self._pool.submit(function, argument)

        def result(deadline: Deadline) -> R:
            try:
                return call.result(deadline)
            except WorkerLost:
                return self._pool.submit(function, argument).result(deadline)

        return result

    def close(self) -> None:
        self._pool.close()


def finished(pending: Pending[R], deadline: Deadline = NEVER) -> R:
    """The result of a call without which the work cannot go on."""
    try:
        return pending(deadline)
    except WorkerLost as loss:
        raise InternalFault(f"no worker could finish a part of the work: {loss}") from None


def check_workers(jobs: int, cluster: str | None) -> None:
    whole_number(jobs, 1, f"jobs is a number of processes from 1 to {limits.JOBS}", most=limits.JOBS)
    if cluster is not None and not isinstance(cluster, str):
        raise InputError(f'cluster is a scheduler\'s address, such as "tcp://127.0.0.1:8786", not {cluster!r:.40}')
    if cluster is not None and jobs > 1:
        raise InputError("give only one of jobs and cluster; a cluster uses all the workers that it has")


def executor(jobs: int = 1, cluster: str | None = None, needs: Any = None) -> Executor:
    """`needs` is something, such as a puzzle's class, that each worker of a cluster must be able to load."""
    check_workers(jobs, cluster)
    if cluster is not None:
        from puzzlekit.tasks.parallel.cluster import Cluster

        return Cluster(cluster, needs)
    return Local(int(jobs)) if jobs > 1 else Serial()
