"""Evaluate single conditions on one complete answer with Python's integers, which skips NumPy's cost for each call."""

import functools
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from puzzlekit.model import nodes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.rules import Rule

_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "min": min,
    "max": max,
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    "<": operator.lt,
}
_LONGEST_ROW = 64
_DEEPEST = 6
"""Nothing is remembered here, so a deep expression that uses a part many times is left to the array evaluator."""


class _NotScalar(Exception):
    """The expression has a part that only the array evaluator handles."""


class ScalarEvaluation:
    def __init__(self, solution: Ints) -> None:
        self._solution = solution

    def not_met(self, rules: Iterable[Rule]) -> Iterator[Rule]:
        """The rules that are broken, and those that the array evaluator has to judge."""
        for rule in rules:
            try:
                if rule.condition.shape or rule.condition._depth > _DEEPEST or not self._value(rule.condition):
                    yield rule
            except _NotScalar:
                yield rule

    def _value(self, expr: Expr) -> Any:
        if type(expr) is nodes.Variables:
            return self._solution.item(expr.block.start + (0 if expr.offsets is None else expr.offsets.item()))
        if type(expr) is nodes.Constant:
            return expr._low
        if type(expr) is nodes.Apply and len(expr.operands) == 2:
            return _OPERATORS[expr.op](self._value(expr.operands[0]), self._value(expr.operands[1]))
        if type(expr) is nodes.Apply and len(expr.operands) <= _LONGEST_ROW:
            return functools.reduce(_OPERATORS[expr.op], map(self._value, expr.operands))
        if type(expr) is nodes.Reduce and expr.operand._present is None and expr.operand.size <= _LONGEST_ROW:
            return functools.reduce(_OPERATORS[expr.op], self._row(expr.operand), expr.neutral)
        raise _NotScalar

    def _row(self, expr: Expr) -> Any:
        if type(expr) is nodes.Variables:
            return self._solution[expr.ids].tolist()
        if type(expr) is nodes.Join and not any(each.shape for each in expr.operands):
            return map(self._value, expr.operands)
        raise _NotScalar
