"""The solution of least weight."""

from collections.abc import Iterator
from itertools import accumulate, chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import limits
from puzzlekit.deadline import NEVER, Deadline, report
from puzzlekit.linalg.gf2.bits import Bits, from_int, pack, unpack
from puzzlekit.linalg.gf2.codes import best_choice, codes_of, exact_type, sum_of_rows
from puzzlekit.linalg.gf2.portfolio import Portfolio, Search
from puzzlekit.linalg.gf2.solution import BinarySolutions
from puzzlekit.linalg.gf2.symmetry import symmetric_choices

QUICK_WORK = 250_000_000
"""What an answer without proof may take for its setting up, and again for its search, in about nanoseconds."""

SYMMETRY_ENTRIES = 1 << 26
"""The largest nullspace that is written out to look for symmetric solutions."""


def lightest(
    solutions: BinarySolutions, weights: NDArray[Any], *, prove: bool, deadline: Deadline = NEVER
) -> Iterator[tuple[Bits, bool]]:
    """`congruences.lightest` for the modulus 2."""
    start, nullity = solutions.particular, solutions.nullity
    if start is None:
        return
    if nullity == 0 or (not start.any() and weights.min() >= 0):
        yield start, True
        return
    yield start, False
    if not prove and solutions.unknowns * (100 + 2 * nullity + nullity**2 // 100) > QUICK_WORK:
        return
    if nullity * solutions.unknowns <= limits.BINARY_DENSE_ENTRIES:
        generators = solutions.generators(deadline)
        if (codes := codes_of(generators, start, weights, deadline)) is not None:
            portfolio = Portfolio(codes, prove, deadline, solutions.grid)
            if solutions.grid and nullity * solutions.unknowns <= SYMMETRY_ENTRIES and portfolio.is_hard:
                vectors = np.vstack([start, unpack(generators, solutions.unknowns)])
                steps = _among_symmetric(vectors, solutions.grid, weights, portfolio)
                portfolio.searches.append(Search(None, steps, share=4))
            yield from _improvements(solutions, portfolio)
            return
    if prove:
        yield from _one_by_one(solutions, weights, deadline)


def _improvements(solutions: BinarySolutions, portfolio: Portfolio) -> Iterator[tuple[Bits, bool]]:
    shown, shown_at = portfolio.cost, 0
    for spent in accumulate(portfolio.run()):
        if not portfolio.prove and spent > QUICK_WORK:
            break
        # Writing out a large solution is work too, so improvements that come close together are shown as one.
        if spent - shown_at > 5_000_000 + 100 * solutions.unknowns:
            shown_at = spent
            if portfolio.prove:
                report(max(portfolio.codes, key=lambda code: code.dimension).progress)
            if portfolio.unproven and portfolio.cost < shown:
                shown = portfolio.cost
                yield solutions.select(best_choice(portfolio.codes, solutions.nullity)), False
    if not portfolio.unproven or portfolio.cost < shown:
        yield solutions.select(best_choice(portfolio.codes, solutions.nullity)), not portfolio.unproven


def _among_symmetric(vectors: Bits, grid: tuple[int, int], weights: NDArray[Any], whole: Portfolio) -> Iterator[int]:
    """Search each family of symmetric solutions for a while, and pass its best to the whole search."""
    allowance = QUICK_WORK * 16 if whole.prove else QUICK_WORK // 8
    packed = pack(vectors)
    for choices in symmetric_choices(vectors, grid, whole.deadline):
        family = np.array([np.bitwise_xor.reduce(packed[choice == 1], axis=0) for choice in choices])
        start = unpack(family[0], vectors.shape[1])
        codes = codes_of(family[1:], start, weights, whole.deadline) if len(family) > 1 else []
        portfolio, passed = Portfolio(codes or [], whole.prove, whole.deadline), None
        spent = 0
        for work in chain([10 * vectors.size], portfolio.run()):
            if passed != portfolio.cost:
                passed = portfolio.cost
                best = choices[0] ^ sum_of_rows(choices[1:], best_choice(portfolio.codes, len(choices) - 1))
                for code in whole.codes:
                    code.offer_solution(best[1:])
            yield work
            if (spent := spent + work) > allowance:
                break


def _one_by_one(solutions: BinarySolutions, weights: NDArray[Any], deadline: Deadline) -> Iterator[tuple[Bits, bool]]:
    """For a nullspace too large to hold: try each generator once, and then every solution."""
    exact = exact_type(weights)

    def weigh(choice: int) -> int:
        deadline.check(f"searching 2^{solutions.nullity} solutions for a better one")
        return int(weights.sum(where=solution(choice).view(bool), dtype=exact, initial=0))

    def solution(choice: int) -> Bits:
        return solutions.select(from_int(choice, solutions.nullity))

    best, least = 0, weigh(0)
    for choice in chain((best ^ 1 << bit for bit in range(solutions.nullity)), range(1, 1 << solutions.nullity)):
        if (weight := weigh(choice)) < least:
            best, least = choice, weight
            yield solution(best), False
    yield solution(best), True
