"""The constraint functions. Each returns an expression, so it may be a rule or part of a larger condition.

Those with an `axis` make a family: one constraint for each line along that axis, or one on everything if it is None.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.linalg.matrices import Sparse, Stencil
from puzzlekit.model import shapes
from puzzlekit.model.blocks import Domain, Ints
from puzzlekit.model.expr import Axis, Expr, Operand
from puzzlekit.model.nodes import Element, Join, Table, Variables, apply, as_expr, condition, integers
from puzzlekit.model.places import side_by_side
from puzzlekit.model.structures import AllDifferent, Automaton, Connected, LinearMod, Loop, Machine, Predicate

State = TypeVar("State", bound=Hashable)


def stack(items: Iterable[Operand], axis: int = 0) -> Expr:
    """Make one array of a list of expressions or numbers."""
    return shapes.stack([as_expr(item) for item in items], axis)


def implies(premise: Operand, conclusion: Operand) -> Expr:
    """Wherever `premise` holds, so does `conclusion`."""
    return ~condition(premise, "implies()") | condition(conclusion, "implies()")


def where(test: Operand, then: Operand, otherwise: Operand) -> Expr:
    """`then` where `test` holds and `otherwise` elsewhere."""
    chosen, branches = condition(test, "where()"), (as_expr(then), as_expr(otherwise))
    result = chosen * branches[0] + ~chosen * branches[1]
    # Exactly one branch counts, which the bounds of a sum cannot know.
    result._low, result._high = min(each._low for each in branches), max(each._high for each in branches)
    return result


def minimum(first: Operand, *others: Operand) -> Expr:
    """The least of several arrays, entry by entry."""
    return apply("min", first, *others)


def maximum(first: Operand, *others: Operand) -> Expr:
    """The greatest of several arrays, entry by entry."""
    return apply("max", first, *others)


def element(options: Operand, index: Operand) -> Expr:
    """`options[index]`, counting from 0, where the index is not yet known."""
    listed, chosen = _whole(as_expr(options), "element()"), as_expr(index)
    if len(listed.shape) != 1:
        raise ModelError(f"element() needs a flat list of options, not an array of shape {listed.shape}")
    if chosen._low < 0 or chosen._high >= listed.size:
        raise ModelError(
            f"the index of element() runs from {chosen._low} to {chosen._high}, "
            f"but the options are numbered 0 to {listed.size - 1}"
        )
    return Element(listed, chosen)


def all_different(values: Operand, axis: Axis = None) -> Expr:
    """No two values are equal."""
    return AllDifferent(shapes.rows(as_expr(values), axis))


def permutation(values: Operand, of: Iterable[int], axis: Axis = None) -> Expr:
    """The values are those of `of`, each as often as it occurs there, in any order."""
    lines, wanted = _lines(values, axis, "permutation()"), Counter(of)
    if wanted.total() != lines.shape[-1]:
        raise ModelError(f"{lines.shape[-1]} variables cannot be a permutation of {wanted.total()} values")
    if len(wanted) < wanted.total():
        return (lines[..., None].count(list(wanted), axis=-2) == list(wanted.values())).all(axis=-1)
    if lines._high - lines._low < len(wanted) and all(value in wanted for value in range(lines._low, lines._high + 1)):
        return AllDifferent(lines)
    return AllDifferent(lines) & lines.isin(wanted).all(axis=-1)


def table(values: Operand, allowed: Iterable[Sequence[int]] | Ints, axis: Axis = None) -> Expr:
    """The values, in order, are one of the `allowed` rows."""
    lines = _lines(values, axis, "table()")
    width = lines.shape[-1]
    if isinstance(allowed, np.ndarray) and allowed.shape[1:] == (width,):
        return Table(lines, integers(allowed))
    listed = [tuple(row) for row in allowed]
    for row in listed:
        if len(row) != width:
            raise ModelError(f"table() is on {width} values, but its row {row} has {len(row)}")
    return Table(lines, integers(listed).reshape(len(listed), width))


def predicate(function: Callable[..., object], *arguments: Operand) -> Expr:
    """`function`, called with one int for each argument, returns true. Arrays make a family, entry by entry."""
    listed = [as_expr(argument) for argument in arguments]
    return Predicate(shapes.stack(listed, axis=-1), function, [_choices(each) for each in listed])


def automaton(
    values: Operand,
    moves: Mapping[tuple[State, int], State],
    start: State,
    accept: Iterable[State],
    axis: Axis = None,
) -> Expr:
    """Reading the values in order leads from `start` to a state in `accept`, by `moves[state, value]`."""
    final = set(accept)
    names = dict.fromkeys([start, *(state for state, _ in moves), *moves.values()])
    states = {name: number for number, name in enumerate(names)}
    symbols = sorted({value for _, value in moves})
    following = np.full((len(states), len(symbols)), -1)
    for (state, value), target in moves.items():
        following[states[state], symbols.index(value)] = states[target]
    machine = Machine(tuple(symbols), following, np.array([name in final for name in states]))
    return Automaton(_lines(values, axis, "automaton()"), machine)


def runs(values: Operand, lengths: Iterable[int], axis: Axis = None) -> Expr:
    """The unbroken stretches of true values have these lengths, in this order."""
    listed = [length for length in lengths if length]
    if any(length < 0 for length in listed):
        raise ModelError(f"runs() cannot have a negative length: {listed}")
    lines = _lines(condition(values, "runs()"), axis, "runs()")
    if sum(listed) > lines.shape[-1]:
        return table(lines, [], axis=-1)
    # A state is a place in the tightest such line, with a 0 before and after each run; any 0 may repeat.
    tightest = np.array([0, *itertools.chain.from_iterable([1] * length + [0] for length in listed)])
    state = np.arange(len(tightest))
    following = np.full((len(state), 2), -1)
    following[state[:-1], tightest[1:]] = state[1:]
    following[tightest == 0, 0] = state[tightest == 0]
    return Automaton(lines, Machine((0, 1), following, state >= len(state) - 2))


def linear_mod(matrix: "Operand | Sparse | Stencil", values: Operand, target: int | Ints, modulus: int) -> Expr:
    """`matrix @ values` equals `target` mod `modulus`: a family of equations, shaped like `target`."""
    unknowns = _whole(as_expr(values), "linear_mod()")
    if not 2 <= modulus < 2**62:
        raise ModelError(f"a modulus is a whole number from 2 up to 2^62, not {modulus}")
    if not isinstance(matrix, Sparse | Stencil):
        matrix = _entries(integers(matrix) % modulus)
    equations, width = matrix.shape
    if width != unknowns.size:
        raise ModelError(f"linear_mod() got a matrix of {width} columns for {unknowns.size} variables")
    goal = _residues(target, modulus)
    if not goal.shape:
        goal = np.broadcast_to(goal, matrix.grid if isinstance(matrix, Stencil) else equations)
    if goal.size != equations:
        raise ModelError(f"linear_mod() got a matrix of {equations} rows for a target of shape {goal.shape}")
    return LinearMod(matrix, unknowns.ravel(), goal, modulus)


def connected(nodes: Operand, edges: Iterable[tuple[int, int]] | None = None, links: Operand = 1) -> Expr:
    """The true nodes, if any, are all in one piece.

    A grid's cells touch side to side. Any other graph lists its `edges` as pairs of node numbers, and may say with
    `links`, a condition for each edge, which of them are there.
    """
    members = _whole(condition(nodes, "connected()"), "connected()")
    pairs = _sides(members) if edges is None else integers(list(edges)).reshape(-1, 2)
    if pairs.size and not 0 <= pairs.min() <= pairs.max() < members.size:
        raise ModelError(f"connected() has nodes 0 to {members.size - 1}, but an edge names another")
    there = _whole(condition(links, "connected()"), "connected()")
    if there.shape not in ((), (len(pairs),)):
        raise ModelError(f"connected() has {len(pairs)} edges, but links of shape {there.shape}")
    there = shapes.take(there, np.broadcast_to(shapes.positions(there), len(pairs)))
    return Connected(Join([members, there]), pairs)


def single_loop(horizontal: Operand, vertical: Operand) -> Expr:
    """The true edges of a grid make exactly one loop, which neither crosses nor touches itself.

    For a grid of r by c cells, `horizontal` is r+1 by c and `vertical` is r by c+1.
    """
    across, down = (_whole(condition(each, "single_loop()"), "single_loop()") for each in (horizontal, vertical))
    if len(across.shape) != 2 or down.shape != (across.shape[0] - 1, across.shape[1] + 1):
        raise ModelError(f"single_loop() needs shapes (r+1, c) and (r, c+1), not {across.shape} and {down.shape}")
    return Loop(Join([across, down]), (down.shape[0], across.shape[1]))


def _lines(values: Operand, axis: Axis, user: str) -> Expr:
    return _whole(shapes.rows(as_expr(values), axis), user)


def _whole(expr: Expr, user: str) -> Expr:
    if expr._present is not None:
        raise ModelError(f"{user} cannot take groups of different sizes at once; give it one group at a time")
    return expr


def _choices(expr: Expr) -> Domain:
    if isinstance(expr, Variables) and expr.block.where is None:
        return expr.block.domain
    return range(expr._low, expr._high + 1)


def _entries(dense: Ints) -> Sparse:
    if dense.ndim != 2:
        raise ModelError(f"linear_mod() needs a matrix, not an array of shape {dense.shape}")
    rows, cols = np.nonzero(dense)
    return Sparse((dense.shape[0], dense.shape[1]), rows, cols, dense[rows, cols].astype(np.int64))


def _residues(target: int | Ints, modulus: int) -> Ints:
    """Reduce to the narrowest type, since a target may be a board of a hundred million cells."""
    if isinstance(target, np.ndarray) and target.size > 1 and not any(target.strides):  # one value, broadcast
        return np.broadcast_to(_residues(target.flat[:1], modulus)[0], target.shape)
    reduced = isinstance(target, np.ndarray) and target.dtype.kind in "bu" and int(target.max(initial=0)) < modulus
    residues = target if reduced else integers(target) % modulus
    frozen = isinstance(residues, np.ndarray) and not residues.flags.writeable  # so it needs no private copy
    return np.array(residues, dtype=np.uint8 if modulus <= 256 else np.int64, copy=None if frozen else True)


def _sides(cells: Expr) -> Ints:
    if len(cells.shape) not in (1, 2):
        raise ModelError(f"connected() needs a grid or a list of edges, not an array of shape {cells.shape}")
    return side_by_side(*(1, *cells.shape)[-2:])
