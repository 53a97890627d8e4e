"""Elimination mod 2, beside M4RI and beside NumPy merely checking the answer."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

import puzzlekit
from benchmarks import m4ri
from benchmarks.timing import Figure, peak_megabytes, seconds
from puzzlekit.kernels import pinned
from puzzlekit.linalg import Sparse, Stencil
from puzzlekit_plugins.lights_out import LightsOut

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


def prove_39() -> None:
    result = puzzlekit.solve(puzzlekit.load("lights-out", n=39), best=True)
    require(result.optimal and result.objective == 561)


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
    if (theirs := m4ri.echelon_seconds(DENSE)) is None:
        return
    peer = "M4RI on a dense 16,384² matrix"
    dense = random.integers(0, 2, (DENSE, DENSE), np.uint8)
    solve_dense = partial(puzzlekit.linalg.solve, dense, dense[:, 0] ^ dense[:, -1], modulus=2)
    with pinned("compiled"):
        figures = [
            Figure("Lights Out 1000×1000 as 10⁶ sparse unknowns", seconds(solve_sparse, 3), peer, theirs, 1),
            Figure("A dense random 16,384² system mod 2, from uint8", seconds(solve_dense, 3), peer, theirs, 1.5),
            Figure("The fewest presses of 39×39, proven among 2³²", seconds(prove_39, 3), peer, theirs, 5),
        ]
    yield from figures
