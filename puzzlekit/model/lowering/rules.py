"""Lower a model: each rule becomes the constraints that make it hold."""

from dataclasses import replace

import numpy as np

from puzzlekit.linalg.matrices import Sparse
from puzzlekit.model import nodes, shapes, structures
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.lowering import families
from puzzlekit.model.lowering.affine import SAFE, total
from puzzlekit.model.lowering.builder import Builder
from puzzlekit.model.lowering.program import Objective, Program
from puzzlekit.model.lowering.values import Values, broadcast
from puzzlekit.model.model import Model
from puzzlekit.model.ranges import COMPARISONS


def lower(model: Model) -> Program:
    """The model's program, which models that differ only in givens share."""
    if Program not in model._cache:
        model._cache[Program] = _Lowering(model).program()
    program: Program = model._cache[Program]
    return program


class _Lowering:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._builder = Builder(Program(tuple(model._blocks), np.zeros((2, 0), np.int64), (), (), None))
        self._value = Values(self._builder)

    def program(self) -> Program:
        for rule in self._model._rules:
            family = rule.condition
            if isinstance(family, structures.LinearMod):
                self._system(family, range(rule.start, rule.stop))
            else:
                entries = np.arange(family.size) if family._present is None else np.flatnonzero(family._present)
                self._require(family, entries, entries + rule.start)
        objective = self._objective()
        return replace(self._builder.finish(), objective=objective)

    def _require(self, expr: Expr, entries: Ints, members: Ints) -> None:
        """Make the flat `entries` of a condition hold, each on behalf of its rule member."""
        if not len(entries):
            return
        match expr:
            case nodes.Take():
                self._require(expr.operand, expr.index.ravel()[entries], members)
            case nodes.Join():
                for each in expr.operands:
                    mine = (entries >= 0) & (entries < each.size)
                    self._require(each, entries[mine], members[mine])
                    entries = entries - each.size
            case nodes.Apply(op="min") if all(map(nodes.is_condition, expr.operands)):
                for each in expr.operands:
                    self._require(each, broadcast(each, expr.shape)[entries], members)
            case nodes.Reduce(op="min", operand=operand) if nodes.is_condition(operand):
                inner = (entries[:, None] * operand.shape[-1] + np.arange(operand.shape[-1])).ravel()
                present = shapes.presence(operand).ravel()[inner]
                self._require(operand, inner[present], members.repeat(operand.shape[-1])[present])
            case structures.AllDifferent():
                self._all_different(expr, entries, members)
            case nodes.RowCondition():
                self._builder.constraints.append(_structured(expr, self._value.rows(expr)[entries], members))
            case structures.LinearMod() if np.array_equal(entries, np.arange(expr.size)):
                self._system(expr, members)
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

    def _all_different(self, expr: structures.AllDifferent, entries: Ints, members: Ints) -> None:
        form, shape = self._value(expr.operand), (expr.size, expr.operand.shape[-1])
        # A variable plus a constant, such as a queen's diagonal, needs no variable of its own.
        variables = self._builder.variables(replace(form, constants=form.constants * 0)).reshape(shape)
        offsets = form.constants.reshape(shape)
        if expr.operand._present is not None:
            absent = ~expr.operand._present.reshape(shape)
            order = np.arange(expr.size)[:, None], np.argsort(absent, axis=1, kind="stable")
            variables, offsets = np.where(absent, -1, variables)[order], (offsets * ~absent)[order]
        self._builder.constraints.append(families.AllDifferent(variables[entries], members, offsets[entries]))

    def _system(self, expr: structures.LinearMod, members: Ints | range) -> None:
        unknowns = _whole_block(expr.operand) or self._builder.variables(self._value(expr.operand))
        system = families.Congruence(expr.matrix, unknowns, expr.target.reshape(-1), expr.modulus, members)
        self._builder.constraints.append(system)

    def _congruence(self, expr: Expr, entries: Ints, members: Ints) -> bool:
        """Take `sum % m == constant` as the linear equation that it is."""
        if (parts := _residue_test(expr)) is None:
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

    def _objective(self) -> Objective | None:
        expr, sign = self._model._objective, -1 if self._model._maximise else 1
        if expr is None:
            return None
        block = _whole_block(expr.operand) if isinstance(expr, nodes.Reduce) and expr.op == "+" else None
        if block and max(-expr._low, expr._high) < SAFE:
            return Objective(block, np.broadcast_to(np.int64(sign), len(block)))
        form = self._value(expr).tidy(self._builder.bounds)
        return Objective(form.variables[0], form.coefficients[0] * sign)


def _structured(expr: nodes.RowCondition, rows: Ints, members: Ints) -> families.Constraint:
    match expr:
        case nodes.Table():
            return families.Table(rows, members, expr.allowed)
        case structures.Predicate():
            return families.Predicate(rows, members, expr.holds)
        case structures.Automaton():
            return families.Automaton(rows, members, expr.machine)
        case structures.Connected():
            return families.Connected(rows, members, expr.edges)
    assert isinstance(expr, structures.Loop)
    return families.Loop(rows, members, expr.grid, expr.edges)


def _whole_block(expr: Expr) -> range | None:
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
