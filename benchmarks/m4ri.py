"""The peer for elimination: M4RI (Debian's libm4ri-dev), called through ctypes."""

import ctypes
import ctypes.util
import statistics
import time


def echelon_seconds(size: int, repeat: int = 3) -> float | None:
    """The median time that M4RI takes to reduce a random square matrix, already packed. None if it is missing."""
    if (name := ctypes.util.find_library("m4ri")) is None:
        return None
    m4ri = ctypes.CDLL(name)
    m4ri.mzd_init.restype = ctypes.c_void_p
    times = []
    for _ in range(repeat):
        matrix = ctypes.c_void_p(m4ri.mzd_init(size, size))
        m4ri.mzd_randomize(matrix)
        start = time.perf_counter()
        rank = m4ri.mzd_echelonize_pluq(matrix, 0)  # its fastest routine at this size, and only to echelon form
        times.append(time.perf_counter() - start)
        m4ri.mzd_free(matrix)
        if rank < size - 20:
            raise RuntimeError(f"M4RI gave a random matrix of size {size} the rank {rank}")
    return statistics.median(times)
