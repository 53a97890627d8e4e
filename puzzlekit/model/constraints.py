"""The constraint functions. Each returns an expression, so it may be a rule or part of a larger condition.

Those with an `axis` make a family: one constraint for each line along that axis, or one on everything if it is None.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Literal, TypeVar

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model import shapes
from puzzlekit.model.arguments import number_rows, numbers
from puzzlekit.model.blocks import Domain, Ints
from puzzlekit.model.expr import Axis, Expr, Operand
from puzzlekit.model.nodes import Element, Table, Variables, apply, as_expr, condition
from puzzlekit.model.structures import AllDifferent, Automaton, Machine, Predicate

State = TypeVar("State", bound=Hashable)


def stack(items: Iterable[Operand], axis: int = 0) -> Expr:
    """Make one array of a list of expressions or numbers."""
    if isinstance(axis, Expr) or (isinstance(items, Expr) and not items.shape):
        raise ModelError("stack() takes its items as one list, as in stack([a, b])")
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
    return _extreme("min", first, others)


def maximum(first: Operand, *others: Operand) -> Expr:
    """The greatest of several arrays, entry by entry."""
    return _extreme("max", first, others)


def element(options: Operand, index: Operand) -> Expr:
    """`options[index]`, counting from 0, where the index is not yet known."""
    listed, chosen = shapes.unpadded(as_expr(options), "element()"), as_expr(index)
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
    lines, wanted = _lines(values, axis, "permutation()"), Counter(numbers(of, "the values of permutation()"))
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
    return Table(lines, number_rows(allowed, width, f"a row of table() has a number for each of its {width} values"))


def predicate(function: Callable[..., object], *arguments: Operand) -> Expr:
    """`function`, called with one int for each argument, returns true. Arrays make a family, entry by entry."""
    if not callable(function):
        raise ModelError("predicate() starts with its function, as in predicate(lambda a, b: a % b == 0, x, y)")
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
    if not isinstance(moves, Mapping) or not all(isinstance(key, tuple) and len(key) == 2 for key in moves):
        raise ModelError("the moves of automaton() are a dict, as in {(state, value): next_state}")
    if isinstance(accept, str) or not isinstance(accept, Iterable):
        raise ModelError(f"automaton() accepts a list of states; write accept=[{accept!r}]")
    final = set(accept)
    names = dict.fromkeys([start, *(state for state, _ in moves), *moves.values()])
    states = {name: number for number, name in enumerate(names)}
    symbols = sorted(set(numbers([value for _, value in moves], "the values that automaton() reads")))
    following = np.full((len(states), len(symbols)), -1)
    for (state, value), target in moves.items():
        following[states[state], symbols.index(value)] = states[target]
    machine = Machine(tuple(symbols), following, np.array([name in final for name in states]))
    return Automaton(_lines(values, axis, "automaton()"), machine)


def runs(values: Operand, lengths: Iterable[int], axis: Axis = None) -> Expr:
    """The unbroken stretches of true values have these lengths, in this order."""
    listed = [length for length in numbers(lengths, "the lengths of runs()") if length]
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


def _lines(values: Operand, axis: Axis, user: str) -> Expr:
    lines = shapes.rows(as_expr(values), axis)
    if lines._present is not None and len(lines.shape) == 1:  # one group, which can do without its padding
        return lines[np.flatnonzero(lines._present)]
    return shapes.unpadded(lines, user)


def _extreme(op: Literal["min", "max"], first: Operand, others: Sequence[Operand]) -> Expr:
    first = as_expr(first)
    if first.shape and not others:
        raise ModelError(f"{op}imum() compares its arguments entry by entry; for one array, write stack(items).{op}()")
    return apply(op, first, *others)


def _choices(expr: Expr) -> Domain:
    if isinstance(expr, Variables) and expr.block.where is None:
        return expr.block.domain
    return range(expr._low, expr._high + 1)
