"""Elimination mod 2, beside M4RI and beside NumPy merely checking the answer."""

from collections.abc import Iterator

import numpy as np

from benchmarks import m4ri
from benchmarks.timing import Figure, peak_megabytes, seconds
from puzzlekit.kernels import pinned
from puzzlekit.linalg import gf2
from puzzlekit.linalg.matrices import Stencil

PLUS = ((0, 0, 1), (0, 1, 1), (1, 0, 1), (0, -1, 1), (-1, 0, 1))
HUGE = 10_000
DENSE = 16_384


def pressed(presses: np.ndarray) -> np.ndarray:
    lights = presses.copy()
    lights[1:] ^= presses[:-1]
    lights[:-1] ^= presses[1:]
    lights[:, 1:] ^= presses[:, :-1]
    lights[:, :-1] ^= presses[:, 1:]
    return lights


def require(correct: bool) -> None:
    if not correct:
        raise RuntimeError("a benchmark got a wrong answer")


def solve_board(lights: np.ndarray, a=None) -> np.ndarray:
    presses = gf2.solve(a or Stencil(lights.shape, PLUS), lights.reshape(-1)).particular.reshape(lights.shape)
    require(np.array_equal(pressed(presses), lights))
    return presses


def all_lit(n: int) -> np.ndarray:
    return np.broadcast_to(np.uint8(1), (n, n))


def solve_huge() -> None:
    solve_board(all_lit(HUGE))


def solve_sparse() -> None:
    solve_board(all_lit(1000), Stencil((1000, 1000), PLUS).sparse())


def prove_39() -> None:
    lit = all_lit(39).reshape(-1)
    *_, (presses, proven) = gf2.lightest(gf2.solve(Stencil((39, 39), PLUS), lit), lit, prove=True)
    require(proven and presses.sum() == 561)


def beside_numpy(name: str, lights: np.ndarray) -> Figure:
    presses = solve_board(lights)
    check = seconds(lambda: np.array_equal(pressed(presses), lights))
    return Figure(f"Lights Out 10,000×10,000, {name}", seconds(lambda: solve_board(lights)), "NumPy's check", check, 4)


def measure() -> Iterator[Figure]:
    random = np.random.default_rng(0)
    yield beside_numpy("all lit", all_lit(HUGE))
    yield beside_numpy("scrambled", pressed(random.integers(0, 2, (HUGE, HUGE), np.uint8)))
    for work, function in (("Lights Out 10,000×10,000", "solve_huge"), ("10⁶ sparse unknowns", "solve_sparse")):
        peak = peak_megabytes(f"from benchmarks.elimination import {function}; {function}()")
        yield Figure(f"{work}, memory", peak, "1 GB", 1024, 1, "MB")
    if (theirs := m4ri.echelon_seconds(DENSE)) is None:
        return
    peer = "M4RI on a dense 16,384² matrix"
    sparse = Stencil((1000, 1000), PLUS).sparse()
    dense = random.integers(0, 2, (DENSE, DENSE), np.uint8)
    b = dense[:, 0] ^ dense[:, -1]
    with pinned("compiled"):
        figures = [
            Figure("10⁶ sparse unknowns", seconds(lambda: solve_board(all_lit(1000), sparse), 3), peer, theirs, 1),
            Figure("dense 16,384² from uint8", seconds(lambda: gf2.solve(dense, b).particular, 3), peer, theirs, 1.5),
            Figure("fewest presses of 39×39, proven", seconds(prove_39, 3), peer, theirs, 5),
        ]
    yield from figures
