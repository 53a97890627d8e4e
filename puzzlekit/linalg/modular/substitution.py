"""A fixed sequence of assignments, each a combination mod m of values already known, run on many cases at once."""

from typing import NamedTuple

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.kernels import kernel
from puzzlekit.linalg.peeling import starts
from puzzlekit.linalg.solution import Array

PLAIN_TERM_SECONDS = 5e-7


class Steps(NamedTuple):
    """Step s sets `targets[s]` to the sum of factor × source over the terms from `start[s]` to `start[s + 1]`."""

    targets: Array
    start: Array
    sources: Array
    factors: Array


class Substitution:
    def __init__(self, targets: Array, steps: Array, sources: Array, factors: Array, modulus: int) -> None:
        """Term t adds `factors[t]` times `sources[t]` to `targets[steps[t]]`."""
        order = np.argsort(steps, kind="stable")
        self._steps = Steps(np.ascontiguousarray(targets), starts(steps, len(targets)), sources[order], factors[order])
        self._modulus = modulus

    def blank(self, slots: int, cases: int) -> Array:
        """Values for `run`, a column for each case."""
        return np.zeros((slots, cases), dtype=object if self._steps.factors.dtype == object else np.int32)

    def run(self, values: Array, deadline: Deadline, repeats: int = 1) -> None:
        """Fill in the targets. `repeats` says how many such runs are to come, which decides the tier."""
        steps, cases = self._steps, values.shape[1]
        is_long = values.dtype == object
        totals = np.zeros(cases, dtype=steps.factors.dtype)
        safe_terms = len(steps.sources) if is_long else (2**63 - self._modulus) // (self._modulus - 1) ** 2
        seconds = PLAIN_TERM_SECONDS * len(steps.sources) * (cases + 1) * repeats
        step = 0
        while step < len(steps.targets):
            deadline.check()
            compiled = not is_long and assign.prepare(deadline, seconds)
            work = (20_000_000 if compiled else 100_000) // (cases + 1)
            # Python integers take the same steps, but only uncompiled.
            step = (assign.function if is_long else assign)(
                steps, values, totals, self._modulus, safe_terms, step, work
            )


def _example() -> tuple[Steps, Array, Array, int, int, int, int]:
    none = np.zeros(0, dtype=np.int64)
    return Steps(none, none, none, none), np.zeros((2, 2), dtype=np.int32), none, 3, 1, 0, 0


@kernel(_example)
def assign(steps: Steps, values: Array, totals: Array, modulus: int, safe_terms: int, step: int, work: int) -> int:
    """Go on from `step` for about `work` terms and return the next step. A word holds `safe_terms` terms."""
    cases = len(totals)
    while step < len(steps.targets) and work >= 0:
        room = safe_terms
        for term in range(steps.start[step], steps.start[step + 1]):
            if room == 0:
                room = safe_terms
                for case in range(cases):
                    totals[case] %= modulus
            room -= 1
            factor, source = steps.factors[term], values[steps.sources[term]]
            for case in range(cases):
                totals[case] += factor * source[case]
        target = values[steps.targets[step]]
        for case in range(cases):
            target[case] = totals[case] % modulus
            totals[case] = 0
        work -= 1 + steps.start[step + 1] - steps.start[step]
        step += 1
    return step
