"""Getting a kernel's machine code: from Numba's disk cache, or from a process of its own that fills the cache.

That process outlives a short or interrupted command, so the next one finds the cache warm, and it leaves this one
free to go on uncompiled and to stop at once.
"""

import atexit
import inspect
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba.core import event
from numba.extending import register_jitable

from puzzlekit.kernels import intrinsics, sources  # noqa: F401  (importing the intrinsics registers them)
from puzzlekit.kernels.tiers import Kernel

# Kernels allocate nothing, so reference counting would only slow each call that passes an array.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
CALLEES: set[str] = set()


class _CacheMiss(Exception):
    pass


class _RefuseToCompile(event.Listener):  # type: ignore[misc]
    """Numba announces a compile only after its cache has missed, which is the one public way to ask the cache."""

    def __init__(self, dispatcher: Any) -> None:
        self.dispatcher = dispatcher

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self.dispatcher:
            raise _CacheMiss

    def on_end(self, ended: Any) -> None:
        pass


class Build:
    """One kernel on its way to machine code."""

    def __init__(self, kernel: Kernel[..., Any]) -> None:
        self._name = kernel.name
        self._dispatcher = _dispatcher(kernel.function)
        self._signature = tuple(map(numba.typeof, kernel.example()))
        self._process: subprocess.Popen[bytes] | None = None

    def poll(self) -> Callable[..., Any] | None:
        """Return the compiled function if it is ready, and otherwise see that it is being made."""
        if self._process is not None:
            return None if self._process.poll() is None else self.finish()
        try:
            with event.install_listener("numba:compile", _RefuseToCompile(self._dispatcher)):
                return self.finish()
        except _CacheMiss:
            self._process = self._spawn()
            return None

    def finish(self) -> Callable[..., Any]:
        """Load the kernel, compiling it here if the cache does not have it."""
        self._dispatcher.compile(self._signature)
        self._dispatcher.disable_compile()  # arguments of another type are a bug, not a reason to compile again
        return self._dispatcher  # type: ignore[no-any-return]

    def _spawn(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "puzzlekit.kernels", self._name, self._dispatcher.stats.cache_path],
            env=os.environ | {"NUMBA_CACHE_DIR": numba.config.CACHE_DIR, "PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )


def _dispatcher(function: Callable[..., Any]) -> Any:
    for module in sources.modules_under(function.__module__):
        _register_callees(module)
    # Numba watches only the entry's own file, but names the cache after the function, so the name carries the rest.
    name = f"{function.__name__}_{sources.fingerprint(function.__module__)}"
    function = FunctionType(function.__code__, function.__globals__, argdefs=function.__defaults__)
    function.__qualname__ = name
    compile_lazily = numba.njit(cache=True, nogil=True, **OPTIONS)
    try:
        return compile_lazily(function)
    except RuntimeError:  # neither the package nor the home folder is writable
        numba.config.CACHE_DIR = tempfile.mkdtemp(prefix="puzzlekit-")
        atexit.register(shutil.rmtree, numba.config.CACHE_DIR, ignore_errors=True)
        return compile_lazily(function)


@cache
def _register_callees(module: ModuleType) -> None:
    for value in vars(module).values():
        if inspect.isfunction(value) and value.__module__ == module.__name__:
            CALLEES.add(value.__qualname__)
            register_jitable(no_cfunc_wrapper=True, **OPTIONS)(value)
