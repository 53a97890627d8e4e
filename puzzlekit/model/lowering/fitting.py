"""Fit a program to a backend: only the types of family that it takes, and only numbers that it can hold."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.decomposition import decomposed
from puzzlekit.model.lowering.inlining import Inliner
from puzzlekit.model.lowering.program import Program

_LINEAR = {f.Linear, f.Reified, f.Sum}
_DECOMPOSED_INTO: dict[type, set[type]] = {
    f.Global: set(),
    f.Congruence: set(),
    f.Loop: {f.Connected, *_LINEAR},
    f.Automaton: {f.Element, *_LINEAR},
    f.AllDifferent: {f.Linear},
}
"""For each type of family, the types that a backend must take for its decomposition to be worth using."""
TABLE_CASES = 4_000_000
"""The most cases that are tried to list a constraint which a backend can take in no other way."""


def fit(program: Program, takes: Collection[type], bits: int, deadline: Deadline) -> Program:
    """Decompose what is not taken, and make a predicate or a table of whatever is left or has numbers past `bits`.

    The objective is dropped if it rests on any of that.
    """
    if any(abs(end) >= 2**bits for block in program._blocks for end in (block.domain[0], block.domain[-1])):
        raise Unsupported(f"it cannot hold a value of more than {bits} bits")
    whole, program = program, decomposed(program, lambda family: _needs_decomposing(family, takes))
    sizes = np.append(abs(program.bounds).max(axis=0), 0)  # the last entry is for the padding id, -1
    unfit: Flags = sizes >= 2**bits

    def unfit_rows(family: f.Family) -> Flags:
        refused = f.kind_of(family) not in takes
        return np.asarray(refused | unfit[family.variables].any(axis=1) | (_peaks(family, sizes) >= 2**bits))

    for definition in program.definitions:
        unfit[definition.results] |= unfit_rows(definition)
    inliner, kept = None, list[f.Constraint | f.Congruence]()
    for family in program.constraints:
        if isinstance(family, f.Congruence):
            if unfit[family.variables].any():
                return fit(program, set(takes) - {f.Congruence}, bits, deadline)
            kept.append(family)
            continue
        rows = unfit_rows(family)
        if isinstance(family, f.Global) and rows.any():
            return fit(whole, set(takes) - {f.kind_of(family)}, bits, deadline)
        if (count := np.count_nonzero(rows)) < len(rows):
            kept.append(_narrowed(family.select(~rows) if count else family))
        for row in rows.nonzero()[0].tolist():
            deadline.check()
            inliner = inliner or Inliner(program, deadline)
            kept.append(_last_resort(inliner, family, row, takes, bits))
    objective = program.objective
    if objective is not None:
        terms = np.array(objective.variables, dtype=np.int64)
        fits = not unfit[terms].any() and (abs(objective.weights) * sizes[terms]).sum() < 2**bits
        objective = replace(objective, variables=terms, weights=_narrow(objective.weights)) if fits else None
    return pruned(replace(program, constraints=tuple(kept), objective=objective))


def tabulated(program: Program, most: int, deadline: Deadline) -> Program:
    """List as a table each predicate, and each piece of non-linear arithmetic, that has at most `most` cases."""
    if not any(isinstance(each, f.Operation | f.Predicate) for each in (*program.definitions, *program.constraints)):
        return program
    curved = np.zeros(program.size + 1, bool)
    for definition in program.definitions:
        curved[definition.results] = isinstance(definition, f.Operation) | curved[definition.variables].any(axis=1)
    inliner, kept = None, list[f.Constraint | f.Congruence]()
    for family in program.constraints:
        if not isinstance(family, f.Linear | f.Predicate):
            kept.append(family)
            continue
        stays = np.ones(len(family), bool)
        for row in np.flatnonzero(isinstance(family, f.Predicate) | curved[family.variables].any(axis=1)).tolist():
            deadline.check()
            inliner = inliner or Inliner(program, deadline)
            if (table := inliner.table(family, row, most)) is not None:
                kept.append(table)
                stays[row] = False
        if count := np.count_nonzero(stays):
            kept.append(family if count == len(family) else family.select(stays))
    return program if tuple(kept) == program.constraints else pruned(replace(program, constraints=tuple(kept)))


def pruned(program: Program) -> Program:
    """Drop the definitions that nothing needs. Their variables keep their ids and become the constant 0."""
    if not program._added.size:
        return program
    needed = np.zeros(program.size + 1, bool)
    for user in (*program.constraints, *([program.objective] if program.objective else [])):
        needed[user.variables] = True
    kept = []
    for definition in reversed(program.definitions):
        if count := np.count_nonzero(rows := needed[definition.results]):
            kept.append(_narrowed(definition if count == len(rows) else definition.select(rows)))
            needed[kept[-1].variables] = True
    added = _narrow(program._added * needed[program.declared : -1])
    return replace(program, _added=added, definitions=tuple(reversed(kept)))


def _needs_decomposing(family: f.Constraint | f.Congruence, takes: Collection[type]) -> bool:
    if f.kind_of(family) in takes:
        return False
    if type(family) in _DECOMPOSED_INTO and _DECOMPOSED_INTO[type(family)].issubset(takes):
        return True
    # Connectivity decomposes only with helper variables, which a backend may refuse, so that is tried last.
    if not isinstance(family, f.Connected | f.Loop) or f.Predicate in takes or not _LINEAR.issubset(takes):
        return False
    return f.Table not in takes or any(2 ** len(set(row)) > 4 * TABLE_CASES for row in family.variables.tolist())


def _last_resort(inliner: Inliner, family: f.Constraint, row: int, takes: Collection[type], bits: int) -> f.Constraint:
    if f.Predicate in takes:
        return inliner.predicate(family, row)
    if f.Table in takes and (table := inliner.table(family, row, TABLE_CASES)) is not None:
        return table
    cause = f"arithmetic past {bits} bits" if type(family) in takes else f"a {type(family).__name__} constraint"
    raise Unsupported(f"it cannot take {cause}" + (" with so many cases" if f.Table in takes else ""))


def _peaks(family: f.Family, sizes: Ints) -> Any:
    """For each row, a bound on every number that a backend meets in working it out."""
    match family:
        case f.Linear() | f.Reified() | f.Sum():
            constants = family.constants if isinstance(family, f.Sum) else family.bounds
            return (abs(family.coefficients) * sizes[family.variables]).sum(axis=1) + abs(constants)
        case f.AllDifferent():
            return (abs(family.offsets) + sizes[family.variables]).max(axis=1, initial=0)
        case f.Table():
            return abs(family.allowed).max(initial=0)
        case f.Automaton():
            return max(map(abs, family.machine.symbols), default=0)
        case f.Operation() | f.Element() | f.Predicate() | f.Connected() | f.Loop() | f.Global():
            return 0  # no number but the values of its variables
    raise f.unknown(family, "fitting")


def _narrowed(family: Any) -> Any:
    wide = {name: each for name, each in vars(family).items() if isinstance(each, np.ndarray) and each.dtype == object}
    return replace(family, **{name: _narrow(each) for name, each in wide.items()}) if wide else family


def _narrow(values: Ints) -> Ints:
    return values.astype(np.int64) if values.dtype == object and abs(values).max(initial=0) < 2**62 else values
