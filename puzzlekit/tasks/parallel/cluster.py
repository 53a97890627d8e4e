"""The workers of a Dask cluster."""

import logging
import pickle
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from importlib import metadata
from typing import Any

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import InputError, Unsupported
from puzzlekit.tasks.parallel.executors import Executor, Pending, R, T
from puzzlekit.tasks.parallel.worker import WorkerLost, packed

CONNECT_SECONDS = 3
WORKERLESS_SECONDS = 10
"""How long a scheduler may be without workers, as it is while they start or restart."""


class Cluster(Executor):
    """Calls travel as bytes, so the scheduler needs neither puzzlekit nor a plugin."""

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
        self._address, self._serve = address, _server()
        try:
            self._client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            fix = "give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786"
            raise InputError(f"cannot reach a Dask scheduler at {address}; {fix}") from None
        try:
            self.workers = self._threads()
            for worker, reply in self._client.run(self._serve, packed((id, needs))).items():
                _opened(reply, f"the worker at {worker}")
        except BaseException:
            self.close()
            raise

    def submit(self, function: Callable[[T], R], argument: T) -> Pending[R]:
        if self._client.status != "running":
            raise self._gone()
        return partial(self._result, self._client.submit(self._serve, packed((function, argument)), pure=False))

    def close(self) -> None:
        self._client.close()

    def _result(self, future: Any, deadline: Deadline) -> Any:
        from distributed import KilledWorker

        while True:
            try:
                try:
                    return _opened(future.result(timeout=0.5), "a worker")
                except TimeoutError:
                    deadline.check("working")
                    self._threads(deadline)
            except KilledWorker:
                raise WorkerLost("its process died") from None
            except (CancelledError, OSError):
                raise self._gone() from None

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


def _server() -> Callable[[bytes], bytes | str]:
    """A local function is sent whole, so it runs even on a worker that lacks puzzlekit, and can say so."""
    version = metadata.version("puzzlekit-framework")

    def serve(request: bytes) -> bytes | str:
        try:
            from puzzlekit.tasks.parallel.worker import packed

            if (found := metadata.version("puzzlekit-framework")) != version:
                return f"it has puzzlekit {found}, not {version}"
            function, argument = pickle.loads(request)
        except (ImportError, AttributeError) as error:
            return str(error)
        try:
            return packed((function(argument), None))
        except Exception as error:
            return packed((None, error))

    return serve


def _opened(reply: bytes | str, who: str) -> Any:
    if isinstance(reply, str):
        raise InputError(f"{who} cannot load the puzzle: {reply}; install the same puzzlekit and plugins there")
    value, error = pickle.loads(reply)
    if error is not None:
        raise error
    return value
