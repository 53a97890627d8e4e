"""A system of linear equations mod m, kept as its matrix so that elimination can take it."""

from typing import Any

import numpy as np

from puzzlekit.errors import InputError, ModelError
from puzzlekit.linalg.matrices import Sparse, Stencil, listed, valid_stencil
from puzzlekit.model import shapes
from puzzlekit.model.arguments import integers, number
from puzzlekit.model.blocks import Ints
from puzzlekit.model.expr import Expr, Operand
from puzzlekit.model.nodes import as_expr
from puzzlekit.model.structures import LinearMod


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
