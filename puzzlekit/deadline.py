"""Time limits and progress. Long work runs in short slices and calls `Deadline.check` between them."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from numbers import Real
from typing import TypeVar

from puzzlekit.errors import InputError, Undecided

R = TypeVar("R")

_FOR_EVER = 1e18
"""Seconds past which a timeout is none, so that no integer is too large to be one."""

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


class Deadline:
    """The moment at which to give up: `seconds` from now, or never."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and (isinstance(seconds, bool) or not isinstance(seconds, Real) or not seconds >= 0):
            raise InputError(f"a timeout is a number of seconds from 0 up, not {seconds!r:.40}")
        self._end = math.inf if seconds is None or seconds > _FOR_EVER else time.monotonic() + float(seconds)

    @property
    def remaining(self) -> float:
        """Seconds left, which is infinity when there is no limit."""
        return max(0.0, self._end - time.monotonic())

    @property
    def _timeout(self) -> float | None:
        """What is left, as the public functions and a plugin's hooks take it."""
        return None if self._end == math.inf else self.remaining

    def check(self, progress: str = "") -> None:
        """Raise `Undecided` if time is up. `progress` tells a waiting person how the work stands."""
        if progress:
            report(progress)
        if time.monotonic() >= self._end:
            raise Undecided("time ran out")


NEVER = Deadline()


def wait_for(work: Callable[[], R], deadline: Deadline) -> R:
    """Do work whose single steps are too long to check between. If time runs out, it is left to stop by itself."""
    if deadline.remaining == math.inf:
        return work()
    import threading
    from concurrent.futures import Future, wait

    outcome: Future[R] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=copy_context().run, args=(attempt,), daemon=True).start()
    while not wait([outcome], timeout=0.05).done:
        deadline.check()
    return outcome.result()


def report(progress: str) -> None:
    """Pass a line of progress to whoever is listening."""
    if listener := _listener.get():
        listener(progress)


@contextmanager
def listening(listener: Callable[[str], None]) -> Iterator[None]:
    """Send the progress of the enclosed work to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
