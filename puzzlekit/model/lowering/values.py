"""Lower an expression to its value: a linear form over variables, with definitions for all that is not linear."""

import functools
import itertools
import math

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model import nodes, shapes, structures
from puzzlekit.model.arguments import integers
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.lowering import families, rewrites
from puzzlekit.model.lowering.affine import Affine, end_to_end, total
from puzzlekit.model.lowering.builder import Builder, filled
from puzzlekit.model.ranges import COMPARISONS, Op

NESTED_PREDICATE_ROWS = 100_000


class Values:
    """Lowers each expression once, however often it is used. A form has a row for each entry, in reading order."""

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

    def rows(self, expr: nodes.RowCondition) -> Ints:
        """A variable for each entry of the operand, with a row for each condition."""
        return self._builder.variables(self._bounded(expr.operand)).reshape(expr.size, expr.operand.shape[-1])

    def _lower(self, expr: Expr) -> Affine:
        reach = max(-expr._low, expr._high)
        match expr:
            case nodes.Variables():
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
            case structures.Automaton():
                return rewrites.acceptance(self._builder, self.rows(expr), expr.machine)
            case structures.LinearMod():
                unknowns = self._builder.variables(self(expr.operand))
                residues = rewrites.residues(self._builder, expr.matrix, unknowns, expr.target.ravel(), expr.modulus)
                return self._builder.reify(residues, "==")
        return self(_decomposed(expr))

    def _bounded(self, expr: Expr) -> Affine:
        plain = isinstance(expr, nodes.Variables | nodes.Constant)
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


def _decomposed(expr: Expr) -> Expr:
    """Say with plain comparisons what a structured condition says, for when it is part of a larger one."""
    match expr:
        case structures.AllDifferent(operand=values):
            first, second = np.triu_indices(values.shape[-1], 1)
            return (values[..., first] != values[..., second]).all(axis=-1)
        case nodes.Table(operand=values):
            return (values[..., None, :] == expr.allowed).all(axis=-1).any(axis=-1)
        case structures.Predicate(operand=values):
            return _tabulated(expr, values)
    name = "single_loop()" if isinstance(expr, structures.Loop) else "connected()"
    raise ModelError(f"{name} must be a rule of its own, or be joined to others only by &")


def _tabulated(expr: structures.Predicate, values: Expr) -> Expr:
    if not expr.size:
        return nodes.Constant(np.zeros(expr.shape, np.int64))
    choices = expr.choices
    if math.prod(len(each[: NESTED_PREDICATE_ROWS + 1]) for each in choices) > NESTED_PREDICATE_ROWS:
        raise ModelError("a predicate with so many cases must be a rule of its own; move the logic into its function")
    allowed = [row for row in itertools.product(*choices) if expr.holds(*row)]
    return nodes.Table(values, integers(allowed).reshape(len(allowed), len(choices)))
