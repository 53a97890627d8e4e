"""A program as clauses. An encoding never changes once it is made, so any number of searches can share it."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from puzzlekit.backends.sat import arithmetic, automata, global_constraints, linear, pieces, runs_total, tight_counts
from puzzlekit.backends.sat.cnf import TRUE, Cnf
from puzzlekit.backends.sat.connectivity import Connectivity
from puzzlekit.backends.sat.decoding import Decoder
from puzzlekit.backends.sat.integers import Integers
from puzzlekit.backends.sat.lazy import Lazy, Predicates
from puzzlekit.backends.sat.objective import Cost
from puzzlekit.backends.sat.unit_propagation import Formula
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.piece_rules import OnPieces
from puzzlekit.model.constraints.runs_total import RunsTotal
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering import fitting
from puzzlekit.model.lowering.decomposition import decomposed
from puzzlekit.model.lowering.product_tables import product_tables
from puzzlekit.model.lowering.program import Program

_TABLE_CASES = 8_000
"""Predicates and non-linear arithmetic with no more cases than this are listed, which propagates best."""


class Encoding:
    """`program` is fitted to the sat backend. Each rule member in `switched` holds only while its switch is true."""

    def __init__(self, program: Program, deadline: Deadline, switched: Collection[int] = ()) -> None:
        program = decomposed(program, lambda family: isinstance(family, f.Congruence) and family.modulus != 2)
        program = product_tables(program, deadline, switched)
        program = fitting.tabulated(program, _TABLE_CASES, deadline)
        cnf = Cnf(deadline)
        integers = Integers(program, cnf)
        self.switches = {member: cnf.variable() for member in sorted(set(switched))}
        self._switch_of = np.full(max(self.switches, default=-1) + 2, TRUE, np.int32)
        self._switch_of[list(self.switches)] = list(self.switches.values())
        self.lazy: list[Lazy] = []
        on_pieces = [
            each for each in program.constraints if isinstance(each, f.Global) and isinstance(each.node, OnPieces)
        ]
        groups = _gathered([each for each in program.constraints if each not in on_pieces])
        automata.settle(integers, [each for each in groups if isinstance(each[0], f.Automaton) and self._is_firm(each)])
        for definition in program.definitions:
            _define(integers, definition)
        for group in filter(None, groups):
            self._require(integers, group)
        sums = [each for each in groups if each and isinstance(each[0], f.Linear)]
        if any(family.variables.shape[1] >= tight_counts.LONG for group in sums for family in group):
            tight_counts.require(integers, [(_joined(group), self._when(group)) for group in sums])
        self.lazy += pieces.encode(integers, [(each, self._when([each])) for each in on_pieces])
        self.cost = Cost(integers, program.objective) if program.objective else None
        self.decoder = Decoder(integers, np.arange(program.declared))
        self.answers = program.answers
        self.formula = Formula.of(cnf.blocks(), cnf.variables, deadline)

    def _when(self, group: list[Any]) -> Ints:
        """The switch of each row, which is TRUE for a row that has none."""
        members = np.concatenate([np.asarray(family.members, np.int64) for family in group])
        return np.asarray(self._switch_of.take(np.minimum(members, len(self._switch_of) - 1)))

    def _is_firm(self, group: list[Any]) -> bool:
        return bool((self._when(group) == TRUE).all())

    def _require(self, integers: Integers, group: list[Any]) -> None:
        if not len(when := self._when(group)):
            return
        match family := group[0]:
            case f.Linear():
                linear.require(integers, _joined(group), when)
            case f.AllDifferent():
                global_constraints.all_different(integers, _joined(group), when)
            case f.Table():
                global_constraints.table(integers, _joined(group), when)
            case f.Automaton():
                automata.unroll(integers, group, when)
            case f.Congruence():
                global_constraints.parity(integers, family, when)
            case f.Predicate():
                self.lazy.append(Predicates(integers, family, when))
            case f.Global(node=RunsTotal()):
                runs_total.require(integers, family.variables, when)
            case f.Connected():
                for variables, switch in zip(family.variables, when.tolist(), strict=True):
                    self.lazy.append(Connectivity(integers.truths(variables), family.edges, switch))
            case _:
                raise f.unknown(family, "the sat backend")


def _define(integers: Integers, family: f.Definition) -> None:
    match family:
        case f.Sum():
            linear.define(integers, family)
        case f.Reified():
            linear.reify(integers, family)
        case f.Operation():
            arithmetic.operate(integers, family)
        case f.Element():
            arithmetic.element(integers, family)
        case _:
            raise f.unknown(family, "the sat backend")


def _gathered(constraints: Sequence[f.Constraint | f.Congruence]) -> list[list[Any]]:
    """Group the families that can be encoded as one, since a model may declare its rules a row at a time."""
    groups: dict[tuple[type, Hashable], list[Any]] = defaultdict(list)
    for family in constraints:
        key: Hashable = family
        match family:
            case f.Linear():
                key = family.relation, (family.variables.shape[1] // 8).bit_length()
            case f.AllDifferent():
                key = (family.variables.shape[1] // 8).bit_length()
            case f.Table() if family.allowed.dtype != object:
                key = family.allowed.shape, family.allowed.dtype.str, family.allowed.tobytes()
            case f.Automaton():
                key = family.variables.shape[1], family.machine.symbols
        groups[type(family), key].append(family)
    return list(groups.values())


def _joined(group: list[Any]) -> Any:
    """One family with the rows of them all."""
    if len(group) == 1:
        return group[0]
    fields = {name: [getattr(family, name) for family in group] for name in group[0]._by_row}
    return replace(group[0], **{name: _stacked(parts, -(name == "variables")) for name, parts in fields.items()})


def _stacked(parts: list[Ints], padding: int) -> Ints:
    if parts[0].ndim == 1:
        return np.concatenate(parts)
    shape = sum(map(len, parts)), max(part.shape[1] for part in parts)
    stacked, row = np.full(shape, padding, object if any(part.dtype == object for part in parts) else np.int64), 0
    for part in parts:
        stacked[row : row + len(part), : part.shape[1]] = part
        row += len(part)
    return stacked
