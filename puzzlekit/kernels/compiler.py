"""Load a kernel's machine code from Numba's disk cache, and start a process to compile it if it is not there.

That process outlives a short or interrupted command, so the next one finds the cache warm, and it leaves this one
free to go on uncompiled and to stop at once.
"""

import inspect
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba.core import event
from numba.extending import register_jitable

from puzzlekit.kernels import intrinsics, sources  # noqa: F401  (importing the intrinsics registers them)
from puzzlekit.kernels.cache_files import CacheFiles, spare_folder
from puzzlekit.kernels.lean import lean_copies, own_functions
from puzzlekit.kernels.tiers import Callees, Kernel

# Kernels allocate nothing, so reference counting would only slow each call that passes an array.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
CALLEES: set[str] = set()
"""The names of the plain functions that have been made callable from a kernel."""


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
        self._dispatcher = _dispatcher(kernel.function, kernel.left_out)
        self._signature = tuple(map(numba.typeof, kernel.example()))
        self._folder = self._dispatcher.stats.cache_path
        self._source = Path(inspect.getfile(kernel.function))
        prefix = f"{self._source.stem}.{self._dispatcher.py_func.__qualname__}"
        self._files = CacheFiles(Path(self._folder), prefix) if self._folder else None
        self._modes = ["quick", "ordinary"] if self._folder else []
        """The compiling processes still to be tried. If they all fail, this one compiles, and so shows the error."""
        self._process: subprocess.Popen[bytes] | None = None

    def poll(self) -> Callable[..., Any] | None:
        """Return the compiled function if it is ready, and otherwise see that it is being made."""
        if self._process is not None and self._process.poll() is None:
            return None
        if self._load() or not self._modes:
            return self.finish()
        self._process = self._spawn(self._modes.pop(0))
        self._dispatcher.targetctx.refresh()  # loading needs this slow step, which can overlap with the compile
        return None

    def finish(self) -> Callable[..., Any]:
        """Load the kernel, compiling it here if the cache does not have it."""
        if not self._dispatcher.signatures:
            if self._files:
                self._files.delete_damaged()
            self._dispatcher.compile(self._signature)
            if self._files and self._dispatcher.stats.cache_misses:
                self._files.write_checksums()
        self._dispatcher.disable_compile()  # arguments of another type are a bug, not a reason to compile again
        return self._dispatcher  # type: ignore[no-any-return]

    def copy_installed(self) -> None:
        """Take what the owner of a read-only installation has compiled. Numba reads only a cache that it can write."""
        if self._files:
            self._files.delete_damaged()
            self._files.copy_from(self._source.with_name("__pycache__"))

    def _load(self) -> bool:
        """Load the kernel if the cache has it, intact."""
        if self._files is None or not self._files.exist() or self._files.damaged():
            return False
        try:
            with event.install_listener("numba:compile", _RefuseToCompile(self._dispatcher)):
                self._dispatcher.compile(self._signature)
        except _CacheMiss:
            return False
        except Exception:  # an intact file that this Numba cannot read would otherwise fail every command
            self._dispatcher.recompile()  # with nothing compiled, this only empties the kernel's index
            return False
        return True

    def _spawn(self, mode: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "puzzlekit.kernels", self._name, self._folder, mode],
            env=os.environ | {"NUMBA_CACHE_DIR": numba.config.CACHE_DIR, "PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Out of the reach of Ctrl-C: the first for POSIX, the second for Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )


def is_jit_disabled() -> bool:
    return bool(numba.config.DISABLE_JIT)


def _dispatcher(function: Callable[..., Any], left_out: Callees) -> Any:
    modules = sources.kernel_modules(function.__module__)
    if left_out:
        modules = lean_copies(modules, left_out)
    for module in modules:
        _register_callees(module)
    # Numba watches only the entry's own file, but names the cache after the function, so the name carries the rest.
    settings = repr((OPTIONS, bool(numba.config.BOUNDSCHECK), *(each.__name__ for each in left_out)))
    name = f"{function.__name__}_{sources.fingerprint(function.__module__, settings)}"
    function = FunctionType(function.__code__, vars(modules[0]), argdefs=function.__defaults__)
    function.__qualname__ = name
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)(function)
    try:
        dispatcher.enable_caching()
    except RuntimeError:  # neither the package nor the home folder is writable
        if folder := spare_folder():
            numba.config.CACHE_DIR = folder
            with suppress(RuntimeError):
                dispatcher.enable_caching()
    return dispatcher


@cache
def _register_callees(module: ModuleType) -> None:
    for function in own_functions(module):
        CALLEES.add(function.__qualname__)
        register_jitable(no_cfunc_wrapper=True, **OPTIONS)(function)
