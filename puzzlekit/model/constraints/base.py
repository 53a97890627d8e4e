"""The base class of global constraints, and what their decompositions can use."""

from collections.abc import Iterable
from typing import ClassVar, Protocol

import numpy as np

from puzzlekit.errors import InternalFault
from puzzlekit.model import shapes
from puzzlekit.model.expr import Axis, Expr, Operand
from puzzlekit.model.nodes import as_expr, condition


class Workspace(Protocol):
    """Where a decomposition gets new variables. They belong to one backend's program, and never to the model."""

    def define(self, expr: Expr) -> Expr:
        """Variables that equal `expr`. A long chain of steps needs this to keep its expressions shallow."""

    def parities(self, flags: Expr) -> Expr:
        """For each entry of a matrix of conditions, a variable that says if an odd number hold so far in its row."""

    def helper(self, shape: int | tuple[int, ...], domain: Iterable[int] | type[bool] = bool) -> Expr:
        """Variables that may take whatever values make the decomposition hold.

        "Some values exist" cannot be negated, so a constraint that uses this must be a rule of its own.
        """

    def require(self, holds: Expr) -> None:
        """Tie helpers to the row, by conditions that some values of theirs always meet. No rule member owns them."""


class Global(Expr):
    """A global constraint: one condition on each row of `operand`, where a row runs along the last axis.

    A subclass overrides `decompose`, or `decompose_rows` if it can state all its rows at once.
    """

    name: ClassVar[str]
    """What messages call it, such as "connected()"."""

    def __init__(self, operand: Expr) -> None:
        present = None if operand._present is None else np.asarray(operand._present.all(axis=-1))
        super().__init__(operand.shape[:-1], (0, 1), [operand], present)
        self.operand = operand

    def decompose(self, row: Expr, new: Workspace) -> Iterable[Operand]:
        """Conditions, or arrays of them, that can all hold exactly when the constraint holds on this row."""
        raise InternalFault(f"the constraint {type(self).__name__} has no decomposition")

    def decompose_rows(self, rows: Expr, new: Workspace) -> Expr:
        """One condition for each row of a matrix."""
        parts = ([condition(each, self.name).all() for each in self.decompose(row, new)] for row in rows)
        return shapes.stack([shapes.stack(conditions).all() for conditions in parts])


class GlobalArray(Global):
    """An array of conditions that all read the same row, which is the whole of `operand`.

    A subclass sets `shape`, and its `decompose_rows` gives a condition for each entry. It must be a rule of its own.
    """


def lines(values: Operand, axis: Axis, user: str) -> Expr:
    """The operand for a constraint on each line along `axis`. Lines of different lengths are refused."""
    rows = shapes.rows(as_expr(values), axis)
    if rows._present is not None and len(rows.shape) == 1:  # one group, which can do without its padding
        return rows[np.flatnonzero(rows._present)]
    return shapes.unpadded(rows, user)


def flags(operand: Operand, user: str) -> Expr:
    """An array of conditions with no padding, such as the nodes or the edges of a graph."""
    return shapes.unpadded(condition(operand, user), user)
