"""What a plugin's rules can say of lines that join the dots of a grid. See docs/blocks/lines.md."""

import operator
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit.model import shapes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.cycles import acyclic, single_cycle
from puzzlekit.model.constraints.joins_alike import JoinsAlike
from puzzlekit.model.constraints.loop import single_loop
from puzzlekit.model.expr import Expr
from puzzlekit.model.model import Model
from puzzlekit.model.nodes import Join, as_expr
from puzzlekit.model.numpy_functions import padded
from puzzlekit.model.places import Cell, Groups, side_by_side
from puzzlekit.puzzle.grid import Cells, Grid

STEPS = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)])
"""Left, right, up and down: the order of the lines at a dot."""


class Lines:
    """What `rules` is given for `Edges` or `Paths`: lines that join dots, which are corners or the middles of cells."""

    def __init__(self, horizontal: Expr, vertical: Expr, name_dot: Callable[[int, int], str]) -> None:
        self.horizontal, self.vertical, self._name_dot = horizontal, vertical, name_dot
        self._between = Grid(vertical.shape[0], horizontal.shape[1])
        self._dots = Grid(horizontal.shape[0], vertical.shape[1])

    @property
    def ends(self) -> Expr:
        """For each dot, the lines to its left and right, above and below it, along a new last axis."""
        return self._between.ends(self.horizontal, self.vertical)

    @property
    def sides(self) -> Expr:
        """For each square between four dots, its top, bottom, left and right sides, along a new last axis."""
        return self._between.sides(self.horizontal, self.vertical)

    @property
    def visited(self) -> Expr:
        """For each dot, whether a line reaches it."""
        return self.ends.any(axis=2)

    def straight(self, dots: Cells | None = None) -> Expr:
        """For each of the dots, or for the whole grid, whether a line goes straight through and no other meets it."""
        left, right, up, down = self._leaving(dots)
        return (left == right) & (up == down) & (left != up)

    def turns(self, dots: Cells | None = None) -> Expr:
        """For each of the dots, or for the whole grid, whether a line turns there and no other meets it."""
        left, right, up, down = self._leaving(dots)
        return (left != right) & (up != down)

    def arms(self, dots: Cells, most: int | None = None) -> Expr:
        """For each of the dots, how many steps a line runs straight to the left, right, up and down, up to `most`."""
        rows, cols = self._dots.shape
        row, col = np.divmod(self._dots.each(dots).index, cols)
        along = STEPS[:, :, None] * np.arange(max(rows, cols) - 1 if most is None else most)
        # The last line in each direction is the one beyond the edge, which is never drawn.
        row, col = (row[..., None] + along[:, 0]).clip(0, rows - 1), (col[..., None] + along[:, 1]).clip(0, cols - 1)
        steps = shapes.take(self._or_blank, self._places[row, col, np.arange(4)[:, None]])
        return _running(operator.and_, steps).sum(axis=-1)

    @property
    def inside(self) -> Expr:
        """For each square between four dots, whether the loop encloses it: an odd number of lines lie to its left."""
        return _running(operator.ne, self.vertical[:, :-1])

    @property
    def enclosed(self) -> Expr:
        """For each dot, whether the loop goes round it without touching it."""
        return padded(self.inside, ((0, 1), (0, 1))) & ~self.visited

    def crossings(self, rooms: ArrayLike) -> Expr:
        """For each room on a board of labels, in the order of `Grid.regions`, how many lines cross its border."""
        room_of = np.ravel(self._dots.labels(regions := self._dots.regions(rooms)))[self._edges]
        border: list[list[tuple[int]]] = [[] for _ in range(len(regions) + 1)]  # the last is for dots in no room
        for edge in np.flatnonzero(room_of[:, 0] != room_of[:, 1]).tolist():
            for room in room_of[edge].tolist():
                border[room].append((edge,))
        return self._links[Groups.of(self._links.shape, border[:-1])].sum(axis=1)

    def form_one_loop(self, model: Model, *, or_none: bool = False) -> None:
        """State that the lines make one loop, which never touches itself. With `or_none`, there may be no line."""
        self._go_on(model, "the loop", self._dots.mask([]))
        if or_none:
            loop = single_cycle(self._links, self._edges, or_none=True)
        else:
            loop = single_loop(self.horizontal, self.vertical)
        model.rule("the lines make one loop", loop)

    def form_no_loop(self, model: Model) -> None:
        """State that no lines close a loop."""
        face = np.pad(np.arange(1, self._between.rows * self._between.cols + 1).reshape(self._between.shape), 1)
        beside = (face[:-1, 1:-1], face[1:, 1:-1]), (face[1:-1, :-1], face[1:-1, 1:])
        faces = np.concatenate([np.stack(pair, axis=-1).reshape(-1, 2) for pair in beside])
        model.rule("no line closes a loop", acyclic(self._links, self._edges, faces=faces))

    def join_pairs(self, model: Model, ends: Iterable[tuple[Cell, Hashable]]) -> None:
        """State that the lines are paths, each between two of the (dot, label) `ends` that have equal labels."""
        label_of, numbers = dict(ends), dict[Hashable, int]()
        is_end, labels = self._dots.mask(label_of), np.full(self._dots.shape, -1)
        for dot, label in label_of.items():
            labels[dot] = numbers.setdefault(label, len(numbers))
        arriving, name = self.ends.sum(axis=2)[is_end], self._name_dot
        model.rule(lambda dot: f"one line ends at {name(*dot)}", arriving == 1, each=self._dots.each(is_end))
        first = model._rules[-1].start
        self._go_on(model, "a line", is_end)
        model.rule("each line joins a matching pair", matching := JoinsAlike(self._links, self._edges, labels))
        self.form_no_loop(model)
        matching.with_members = range(first, model._rules[-1].stop)

    def _go_on(self, model: Model, line: str, is_end: Ints) -> None:
        """A rule on the whole grid may imply these, but they let a hint or a complaint point at a single dot."""
        ends, dots, name = self.ends[~is_end], self._dots.each(~is_end), self._name_dot
        count = ends.sum(axis=1)
        model.rule(lambda dot: f"{line} does not branch at {name(*dot)}", count <= 2, each=dots)
        model.rule(lambda dot: f"{line} does not stop at {name(*dot)}", (2 * ends <= count[:, None]).all(1), each=dots)

    def _leaving(self, dots: Cells | None) -> list[Expr]:
        places = self._places if dots is None else self._places.reshape(-1, 4)[self._dots.each(dots).index[:, 0]]
        return [shapes.take(self._or_blank, places[..., way]) for way in range(4)]

    @cached_property
    def _links(self) -> Expr:
        return Join([self.horizontal, self.vertical])

    @cached_property
    def _edges(self) -> Ints:
        return side_by_side(*self._dots.shape)

    @cached_property
    def _or_blank(self) -> Expr:
        """The lines, and then a 0 that stands for any line beyond the edge."""
        return Join([self.horizontal, self.vertical, as_expr(0)])

    @cached_property
    def _places(self) -> Ints:
        """For each dot, where its four lines are in `_or_blank`."""
        places = np.full((*self._dots.shape, 4), self._links.size)
        places[:, 1:, 0] = places[:, :-1, 1] = shapes.positions(self.horizontal)
        places[1:, :, 2] = places[:-1, :, 3] = shapes.positions(self.vertical) + self.horizontal.size
        return places


def _running(combine: Callable[[Expr, Expr], Expr], values: Expr) -> Expr:
    """Each entry combined with all before it on the last axis. Sklansky's scan keeps the expression shallow."""
    place = np.arange(values.shape[-1])
    for level in range(max(len(place) - 1, 0).bit_length()):
        later = np.flatnonzero(place >> level & 1)
        merged = combine(values[..., (later >> level << level) - 1], values[..., later])
        index = shapes.positions(values)
        index[..., later] = values.size + shapes.positions(merged)
        values = shapes.take(Join([values, merged]), index)
    return values
