"""The solution of least weight mod m. A quick search finds light ones, and an exhaustive one has the last word."""

from collections.abc import Iterator

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.matrices import independent_rows
from puzzlekit.linalg.memory import capacity, require_room
from puzzlekit.linalg.modular.arithmetic import narrowest, reduced
from puzzlekit.linalg.modular.branch_and_bound import branch_and_bound
from puzzlekit.linalg.modular.coset import Coset
from puzzlekit.linalg.modular.information_sets import information_set_search
from puzzlekit.linalg.modular.subproblem import Subproblem
from puzzlekit.linalg.solution import Array

# Work is counted in array entries touched, never in time, so that every machine gives the same answer.
QUICK_WORK = 400_000_000
QUICK_ENTRIES = 2**23
PROOF_SHARE = 5
"""How many times more work goes to the proof than to the quick search."""


def search(coset: Coset, weights: Array, prove: bool, deadline: Deadline) -> Iterator[tuple[Array, bool]]:
    if (best := coset.particular) is None:
        return
    yield best, not coset.nullity
    if not coset.nullity:
        return
    weights = np.broadcast_to(weights, best.shape)
    dtype = narrowest(coset.modulus**2)
    few = min(coset.nullity, max(1, min(QUICK_ENTRIES, capacity(dtype)) // coset.unknowns))
    if few < coset.nullity or not prove:
        generators = coset.generators(few, dtype, deadline)
        for found, finished in _improve(coset, best, generators, weights, QUICK_WORK, deadline):
            best = found
            yield best, finished and few == coset.nullity
    if prove:
        require_room("the nullspace", (coset.nullity, coset.unknowns), dtype)
        yield from _improve(coset, best, coset.generators(coset.nullity, dtype, deadline), weights, None, deadline)


def _improve(
    coset: Coset, start: Array, generators: Array, weights: Array, budget: int | None, deadline: Deadline
) -> Iterator[tuple[Array, bool]]:
    """Search each independent part. Yield each gain, and at the end the best again if no part was cut short."""
    best, modulus, finished = start.copy(), coset.modulus, True
    groups = independent_rows(generators, deadline)
    for index, rows in enumerate(groups):
        cols = np.flatnonzero(generators[rows].any(axis=0))
        # A negative weight on x is a positive one on m - 1 - x, so no unknown ever weighs less than 0.
        mirrored = weights[cols] < 0
        moves = generators[rows].take(cols, axis=1)
        part = Subproblem(
            start=np.where(mirrored, modulus - 1 - best[cols], best[cols]).astype(moves.dtype),
            generators=np.where(mirrored, reduced(-moves, modulus), moves),
            orders=[coset.orders[row] for row in rows],
            weights=abs(weights[cols].astype(object)),
            modulus=modulus,
        )
        weight, spent = part.weight, 0
        for spent in _take_turns(part):
            if part.weight < weight:
                weight, found = part.weight, part.best.astype(best.dtype)
                best[cols] = np.where(mirrored, modulus - 1 - found, found)
                yield best.copy(), False
            deadline.check(f"looking for a lighter solution: {(index + part.searched) / len(groups):.0%} searched")
            if budget is not None and spent > budget // (len(groups) - index) and not part.proven:
                finished = False
                break
        if budget is not None:
            budget -= spent
    if finished:
        yield best, True


def _take_turns(part: Subproblem) -> Iterator[int]:
    """Run both searches a step at a time until the exhaustive one ends, yielding the work done so far."""
    quick = information_set_search(part)
    quick_work = proof_work = 0
    for work in branch_and_bound(part):
        proof_work += work
        yield quick_work + proof_work
        # The quick search gains most at first, so until then it has an equal turn.
        while not part.proven and quick_work < max(min(proof_work, QUICK_WORK // 2), proof_work // PROOF_SHARE):
            quick_work += next(quick)
            yield quick_work + proof_work
