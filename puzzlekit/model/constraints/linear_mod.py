"""Linear equations mod m: A x ≡ b (mod m). The system is kept as its matrix so that elimination can take it."""

from typing import Any

import numpy as np

from puzzlekit.errors import InputError, ModelError
from puzzlekit.linalg.matrices import Sparse, Stencil, listed, valid_stencil
from puzzlekit.model import shapes
from puzzlekit.model.arguments import integers, number
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr, Operand
from puzzlekit.model.nodes import as_expr


def linear_mod(matrix: "Operand | Sparse | Stencil", values: Operand, target: int | Ints, modulus: int) -> Expr:
    """`matrix @ values` equals `target` mod `modulus`: a family of equations, shaped like `target`."""
    unknowns = shapes.unpadded(as_expr(values), "linear_mod()")
    modulus = number(modulus, "the modulus of linear_mod()")
    if not 2 <= modulus < 2**62:
        raise ModelError(f"a modulus is a whole number from 2 up to 2^62, not {modulus}")
    try:
        matrix = _matrix(matrix, modulus)
    except InputError as error:
        raise ModelError(f"linear_mod() cannot take its matrix: {error}") from None
    equations, width = matrix.shape
    if width != unknowns.size:
        raise ModelError(f"linear_mod() got a matrix of {width} columns for {unknowns.size} variables")
    goal = _residues(target, modulus)
    if not goal.shape:
        goal = np.broadcast_to(goal, matrix.grid if isinstance(matrix, Stencil) else equations)
    if goal.size != equations:
        raise ModelError(f"linear_mod() got a matrix of {equations} rows for a target of shape {goal.shape}")
    for shape in unknowns.shape, goal.shape:
        if isinstance(matrix, Stencil) and len(shape) == 2 and shape != matrix.grid:
            raise ModelError(f"linear_mod() got a Stencil on a grid of {matrix.grid} for an array of shape {shape}")
    return LinearMod(matrix, unknowns.ravel(), goal, modulus)


class LinearMod(Expr):
    """For each entry of `target`, that row of the matrix times the flat operand equals it.

    Its conditions all share one operand, so it is not a `Global`, which has a row of the operand for each condition.
    """

    def __init__(self, matrix: Sparse | Stencil, operand: Expr, target: Ints, modulus: int) -> None:
        super().__init__(target.shape, (0, 1), [operand])
        self.matrix = matrix
        self.operand = operand
        self.target = target
        self.modulus = modulus

    def decompose(self, unknowns: Expr) -> Expr:
        """For each equation, the difference of its two sides leaves no remainder."""
        entries = listed(self.matrix)
        order = np.argsort(entries.rows, kind="stable")
        rows, lengths = entries.rows[order], np.bincount(entries.rows, minlength=self.size)
        places = rows, np.arange(len(rows)) - (np.cumsum(lengths) - lengths)[rows]
        columns, weights = np.zeros((2, self.size, int(lengths.max(initial=0))), np.int64)
        columns[places], weights[places] = entries.cols[order], entries.values[order]
        sums = (unknowns[columns] * (weights % self.modulus)).sum(axis=-1)
        return (sums - self.target.ravel()) % self.modulus == 0


def _matrix(given: Any, modulus: int) -> Sparse | Stencil:
    if isinstance(given, Stencil):
        return valid_stencil(given)
    if isinstance(given, Sparse) or hasattr(given, "tocoo"):
        from puzzlekit.linalg import operands

        entries = listed(operands.valid_matrix(given, operands.integers))
        values = entries.values
        if not np.can_cast(values.dtype, np.int64):
            values = (values % modulus).astype(np.int64)
        # Views, which lowering makes read-only while the author's own arrays stay as they are.
        return Sparse(entries.shape, entries.rows.view(), entries.cols.view(), values.view())
    dense = np.asarray(integers(given) % modulus)
    if dense.ndim != 2:
        raise InputError(f"it has shape {dense.shape}, and needs a row for each equation")
    return listed(dense.astype(np.int64))


def _residues(target: int | Ints, modulus: int) -> Ints:
    """Reduce to the narrowest type, since a target may be a board of a hundred million cells."""
    if isinstance(target, np.ndarray) and target.size > 1 and not any(target.strides):  # one value, broadcast
        return np.broadcast_to(_residues(target.flat[:1], modulus)[0], target.shape)
    reduced = isinstance(target, np.ndarray) and target.dtype.kind in "bu" and int(target.max(initial=0)) < modulus
    residues = target if reduced else integers(target) % modulus
    frozen = isinstance(residues, np.ndarray) and not residues.flags.writeable  # so it needs no private copy
    return np.array(residues, dtype=np.uint8 if modulus <= 256 else np.int64, copy=None if frozen else True)
