"""Fit a program to a backend: only the types of family that it takes, and only numbers that it can hold."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering import rewrites
from puzzlekit.model.lowering.builder import Builder
from puzzlekit.model.lowering.inlining import Inliner
from puzzlekit.model.lowering.program import Program

# For each type: its rewrite, and the types that must be taken for that to be worth doing.
REWRITES: dict[type, tuple[Callable[[Builder, Any], None], set[type]]] = {
    f.Congruence: (rewrites.congruence, set()),
    f.Loop: (rewrites.loop, {f.Connected, f.Linear, f.Reified, f.Sum}),
    f.Automaton: (rewrites.automaton, {f.Element, f.Linear, f.Reified, f.Sum}),
    f.AllDifferent: (rewrites.all_different, {f.Linear}),
}
TABLE_CASES = 4_000_000
"""The most cases that are tried to list a constraint which a backend can take in no other way."""


def fit(program: Program, takes: Collection[type], bits: int, deadline: Deadline) -> Program:
    """Rewrite what is not taken, and make a predicate or a table of whatever is left or has numbers past `bits`.

    The objective is dropped if it rests on any of that.
    """
    if any(abs(end) >= 2**bits for block in program._blocks for end in (block.domain[0], block.domain[-1])):
        raise Unsupported(f"it cannot hold a value of more than {bits} bits")
    program = _rewritten(program, takes)
    sizes = np.append(abs(program.bounds).max(axis=0), 0)  # the last entry is for the padding id, -1
    unfit: Flags = sizes >= 2**bits

    def unfit_rows(family: f.Family) -> Flags:
        refused = type(family) not in takes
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


def _rewritten(program: Program, takes: Collection[type]) -> Program:
    if all(type(family) in takes for family in program.constraints):
        return program
    builder = Builder(program)
    for family in program.constraints:
        rewrite, needs = REWRITES.get(type(family), (None, set()))
        if rewrite and type(family) not in takes and needs.issubset(takes):
            rewrite(builder, family)
        else:
            builder.constraints.append(family)
    return builder.finish()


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
    return 0


def _narrowed(family: Any) -> Any:
    wide = {name: each for name, each in vars(family).items() if isinstance(each, np.ndarray) and each.dtype == object}
    return replace(family, **{name: _narrow(each) for name, each in wide.items()}) if wide else family


def _narrow(values: Ints) -> Ints:
    return values.astype(np.int64) if values.dtype == object and abs(values).max(initial=0) < 2**62 else values
