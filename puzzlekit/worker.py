"""A process that runs calls for this one, and that can be killed if one of them hangs.

It is a fresh interpreter, not a fork, which a compiled kernel's threads would not survive. Unlike the workers of
`multiprocessing`, it does not import the caller's script again, and it takes classes from a notebook or a plugin file.
"""

import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, Any, TypeVar

import cloudpickle

from puzzlekit.deadline import Deadline
from puzzlekit.hooks import FILE_MODULE

R = TypeVar("R")
Cancelled = Callable[[], bool]

POLL_SECONDS = 0.02


class WorkerLost(Exception):
    """The process died, or was killed for taking too long. The next call starts another."""


class Worker:
    """Only one thread at a time may use it."""

    def __init__(self, environment: Mapping[str, str] = {}) -> None:
        self._environment = dict(environment)
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def call(self, function: Callable[..., R], args: tuple[Any, ...], deadline: Deadline, cancelled: Cancelled) -> R:
        """Return what the function returns there, or raise what it raises."""
        if cancelled():
            raise WorkerLost("it was cancelled")
        process = self._process or self._start()
        assert process.stdin
        try:
            with suppress(OSError):  # a closed pipe, which is EINVAL on Windows; its reader reports that it has gone
                _send(process.stdin, packed((function, args)))
            while (reply := _next(self._replies)) is None:
                if cancelled():
                    raise WorkerLost("it was cancelled")
                if not deadline.remaining:
                    raise WorkerLost("it did not stop when its time was up")
            if not reply:
                raise WorkerLost(f"its process died with status {process.wait()}")
        except BaseException:
            self.close()
            raise
        value, error = pickle.loads(reply)
        if error is not None:
            raise error
        return value  # type: ignore[no-any-return]

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()  # type: ignore[union-attr]

    def _start(self) -> subprocess.Popen[bytes]:
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | self._environment | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for this process, which then ends that one
        )
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_receive, args=(process.stdout, self._replies.put), daemon=True).start()
        return process


def packed(value: object) -> bytes:
    """Pickle a value along with any class of it that another process could not import."""
    for name, module in list(sys.modules.items()):
        if name.startswith(FILE_MODULE):
            cloudpickle.register_pickle_by_value(module)
    return bytes(cloudpickle.dumps(value))


def _next(replies: "queue.SimpleQueue[bytes]") -> bytes | None:
    with suppress(queue.Empty):
        return replies.get(timeout=POLL_SECONDS)
    return None


def _send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _receive(pipe: IO[bytes], deliver: Callable[[bytes], object]) -> None:
    """Deliver each message, and an empty one at the end."""
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            deliver(pickle.load(pipe))
    deliver(b"")


def _serve() -> None:
    gc.set_threshold(100_000)  # Numba loads much faster when it is not searched for garbage
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a plugin prints must not get among the replies
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def deliver(request: bytes) -> None:
        if not request:
            os._exit(0)  # the caller has gone, perhaps in the middle of a call
        requests.put(request)

    threading.Thread(target=_receive, args=(sys.stdin.buffer, deliver), daemon=True).start()
    while True:
        request = requests.get()
        try:
            function, args = pickle.loads(request)
            reply = packed((function(*args), None))
        except Exception as error:
            reply = packed((None, error))
        _send(replies, reply)


if __name__ == "__main__":
    _serve()
