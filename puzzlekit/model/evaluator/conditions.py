"""Judge the structured conditions. Each gives two arrays: where it surely holds and where it still may."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from puzzlekit.linalg.matrices import Sparse, Stencil, listed
from puzzlekit.model import nodes, structures
from puzzlekit.model.blocks import Flags, Ints

Verdicts: TypeAlias = tuple[Flags, Flags]
Line: TypeAlias = list[int]

BAND_CELLS = 2**18


def judge(expr: nodes.RowCondition | structures.LinearMod, low: Ints, high: Ints | None) -> Verdicts:
    """`low` and `high` bound the operand, and `high` is None on complete answers."""
    if isinstance(expr, structures.LinearMod):
        return _linear_mod(expr, low, high)
    if isinstance(expr, structures.AllDifferent):
        possibly = np.asarray(~repeats(expr, low, high).any(axis=-1))
    else:
        may_hold = _row_test(expr)
        flat = (math.prod(low.shape[:-1]), low.shape[-1])
        least = low.reshape(flat).tolist()
        most = least if high is None else high.reshape(flat).tolist()
        possibly = np.array(list(map(may_hold, least, most)), dtype=bool).reshape(low.shape[:-1])
    if high is None:
        return possibly, possibly
    decided = low == high if expr.operand._present is None else (low == high) | ~expr.operand._present
    return possibly & decided.all(axis=-1), possibly


def repeats(expr: structures.AllDifferent, low: Ints, high: Ints | None) -> Flags:
    """For each row, whether each of its decided values in rising order is the same as the next."""
    counted = expr.operand._present
    if high is not None:
        counted = low == high if counted is None else counted & (low == high)
    if counted is not None:  # what does not count gets a value of its own, above all the others
        kind = object if expr.operand._high >= 2**62 else np.int64
        low = np.where(counted, low, np.arange(low.shape[-1]).astype(kind) + (expr.operand._high + 1))
    ordered = np.sort(low, axis=-1)
    return np.asarray(ordered[..., 1:] == ordered[..., :-1])


def _row_test(expr: nodes.RowCondition) -> Callable[[Line, Line], bool]:
    match expr:
        case nodes.Table():
            allowed = expr.allowed
            return lambda low, high: bool(((allowed >= low) & (allowed <= high)).all(axis=1).any())
        case structures.Predicate():
            return lambda low, high: low != high or expr.holds(*low)
        case structures.Automaton():
            return lambda low, high: _may_accept(expr.machine, low, high)
        case structures.Connected():
            return lambda low, high: _may_connect(expr.edges.tolist(), low, high)
    assert isinstance(expr, structures.Loop)
    return lambda low, high: _may_loop(expr.edges, low, high)


def _may_accept(machine: structures.Machine, low: Line, high: Line) -> bool:
    following, states = machine.following.tolist(), {0}
    if low == high:  # one path, which is several times quicker to walk
        state, columns = 0, {symbol: column for column, symbol in enumerate(machine.symbols)}
        for value in low:
            if value not in columns or (state := following[state][columns[value]]) < 0:
                return False
        return bool(machine.accepting[state])
    for least, most in zip(low, high, strict=True):
        readable = [column for column, symbol in enumerate(machine.symbols) if least <= symbol <= most]
        states = {following[state][column] for state in states for column in readable} - {-1}
    return any(machine.accepting[state] for state in states)


def _may_connect(edges: list[Line], low: Line, high: Line) -> bool:
    count = len(low) - len(edges)
    usable = (edge for edge, link in zip(edges, high[count:], strict=True) if link and high[edge[0]] and high[edge[1]])
    return _in_one_piece([node for node in range(count) if low[node]], usable)


def _may_loop(edges: Ints, low: Line, high: Line) -> bool:
    drawn, possible = edges[np.flatnonzero(low)], edges[np.flatnonzero(high)]
    corners = int(edges.max(initial=0)) + 1
    degree, room = (np.bincount(each.ravel(), minlength=corners) for each in (drawn, possible))
    if not len(possible) or (degree > 2).any() or ((degree == 1) & (room == 1)).any():
        return False
    # Nothing can join a corner that has its two edges, so a closed loop is cut off from every other line.
    joinable = possible[(degree[possible] < 2).all(axis=1)]
    return _in_one_piece(np.flatnonzero(degree).tolist(), drawn.tolist() + joinable.tolist())


def _in_one_piece(wanted: Line, edges: Iterable[Line]) -> bool:
    beside: dict[int, Line] = {}
    for a, b in edges:
        beside.setdefault(a, []).append(b)
        beside.setdefault(b, []).append(a)
    reached, frontier = set(wanted[:1]), wanted[:1]
    while frontier:
        for node in beside.get(frontier.pop(), ()):
            if node not in reached:
                reached.add(node)
                frontier.append(node)
    return reached.issuperset(wanted)


def _linear_mod(expr: structures.LinearMod, low: Ints, high: Ints | None) -> Verdicts:
    shape = (len(low), *expr.shape)
    if expr.operand._low < 0 or expr.operand._high >= expr.modulus:
        residues = (low.astype(object if low.dtype == object else np.int64) % expr.modulus).astype(np.int64)
    else:
        residues = low
    holds = _equations_met(expr, residues).reshape(shape)
    if high is None:
        return holds, holds
    entries = listed(expr.matrix)
    undecided = np.zeros((len(low), expr.size), bool)
    answers, terms = np.nonzero((low != high)[:, entries.cols])
    undecided[answers, entries.rows[terms]] = True
    return holds & ~undecided.reshape(shape), holds | undecided.reshape(shape)


def _equations_met(expr: structures.LinearMod, residues: Ints) -> Flags:
    matrix, target = expr.matrix, expr.target.reshape(-1)
    if not isinstance(matrix, Stencil) or matrix.wrap or expr.size <= BAND_CELLS:
        return np.asarray(product(matrix, expr.modulus, residues) == target)
    # A huge board goes in bands of rows that stay in the cache, each with the rows round it that reach into it.
    (rows, cols), met = matrix.grid, np.empty(residues.shape, bool)
    reach = max((abs(down) for down, _, _ in matrix.reach), default=0)
    height = max(BAND_CELLS // cols, 4 * reach, 1)
    for top in range(0, rows, height):
        bottom, first, last = min(top + height, rows), max(top - reach, 0), min(top + height + reach, rows)
        sums = product(
            replace(matrix, grid=(last - first, cols)), expr.modulus, residues[:, first * cols : last * cols]
        )
        band = slice(top * cols, bottom * cols)
        np.equal(sums[:, (top - first) * cols : (bottom - first) * cols], target[band], out=met[:, band])
    return met


def product(matrix: Sparse | Stencil, modulus: int, vectors: Ints, transposed: bool = False) -> Ints:
    """The matrix, or its transpose, times each row of `vectors`, which hold residues."""
    terms = len(matrix.reach if isinstance(matrix, Stencil) else matrix.values) + 1
    peak = terms * (modulus - 1) ** 2 + 1
    kind = np.uint8 if peak < 256 else np.int64 if peak < 2**62 else object
    vectors = vectors.astype(kind, copy=False)
    if isinstance(matrix, Stencil):
        total = _spread(matrix, vectors.reshape(len(vectors), *matrix.grid), modulus, -1 if transposed else 1)
    else:
        rows, cols = (matrix.cols, matrix.rows) if transposed else (matrix.rows, matrix.cols)
        total = np.zeros((len(vectors), matrix.shape[transposed]), kind)
        weights = (matrix.values.astype(np.int64) % modulus).astype(kind)
        for sums, vector in zip(total, vectors, strict=True):
            np.add.at(sums, rows, weights * vector[cols])
    if modulus & (modulus - 1):
        total %= modulus
    else:
        total &= modulus - 1  # division is several times slower
    return total.reshape(len(vectors), matrix.shape[transposed])


def _spread(stencil: Stencil, grids: Ints, modulus: int, direction: int) -> Ints:
    total = np.zeros_like(grids)
    for down, right, weight in stencil.reach:
        scaled = grids if weight % modulus == 1 else grids * (weight % modulus)
        for to_rows, from_rows in _shifts(down * direction, stencil.grid[0], stencil.wrap):
            for to_cols, from_cols in _shifts(right * direction, stencil.grid[1], stencil.wrap):
                total[:, to_rows, to_cols] += scaled[:, from_rows, from_cols]
    return total


def _shifts(by: int, length: int, wrap: bool) -> list[tuple[slice, slice]]:
    """The (to, from) slices that move a line along."""
    moves = [by % length, by % length - length] if wrap and length else [by]
    return [
        (slice(max(move, 0), length + min(move, 0)), slice(max(-move, 0), length - max(move, 0)))
        for move in moves
        if abs(move) < length
    ]
