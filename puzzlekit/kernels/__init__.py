"""Hot loops that run as plain Python for small jobs and compiled by Numba for large ones, from one source.

A kernel is a module-level function over arrays (or NamedTuples of them) that does a bounded amount of work and returns.
All its state is in its arguments, so a job may change tier between two calls. It allocates nothing, has no
generators, uses only 64-bit arithmetic, and calls only the functions in `primitives` and the plain functions of the
modules that `sources` finds for it. The disk cache is keyed on the source of those modules, so it does not notice a
change anywhere else.
"""

from puzzlekit.kernels.tiers import Kernel, Tier, kernel, pinned, warm

__all__ = ["Kernel", "Tier", "kernel", "pinned", "warm"]
