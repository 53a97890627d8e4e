"""Time limits and progress.

A search runs in short slices and calls `Deadline.check` between them, so it stops with what it has found. Everything
else is covered by `within`, which stops work from outside.
"""

import math
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from numbers import Real
from typing import Any, TypeVar

from puzzlekit.errors import InputError, Undecided

R = TypeVar("R")

_FOR_EVER = 1e18
"""Seconds past which a timeout is none, so that no integer is too large to be one."""

GRACE_SECONDS = 0.5
"""How long past its deadline work may take to stop by itself."""

_enforced: ContextVar[float] = ContextVar("enforced", default=math.inf)
"""The moment at which the work of this thread will be abandoned."""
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


def within(deadline: Deadline, work: Callable[[], R]) -> R:
    """Do any work. If it has not stopped by itself soon after the deadline, stop it and raise `Undecided`."""
    return wait_for(work, _with_grace(deadline))


def wait_for(work: Callable[[], R], deadline: Deadline) -> R:
    """Like `within`, but without grace, for work that has nothing to hand over if it stops early."""
    if _enforced.get() <= deadline._end:  # there is no limit, or an outer call already enforces one as tight
        return work()
    with _enforcing(deadline) as call:
        result: R = call(work)
        return result


def each_within(deadline: Deadline, items: Generator[R, None, None]) -> Generator[R, None, None]:
    """`within` for each step of a generator that never yields None. All its steps run on one thread."""
    if _enforced.get() <= (end := _with_grace(deadline))._end:
        yield from items
        return
    with _enforcing(end) as call:
        while (item := call(partial(next, items, None))) is not None:
            try:
                yield item
            except GeneratorExit:
                if not sys.is_finalizing():  # at exit the other thread is frozen
                    with suppress(Undecided):
                        call(items.close)
                raise


@contextmanager
def killed_if_late() -> Iterator[None]:
    """Say that this whole process is killed if the enclosed work overruns, so that it needs no thread to stop it."""
    token = _enforced.set(-math.inf)
    try:
        yield
    finally:
        _enforced.reset(token)


def _with_grace(deadline: Deadline) -> Deadline:
    later = Deadline()
    later._end = deadline._end + GRACE_SECONDS
    return later


@contextmanager
def _enforcing(deadline: Deadline) -> Iterator[Callable[[Callable[[], Any]], Any]]:
    """Gives a function that does work on a thread of its own, and abandons it at the deadline."""
    from puzzlekit.interruptible import WorkThread

    token = _enforced.set(deadline._end)
    thread = WorkThread()
    _enforced.reset(token)
    with closing(thread):
        yield partial(thread.call, check=deadline.check)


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
