"""Derive short sums that a program implies, by subtracting its own sums from the totals of its permutations.

An all-different with no value to spare is a permutation, so its total is known. Take a union of such groups, subtract
the sums that lie in it or mostly in it, and what is left is an equation on a few variables. Players of killer sudoku
call them innies and outies.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.distinct_sum import DistinctSumMachine
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program

EVERY_UNION = 9
"""Of up to this many disjoint permutations every union is tried. Of more, only runs of neighbours are."""
LONGEST = 6
"""A derived sum with more terms than this seldom rules anything out, unless it lies within one permutation."""
MOST = 60
"""The number of derived sums across several permutations that is kept, the shortest first."""
_WHOLLY, _MOSTLY, _PARTLY = 0.999, 0.5, 0.0


class Sums(NamedTuple):
    """For each row, Σ coefficient × variable = total. There is a column for every variable of the program."""

    coefficients: Ints
    totals: Ints


def stated_sums(program: Program) -> Sums:
    """The constraints that fix the plain sum of some variables, none of them twice."""
    found: list[tuple[list[int], int]] = []
    for family in program.constraints:
        if isinstance(family, f.Automaton) and isinstance(family.machine, DistinctSumMachine):
            found += [(family.inputs(row), family.machine.total) for row in range(len(family))]
        elif isinstance(family, f.Linear) and family.relation == "==":
            for sign in (1, -1):
                rows = np.flatnonzero(((family.coefficients == sign) | (family.variables < 0)).all(axis=1)).tolist()
                found += [(family.inputs(row), sign * int(family.bounds[row])) for row in rows]
    return _as_matrix([each for each in found if 0 < len(each[0]) == len(set(each[0]))], program.size)


def permutations(program: Program) -> Iterator[Sums]:
    """The totals of the all-differents that must use every value, in layers whose groups share no variable."""
    layer: list[tuple[list[int], int]] = []
    for family in program.constraints:
        if not isinstance(family, f.AllDifferent):
            continue
        for row in range(len(family)):
            group = family.inputs(row)
            if len(set(group)) < max(len(group), 2) or family.offsets[row].any():
                continue
            low, high = int(program.bounds[0, group].min()), int(program.bounds[1, group].max())
            if high - low + 1 != len(group):
                continue
            if any(not set(group).isdisjoint(other) for other, _ in layer):
                yield _as_matrix(layer, program.size)
                layer = []
            layer.append((group, (low + high) * len(group) // 2))
    if layer:
        yield _as_matrix(layer, program.size)


def implied_sums(program: Program, stated: Sums) -> Sums:
    """Equations with coefficients of 1 and -1 that follow from the program and are not among the `stated` ones."""
    parts = _disjoint(stated)
    within_one, across = list[Sums](), list[Sums]()
    layers = list(permutations(program))
    for layer in layers:
        within_one += _remainders(layer, np.eye(len(layer.totals), dtype=np.int64), parts, _WHOLLY)
        across += _remainders(layer, _unions(len(layer.totals)), parts, _WHOLLY, _MOSTLY, _PARTLY)
    known = {row.astype(np.int8).tobytes() for sums in (stated, *layers) for row in sums.coefficients}
    rows = [*_shortest(within_one, known, program.size), *_shortest(across, known, LONGEST)[:MOST]]
    coefficients = np.array([row for row, _ in rows], np.int64).reshape(len(rows), program.size)
    return Sums(coefficients, np.array([total for _, total in rows], np.int64))


def _as_matrix(sums: list[tuple[list[int], int]], size: int) -> Sums:
    coefficients = np.zeros((len(sums), size), np.int64)
    for row, (variables, _) in zip(coefficients, sums, strict=True):
        row[variables] = 1
    return Sums(coefficients, np.array([total for _, total in sums], np.int64))


def _disjoint(sums: Sums) -> Sums:
    """As many of the sums as can be taken in order without sharing a variable."""
    used, kept = np.zeros(sums.coefficients.shape[1], np.int64), []
    for number, row in enumerate(sums.coefficients):
        if not used @ row:
            used += row
            kept.append(number)
    return Sums(sums.coefficients[kept], sums.totals[kept])


def _unions(count: int) -> Ints:
    """A row of 0 and 1 for each union of groups that is tried."""
    members = np.arange(count)
    if count <= EVERY_UNION:
        return np.arange(1, 2**count)[:, None] >> members & 1
    firsts, lasts = np.triu_indices(count)
    return ((firsts[:, None] <= members) & (members <= lasts[:, None])).astype(np.int64)


def _remainders(layer: Sums, unions: Ints, parts: Sums, *shares: float) -> Iterator[Sums]:
    """For each share: each union of the layer's groups, less every part that has more than that share inside it."""
    regions, totals = _added(layer, unions), unions @ layer.totals
    inside = unions @ (layer.coefficients @ parts.coefficients.T)
    for share in shares:
        taken = inside > share * parts.coefficients.sum(axis=1)
        yield Sums(regions - _added(parts, taken), totals - taken @ parts.totals)


def _added(disjoint: Sums, chosen: Ints) -> Ints:
    """`chosen @ disjoint.coefficients`. A variable is in at most one of the sums, so a look-up is enough."""
    owners = np.arange(1, len(disjoint.totals) + 1) @ disjoint.coefficients
    return np.pad(chosen.astype(np.int8), ((0, 0), (1, 0)))[:, owners]


def _shortest(candidates: list[Sums], known: set[bytes], longest: int) -> list[tuple[Ints, int]]:
    """The new ones of up to `longest` terms, shortest first and each with a first coefficient of 1."""
    found = []
    for sums in candidates:
        lengths = np.count_nonzero(sums.coefficients, axis=1)
        for number in np.flatnonzero((lengths > 0) & (lengths <= longest)).tolist():
            row = sums.coefficients[number]
            sign = int(row[row.nonzero()[0][0]])
            if (key := (sign * row).tobytes()) not in known:
                known.add(key)
                found.append((sign * row, sign * int(sums.totals[number])))
    return sorted(found, key=lambda each: np.count_nonzero(each[0]))
