"""Matrices over GF(2) packed by rows: column c is bit c % 64 of word c // 64, and bits past the last are 0."""

from collections.abc import Callable
from functools import reduce
from operator import xor
from typing import Any

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint8]
Words = NDArray[np.uint64]

CHUNK = 1 << 19
"""Entries to convert at a time, so that temporary arrays stay in the cache."""


def words_for(bits: int) -> int:
    return -(-bits // 64)


def parity(values: NDArray[Any]) -> Bits:
    """A new array of the values mod 2."""
    return (values % 2 if values.dtype == object else values).astype(np.uint8, copy=False) & np.uint8(1)


def pack(matrix: NDArray[Any], spare: int = 0) -> Words:
    """Pack an integer matrix mod 2, with `spare` columns of zeros after its own."""
    height, width = matrix.shape
    packed = np.zeros((height, words_for(width + spare)), np.uint64)
    octets = packed.view(np.uint8)[:, : -(-width // 8)]
    step = CHUNK // (width + 1) + 1
    for top in range(0, height, step):
        octets[top : top + step] = np.packbits(parity(matrix[top : top + step]), axis=1, bitorder="little")
    return packed


def unpack(packed: Words, width: int) -> Bits:
    if not packed.size:
        return np.zeros((*packed.shape[:-1], width), np.uint8)
    return np.unpackbits(np.ascontiguousarray(packed).view(np.uint8), axis=-1, count=width, bitorder="little")


def ones(packed: Words) -> NDArray[np.int64]:
    """How many bits are set in each row."""
    return np.asarray(np.bitwise_count(packed).sum(axis=-1, dtype=np.int64))


def transpose(packed: Words, width: int) -> Words:
    """Transpose the first `width` columns, in tiles of 64×64 bits whose off-diagonal quarters swap at every scale."""
    height, words = packed.shape
    result = np.empty((words, 64, words_for(height)), np.uint64)
    step = CHUNK // (512 * words + 1) + 1
    for band in range(0, words_for(height), step):
        rows = packed[64 * band : 64 * (band + step)]
        bands = words_for(len(rows))
        padded = np.zeros((bands * 64, words), np.uint64)
        padded[: len(rows)] = rows
        tiles = padded.reshape(bands, 64, words).transpose(1, 0, 2).copy()
        for half in (32, 16, 8, 4, 2, 1):
            upper, lower = tiles.reshape(32 // half, 2, half * bands * words).transpose(1, 0, 2)
            differ = (upper >> half ^ lower) & (2**64 - 1) // (2**half + 1)
            lower ^= differ
            upper ^= differ << half
        result[:, :, band : band + step] = tiles.transpose(2, 0, 1)
    return result.reshape(words * 64, words_for(height))[:width]


def from_int(number: int, width: int) -> Bits:
    return unpack(np.frombuffer(number.to_bytes(8 * words_for(width), "little"), np.uint64), width)


def identity(size: int) -> Words:
    packed = np.zeros((size, words_for(size)), np.uint64)
    index = np.arange(size, dtype=np.uint64)
    packed[index, index // 64] = 1 << index % 64
    return packed


def linear_map(matrix: Bits) -> Callable[[NDArray[np.int64]], NDArray[np.int64]]:
    """Multiplication by a matrix of at most 64×64, for vectors held one in each int64, by a table for each byte."""
    octets = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
    parts = np.split(matrix, range(8, len(matrix), 8))
    tables = [pack(octets[:, : len(part)] @ part)[:, 0].view(np.int64) for part in parts]
    return lambda vectors: reduce(xor, (table[vectors >> 8 * at & 255] for at, table in enumerate(tables)))
