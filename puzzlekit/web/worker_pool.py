"""Each request is worked on in a process of its own, so a slow one holds up no other and can always be stopped."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from puzzlekit import limits
from puzzlekit.tasks.worker import Worker

R = TypeVar("R")

GRACE = 3
"""Seconds past the limit in which work may still stop by itself, before its process is killed."""
KEPT_IDLE = 3


class WorkerPool:
    """Only the event loop's thread touches the two collections."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()

    async def call(self, abandoned: Callable[[], Awaitable[object]], function: Callable[..., R], *args: Any) -> R:
        """Call the function in a worker, which is killed if `abandoned` returns first."""
        if len(self._busy) >= limits.REQUESTS_AT_ONCE:
            raise HTTPException(503, "the server is busy with other puzzles; try again in a moment")
        worker = self._idle.pop() if self._idle else Worker()
        self._busy.add(worker)
        seconds = limits.REQUEST_SECONDS + GRACE
        work = asyncio.ensure_future(run_in_threadpool(lambda: worker.call(function, *args, seconds=seconds)))
        watch = asyncio.ensure_future(abandoned())
        try:
            await asyncio.wait([work, watch], return_when=asyncio.FIRST_COMPLETED)
            while not work.done():  # again and again, since its process may not have started yet
                worker.close()
                await asyncio.wait([work], timeout=0.1)
            return work.result()
        finally:
            watch.cancel()
            self._busy.remove(worker)
            if work.done() and len(self._idle) < KEPT_IDLE:
                self._idle.append(worker)
            else:
                worker.close()

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.close()
