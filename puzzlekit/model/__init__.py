"""Variables, expressions, constraints and rules, and the evaluator that judges an answer by them."""

# Expressions and their nodes refer to each other, and only load in this order.
from puzzlekit.model.expr import Expr

__all__ = ["Expr"]
