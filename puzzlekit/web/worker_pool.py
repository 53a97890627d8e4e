"""Requests wait their turn for a process that can always be stopped. Moves have a queue of their own, so that no
search, however slow, holds them up."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from puzzlekit import limits
from puzzlekit.tasks.parallel.pool import Pool

R = TypeVar("R")

GRACE = 3
"""Seconds past the limit in which work may still stop by itself, before its process is killed."""
JUDGES = 3
"""Processes for the quick requests. They stay running, and keep the boards that they have read."""
KEPT_IDLE = 3
BACKGROUND = 10
"""The niceness of the processes that search."""


class WorkerPool:
    """Two process pools, for callers on an event loop."""

    def __init__(self) -> None:
        self._quick, self._slow = Pool(JUDGES), Pool(limits.REQUESTS_AT_ONCE, KEPT_IDLE)
        self._waiting = 0

    def start(self) -> None:
        """Start the judges, so that the first moves need not wait for Python."""
        for _ in range(JUDGES):
            self._quick.submit(_get_ready)

    def close(self) -> None:
        self._quick.close()
        self._slow.close()

    async def call(
        self, abandoned: Callable[[], Awaitable[object]], quick: bool, function: Callable[..., R], *args: Any
    ) -> R:
        """Call the function in a worker. If `abandoned` returns first, a slow call is killed."""
        if self._waiting >= limits.REQUESTS_WAITING:
            raise HTTPException(503, "the server is busy with other puzzles; try again in a moment")
        seconds = limits.REQUEST_SECONDS + GRACE
        if quick:  # it is cheaper to let it finish than to start another process
            call, watch = self._quick.submit(function, *args, seconds=seconds), None
        else:
            call = self._slow.submit(_in_the_background, function, *args, seconds=seconds)
            watch = asyncio.ensure_future(abandoned())
            watch.add_done_callback(lambda _: call.kill())
        self._waiting += 1
        try:
            return await asyncio.wrap_future(call.future)
        finally:
            self._waiting -= 1
            if watch:
                watch.cancel()


def _get_ready() -> None:
    import_module("puzzlekit.web.handlers")


def _in_the_background(function: Callable[..., R], *args: Any) -> R:
    if hasattr(os, "nice"):  # Windows has none
        os.nice(max(0, BACKGROUND - os.nice(0)))
    return function(*args)
