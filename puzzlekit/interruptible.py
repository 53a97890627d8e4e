"""A thread for work that may not look at the clock, such as a plugin's code or a long NumPy call.

The caller waits for it only as long as it likes. Work that is then abandoned gets an exception between two of its
bytecodes, as Ctrl-C would give it, so it stops using the processor and frees its memory.
"""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

R = TypeVar("R")

POLL_SECONDS = 0.02
CLEAN_UP_SECONDS = 1.0
"""How long a thread that is handling an exception is left alone, since it may be stopping a solver."""
FRAGILE = ("importlib", "numba", "llvmlite", "puzzlekit.kernels.compiler")
"""Code that is never interrupted, because half of an import or of a kernel's loading would break later work."""

_abandoned: set[threading.Thread] = set()
_missed: set[int] = set()
"""The threads whose exception was dropped."""


class Abandoned(BaseException):
    """Raised inside work that nobody waits for. It is no `Exception`, so that no handler takes it for a fault."""


class WorkThread:
    """Runs calls one after another, all in one copy of its creator's context variables."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[Callable[[], Any] | None] = SimpleQueue()
        self._replies: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
        self._thread = threading.Thread(target=copy_context().run, args=(self._serve,), daemon=True)
        self._thread.start()

    def call(self, work: Callable[[], R], check: Callable[[], object]) -> R:
        """Wait for the work, calling `check` meanwhile. If that or Ctrl-C raises, the work is abandoned."""
        try:
            self._calls.put(work)
            while (reply := self._reply()) is None:
                check()
        except BaseException:
            self._abandon()
            raise
        value, error = reply
        if error is not None:
            raise error
        return value  # type: ignore[no-any-return]

    def close(self) -> None:
        self._calls.put(None)

    def _reply(self) -> tuple[Any, BaseException | None] | None:
        try:
            return self._replies.get(timeout=POLL_SECONDS)
        except Empty:
            return None

    def _serve(self) -> None:
        with suppress(Abandoned):
            while work := self._calls.get():
                try:
                    self._replies.put((work(), None))
                except BaseException as error:
                    if isinstance(error, Abandoned):
                        raise
                    self._replies.put((None, error))

    def _abandon(self) -> None:
        self.close()
        _abandoned.add(self._thread)
        threading.Thread(target=_stop, args=(self._thread,), daemon=True).start()


def any_left_running() -> bool:
    return any(thread.is_alive() for thread in _abandoned.copy())


def _stop(thread: threading.Thread) -> None:
    """Interrupt the thread at the first moment that is safe. Inside a native call, it stops when that returns.

    Python drops an exception that arrives in a finaliser, so in that case it is sent again.
    """
    import ctypes

    _watch_finalisers()
    ident, patience, is_sent = thread.ident or 0, time.monotonic() + CLEAN_UP_SECONDS, False
    while thread.is_alive():
        is_due = not is_sent or ident in _missed
        if is_due and _is_interruptible(ident) and not (_is_handling(ident) and time.monotonic() < patience):
            _missed.discard(ident)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(ident), ctypes.py_object(Abandoned))
            is_sent = True
        thread.join(POLL_SECONDS)
    _missed.discard(ident)
    _abandoned.discard(thread)


def _watch_finalisers() -> None:
    """Take note of an `Abandoned` that Python drops, in place of printing its traceback."""
    if getattr(earlier := sys.unraisablehook, "func", None) is not _on_dropped:
        sys.unraisablehook = partial(_on_dropped, earlier)


def _on_dropped(earlier: Callable[[Any], object], dropped: Any) -> None:
    if dropped.exc_type is Abandoned:
        _missed.add(threading.get_ident())
    else:
        earlier(dropped)


def _is_handling(ident: int) -> bool:
    handled: Any = sys._current_exceptions().get(ident)  # type: ignore[attr-defined, unused-ignore]
    return (handled[1] if isinstance(handled, tuple) else handled) is not None  # a tuple before Python 3.12


def _is_interruptible(ident: int) -> bool:
    """Whether the thread is inside its work, and not in fragile code."""
    frame, depth = sys._current_frames().get(ident), 0
    while frame is not None and frame.f_code is not WorkThread._serve.__code__:
        if frame.f_globals.get("__name__", "").startswith(FRAGILE):
            return False
        frame, depth = frame.f_back, depth + 1
    return frame is not None and depth > 0
