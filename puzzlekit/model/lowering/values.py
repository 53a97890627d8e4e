"""Lower an expression to its value: a linear form over variables, with definitions for all that is not linear."""

import functools
import math
from collections.abc import Iterable

import numpy as np

from puzzlekit.errors import InternalFault, ModelError
from puzzlekit.model import nodes, shapes
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.base import Global
from puzzlekit.model.constraints.linear_mod import LinearMod
from puzzlekit.model.expr import Expr
from puzzlekit.model.lowering import families
from puzzlekit.model.lowering.affine import Affine, end_to_end, total
from puzzlekit.model.lowering.builder import Builder, filled
from puzzlekit.model.ranges import COMPARISONS, Op


class ProgramVariables(Expr):
    """Variables of the program that is being built, as an expression for a decomposition to work on."""

    def __init__(self, builder: Builder, ids: Ints, present: Flags | None = None) -> None:
        low, high = builder.bounds[:, ids.ravel()]
        super().__init__(ids.shape, (int(low.min()), int(high.max())) if ids.size else (0, 0), present=present)
        self.ids = ids


class _NotNestable(ModelError):
    """A decomposition inside a larger condition asked for helper variables."""


class Values:
    """Lowers each expression once, however often it is used. A form has a row for each entry, in reading order.

    It is also the `Workspace` of a global constraint that is part of a larger condition.
    """

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._known: dict[int, tuple[Expr, Affine]] = {}  # the expression is kept so that its id stays its own

    def __call__(self, expr: Expr) -> Affine:
        if id(expr) not in self._known:
            self._known[id(expr)] = expr, self._lower(expr)
        return self._known[id(expr)][1]

    def spread(self, expr: Expr, shape: tuple[int, ...]) -> Affine:
        """The form of `expr` broadcast to `shape`."""
        return self(expr) if expr.shape == shape else self(expr)[broadcast(expr, shape)]

    def compared(self, expr: nodes.Apply) -> tuple[Affine, families.Relation]:
        """A comparison, as a form and its relation to 0."""
        difference = self.spread(expr.operands[0], expr.shape) - self.spread(expr.operands[1], expr.shape)
        if expr.op in ("==", "!="):
            return difference, "==" if expr.op == "==" else "!="
        return (difference + 1 if expr.op == "<" else difference), "<="

    def row_sums(self, expr: nodes.Reduce) -> Affine:
        return self._entries(expr).summed(expr.size, expr.operand.shape[-1])

    def rows(self, expr: Global) -> Ints:
        """A variable for each entry of the operand, with a row for each condition."""
        shape = math.prod(expr.operand.shape[:-1]), expr.operand.shape[-1]
        return self._builder.variables(self._bounded(expr.operand)).reshape(shape)

    def define(self, expr: Expr) -> Expr:
        ids = self._builder.variables(self._bounded(expr))
        return ProgramVariables(self._builder, ids.reshape(expr.shape), expr._present)

    def parities(self, flags: Expr) -> Expr:
        # A call of `define` for each column would say the same, but took a fifth of the time to solve a loop puzzle.
        builder, ids = self._builder, self._builder.variables(self(flags)).reshape(flags.shape).copy()
        signs, zeros = np.tile([1, -1], (len(ids), 1)), np.zeros(len(ids), np.int64)
        for col in range(ids.shape[1]):
            terms, results = ids[:, max(col - 1, 0) : col + 1].copy(), builder.add(np.array([zeros, zeros + 1]))
            builder.definitions.append(families.Reified(terms, results, signs[:, : col + 1], "!=", zeros))
            ids[:, col] = results
        return ProgramVariables(builder, ids)

    def helper(self, shape: int | tuple[int, ...], domain: Iterable[int] | type[bool] = bool) -> Expr:
        raise _NotNestable("a constraint with helper variables must be a rule of its own")

    def require(self, holds: Expr) -> None:
        raise _NotNestable("a constraint with helper variables must be a rule of its own")

    def _lower(self, expr: Expr) -> Affine:
        reach = max(-expr._low, expr._high)
        match expr:
            case nodes.Variables() | ProgramVariables():
                return Affine.of_variables(expr.ids.ravel(), reach)
            case nodes.Constant():
                return Affine.of_constants(expr.values.ravel(), reach)
            case nodes.Take():
                return self(expr.operand)[expr.index.ravel()]
            case nodes.Join() if all(isinstance(each, nodes.Variables) for each in expr.operands):
                ids = [each.ids.ravel() for each in expr.operands if isinstance(each, nodes.Variables)]
                return Affine.of_variables(np.concatenate(ids), reach)
            case nodes.Join():
                return end_to_end([self(each) for each in expr.operands])
            case nodes.Apply():
                return self._apply(expr)
            case nodes.Reduce():
                return self._reduce(expr)
            case nodes.Element():
                return self._builder.element(self._builder.variables(self(expr.options)), self(expr.index))
            case Global():
                return self._nested(expr) if expr.size else filled(0, 0)
            case LinearMod():
                return self(expr.decompose(self.define(expr.operand)))
        raise InternalFault(f"lowering has no case for {type(expr).__name__}")

    def _nested(self, expr: Global) -> Affine:
        rows = self.define(expr.operand).reshape(math.prod(expr.operand.shape[:-1]), expr.operand.shape[-1])
        try:
            return self(expr.decompose_rows(rows, self))
        except _NotNestable:  # the outermost constraint is the one that the author wrote
            raise _NotNestable(f"{expr.name} must be a rule of its own, or be joined to others only by &") from None

    def _bounded(self, expr: Expr) -> Affine:
        plain = isinstance(expr, nodes.Variables | nodes.Constant | ProgramVariables)
        return self(expr) if plain else self._builder.within(self(expr), expr._low, expr._high)

    def _apply(self, expr: nodes.Apply) -> Affine:
        if expr.op in COMPARISONS:
            return self._builder.reify(*self.compared(expr))
        if expr.op in ("//", "%", "**"):
            first, second = (self._bounded(each)[broadcast(each, expr.shape)] for each in expr.operands)
            return self._fold(expr.op, [first, second])
        forms = [self.spread(each, expr.shape) for each in expr.operands]
        if expr.op == "+":
            return total(forms)
        if expr.op == "-":
            return forms[0] - forms[1]
        if all(map(nodes.is_condition, expr.operands)) and not (expr.op == "*" and _any_constant(forms)):
            return self._logic(expr.op, total(forms), len(forms))
        return self._fold(expr.op, sorted(forms, key=lambda form: form.is_constant))

    def _reduce(self, expr: nodes.Reduce) -> Affine:
        length = expr.operand.shape[-1]
        if not length:
            return filled(expr.neutral, expr.size)
        if expr.op == "+":
            return self.row_sums(expr)
        if nodes.is_condition(expr.operand):
            return self._logic(expr.op, self.row_sums(expr), length)
        entries = self._entries(expr)
        return self._fold(expr.op, [entries[column::length] for column in range(length)])

    def _entries(self, expr: nodes.Reduce) -> Affine:
        present = expr.operand._present
        return self(expr.operand) if present is None else self(expr.operand).padded(present.ravel(), expr.neutral)

    def _logic(self, op: Op, trues: Affine, count: int) -> Affine:
        """Whether any (for `max`) or else all of `count` conditions hold, given how many do."""
        return self._builder.reify(-trues + (1 if op == "max" else count), "<=")

    def _fold(self, op: Op, forms: list[Affine]) -> Affine:
        return functools.reduce(functools.partial(self._builder.operate, op), forms)  # type: ignore[arg-type]


def broadcast(expr: Expr, shape: tuple[int, ...]) -> Ints:
    """For each entry of an array of `shape`, the entry of `expr` that broadcasting puts there."""
    if not expr.shape:
        return np.zeros(math.prod(shape), np.int64)
    return np.broadcast_to(shapes.positions(expr), shape).ravel()


def _any_constant(forms: list[Affine]) -> bool:
    return any(form.is_constant for form in forms)
