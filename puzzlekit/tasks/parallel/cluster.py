"""The workers of a Dask cluster."""

import logging
import pickle
import platform
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from typing import Any

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import InputError, Unsupported
from puzzlekit.tasks.parallel.executors import Executor, Pending, R, T
from puzzlekit.worker import WorkerLost, packed

CONNECT_SECONDS = 3
WORKERLESS_SECONDS = 10
"""How long a scheduler may be without workers, as it is while they start or restart."""


class Cluster(Executor):
    """Calls travel as bytes, so the scheduler needs neither puzzlekit nor a plugin, and may run any Python."""

    def __init__(self, address: str, needs: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise Unsupported(
                "a cluster needs Dask; install it with pip install 'puzzlekit-framework[cluster]'"
            ) from None
        try:
            host, port = distributed.comm.get_address_host_port(address)
        except (ValueError, NotImplementedError):
            host = port = None
        if not host or not 0 < port < 2**16:
            raise InputError(f"{address!r:.60} is not a scheduler's address, such as tcp://127.0.0.1:8786")
        for name in ("distributed", "distributed.client"):  # what goes wrong is said here, in one line
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address, self._release = address, metadata.version("puzzlekit-framework")
        try:
            with warnings.catch_warnings(action="ignore", category=distributed.versions.VersionMismatchWarning):
                self._client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            fix = "give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786"
            raise InputError(f"cannot reach a Dask scheduler at {address}; {fix}") from None
        try:
            self.workers = self._threads()
            self._check_workers(needs)
        except BaseException:
            self.close()
            raise

    def submit(self, function: Callable[[T], R], argument: T) -> Pending[R]:
        if self._client.status != "running":
            raise self._gone()
        return partial(self._result, self._client.submit(pickle.loads, self._request(function, argument), pure=False))

    def close(self) -> None:
        self._client.close()

    def _request(self, function: Callable[[T], R], argument: T) -> bytes:
        return pickle.dumps(_Request(platform.python_version(), self._release, packed((function, argument))))

    def _check_workers(self, needs: Any) -> None:
        for worker, python in self._client.run(platform.python_version).items():
            if refusal := _other_python(python, platform.python_version()):
                raise InputError(f"the worker at {worker} {refusal}")
        for worker, reply in self._client.run(pickle.loads, self._request(id, needs), on_error="return").items():
            _opened(reply, f"the worker at {worker}")

    def _result(self, future: Any, deadline: Deadline) -> Any:
        from distributed import KilledWorker

        while True:
            try:
                try:
                    reply = future.result(timeout=0.5)
                except TimeoutError:
                    deadline.check("working")
                    self._threads(deadline)
                    continue
            except (ImportError, AttributeError) as error:
                reply = error
            except KilledWorker:
                raise WorkerLost("its process died") from None
            except (CancelledError, OSError):
                raise self._gone() from None
            return _opened(reply, "a worker")

    def _threads(self, deadline: Deadline = NEVER) -> int:
        """How many calls the cluster runs at once."""
        patience = Deadline(WORKERLESS_SECONDS)
        while self._client.status == "running":
            if threads := sum(self._client.nthreads().values()):
                return int(threads)
            if not patience.remaining:
                fix = f"start some with `dask worker {self._address}`"
                raise InputError(f"the scheduler at {self._address} has no workers; {fix}")
            deadline.check("waiting for a worker")
            time.sleep(0.1)
        raise self._gone()

    def _gone(self) -> Exception:
        return InputError(f"the connection to the scheduler at {self._address} was lost")


@dataclass(frozen=True)
class _Request:
    """Unpickling it calls `_serve`, which is found by name.

    The `call` may hold bytecode, which would crash another version of Python, so it stays packed until that is checked.
    """

    python: str
    release: str
    call: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return _serve, (self.python, self.release, self.call)


def _serve(python: str, release: str, call: bytes) -> bytes | str:
    """Runs on a worker. Returns the call's outcome, packed, or else why the worker cannot make it."""
    if refusal := _other_python(platform.python_version(), python):
        return refusal
    if (found := metadata.version("puzzlekit-framework")) != release:
        return _cannot_load(f"it has puzzlekit {found}, not {release}")
    try:
        function, argument = pickle.loads(call)
    except (ImportError, AttributeError) as error:
        return _cannot_load(error)
    try:
        return packed((function(argument), None))
    except Exception as error:
        return packed((None, error))


def _other_python(theirs: str, ours: str) -> str | None:
    if theirs.split(".")[:2] == (wanted := ours.split(".")[:2]):
        return None
    return f"runs Python {theirs}, but this is Python {ours}; run every worker on Python {'.'.join(wanted)}"


def _cannot_load(reason: object) -> str:
    return f"cannot load the puzzle: {reason}; install the same puzzlekit and plugins there"


def _opened(reply: bytes | str | Exception, who: str) -> Any:
    """The reply is an exception if the worker could not even import `_serve`."""
    if not isinstance(reply, bytes):
        raise InputError(f"{who} {reply if isinstance(reply, str) else _cannot_load(reply)}")
    value, error = pickle.loads(reply)
    if error is not None:
        raise error
    return value
