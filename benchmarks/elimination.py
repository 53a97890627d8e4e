"""Elimination mod 2, beside M4RI, NumPy merely checking the answer, and a loop in C over every solution."""

import shutil
import time
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

import puzzlekit
from benchmarks import gray_code, m4ri
from benchmarks.timing import Figure, peak_megabytes, seconds
from puzzlekit.kernels import pinned
from puzzlekit.linalg import Sparse, Stencil
from puzzlekit_plugins.classics.lights_out import LightsOut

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


def solve_sparse() -> None:
    """Through the model, as a plugin with no stencil would."""
    model = puzzlekit.Model()
    presses = model.answer("presses", 10**6)
    model.rule("light {} ends dark", puzzlekit.linear_mod(_sparse(), presses, 1, 2))
    require(puzzlekit.solve(model).status == "solved")


@cache
def _sparse() -> Sparse:
    return Stencil((1000, 1000), PLUS).sparse()


def fewest(puzzle: LightsOut) -> int:
    result = puzzlekit.solve(puzzle, best=True)
    require(result.optimal)
    return result.objective


def fewest_presses() -> Iterator[Figure]:
    if shutil.which("gcc"):
        board = puzzlekit.load("lights-out", n=47)
        least, theirs = gray_code.lightest(puzzlekit.linalg.solve(board.matrix(), board.lights, modulus=2))
        ours = seconds(lambda: require(fewest(board) == least))
        yield Figure("The fewest presses of 47×47, proven among 2³⁰", ours, "a Gray code in C", theirs, 0.01)
    scrambled = LightsOut(pressed(np.random.default_rng(0).integers(0, 2, (65, 65), np.uint8)))
    yield Figure(
        "The fewest presses of a scrambled 65×65, among 2⁴²", seconds(lambda: fewest(scrambled)), "the aim", 2, 1
    )
    start = time.perf_counter()
    peak = peak_megabytes("from benchmarks.elimination import *; fewest(LightsOut.build(n=79))")
    yield Figure("The fewest presses of 79×79, among 2⁶⁴", time.perf_counter() - start, "the aim", 300, 1)
    yield Figure("The fewest presses of 79×79, memory", peak, "2 GB", 2048, 1, "MB")


def solve_huge(lights: np.ndarray | None = None) -> np.ndarray:
    puzzle = puzzlekit.load("lights-out", n=HUGE) if lights is None else LightsOut(lights)
    return puzzlekit.solve(puzzle).solution["presses"]


def beside_numpy(name: str, lights: np.ndarray | None) -> Figure:
    presses, lit = solve_huge(lights), np.ones((HUGE, HUGE), np.uint8) if lights is None else lights
    check = seconds(lambda: require(np.array_equal(pressed(presses), lit)))
    ours = seconds(lambda: solve_huge(lights), warm_up=False)
    return Figure(f"Lights Out 10,000×10,000, {name}", ours, "NumPy checking the answer", check, 4)


def measure() -> Iterator[Figure]:
    random = np.random.default_rng(0)
    yield beside_numpy("all lit", None)
    yield beside_numpy("scrambled", pressed(random.integers(0, 2, (HUGE, HUGE), np.uint8)))
    for work, function in (("Lights Out 10,000×10,000", "solve_huge"), ("10⁶ sparse unknowns", "solve_sparse")):
        peak = peak_megabytes(f"from benchmarks.elimination import {function}; {function}()")
        yield Figure(f"{work}, memory", peak, "1 GB", 1024, 1, "MB")
    yield from fewest_presses()
    if (theirs := m4ri.echelon_seconds(DENSE)) is None:
        return
    peer = "M4RI on a dense 16,384² matrix"
    dense = random.integers(0, 2, (DENSE, DENSE), np.uint8)
    solve_dense = partial(puzzlekit.linalg.solve, dense, dense[:, 0] ^ dense[:, -1], modulus=2)
    with pinned("compiled"):
        figures = [
            Figure("Lights Out 1000×1000 as 10⁶ sparse unknowns", seconds(solve_sparse, 3), peer, theirs, 1),
            Figure("A dense random 16,384² system mod 2, from uint8", seconds(solve_dense, 3), peer, theirs, 1.5),
        ]
    yield from figures
