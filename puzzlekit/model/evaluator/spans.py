"""Evaluate expressions on a batch of answers, complete or partial.

A value is a span: its least and greatest possibility, with the batch on the first axis. On complete answers the two
are one array, and each operation is done once. A condition with span (1, 1) is met, (0, 0) broken and (0, 1) open.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from puzzlekit.errors import InternalFault
from puzzlekit.model import nodes
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.base import Global
from puzzlekit.model.constraints.linear_mod import LinearMod
from puzzlekit.model.evaluator.linear_mod import judge_equations
from puzzlekit.model.evaluator.registry import may_hold_rows
from puzzlekit.model.expr import Expr
from puzzlekit.model.ranges import COMPARISONS, Op

UFUNCS: dict[Op, Any] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "//": np.floor_divide,
    "%": np.mod,
    "**": np.power,
    "min": np.minimum,
    "max": np.maximum,
    "==": np.equal,
    "!=": np.not_equal,
    "<=": np.less_equal,
    "<": np.less,
}


class Span(NamedTuple):
    low: Ints
    high: Ints

    def map(self, function: Any) -> "Span":
        low = function(self.low)
        return Span(low, low if self.high is self.low else function(self.high))


class Evaluation:
    """`low` and `high` have a row for each answer and a column for each variable."""

    def __init__(self, low: Ints, high: Ints | None = None) -> None:
        self._variables = Span(low, low if high is None else high)
        self._complete = high is None
        self._batch = len(low)
        self._known: dict[int, Span] = {}

    def __call__(self, expr: Expr) -> Span:
        if id(expr) not in self._known:
            self._known[id(expr)] = self._evaluate(expr)
        return self._known[id(expr)]

    def _evaluate(self, expr: Expr) -> Span:
        shape = (self._batch, *expr.shape)
        match expr:
            case nodes.Variables(offsets=None, block=block):
                return self._variables.map(lambda values: values[:, block.start : block.stop].reshape(shape))
            case nodes.Variables():
                return self._variables.map(lambda values: values[:, expr.ids])
            case nodes.Constant():
                values = np.broadcast_to(expr.values, shape)
                return Span(values, values)
            case nodes.Take():
                return self._flat(expr.operand).map(lambda values: values[:, expr.index])
            case nodes.Join():
                parts = [self._flat(each) for each in expr.operands]
                low = np.concatenate([part.low for part in parts], axis=1)
                return Span(low, low if self._complete else np.concatenate([part.high for part in parts], axis=1))
            case nodes.Apply():
                return self._apply(expr)
            case nodes.Reduce():
                return self._reduce(expr)
            case nodes.Element():
                return self._element(expr)
            case Global():
                return self._global(expr)
            case LinearMod():
                low, high = self(expr.operand)
                return self._truth(*judge_equations(expr, low, None if self._complete else high))
        raise InternalFault(f"the evaluator has no case for {type(expr).__name__}")

    def _global(self, expr: Global) -> Span:
        low, high = self(expr.operand)
        possibly = may_hold_rows(expr, low, None if self._complete else high)
        if self._complete:
            return self._truth(possibly, possibly)
        decided = low == high if expr.operand._present is None else (low == high) | ~expr.operand._present
        settled = decided.all(axis=-1)  # a `GlobalArray` has many conditions on its one row
        return self._truth(possibly & settled.reshape(settled.shape + (1,) * (possibly.ndim - settled.ndim)), possibly)

    def _truth(self, surely: Flags, possibly: Flags) -> Span:
        met = surely.view(np.uint8)
        return Span(met, met if self._complete else possibly.view(np.uint8))

    def _flat(self, expr: Expr) -> Span:
        return self(expr).map(lambda values: values.reshape(self._batch, expr.size))

    def _apply(self, expr: nodes.Apply) -> Span:
        kind = _kind(expr, *expr.operands)

        def aligned(operand: Expr) -> Span:
            shape = (self._batch, *(1,) * (len(expr.shape) - len(operand.shape)), *operand.shape)
            return self(operand).map(lambda values: values.reshape(shape).astype(kind, copy=False))

        result = functools.reduce(functools.partial(_combine, expr), map(aligned, expr.operands))
        if result.low is result.high:
            return result
        return Span(np.maximum(result.low, expr._low), np.minimum(result.high, expr._high))

    def _reduce(self, expr: nodes.Reduce) -> Span:
        operand, kind = self(expr.operand), _kind(expr, expr.operand)
        counts = expr.op == "+" and nodes.is_condition(expr.operand) and expr.operand._present is None
        if counts and not expr.shape:  # several times faster than a sum on a huge board
            return operand.map(lambda rows: np.array([np.count_nonzero(row) for row in rows]))
        operand = operand.map(lambda values: values.astype(kind, copy=False))
        if expr.operand._present is not None:
            operand = operand.map(lambda values: np.where(expr.operand._present, values, np.array(expr.neutral, kind)))
        if expr.op != "*" or self._complete:  # all but a product only rise when an operand does
            return operand.map(lambda values: UFUNCS[expr.op].reduce(values, axis=-1, initial=expr.neutral))
        ones: Ints = np.ones((self._batch, *expr.shape), kind)
        factors = map(Span, np.moveaxis(operand.low, -1, 0), np.moveaxis(operand.high, -1, 0))
        return functools.reduce(functools.partial(_combine, expr), factors, Span(ones, ones))

    def _element(self, expr: nodes.Element) -> Span:
        options, index = self(expr.options), self._flat(expr.index).map(lambda values: values.astype(np.int64))
        shape, kind = (self._batch, *expr.shape), _kind(expr)
        if self._complete:
            return options.map(lambda values: np.take_along_axis(values, index.low, axis=1).reshape(shape))
        number = np.arange(expr.options.size)
        possible = (index.low[..., None] <= number) & (number <= index.high[..., None])
        low = np.where(possible, options.low[:, None].astype(kind), np.array(expr._high, kind)).min(axis=-1)
        high = np.where(possible, options.high[:, None].astype(kind), np.array(expr._low, kind)).max(axis=-1)
        return Span(low.reshape(shape), high.reshape(shape))


def _kind(*exprs: Expr) -> type:
    """The array type that holds every value of these expressions. A sum's first terms may be larger than the whole."""
    return np.int64 if sum(max(-each._low, each._high) for each in exprs) < 2**62 else object


def _combine(expr: nodes.Apply | nodes.Reduce, a: Span, b: Span) -> Span:
    op, ufunc = expr.op, UFUNCS[expr.op]
    if a.low is a.high and b.low is b.high:
        value = ufunc(a.low, b.low)
        value = value.view(np.uint8) if op in COMPARISONS else value
        return Span(value, value)
    if op in ("==", "!="):
        surely = (a.low == b.high) & (a.high == b.low)
        possibly = (a.low <= b.high) & (b.low <= a.high)
        return Span(surely * 1, possibly * 1) if op == "==" else Span(~possibly * 1, ~surely * 1)
    if op in ("%", "**"):
        decided, value = (a.low == a.high) & (b.low == b.high), ufunc(a.low, b.low)
        low, high = (np.array(bound, value.dtype) for bound in (expr._low, expr._high))
        return Span(np.where(decided, value, low), np.where(decided, value, high))
    # What is left rises or falls steadily with each operand, so its extremes are at the corners.
    corners = [ufunc(x, y) * 1 for x in a for y in b]
    return Span(functools.reduce(np.minimum, corners), functools.reduce(np.maximum, corners))
