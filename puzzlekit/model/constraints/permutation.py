"""Permutation: the values, as a multiset, equal a given one. It is built from all-different or from counts."""

from collections import Counter
from collections.abc import Iterable

from puzzlekit.errors import ModelError
from puzzlekit.model import names
from puzzlekit.model.arguments import numbers
from puzzlekit.model.constraints.all_different import AllDifferent
from puzzlekit.model.constraints.base import lines
from puzzlekit.model.expr import Axis, Expr, Operand


def permutation(values: Operand, of: Iterable[int] | Iterable[str], axis: Axis = None) -> Expr:
    """The values are those of `of`, each as often as it occurs there, in any order."""
    rows = lines(values, axis, "permutation()")
    wanted = Counter(numbers(names.numbered(of, rows._names), "the values of permutation()"))
    if wanted.total() != rows.shape[-1]:
        raise ModelError(f"{rows.shape[-1]} variables cannot be a permutation of {wanted.total()} values")
    if len(wanted) < wanted.total():
        return (rows[..., None].count(list(wanted), axis=-2) == list(wanted.values())).all(axis=-1)
    if rows._high - rows._low < len(wanted) and all(value in wanted for value in range(rows._low, rows._high + 1)):
        return AllDifferent(rows)
    return AllDifferent(rows) & rows.isin(wanted).all(axis=-1)
