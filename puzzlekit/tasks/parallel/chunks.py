"""Hand a stream of any length to an executor in chunks, and take the results in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from puzzlekit.deadline import NEVER
from puzzlekit.tasks.parallel.executors import Executor, Pending, T
from puzzlekit.worker import WorkerLost

SECONDS = 0.2
"""The work that a chunk should be: enough to hide the cost of sending it, and little enough to share out evenly."""
OVERDUE_SECONDS = 0.6
"""After this long, work on a chunk should stop and leave the rest of it to be shared out again."""
MOST_ITEMS = 1024
MOST_WEIGHT = 2**18


class Done(Protocol):
    """What came of a chunk. Work may stop early, after one item or more, and the rest is then handed out again."""

    count: int
    seconds: float


D = TypeVar("D", bound=Done)


@dataclass
class _Chunk(Generic[T]):
    items: list[T]
    pending: Pending[Any] | None = None


def in_chunks(
    executor: Executor, work: Callable[[list[T]], D], items: Iterator[T], weight: Callable[[T], int]
) -> Iterator[tuple[list[T], D | WorkerLost]]:
    """Yield runs of items with what came of them. An item that kills every worker that tries it comes alone.

    If reading the items raises an error, it is raised here once the items before it are done.
    """
    errors: list[Exception] = []

    def readable() -> Iterator[T]:
        try:
            yield from items
        except Exception as error:
            errors.append(error)

    yield from _in_chunks(executor, work, readable(), weight)
    if errors:
        raise errors[0]


def _in_chunks(
    executor: Executor, work: Callable[[list[T]], D], items: Iterator[T], weight: Callable[[T], int]
) -> Iterator[tuple[list[T], D | WorkerLost]]:
    first = _taken(items, MOST_ITEMS, weight)
    queue = deque([_Chunk(first)] if first else [])
    size = max(1, len(first) // (executor.workers if len(first) == MOST_ITEMS else executor.window))
    while True:
        # The first `window` chunks of the queue are under way. Any behind them are cut to size when their turn comes.
        for place in range(executor.window):
            if place == len(queue):
                if not (more := _taken(items, size, weight)):
                    break
                queue.append(_Chunk(more))
            if (chunk := queue[place]).pending is None:
                if rest := chunk.items[size:]:
                    queue.insert(place + 1, _Chunk(rest))
                    del chunk.items[size:]
                chunk.pending = executor.submit(work, chunk.items)
        if not queue:
            return
        chunk = queue.popleft()
        assert chunk.pending
        try:
            done = chunk.pending(NEVER)
        except WorkerLost as loss:
            if middle := len(chunk.items) // 2:
                queue.extendleft([_Chunk(chunk.items[middle:]), _Chunk(chunk.items[:middle])])
            else:
                yield chunk.items, loss
            continue
        if rest := chunk.items[done.count :]:
            queue.appendleft(_Chunk(rest))
        size = max(1, min(MOST_ITEMS, 4 * size, int(SECONDS * done.count / max(done.seconds, 1e-6))))
        yield chunk.items[: done.count], done


def _taken(items: Iterator[T], most: int, weight: Callable[[T], int]) -> list[T]:
    """The next items, and fewer if they are heavy or slow in coming."""
    taken, room, end = [], MOST_WEIGHT, time.monotonic() + SECONDS
    for item in items:
        taken.append(item)
        room -= weight(item)
        if len(taken) == most or room <= 0 or time.monotonic() > end:
            break
    return taken
