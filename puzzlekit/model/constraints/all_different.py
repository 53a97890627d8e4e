"""All-different: x[i] ≠ x[j] for all i < j."""

import numpy as np

from puzzlekit.model import names, shapes
from puzzlekit.model.constraints.base import Global, Workspace
from puzzlekit.model.expr import Axis, Expr, Operand
from puzzlekit.model.nodes import as_expr


def all_different(values: Operand, axis: Axis = None) -> Expr:
    """No two values are equal."""
    return AllDifferent(shapes.rows(as_expr(values), axis))


class AllDifferent(Global):
    name = "all_different()"

    def __init__(self, operand: Expr) -> None:
        super().__init__(operand)
        names.comparable([operand._names], self.name)
        self._present = None  # a short group is still a group

    def decompose_rows(self, rows: Expr, new: Workspace) -> Expr:
        first, second = np.triu_indices(rows.shape[-1], 1)
        return (rows[:, first] != rows[:, second]).all(axis=-1)
