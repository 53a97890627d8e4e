"""The table constraint: the tuple (x[0], ..., x[n−1]) is one of a listed set."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from puzzlekit.model import names
from puzzlekit.model.arguments import number_rows
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.base import Global, Workspace, lines
from puzzlekit.model.expr import Axis, Expr, Operand
from puzzlekit.model.nodes import as_expr


def table(values: Operand, allowed: Iterable[Sequence[int | str]] | Ints, axis: Axis = None) -> Expr:
    """The values, in order, are one of the `allowed` rows."""
    rows = lines(values, axis, "table()")
    width = rows.shape[-1]
    if rows._names is not None and isinstance(allowed, Iterable):
        columns: list[names.Names] = [rows._names] * width
        if isinstance(values, list | tuple) and len(values) == width and axis in (None, 0):
            columns = [as_expr(each)._names for each in values]
        allowed = [_numbered(case, columns) for case in allowed]
    return Table(rows, number_rows(allowed, width, f"a row of table() has a number for each of its {width} values"))


def _numbered(case: Any, columns: list[names.Names]) -> Any:
    """Each column has its own names. A case of the wrong form is left for `number_rows` to refuse."""
    if isinstance(case, list | tuple | np.ndarray) and len(case) == len(columns):
        return list(map(names.numbered, case, columns))
    return case


class Table(Global):
    name = "table()"

    def __init__(self, operand: Expr, allowed: Ints) -> None:
        super().__init__(operand)
        self.allowed = allowed

    def decompose_rows(self, rows: Expr, new: Workspace) -> Expr:
        return (rows[:, None, :] == self.allowed).all(axis=-1).any(axis=-1)
