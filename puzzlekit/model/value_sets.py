"""List the values that an expression can take, which may be far fewer than lie between its bounds."""

import operator
from collections.abc import Callable, Iterable

from puzzlekit.model import nodes
from puzzlekit.model.blocks import Domain
from puzzlekit.model.expr import Expr

_MOST_PAIRS = 250_000
"""Past this many pairs of operands, or listed values, all the values between the bounds are assumed possible."""
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "min": min,
    "max": max,
}


def possible_values(expr: Expr) -> Domain:
    """In rising order, a set that has every value of every entry. Operands are treated as if they were independent."""
    known: dict[int, Domain] = {}

    def visit(part: Expr) -> Domain:
        if id(part) not in known:
            bounds, found = range(part._low, part._high + 1), _listed(part, visit)
            known[id(part)] = bounds if found is None else tuple(sorted(value for value in found if value in bounds))
        return known[id(part)]

    return visit(expr)


def _listed(expr: Expr, visit: Callable[[Expr], Domain]) -> set[int] | None:
    """None if there are too many, or if nothing is known but the bounds."""
    match expr:
        case nodes.Constant():
            return set(expr.values.ravel().tolist())
        case nodes.Variables():
            return _union(set(map(expr.block.values, expr.ids.ravel().tolist())))
        case nodes.Take():
            return _union([visit(expr.operand)])
        case nodes.Element():
            return _union([visit(expr.options)])
        case nodes.Join():
            return _union(map(visit, expr.operands))
        case nodes.Apply() if expr.op in _ARITHMETIC:
            return _combined(expr.op, list(map(visit, expr.operands)))
        case nodes.Reduce():
            entries = _union([visit(expr.operand), (expr.neutral,) * (expr.operand._present is not None)])
            if entries is not None:
                return _combined(expr.op, [(expr.neutral,), *[tuple(entries)] * expr.operand.shape[-1]])
    return None


def _union(domains: Iterable[Domain]) -> set[int] | None:
    listed = list(domains)
    return None if sum(map(_size, listed)) > _MOST_PAIRS else set().union(*listed)


def _combined(op: str, operands: list[Domain]) -> set[int] | None:
    results, pairs = _union(operands[:1]), 0
    for operand in operands[1:]:
        if results is None or (pairs := pairs + len(results) * _size(operand)) > _MOST_PAIRS:
            return None
        results = {_ARITHMETIC[op](first, second) for first in results for second in operand}
    return results


def _size(domain: Domain) -> int:
    """`len` fails on a range of more than 2⁶³ values."""
    return len(domain[: _MOST_PAIRS + 1])
