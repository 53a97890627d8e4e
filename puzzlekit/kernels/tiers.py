"""Run a kernel in one of two tiers: as plain Python, or compiled by Numba.

A kernel starts in the plain tier, and changes over once it has spent about as long as loading compiled code takes.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, Literal, ParamSpec, TypeVar

from puzzlekit.deadline import NEVER, Deadline, report

if TYPE_CHECKING:
    from puzzlekit.kernels.compiler import Build

P = ParamSpec("P")
R = TypeVar("R")
Tier = Literal["plain", "compiled"]
Callees = tuple[Callable[..., None], ...]

IMPORT_SECONDS = 0.3
LOAD_SECONDS = 0.02
MODULES: tuple[str, ...] = (
    # Every module that defines a kernel, for `warm`, the slowest to compile first.
    "puzzlekit.reasoning.probing_kernel",
    "puzzlekit.backends.backtracking.ordered",
    "puzzlekit.backends.backtracking.search",
    "puzzlekit.backends.backtracking.bitboard_search",
    "puzzlekit.linalg.gf2.walsh_kernel",
    "puzzlekit.linalg.gf2.four_russians",
    "puzzlekit.linalg.peeling",
    "puzzlekit.linalg.substitution",
)

_defined: list["Kernel[..., Any]"] = []
_pinned = os.environ.get("PUZZLEKIT_TIER")
_jit_disabled = os.environ.get("NUMBA_DISABLE_JIT", "").strip() == "1"
"""Whether Numba is switched off, which overrides any pinned tier. Its other ways to say so are read once it loads."""
_loading = threading.Lock()


class _ThreadTier(threading.local):
    """What `prepare` last told this thread, which holds even if another has loaded the kernel since."""

    plain = False


class Kernel(Generic[P, R]):
    """A function with two tiers. `example` makes arguments of the types that it will be compiled for.

    `lean` is a form that compiles sooner, because it leaves out the `rare` callees. It is only for a job that cannot
    reach them, since a call to one does nothing once it is compiled.
    """

    def __init__(
        self,
        function: Callable[P, R],
        example: Callable[[], tuple[Any, ...]],
        rare: Callees = (),
        left_out: Callees = (),
    ) -> None:
        self.function = function
        self.example = example
        self.left_out = left_out
        self.name = f"{function.__module__}:{function.__name__}{'.lean' if left_out else ''}"
        self._spent = 0.0
        self._build: Build | None = None
        self._compiled: Callable[P, R] | None = None
        self._thread = _ThreadTier()
        _defined.append(self)
        self.lean: Kernel[P, R] = Kernel(function, example, left_out=rare) if rare else self

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if self._compiled and _pinned != "plain" and not self._thread.plain:
            return self._compiled(*args, **kwargs)
        start = time.perf_counter()
        try:
            return self.function(*args, **kwargs)
        finally:
            self._spent += time.perf_counter() - start

    def prepare(self, deadline: Deadline = NEVER, plain_seconds: float = 0.0) -> bool:
        """Choose the tier of the next call and say whether it is compiled, so the caller can size its slice.

        `plain_seconds` is what the rest of the job would take uncompiled, if that is known. A job too long to be
        worth starting uncompiled waits here for the compiler.
        """
        if _pinned == "plain" or _jit_disabled:
            return False
        cost = LOAD_SECONDS if "numba" in sys.modules else IMPORT_SECONDS
        if not self._compiled and (_pinned == "compiled" or self._spent + plain_seconds > cost):
            self._load(deadline, wait=_pinned == "compiled" or plain_seconds > 5)
        self._thread.plain = self._compiled is None
        return not self._thread.plain

    def _load(self, deadline: Deadline, wait: bool) -> None:
        while not self._poll() and not _jit_disabled:
            report("compiling a solver for this machine; this happens once")
            if not wait:
                return
            deadline.check()
            time.sleep(0.02)

    def _poll(self) -> bool:
        global _jit_disabled
        from puzzlekit.kernels.compiler import Build, is_jit_disabled

        if _jit_disabled := is_jit_disabled():
            return False
        with _loading:
            self._build = self._build or Build(self)
            self._compiled = self._compiled or self._build.poll()
        return self._compiled is not None


def kernel(example: Callable[[], tuple[Any, ...]], rare: Callees = ()) -> Callable[[Callable[P, R]], Kernel[P, R]]:
    """Mark an entry point. Call `prepare` on it before each slice of work."""
    return lambda function: Kernel(function, example, rare)


@contextmanager
def pinned(tier: Tier) -> Iterator[None]:
    """Run every kernel in one tier, for tests and fair timings. PUZZLEKIT_TIER does the same for a process."""
    global _pinned
    before, _pinned = _pinned, tier
    try:
        yield
    finally:
        _pinned = before


def warm() -> list[str]:
    """Compile every kernel now instead of on first need, and return their names. With Numba off there are none."""
    for module in MODULES:
        import_module(module)
    waiting = list(_defined)
    while waiting and not _jit_disabled:
        for each in waiting[: os.cpu_count()]:  # each compiles in a process of its own
            each._load(NEVER, wait=False)
        waiting = [each for each in waiting if each._compiled is None]
        time.sleep(0.02)
    return [each.name for each in _defined if each._compiled]
