"""Listen on a port, and serve the page until interrupted."""

import errno
import socket
from collections.abc import Callable, Mapping

import uvicorn

from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.web.routes import application
from puzzlekit.web.worker_pool import WorkerPool


def listen(host: str, port: int) -> socket.socket:
    """A taken port is an error, since a browser keeps its records for each port and on another they would seem lost."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is taken, perhaps by another `puzzlekit play`; stop that, or choose another with --port"
            ) from None
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}") from None


class Server(uvicorn.Server):
    def __init__(self, kinds: Mapping[str, type[Puzzle]], host: str, ready: Callable[[], object]) -> None:
        self._pool, self._ready = WorkerPool(), ready
        app = application(kinds, self._pool, host)
        super().__init__(
            uvicorn.Config(app, lifespan="off", ws="none", log_level="critical", timeout_graceful_shutdown=1)
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._pool.start()
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._pool.close()  # first, or Uvicorn would wait for the solves that are running
        await super().shutdown(sockets)
