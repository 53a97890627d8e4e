"""The solution of least weight. Several searches take turns by counted work, so the clock never affects a result."""

import heapq
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import limits
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.linalg.gf2.bits import Bits, from_int
from puzzlekit.linalg.gf2.codes import Code, codes_of, exact_type, sum_of_rows
from puzzlekit.linalg.gf2.information_sets import raise_the_bound, wander
from puzzlekit.linalg.gf2.solution import BinarySolutions
from puzzlekit.linalg.gf2.walsh import SMALL_DIMENSION, weigh_all

QUICK_WORK = 250_000_000
"""What an answer without proof may take for its setting up, and again for its search, in about nanoseconds."""

LARGEST_DIMENSION = 52
"""Past this, weighing every word would take months."""


def lightest(
    solutions: BinarySolutions, weights: NDArray[Any], *, prove: bool, deadline: Deadline = NEVER
) -> Iterator[tuple[Bits, bool]]:
    """Yield ever lighter solutions by weights·x, each with whether it is proven the lightest.

    The last may repeat the one before, to give the verdict. Without `prove`, the work is small and fixed.
    """
    start, nullity = solutions.particular, solutions.nullity
    if start is None:
        return
    if nullity == 0 or (not start.any() and weights.min() >= 0):
        yield start, True
        return
    yield start, False
    if not prove and solutions.unknowns * (100 + 2 * nullity + nullity**2 // 100) > QUICK_WORK:
        return
    fits = nullity * solutions.unknowns <= limits.BINARY_DENSE_ENTRIES
    codes = codes_of(solutions.generators(deadline), start, weights, deadline) if fits else None
    if codes is not None:
        yield from _search(solutions, codes, prove, deadline)
    elif prove:
        yield from _one_by_one(solutions, weights, deadline)


def _search(
    solutions: BinarySolutions, codes: list[Code], prove: bool, deadline: Deadline
) -> Iterator[tuple[Bits, bool]]:
    def assemble() -> Bits:
        choice = np.zeros(solutions.nullity, np.uint8)
        for code in codes:
            choice ^= sum_of_rows(code.origin, code.best)
        return solutions.select(choice)

    unproven = {code for code in codes if code.cost}
    shown = sum(code.cost for code in codes)
    spent = shown_at = 0
    for work in _take_turns(codes, unproven, prove, deadline):
        spent += work
        if not prove and spent > QUICK_WORK:
            break
        # Writing out a large solution is work too, so improvements that come close together are shown as one.
        if spent - shown_at > 5_000_000 + 100 * solutions.unknowns:
            shown_at, cost = spent, sum(code.cost for code in codes)
            if cost < shown:
                shown = cost
                yield assemble(), False
        beyond_reach = prove and any(code.dimension > LARGEST_DIMENSION for code in unproven)
        deadline.check(f"searching 2^{solutions.nullity} solutions for a better one" if beyond_reach else "")
    if not unproven or sum(code.cost for code in codes) < shown:
        yield assemble(), not unproven


def _take_turns(codes: list[Code], unproven: set[Code], prove: bool, deadline: Deadline) -> Iterator[int]:
    """Step whichever search has had least for its share. One that ends has proven its code."""
    searches = [(code, *each) for code in codes for each in _searches(code, prove, deadline)]
    queue = [(0, index) for index in range(len(searches))]
    while unproven:
        used, index = heapq.heappop(queue)
        code, search, share = searches[index]
        if code not in unproven:
            continue
        work = next(search, None)
        if work is None or code.cost == 0:
            unproven.remove(code)
        else:
            heapq.heappush(queue, (used + work // share, index))
        yield work or 0


def _searches(code: Code, prove: bool, deadline: Deadline) -> list[tuple[Iterator[int], int]]:
    """The searches that suit a code, each with its share of the work."""
    if code.dimension <= SMALL_DIMENSION:
        return [(weigh_all(code, deadline), 16)]
    searches = [(raise_the_bound(code, deadline), 1), (wander(code, deadline), 1)]
    if prove and code.dimension <= LARGEST_DIMENSION:
        searches.append((weigh_all(code, deadline), 16))
    return searches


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
