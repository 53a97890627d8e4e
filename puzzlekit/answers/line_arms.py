"""The arms of a dot: the lines that leave it in each of four directions, as far as their first turn."""

import operator
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit.blocks.sight import _check_size
from puzzlekit.model import shapes
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.expr import Expr
from puzzlekit.model.nodes import Join, as_expr
from puzzlekit.model.numpy_functions import padded

WAYS = ("left", "right", "up", "down")
STEPS = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)])
"""The order of the lines at a dot, and the step that each takes."""

Fits: TypeAlias = Callable[[Any, Ints, Ints, Flags], ArrayLike]
"""From a clue's value, the lengths of two arms and whether they are in a straight line, whether the clue is met."""


class Arms:
    """`links` has every line and then a 0. `places` says for each dot where its four lines are in it."""

    def __init__(self, links: Expr, places: Ints, dots: Ints) -> None:
        self._links, self._places = links, places
        rows, cols = places.shape[:2]
        self._row, self._col = np.divmod(dots.reshape(-1, 1, 1), cols)
        self._room = np.concatenate([self._col, cols - 1 - self._col, self._row, rows - 1 - self._row], axis=1)
        """For each dot and direction, the steps to the edge."""

    def reaching(self, most: ArrayLike | None) -> Expr:
        """For each dot, direction and length from 1 up to `most`, whether the arm is at least so long."""
        far = self._room if most is None else np.minimum(self._room, np.reshape(most, (-1, 1, 1)))
        distance = np.arange(far.max(initial=0))
        _check_size(far.size * len(distance))
        taken = np.minimum(distance, self._room)
        row, col = self._row + STEPS[:, :1] * taken, self._col + STEPS[:, 1:] * taken
        places = np.where(distance < far, self._places[row, col, np.arange(4)[:, None]], self._links.size - 1)
        return running(operator.and_, shapes.take(self._links, places))

    def fitting(self, values: Sequence[Hashable], fits: Fits) -> Expr:
        """For each dot, that an arm has a length only if some other arm has one that fits it.

        This is the support encoding of the relation between the two lengths, so a length with no partner is ruled
        out at once. Sums and comparisons of the lengths would say the same, but would leave that to search.
        """
        if not (longest := int(self._room.max(initial=0))):
            return as_expr(np.ones(len(values), np.int64))
        numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
        _check_size(len(numbers) * longest**2)
        tables, table_of = np.array([_table(value, fits, longest) for value in numbers]), [*map(numbers.get, values)]
        # An arm is followed one step past its greatest length that fits, and the rest is left out of the model.
        most = (tables.any(axis=(1, 3)) * np.arange(1, longest + 1)).max(axis=1)[table_of] + 1
        reach = self.reaching(most)
        ends = reach & ~padded(reach[..., 1:], ((0, 0), (0, 0), (0, 1)))
        supports = self._supports(tables[..., : reach.shape[2], : reach.shape[2]], table_of)
        partners = shapes.take(ends, supports.clip(0), supports >= 0).sum(axis=-1)
        return (ends <= partners).all(axis=(1, 2))

    def _supports(self, tables: Flags, table_of: Sequence[Any]) -> Ints:
        """For each dot, direction and length, the flat positions of the other arms' lengths that fit it, or -1."""
        dots, length, way = len(table_of), tables.shape[-1], np.arange(4)
        width = max(int(tables.sum(axis=-1).max()), 1)
        _check_size(dots * 4 * length * 3 * width)
        fitting = np.sort(np.where(tables, np.arange(length), length))[..., :width][table_of]
        supports, has_room = [], np.arange(length)[:, None] < self._room[..., None]
        for turn in 1, 2, 3:  # the first is the opposite direction
            other, lengths = way ^ turn, fitting[:, None, int(turn == 1)]
            is_there = (lengths < np.minimum(self._room[:, other, None], length)) & has_room
            starts = (np.arange(dots)[:, None] * 4 + other)[..., None, None] * length
            supports.append(np.where(is_there, starts + lengths, -1))
        return np.concatenate(supports, axis=-1)


def _table(value: Hashable, fits: Fits, longest: int) -> Flags:
    """At a turn and then in a straight line, whether each two lengths from 1 fit, in whichever order."""
    is_straight, one, other = np.indices((2, longest, longest))
    table = np.broadcast_to(np.asarray(fits(value, one + 1, other + 1, is_straight == 1), bool), one.shape)
    return np.array(table | table.swapaxes(1, 2))


def running(combine: Callable[[Expr, Expr], Expr], values: Expr) -> Expr:
    """Each entry combined with all before it on the last axis. Sklansky's scan keeps the expression shallow."""
    place = np.arange(values.shape[-1])
    for level in range(max(len(place) - 1, 0).bit_length()):
        later = np.flatnonzero(place >> level & 1)
        merged = combine(values[..., (later >> level << level) - 1], values[..., later])
        index = shapes.positions(values)
        index[..., later] = values.size + shapes.positions(merged)
        values = shapes.take(Join([values, merged]), index)
    return values
