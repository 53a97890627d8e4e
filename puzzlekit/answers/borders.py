"""The answer that divides a board: a border, or none, between each two neighbouring cells."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from puzzlekit.answers.base import Outside
from puzzlekit.answers.lines import BetweenCells
from puzzlekit.fields.base import Values
from puzzlekit.fields.dots import Dot, Dots
from puzzlekit.formats.regions import regions_within
from puzzlekit.model.blocks import Flags
from puzzlekit.model.expr import Expr
from puzzlekit.model.model import Givens, Model
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.marks import Answer
from puzzlekit.puzzle.scene import Scene


class Borders(BetweenCells):
    """Borders that part neighbouring cells: the arrays `right` and `below`, which `rules` is given as a pair.

    The cells of the fields in `outside` are holes. A border always parts a hole from a cell, whatever a player enters.
    With `dots`, a finished answer may have borders inside a piece. They are ignored unless they touch one of the dots.
    """

    _arrays = ("right", "below")

    def __init__(self, *, outside: Outside = (), dots: Dots | None = None) -> None:
        super().__init__(outside)
        self._dots = dots

    def _declare(self, model: Model, grid: Grid, values: Values, givens: Givens | None) -> tuple[Expr, Expr]:
        holes, first = self._closed(grid, values), model._size
        right = _array(model, "right", holes[:, :-1], holes[:, 1:])
        below = _array(model, "below", holes[:-1], holes[1:])
        if holes.any() or self._dots:
            model._as_meant = partial(_as_meant, grid, holes, values[self._dots._name] if self._dots else None, first)
        return right, below

    def _draw(self, scene: Scene, answer: Answer) -> None:
        scene.borders(answer)

    def _phrase(self, values: tuple[int, ...], negated: bool) -> str:
        return "a border parts {}" if bool(values[0]) != negated else "no border parts {}"


def _array(model: Model, name: str, one: Flags, other: Flags) -> Expr:
    """`one` and `other` say whether there is a hole on each side of each edge."""
    if not (one | other).any():
        return model.answer(name, one.shape)
    domains = [[[(0, 1), (1,), (0,)][holes] for holes in row] for row in (one.astype(int) + other).tolist()]
    return model.answer(name, one.shape, domains)


def _as_meant(
    grid: Grid, holes: Flags, dots: Sequence[Dot] | None, first: int, entries: dict[int, int]
) -> dict[int, int]:
    """A player's entries, with the borders of holes put right and the harmless ones rubbed out.

    `first` is the number of the variable of the first edge.
    """
    pairs = grid.pairs().index
    at_hole = holes.ravel()[pairs].sum(axis=1)
    entries = entries | {first + edge: int(at_hole[edge] == 1) for edge in np.flatnonzero(at_hole).tolist()}
    drawn = np.array([entries.get(first + edge, -1) for edge in range(len(pairs))], object)
    if dots is None or not set(drawn) <= {0, 1}:
        return entries
    right, below = np.split(drawn.astype(bool), [grid.rows * (grid.cols - 1)])
    labels = np.ravel(regions_within(right.reshape(grid.rows, grid.cols - 1), below.reshape(grid.rows - 1, grid.cols)))
    touched = {(one, other) for dot in dots for one in dot.cells for other in dot.cells}
    inner = np.flatnonzero(labels[pairs[:, 0]] == labels[pairs[:, 1]]).tolist()
    sides = grid.pairs()
    return entries | {first + edge: 0 for edge in inner if sides[edge] not in touched}
