"""Running one long call to LAPACK or FLINT in a child process, because neither can be stopped in any other way."""

import os
import pickle
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, Popen, TimeoutExpired
from typing import Any, TypeVar

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InternalFault

R = TypeVar("R")

BRIEF_SECONDS = 0.4


def call(function: Callable[..., R], *arguments: Any, seconds: float, deadline: Deadline) -> R:
    """Call a module-level function that is expected to take about `seconds`."""
    deadline.check()
    if seconds < BRIEF_SECONDS:
        return function(*arguments)
    with tempfile.TemporaryFile() as request, tempfile.TemporaryFile() as reply:
        pickle.dump((function, arguments), request)
        request.seek(0)
        command = [sys.executable, "-P", "-m", __name__]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        with Popen(command, stdin=request, stdout=reply, env=environment, stderr=DEVNULL) as child:
            try:
                while child.poll() is None:
                    deadline.check("eliminating")
                    with suppress(TimeoutExpired):
                        child.wait(0.05)
            finally:
                child.kill()
        if child.returncode:
            raise InternalFault(f"the process for elimination ended with status {child.returncode}; is memory short?")
        reply.seek(0)
        result: R = pickle.load(reply)
        return result


if __name__ == "__main__":
    function, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(function(*arguments), sys.stdout.buffer)
