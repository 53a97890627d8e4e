"""Weighing every word of a linear code by the Walsh-Hadamard transform.

Score a place +w where a word matches the target and -w where it does not. As a function of the choice of rows, the
total is the transform of the signed weights placed at their columns. It is taken in blocks that fit the cache.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.gf2.bits import Bits, from_int, pack
from puzzlekit.linalg.gf2.codes import Code, Weights
from puzzlekit.linalg.gf2.processor import R, aligned_zeros, cores, on_all_cores
from puzzlekit.linalg.gf2.walsh_kernel import LANE_BITS, LANES, Table, Terms, narrow_transform, wide_transform

SMALL_DIMENSION = 22
"""Up to here NumPy is done before Numba would have loaded."""

SLICE_WORK = 1 << 26
"""About how many nanoseconds pass between two reports of progress, once the kernel is compiled."""


class Spectrum:
    """The scores of all the words that `generator` spans, in blocks of 2^`bits` choices."""

    def __init__(self, generator: Bits, amplitudes: Weights) -> None:
        self.dimension, length = generator.shape
        self.terms = Terms(pack(generator.T)[:, 0].astype(np.int64), amplitudes)
        self.dtype: Any = np.dtype(np.int16) if abs(amplitudes).sum() < 2**15 else amplitudes.dtype
        # A block is large enough that placing the terms costs no more than transforming them.
        row_bits = next((bits for bits in (10, 12) if length <= 4 << bits), 14)
        self.bits = min(self.dimension, 12 if self.dtype.hasobject else LANE_BITS + row_bits)
        self._transform = narrow_transform if self.dtype == np.int16 else wide_transform
        self._is_large = self.dimension > SMALL_DIMENSION and not self.dtype.hasobject
        numpy_work = 50_000 + ((640 if self.dtype.hasobject else 16) << self.bits)
        self._plain_seconds = 1e-9 * (numpy_work << self.dimension - self.bits)
        self.block_work = (length * 8 + (1 << self.bits) // 5) * self.dtype.itemsize if self._is_large else numpy_work

    def scan(self, visit: Callable[[int, Table], R], deadline: Deadline) -> Iterator[tuple[list[R], float]]:
        """Call `visit` on each block. Yield its results in order, in runs that start short, with the share done."""

        def visit_all(blocks: range) -> list[R]:
            table = aligned_zeros((1 << self.bits - LANE_BITS, LANES), self.dtype) if compiled else None
            return [visit(block, self.scores(block, table, deadline)) for block in blocks]

        done, count = 0, 1 << self.dimension - self.bits
        while done < count:
            run = range(done, min(count, done + 1 + min(done, SLICE_WORK // self.block_work)))
            compiled = self._is_large and self._transform.prepare(deadline, self._plain_seconds)
            share, done = -(-len(run) // cores()), run.stop
            parts = on_all_cores(visit_all, [run[at : at + share] for at in range(0, len(run), share)])
            yield [result for part in parts for result in part], done / count

    def scores(self, block: int, table: Table | None, deadline: Deadline) -> Table:
        """One block, by the kernel if it is given a table to fill, and otherwise by NumPy."""
        deadline.check()
        if table is not None:
            self._transform(self.terms, hadamard(self.dtype), table, block)
            return table.ravel()
        keys, amplitudes = self.terms
        table = np.zeros(1 << self.bits, self.dtype)
        signed = np.where(np.bitwise_count(keys >> self.bits & block) & 1, -amplitudes, amplitudes)
        np.add.at(table, keys & len(table) - 1, signed.astype(self.dtype))
        for _ in range(self.bits):
            # Each level transforms the lowest bit of the index and makes it the highest.
            table = np.concatenate([table[::2] + table[1::2], table[::2] - table[1::2]])
        return table


def weigh_all(code: Code, deadline: Deadline) -> Iterator[int]:
    """Offer the first of the nearest words, whatever the tier and the number of cores. Yields the work done."""
    spectrum = Spectrum(code.generator, code.amplitudes)

    def peak(block: int, scores: Table) -> tuple[int, int]:
        return int(scores[at := int(scores.argmax())]), block << spectrum.bits | at

    for peaks, share in spectrum.scan(peak, deadline):
        score, choice = max(peaks, key=lambda each: each[0])
        code.offer(from_int(choice, code.dimension), (code.total - score) // 2)
        code.progress = f"weighed {share:.1%} of 2^{code.dimension} solutions"
        yield len(peaks) * spectrum.block_work


@cache
def hadamard(dtype: Any) -> Table:
    signs = aligned_zeros((LANES, LANES), dtype)
    signs[:] = np.where(np.bitwise_count(np.arange(LANES)[:, None] & np.arange(LANES)) & 1, -1, 1)
    return signs
