"""Every word of a code, weighed by the Walsh-Hadamard transform.

Score a place +w where a word matches the target and -w where it does not. As a function of the choice of rows, the
total is the transform of the signed weights placed at their columns. It is taken in blocks that fit the cache.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import from_int, pack
from puzzlekit.linalg.gf2.codes import Code
from puzzlekit.linalg.gf2.processor import aligned_zeros, cores, on_all_cores
from puzzlekit.linalg.gf2.walsh_kernel import LANE_BITS, LANES, Terms, narrow_peaks, wide_peaks

SMALL_DIMENSION = 22
"""Up to here NumPy is done before Numba would have loaded."""

SLICE_BYTES = 1 << 31
"""About how much of its table the kernel writes between two looks at the deadline."""

NUMPY_WORK = 16
"""Nanoseconds, roughly, that NumPy takes for one word."""


class Spectrum:
    """The scores of a code's words, in blocks of 2^`bits` choices."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self.total = int(code.weights.sum())
        keys = pack(code.generator.T)[:, 0].astype(np.int64)
        self.terms = Terms(keys, np.where(code.target, -code.weights, code.weights))
        self.dtype: Any = np.dtype(np.int16) if self.total < 2**15 else code.weights.dtype
        # A block is large enough that placing the terms costs no more than transforming them.
        row_bits = next((bits for bits in (10, 12) if code.length <= 4 << bits), 14)
        self.bits = min(code.dimension, 12 if self.dtype is np.dtype(object) else LANE_BITS + row_bits)
        self.blocks = 1 << code.dimension - self.bits

    def scores(self, block: int) -> NDArray[Any]:
        keys, amplitudes = self.terms
        table = np.zeros(1 << self.bits, self.dtype)
        signed = np.where(np.bitwise_count(keys >> self.bits & block) & 1, -amplitudes, amplitudes)
        np.add.at(table, keys & len(table) - 1, signed.astype(self.dtype))
        for _ in range(self.bits):
            # Each level transforms the lowest bit of the index and makes it the highest.
            table = np.concatenate([table[::2] + table[1::2], table[::2] - table[1::2]])
        return table

    def offer_best_of(self, block: int) -> None:
        scores = self.scores(block)
        best = int(scores.argmax())
        self.code.offer(from_int(block << self.bits | best, self.code.dimension), (self.total - int(scores[best])) // 2)


def weigh_all(code: Code, deadline: Deadline) -> Iterator[int]:
    """Offer the first of the nearest words, whatever the tier and the number of cores. Yields the work done."""
    spectrum = Spectrum(code)
    if code.dimension <= SMALL_DIMENSION or spectrum.dtype == object:
        for block in range(spectrum.blocks):
            spectrum.offer_best_of(block)
            yield 50_000 + (NUMPY_WORK << spectrum.bits) * (40 if spectrum.dtype == object else 1)
        return
    step = SLICE_BYTES // ((code.length * LANES + (6 << spectrum.bits)) * spectrum.dtype.itemsize) + 1
    for first in range(0, spectrum.blocks, step):
        peaks = _peaks(spectrum, range(first, min(first + step, spectrum.blocks)), deadline)
        if spectrum.total - int(peaks.max()) < 2 * code.cost:
            spectrum.offer_best_of(first + int(peaks.argmax()))
        code.weighed = (first + len(peaks)) / spectrum.blocks
        yield SLICE_BYTES // 32


def _peaks(spectrum: Spectrum, blocks: range, deadline: Deadline) -> NDArray[np.int64]:
    """The highest score in each block."""
    find_peaks = narrow_peaks if spectrum.dtype == np.int16 else wide_peaks
    peaks = np.empty(len(blocks), np.int64)
    if not find_peaks.prepare(deadline, plain_seconds=1e-9 * (NUMPY_WORK << spectrum.code.dimension)):
        for index, block in enumerate(blocks):
            peaks[index] = spectrum.scores(block).max()
            deadline.check()
        return peaks
    signs = hadamard(spectrum.dtype)
    share = -(-len(blocks) // cores())

    def fill(start: int) -> None:
        table = aligned_zeros((1 << spectrum.bits - LANE_BITS, LANES), spectrum.dtype)
        find_peaks(spectrum.terms, signs, table, blocks[start], peaks[start : start + share])

    on_all_cores(fill, range(0, len(blocks), share))
    return peaks


def hadamard(dtype: type) -> NDArray[Any]:
    lanes = np.arange(LANES)
    signs = aligned_zeros((LANES, LANES), dtype)
    signs[:] = np.where(np.bitwise_count(lanes[:, None] & lanes) & 1, -1, 1)
    return signs
