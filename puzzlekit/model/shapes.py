"""Indexing, reshaping and broadcasting expressions. Each works out positions with NumPy and then takes them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from puzzlekit.errors import ModelError
from puzzlekit.model import nodes
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.expr import Axis, Expr
from puzzlekit.model.places import Cell, CellPairs, Groups


def positions(expr: Expr) -> Ints:
    return np.arange(expr.size).reshape(expr.shape)


def presence(expr: Expr) -> Flags:
    return np.ones(expr.shape, bool) if expr._present is None else expr._present


def take(expr: Expr, index: Ints, present: Flags | None = None) -> Expr:
    """The entries at flat positions `index`, of which those not `present` are padding."""
    index = np.asarray(index)
    if expr._present is not None:
        inherited = np.asarray(expr._present.ravel()[index])
        present = inherited if present is None else present & inherited
    if present is not None and present.all():
        present = None
    if isinstance(expr, nodes.Variables):
        offsets = index if expr.offsets is None else np.asarray(expr.offsets.ravel()[index])
        return nodes.Variables(expr._origin, expr.block, index.shape, offsets, present)
    if isinstance(expr, nodes.Take):
        return nodes.Take(expr.operand, np.asarray(expr.index.ravel()[index]), present)
    return nodes.Take(expr, index, present)


def rearranged(expr: Expr, move: Callable[[Ints], Ints], name: str) -> Expr:
    """Move the entries as a NumPy function moves those of an array."""
    try:
        index = move(positions(expr))
    except (IndexError, TypeError, ValueError) as error:
        raise ModelError(f"{name}() cannot do that to an array of shape {expr.shape}: {error}") from None
    return take(expr, index)


def windows(index: Ints, length: int, axis: int) -> Ints:
    if length < 1:
        raise ValueError(f"a window has a length from 1 up, not {length}")
    axis = normalize_axis_index(axis, index.ndim)
    starts = np.arange(max(index.shape[axis] - length + 1, 0))
    return np.moveaxis(index.take(starts[:, None] + np.arange(length), axis=axis), axis + 1, -1)


def unpadded(expr: Expr, user: str) -> Expr:
    if expr._present is not None:
        raise ModelError(f"{user} cannot take groups of different sizes at once; give it one, as in x[groups[0]]")
    return expr


def select(expr: Expr, key: Any) -> Expr:
    if type(expr) is nodes.Variables and expr.offsets is None and (offset := _offset(expr.shape, key)) is not None:
        return expr.single(offset)
    if isinstance(key, Expr):
        raise ModelError("to index by a variable, write element(options, index)")
    try:
        if type(key) is int or type(key) is np.ndarray:
            return take(expr, positions(expr)[key])
        if isinstance(key, Groups):
            return _gather(expr, key)
        if isinstance(key, CellPairs) and not key:
            return _gather(expr, Groups(expr.shape[:2], np.empty((0, 2), np.int64)))
        if _lists_groups(key):
            return _gather(expr, Groups.of(_board(expr, [cell for group in key for cell in group]), key))
        if expr.shape and _lists_cells(key):
            return _gather(expr, Groups.of(_board(expr, key), [key]))[0]
        if isinstance(key, Cell):  # unlike a NumPy index, a cell off the board must not wrap round
            board = expr.shape[:2]
            return take(expr, positions(expr).reshape(-1, *expr.shape[2:])[np.ravel_multi_index(key, board)])
        if isinstance(key, tuple) and any(isinstance(step, Cell) for step in key):
            return take(expr, positions(expr)[_spelt_out(key)])
        return take(expr, positions(expr)[key])
    except (IndexError, ValueError) as error:
        raise ModelError(f"cannot index an array of shape {expr.shape} by {key!r:.60}: {error}") from None


def _lists_cells(key: Any) -> bool:
    if isinstance(key, tuple):
        return all(isinstance(item, Cell) for item in key)
    return isinstance(key, list) and all(isinstance(item, tuple) for item in key)


def _lists_groups(key: Any) -> bool:
    if not isinstance(key, list | tuple) or not key:
        return False
    return all(isinstance(group, list | tuple) and _lists_cells(list(group)) for group in key)


def _offset(shape: tuple[int, ...], key: Any) -> int | None:
    """The flat position of one entry, if the key is a plain index for each axis and within range."""
    if type(key) is int:
        return key if len(shape) == 1 and 0 <= key < shape[0] else None
    if not isinstance(key, tuple) or len(key) != len(shape):
        return None
    offset = 0
    for step, length in zip(key, shape, strict=True):
        if type(step) is not int or not 0 <= step < length:
            return None
        offset = offset * length + step
    return offset


def _board(expr: Expr, cells: Sequence[Any]) -> tuple[int, ...]:
    """The axes that these cells index. A row and a column index the first two, however many follow."""
    return expr.shape[:2] if cells and len(cells[0]) == 2 else expr.shape


def _spelt_out(key: tuple[Any, ...]) -> tuple[Any, ...]:
    """An index such as `x[cell, 0]`, with each cell as its row and its column."""
    if any(isinstance(step, Cell) and min(step) < 0 for step in key):
        raise IndexError("a cell is off the board")
    return tuple(part for step in key for part in (step if isinstance(step, Cell) else [step]))


def _gather(expr: Expr, groups: Groups) -> Expr:
    if groups.shape != expr.shape[: len(groups.shape)]:
        raise ValueError(f"those groups are on a board of shape {groups.shape}")
    further = expr.shape[len(groups.shape) :]
    index = groups.index if math.prod(groups.shape) else groups.index[:, :0]  # an empty board has no cell to pad with
    # Padding repeats a real entry, so that it never widens the bounds.
    present = index >= 0
    index = np.where(present, index, index.max(initial=0))
    if further:
        index = positions(expr).reshape(math.prod(groups.shape), *further)[index]
        present = np.broadcast_to(present.reshape(*present.shape, *(1,) * len(further)), index.shape)
    return take(expr, index, present)


def reshape(expr: Expr, shape: tuple[Any, ...]) -> Expr:
    if shape == expr.shape:
        return expr
    wanted = shape[0] if len(shape) == 1 else shape
    try:
        shape = np.broadcast_to(0, expr.size).reshape(wanted).shape
    except (TypeError, ValueError):
        raise ModelError(f"cannot reshape an array of shape {expr.shape} to {wanted}") from None
    if shape == expr.shape:
        return expr
    if isinstance(expr, nodes.Variables) and expr.offsets is None:
        return nodes.Variables(expr._origin, expr.block, shape)
    return take(expr, positions(expr).reshape(shape))


def rows(expr: Expr, axis: Axis) -> Expr:
    """Rearrange so that `axis`, or all of the array if None, runs along the last axis."""
    if axis is None:
        return reshape(expr, (expr.size,))
    if isinstance(axis, Expr):
        raise ModelError("an expression stands where the axis goes; give the values as one list, as in f([a, b])")
    rank = len(expr.shape)
    if rank and axis in (-1, rank - 1):
        return expr
    try:
        along = normalize_axis_tuple(axis, rank)
    except (TypeError, ValueError):
        raise ModelError(f"an array of shape {expr.shape} has no axis {axis!r}") from None
    if along == (rank - 1,):
        return expr
    kept = [each for each in range(rank) if each not in along]
    shape = [*(expr.shape[each] for each in kept), math.prod(expr.shape[each] for each in along)]
    return take(expr, positions(expr).transpose(*kept, *along).reshape(shape))


def filled_rows(expr: Expr, axis: Axis) -> Expr:
    arranged = rows(expr, axis)
    if not presence(arranged).any(axis=-1).all():
        raise ModelError("an empty group has no least or greatest value")
    return arranged


def common(operands: Sequence[Expr]) -> tuple[int, ...]:
    """The shape that the operands broadcast to."""
    distinct = {each.shape for each in operands if each.shape}
    if len(distinct) <= 1:
        return distinct.pop() if distinct else ()
    try:
        return np.broadcast_shapes(*distinct)
    except ValueError:
        listed = " and ".join(dict.fromkeys(str(each.shape) for each in operands if each.shape))
        raise ModelError(f"arrays of shapes {listed} do not line up; slice or reshape them to one shape") from None


def present_in_all(operands: Sequence[Expr], shape: tuple[int, ...]) -> Flags | None:
    masks = [np.broadcast_to(each._present, shape) for each in operands if each._present is not None]
    return np.asarray(np.all(masks, axis=0)) if masks else None


def stack(operands: Sequence[Expr], axis: int = 0) -> Expr:
    """Broadcast the operands and line them up along a new axis."""
    if not operands:
        return nodes.Constant(np.zeros(0, np.int64))
    shape = common(operands)
    if axis not in range(-len(shape) - 1, len(shape) + 1):
        raise ModelError(f"a stack of arrays of shape {shape} has no axis {axis!r}")
    first = operands[0]
    if isinstance(first, nodes.Variables):
        alike = [each for each in operands if isinstance(each, nodes.Variables) and each.block is first.block]
        if len(alike) == len(operands) and all(each.shape == shape and each._present is None for each in alike):
            offsets = np.stack([each.ids for each in alike], axis) - first.block.start
            return nodes.Variables(first._origin, first.block, offsets.shape, offsets)
    if not shape and axis in (0, -1):
        return nodes.Join(operands)
    starts = np.cumsum([0, *(each.size for each in operands[:-1])])
    index = [np.broadcast_to(positions(each) + start, shape) for each, start in zip(operands, starts, strict=True)]
    return take(nodes.Join(operands), np.stack(index, axis))
