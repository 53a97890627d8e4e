"""Dense elimination mod m, by changes of variable that leave one congruence for each unknown.

A pivot must be a unit. When no unit is left, either all entries share a factor with m, which divides out of the
equations and the modulus alike, or some combination of rows and columns is a unit. The result is the Smith form.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.modular.arithmetic import content, product, reduced
from puzzlekit.linalg.modular.coset import Coset
from puzzlekit.linalg.solution import Array


class ChangeOfVariables(NamedTuple):
    """New unknowns x[targets] + factors @ x[sources], which take the place of x[targets]."""

    targets: Array
    sources: Array
    factors: Array


class SmithForm:
    """A system of residues, rewritten so that new unknown j must equal `offsets[j]` mod `steps[j]`."""

    def __init__(self, a: Array, b: Array, modulus: int, deadline: Deadline) -> None:
        self.modulus = modulus
        self.offsets = np.zeros(a.shape[1], dtype=a.dtype)
        self.steps = np.ones(a.shape[1], dtype=a.dtype)
        self.gap = 0
        """If the system is inconsistent, a value other than 0 that yb takes for some y with yA = 0."""
        self._changes: list[ChangeOfVariables] = []
        deadline.check()
        self._eliminate(np.column_stack([a, b]), deadline)

    def original(self, values: Array, deadline: Deadline) -> Array:
        """Turn each column of new unknowns, in place, into the system's own."""
        for targets, sources, factors in reversed(self._changes):
            shift = product(factors, values[sources], self.modulus, deadline)
            values[targets] = reduced(values[targets] - shift, self.modulus)
        return values

    def _eliminate(self, rows: Array, deadline: Deadline) -> None:
        # `rows` holds the equations still to be met, mod `modulus`, over the unknowns `left`; b is its last column.
        modulus, left = self.modulus, np.arange(len(self.steps))
        while modulus > 1:
            pivots, solved, rows = _gauss_jordan(rows, modulus, deadline)
            others = np.delete(np.arange(len(left)), pivots)
            self.offsets[left[pivots]], self.steps[left[pivots]] = solved[:, -1], modulus
            self._changes.append(ChangeOfVariables(left[pivots], left[others], solved[:, others]))
            left, rows = left[others], np.delete(rows[rows.any(axis=1)], pivots, axis=1)

            factor = content(rows[:, :-1], modulus)
            if factor == 1:
                self._make_unit(rows, left, modulus, deadline)
                continue
            if (misses := rows[:, -1] % factor).any():
                self.gap = self.gap or int(misses.max()) * (self.modulus // factor)
            rows, modulus = rows // factor, modulus // factor

    def _make_unit(self, rows: Array, left: Array, modulus: int, deadline: Deadline) -> None:
        """Add rows to the first row and columns to the first column until the entry where they meet is a unit."""
        rows[:1] = product(_coprime_combination(rows[:, :-1], modulus)[None], rows, modulus, deadline)
        shares = _coprime_combination(rows[:1, :-1].T, modulus)[:, None]
        rows[:, :1] = product(rows[:, :-1], shares, modulus, deadline)
        self._changes.append(ChangeOfVariables(left[1:], left[:1], -shares[1:] % self.modulus))


def solve(a: Array, b: Array, modulus: int, deadline: Deadline) -> Coset:
    """Solve a system whose entries are already residues."""
    system = SmithForm(a, b, modulus, deadline)
    loose = np.argsort(system.steps, kind="stable")[: np.count_nonzero(system.steps < modulus)]
    steps = system.steps[loose]

    def span(coefficients: Array, deadline: Deadline) -> Array:
        values = np.zeros((len(system.steps), coefficients.shape[1]), dtype=steps.dtype)
        values[loose] = coefficients * steps[:, None]
        return system.original(values, deadline)

    decided = system
    if system.gap:
        # A certificate is itself a solution: of yA = 0 together with yb = gap.
        target = np.array([0] * a.shape[1] + [system.gap], dtype=a.dtype)
        decided = SmithForm(np.vstack([a.T, b]), target, modulus, deadline)
    witness = decided.original(decided.offsets[:, None].copy(), deadline)[:, 0]
    return Coset(modulus, "dense", a.shape[1], (modulus // steps).tolist(), span, witness, solvable=not system.gap)


def _gauss_jordan(rows: Array, modulus: int, deadline: Deadline) -> tuple[list[int], Array, Array]:
    """Gauss-Jordan elimination on units, by halves so that nearly all the work is in matrix products.

    Returns the pivot columns, the rows that are the identity on them, and the other rows, which are 0 on them.
    """
    if not rows[:, :-1].any():
        return [], rows[:0], rows
    if len(rows) == 1:
        deadline.check()
        for column in np.flatnonzero(rows[0, :-1]).tolist():
            if math.gcd(entry := int(rows[0, column]), modulus) == 1:
                return [column], reduced(rows * pow(entry, -1, modulus), modulus), rows[:0]
        return [], rows[:0], rows

    def cleared(block: Array, pivots: list[int], solved: Array) -> Array:
        return reduced(block - product(block[:, pivots], solved, modulus, deadline), modulus) if pivots else block

    half = len(rows) // 2
    upper, upper_solved, upper_rest = _gauss_jordan(rows[:half], modulus, deadline)
    lower, lower_solved, lower_rest = _gauss_jordan(cleared(rows[half:], upper, upper_solved), modulus, deadline)
    solved = np.concatenate([cleared(upper_solved, lower, lower_solved), lower_solved])
    return upper + lower, solved, np.concatenate([cleared(upper_rest, lower, lower_solved), lower_rest])


def _coprime_combination(rows: Array, modulus: int) -> Array:
    """Multipliers, the first being 1, of a combination of rows that has no factor in common with the modulus."""
    shares = np.zeros(len(rows), dtype=rows.dtype)
    shares[0], total = 1, rows[0]
    factor = content(total, modulus)
    for index, row in enumerate(rows):
        if factor == 1:
            break
        if (common := content(row, factor)) < factor:
            # Each prime of the modulus rules out at most one share in every p, so a small one will do.
            share = next(each for each in itertools.count(1) if content(total + each * row, modulus) == common)
            shares[index], total, factor = share % modulus, reduced(total + share * row, modulus), common
    return shares
