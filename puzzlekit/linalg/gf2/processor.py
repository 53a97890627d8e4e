"""Using the processor well: all its cores, and whole lines of its cache."""

import math
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
R = TypeVar("R")

CACHE_LINE = 64


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_all_cores(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """The result of `work` for each item. Threads are enough, because NumPy and compiled kernels release the GIL."""
    if len(items) < 2:
        return list(map(work, items))
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(work, items))


def aligned_zeros(shape: tuple[int, int], dtype: Any) -> NDArray[Any]:
    """NumPy aligns arrays to 16 bytes, so that each wide vector load would straddle two lines."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + CACHE_LINE, np.uint8)
    start = -room.ctypes.data % CACHE_LINE
    return np.asarray(room[start : start + size].view(dtype).reshape(shape))
