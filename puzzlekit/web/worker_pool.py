"""Each request is worked on in a process of its own, so a slow one holds up no other and can always be stopped."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from puzzlekit import limits
from puzzlekit.tasks.parallel.pool import Pool

R = TypeVar("R")

GRACE = 3
"""Seconds past the limit in which work may still stop by itself, before its process is killed."""
KEPT_IDLE = 3


class WorkerPool(Pool):
    """The process pool, for callers on an event loop. It refuses a request that would have to queue."""

    def __init__(self) -> None:
        super().__init__(limits.REQUESTS_AT_ONCE, KEPT_IDLE)
        self._busy = 0

    async def call(self, abandoned: Callable[[], Awaitable[object]], function: Callable[..., R], *args: Any) -> R:
        """Call the function in a worker, which is killed if `abandoned` returns first."""
        if self._busy >= limits.REQUESTS_AT_ONCE:
            raise HTTPException(503, "the server is busy with other puzzles; try again in a moment")
        call = self.submit(function, *args, seconds=limits.REQUEST_SECONDS + GRACE)
        watch = asyncio.ensure_future(abandoned())
        watch.add_done_callback(lambda _: call.kill())
        self._busy += 1
        try:
            return await asyncio.wrap_future(call.future)
        finally:
            self._busy -= 1
            watch.cancel()
