"""Lower a condition that must hold to the families of constraints that enforce it."""

from dataclasses import replace

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.linalg.matrices import Sparse
from puzzlekit.model import nodes, shapes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.all_different import AllDifferent
from puzzlekit.model.constraints.automaton import Automaton
from puzzlekit.model.constraints.base import Global, GlobalArray
from puzzlekit.model.constraints.connected import Connected
from puzzlekit.model.constraints.linear_mod import LinearMod
from puzzlekit.model.constraints.loop import Loop
from puzzlekit.model.constraints.predicate import Predicate
from puzzlekit.model.constraints.table import Table
from puzzlekit.model.expr import Expr
from puzzlekit.model.lowering import families
from puzzlekit.model.lowering.affine import SAFE, total
from puzzlekit.model.lowering.builder import Builder
from puzzlekit.model.lowering.values import Values, broadcast
from puzzlekit.model.ranges import COMPARISONS


class Conditions:
    """Adds constraints to `builder`. With `find_congruences`, `sum % m == constant` becomes a `Congruence`."""

    def __init__(self, builder: Builder, values: Values, find_congruences: bool = True) -> None:
        self._builder, self._value, self._find_congruences = builder, values, find_congruences

    def require(self, expr: Expr, entries: Ints, members: Ints) -> None:
        """Make the flat `entries` of a condition hold, each on behalf of its rule member."""
        if not len(entries):
            return
        match expr:
            case nodes.Take():
                self.require(expr.operand, expr.index.ravel()[entries], members)
            case nodes.Join():
                for each in expr.operands:
                    mine = (entries >= 0) & (entries < each.size)
                    self.require(each, entries[mine], members[mine])
                    entries = entries - each.size
            case nodes.Apply(op="min") if all(map(nodes.is_condition, expr.operands)):
                for each in expr.operands:
                    self.require(each, broadcast(each, expr.shape)[entries], members)
            case nodes.Reduce(op="min", operand=operand) if nodes.is_condition(operand):
                inner = (entries[:, None] * operand.shape[-1] + np.arange(operand.shape[-1])).ravel()
                present = shapes.presence(operand).ravel()[inner]
                self.require(operand, inner[present], members.repeat(operand.shape[-1])[present])
            case AllDifferent():
                self._all_different(expr, entries, members)
            case GlobalArray():
                if not np.array_equal(entries, np.arange(expr.size)):
                    raise ModelError(f"{expr.name} must be a rule of its own, with all its conditions")
                self._builder.constraints.append(families.Global(self._value.rows(expr), members, expr))
            case Global():
                self._builder.constraints.append(_family(expr, self._value.rows(expr)[entries], members))
            case LinearMod() if np.array_equal(entries, np.arange(expr.size)):
                self.require_system(expr, members)
            case _ if not self._congruence(expr, entries, members):
                self._linear(expr, entries, members)

    def _linear(self, expr: Expr, entries: Ints, members: Ints) -> None:
        relation: families.Relation = "<="
        match expr:
            case nodes.Apply() if expr.op in COMPARISONS:
                form, relation = self._value.compared(expr)
            case nodes.Apply(op="max") if all(map(nodes.is_condition, expr.operands)):
                form = -total([self._value.spread(each, expr.shape) for each in expr.operands]) + 1
            case nodes.Reduce(op="max") if nodes.is_condition(expr.operand):
                form = -self._value.row_sums(expr) + 1
            case _:
                form = -self._value(expr) + 1
        self._builder.require(form[entries], relation, members)

    def _all_different(self, expr: AllDifferent, entries: Ints, members: Ints) -> None:
        form, shape = self._value(expr.operand), (expr.size, expr.operand.shape[-1])
        # A variable plus a constant, such as a queen's diagonal, needs no variable of its own.
        variables = self._builder.variables(replace(form, constants=form.constants * 0)).reshape(shape)
        offsets = form.constants.reshape(shape)
        if expr.operand._present is not None:
            absent = ~expr.operand._present.reshape(shape)
            order = np.arange(expr.size)[:, None], np.argsort(absent, axis=1, kind="stable")
            variables, offsets = np.where(absent, -1, variables)[order], (offsets * ~absent)[order]
        self._builder.constraints.append(families.AllDifferent(variables[entries], members, offsets[entries]))

    def require_system(self, expr: LinearMod, members: Ints | range) -> None:
        unknowns = whole_block(expr.operand) or self._builder.variables(self._value(expr.operand))
        system = families.Congruence(expr.matrix, unknowns, expr.target.reshape(-1), expr.modulus, members)
        self._builder.constraints.append(system)

    def _congruence(self, expr: Expr, entries: Ints, members: Ints) -> bool:
        """Take `sum % m == constant` as the linear equation that it is."""
        if not self._find_congruences or (parts := _residue_test(expr)) is None:
            return False
        dividend, modulus, residues = parts
        form = self._value.spread(dividend, expr.shape)[entries].tidy(self._builder.bounds)
        rows, terms = np.nonzero(form.variables >= 0)
        unknowns, cols = np.unique(form.variables[rows, terms], return_inverse=True)
        weights = (form.coefficients[rows, terms] % modulus).astype(np.int64)
        wanted = np.broadcast_to(residues, expr.shape).ravel()[entries]
        target = ((wanted - form.constants) % modulus).astype(np.int64)
        matrix = Sparse((len(entries), len(unknowns)), rows, cols, weights)
        self._builder.constraints.append(families.Congruence(matrix, unknowns, target, modulus, members))
        return True


def _family(expr: Global, rows: Ints, members: Ints) -> families.Constraint:
    """Some constraints have a public family that any backend may take. The rest keep their node."""
    match expr:
        case Table():
            return families.Table(rows, members, expr.allowed)
        case Predicate():
            return families.Predicate(rows, members, expr.holds)
        case Automaton():
            return families.Automaton(rows, members, expr.machine)
        case Connected():
            return families.Connected(rows, members, expr.edges)
        case Loop():
            return families.Loop(rows, members, expr.grid, expr.edges)
    return families.Global(rows, members, expr)


def whole_block(expr: Expr) -> range | None:
    if isinstance(expr, nodes.Variables) and expr.offsets is None:
        return range(expr.block.start, expr.block.stop)
    return None


def _residue_test(expr: Expr) -> tuple[Expr, int, Ints | int] | None:
    residues: Ints | int
    match expr:
        case nodes.Apply(op="==", operands=(remainder, nodes.Constant(values=residues))):
            pass
        case nodes.Apply(op="-", operands=(nodes.Constant(_low=1, _high=1), remainder)):  # how `x % 2 == 0` is kept
            residues = 0
        case _:
            remainder, residues = expr, 1
    match remainder:
        case nodes.Apply(op="%", operands=(dividend, nodes.Constant(shape=(), _low=modulus))):
            if 2 <= modulus < SAFE and np.min(residues) >= 0 and np.max(residues) < modulus:
                return dividend, modulus, residues
    return None
