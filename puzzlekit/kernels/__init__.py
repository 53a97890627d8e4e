"""Hot loops that run as plain Python for small jobs and compiled by Numba for large ones, from one source.

A kernel is a module-level function over arrays (or NamedTuples of them) that does a bounded amount of work and returns.
All its state is in its arguments, so a job may change tier between two calls. It allocates nothing, uses only 64-bit
arithmetic, and calls only plain functions of its own file, because Numba's cache misses a change in any other.
"""

from puzzlekit.kernels.tiers import Kernel, Tier, kernel, pinned, warm

__all__ = ["Kernel", "Tier", "kernel", "pinned", "warm"]
