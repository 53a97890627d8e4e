"""The peer for the fewest presses: a loop in C that visits every solution, changing one generator at each step."""

import ctypes
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from puzzlekit.linalg import Solutions

SOURCE = """
#include <stdint.h>
int lightest(uint64_t *restrict x, const uint64_t *restrict generators, int count, int words) {
    int least = 1 << 30;
    for (uint64_t step = 1; step <= 1ULL << count; step++) {
        int flip = __builtin_ctzll(step), weight = 0;
        const uint64_t *generator = generators + words * (flip < count ? flip : count - 1);
        for (int word = 0; word < words; word++) weight += __builtin_popcountll(x[word] ^= generator[word]);
        if (weight < least) least = weight;
    }
    return least;
}
"""


def lightest(solutions: Solutions) -> tuple[int, float]:
    """The least weight of a solution mod 2, and the seconds that the loop took."""
    rows = np.vstack([solutions.particular, solutions.nullspace])
    words = np.packbits(np.pad(rows, ((0, 0), (0, -rows.shape[1] % 64))), axis=1).view(np.uint64)
    with tempfile.TemporaryDirectory() as folder:
        library = str(Path(folder, "gray_code.so"))
        command = ["gcc", "-O3", "-march=native", "-shared", "-fPIC", "-o", library, "-xc", "-"]
        subprocess.run(command, input=SOURCE, text=True, check=True)
        loop, start = ctypes.CDLL(library).lightest, time.perf_counter()
        least = loop(words[0].ctypes, words[1:].ctypes, solutions.nullity, words.shape[1])
        return least, time.perf_counter() - start
