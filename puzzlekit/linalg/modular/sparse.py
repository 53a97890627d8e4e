"""Sparse elimination mod m: chase from a few free unknowns, and solve the equations left over as a dense core."""

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.linalg.matrices import Sparse
from puzzlekit.linalg.memory import capacity, require_room
from puzzlekit.linalg.modular import dense
from puzzlekit.linalg.modular.arithmetic import reduced, residues
from puzzlekit.linalg.modular.coset import Coset
from puzzlekit.linalg.modular.substitution import Substitution
from puzzlekit.linalg.peeling import Lines, group, starts, triangulate
from puzzlekit.linalg.solution import Array

CASES = 64
"""Cases to chase together: enough to fill the vector unit, few enough for the chase's front to stay in the cache."""


class Peeled:
    """A system as a chase over slots: the unknowns, Ax - b for each equation of the core, and the multiple of b."""

    def __init__(self, a: Sparse, b: Array, modulus: int, deadline: Deadline) -> None:
        height, width = a.shape
        self.modulus = modulus
        deadline.check()
        a = _merged(a, modulus)
        deadline.check()
        kinds = np.unique(a.values)
        inverse = np.array([_inverse(each, modulus) for each in kinds.tolist()], dtype=b.dtype)
        inverse = inverse[np.searchsorted(kinds, a.values)]
        rows, cols = Lines(starts(a.rows, height), a.cols), group(a.cols, a.rows, width, deadline)
        pivots = triangulate(rows, cols, width, inverse == 0, deadline).pivots
        del rows, cols

        self.solved = a.cols[pivots]
        self.free = np.delete(np.arange(width), self.solved)
        is_core = (np.bincount(a.rows, minlength=height) > 0) | (b != 0)
        is_core[a.rows[pivots]] = False
        core = np.flatnonzero(is_core)
        require_room("the dense core of this sparse system", (len(core), len(self.free)), b.dtype)
        self.core_slots = width + np.arange(len(core))
        self.slots = width + len(core) + 1

        # Step s evaluates equation `equations[s]`, less its pivot, and multiplies by `scales[s]`.
        self.equations = np.concatenate([a.rows[pivots], core])
        self.scales = np.concatenate([modulus - inverse[pivots], np.ones(len(core), dtype=b.dtype)])
        self.targets = np.concatenate([self.solved, self.core_slots])
        step_of = np.zeros(height, dtype=np.int64)
        step_of[self.equations] = np.arange(len(self.equations))
        constants = np.flatnonzero(b)
        deadline.check()
        self.steps = step_of[np.concatenate([np.delete(a.rows, pivots), constants])]
        self.sources = np.concatenate([np.delete(a.cols, pivots), np.full(len(constants), self.slots - 1)])
        coefficients = np.concatenate([np.delete(a.values, pivots), modulus - b[constants]])
        self.factors = reduced(coefficients * self.scales[self.steps], modulus)
        deadline.check()
        self.forward = Substitution(self.targets, self.steps, self.sources, self.factors, modulus)

    def core(self, deadline: Deadline) -> tuple[Array, Array]:
        """The equations that the free unknowns must meet, found by setting each in turn to 1, and then b."""
        inputs = np.append(self.free, self.slots - 1)
        effects = np.zeros((len(self.core_slots), len(inputs)), dtype=self.factors.dtype)
        cases = max(1, min(CASES, len(inputs), capacity(self.forward.blank(0, 0).dtype) // self.slots))
        values = self.forward.blank(self.slots, cases)
        for start in range(0, len(inputs) if len(effects) else 0, cases):
            deadline.check(f"chased {start:,} of {len(self.free):,} free unknowns")
            chosen = inputs[start : start + cases]
            values[chosen, np.arange(len(chosen))] = 1
            self.forward.run(values, deadline, repeats=len(inputs) // cases)
            effects[:, start : start + cases] = values[self.core_slots, : len(chosen)]
            values[chosen] = 0
        return effects[:, :-1], reduced(-effects[:, -1], self.modulus)

    def extend(self, free_values: Array, times_b: int, deadline: Deadline) -> Array:
        """All the unknowns, for each column of values of the free ones."""
        values = self.forward.blank(self.slots, free_values.shape[1])
        values[self.free], values[-1] = free_values, times_b
        self.forward.run(values, deadline)
        return values[: len(self.free) + len(self.solved)]

    def certificate(self, of_core: Array, height: int, deadline: Deadline) -> Array:
        """Substitution backwards, adding to the core's certificate the equations that cancel each solved unknown."""
        backwards = self.solved[::-1]
        step_of = np.full(self.slots, -1)
        step_of[backwards] = np.arange(len(backwards))
        terms = np.flatnonzero(step_of[self.sources] >= 0)
        steps, sources = step_of[self.sources[terms]], self.targets[self.steps[terms]]
        chase = Substitution(backwards, steps, sources, self.factors[terms], self.modulus)
        shares = chase.blank(self.slots, 1)
        shares[self.core_slots, 0] = of_core
        chase.run(shares, deadline)
        y = np.zeros(height, dtype=of_core.dtype)
        y[self.equations] = reduced(shares[self.targets, 0] * self.scales, self.modulus)
        return y


def solve(a: Sparse, b: Array, modulus: int, deadline: Deadline) -> Coset:
    """Solve a system whose right side is already residues."""
    system = Peeled(a, b, modulus, deadline)
    core = dense.solve(*system.core(deadline), modulus, deadline)

    def span(coefficients: Array, deadline: Deadline) -> Array:
        return system.extend(core.span(coefficients, deadline), 0, deadline)

    if core.solvable:
        witness = system.extend(core.witness[:, None], 1, deadline)[:, 0].astype(b.dtype)
    else:
        witness = system.certificate(core.witness, len(b), deadline)
    return Coset(modulus, "sparse", a.shape[1], list(core.orders), span, witness, solvable=core.solvable)


def _merged(a: Sparse, modulus: int) -> Sparse:
    """Sort the entries by row, add up those in one place and drop the zeros."""
    places = a.rows.astype(np.int64) * a.shape[1] + a.cols
    order = np.argsort(places, kind="stable")
    places = places[order]
    first = np.flatnonzero(np.diff(places, prepend=-1))
    values = reduced(np.add.reduceat(residues(a.values, modulus)[order], first), modulus)
    rows, cols = np.divmod(places[first[values != 0]], max(1, a.shape[1]))
    return Sparse(a.shape, rows, cols, values[values != 0])


def _inverse(value: int, modulus: int) -> int:
    """0 if there is none."""
    try:
        return pow(value, -1, modulus)
    except ValueError:
        return 0
