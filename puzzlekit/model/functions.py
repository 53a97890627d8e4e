"""Functions that build expressions, for what Python's operators cannot say."""

from collections.abc import Iterable, Sequence
from typing import Literal

from puzzlekit.errors import ModelError
from puzzlekit.model import names, shapes
from puzzlekit.model.expr import Expr, Operand
from puzzlekit.model.nodes import Element, apply, as_expr, comparable, condition, without_names


def stack(items: Iterable[Operand], axis: int = 0) -> Expr:
    """Make one array of a list of expressions or numbers."""
    if isinstance(axis, Expr) or (isinstance(items, Expr) and not items.shape):
        raise ModelError("stack() takes its items as one list, as in stack([a, b])")
    return shapes.stack([as_expr(item) for item in items], axis)


def implies(premise: Operand, conclusion: Operand) -> Expr:
    """Wherever `premise` holds, so does `conclusion`."""
    return ~condition(premise, "implies()") | condition(conclusion, "implies()")


def where(test: Operand, then: Operand, otherwise: Operand) -> Expr:
    """`then` where `test` holds and `otherwise` elsewhere."""
    chosen, branches = condition(test, "where()"), list(comparable([then, otherwise], "where()"))
    result = chosen * without_names(branches[0]) + ~chosen * without_names(branches[1])
    # Exactly one branch counts, which the bounds of a sum cannot know.
    result._low, result._high = min(each._low for each in branches), max(each._high for each in branches)
    result._names = branches[0]._names or branches[1]._names
    return result


def minimum(first: Operand, *others: Operand) -> Expr:
    """The least of several arrays, entry by entry."""
    return _extreme("min", first, others)


def maximum(first: Operand, *others: Operand) -> Expr:
    """The greatest of several arrays, entry by entry."""
    return _extreme("max", first, others)


def element(options: Operand, index: Operand) -> Expr:
    """`options[index]`, counting from 0, where the index is not yet known."""
    listed, chosen = shapes.unpadded(as_expr(options), "element()"), as_expr(index)
    names.refuse(chosen._names, "the index of element()")
    if len(listed.shape) != 1:
        raise ModelError(f"element() needs a flat list of options, not an array of shape {listed.shape}")
    if chosen._low < 0 or chosen._high >= listed.size:
        raise ModelError(
            f"the index of element() runs from {chosen._low} to {chosen._high}, "
            f"but the options are numbered 0 to {listed.size - 1}"
        )
    return Element(listed, chosen)


def _extreme(op: Literal["min", "max"], first: Operand, others: Sequence[Operand]) -> Expr:
    first = as_expr(first)
    if first.shape and not others:
        raise ModelError(f"{op}imum() compares its arguments entry by entry; for one array, write stack(items).{op}()")
    return apply(op, first, *others)
