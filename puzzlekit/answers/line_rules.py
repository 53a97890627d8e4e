"""What a plugin's rules can say of lines that join the dots of a grid. See docs/blocks/lines.md."""

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit.answers.line_arms import WAYS, Arms, Fits, running
from puzzlekit.blocks.rooms import RoomLayout
from puzzlekit.blocks.sight import rays
from puzzlekit.model import shapes
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.cycles import acyclic, single_cycle
from puzzlekit.model.constraints.joins_alike import JoinsAlike
from puzzlekit.model.constraints.loop import single_loop
from puzzlekit.model.expr import Expr
from puzzlekit.model.model import Model
from puzzlekit.model.nodes import Join, as_expr
from puzzlekit.model.numpy_functions import padded
from puzzlekit.model.places import Cell, Groups, side_by_side
from puzzlekit.puzzle.grid import Cells, Grid


class Lines:
    """What `rules` is given for `Edges` or `Paths`: lines that join dots, which are corners or the middles of cells."""

    def __init__(
        self, horizontal: Expr, vertical: Expr, name_dot: Callable[[int, int], str], is_open: Flags | None = None
    ) -> None:
        self.horizontal, self.vertical, self._name_dot = horizontal, vertical, name_dot
        self._between = Grid(vertical.shape[0], horizontal.shape[1])
        self._dots = Grid(horizontal.shape[0], vertical.shape[1])
        self._is_open = ~self._dots.mask([]) if is_open is None else is_open

    @classmethod
    def within(cls, borders: tuple[Expr, Expr]) -> "Lines":
        """The lines that join each two neighbouring cells which no border parts."""
        return cls(~borders[0], ~borders[1], lambda row, col: str(Cell(row, col)))

    @cached_property
    def ends(self) -> Expr:
        """For each dot, the lines to its left and right, above and below it, along a new last axis."""
        return self._between.ends(self.horizontal, self.vertical)

    @property
    def sides(self) -> Expr:
        """For each square between four dots, its top, bottom, left and right sides, along a new last axis."""
        return self._between.sides(self.horizontal, self.vertical)

    @cached_property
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

    def passes(self, dots: Cells) -> Expr:
        """For each of the dots, whether one line passes through it. As a rule, this says more than `visited`."""
        return self.ends.reshape(-1, 4)[self._dots.each(dots).index[:, 0]].sum(axis=1) == 2

    def between(self, pairs: Groups) -> Expr:
        """For each two neighbouring dots, whether a line joins them."""
        return self._links[self._link_numbers(pairs)]

    def arms(self, dots: Cells, most: int | None = None) -> Expr:
        """For each of the dots, how many steps a line runs straight to the left, right, up and down, up to `most`."""
        return self._arms(dots).reaching(most).sum(axis=-1)

    def arms_fit(self, clues: Iterable[tuple[Cell, Hashable]], fits: Fits) -> Expr:
        """For each (dot, value), whether `fits(value, one, other, is_straight)` holds of a line through the dot.

        It is called with arrays: the lengths of the line's two arms, and whether they are in a straight line.
        """
        value_at = dict(clues)
        return self._arms(list(value_at)).fitting(list(value_at.values()), fits)

    def ahead(self, dots: Cells, directions: Sequence[str]) -> Expr:
        """For each of the dots, how many steps the lines take in its direction, between it and the edge."""
        ways = np.array([WAYS.index(direction) for direction in directions], int)[:, None]
        beyond = rays(self._dots, dots, directions).index
        steps = self._places.reshape(-1, 4)[beyond, ways ^ 1]  # the line by which each dot of the ray is reached
        return self._links[Groups(self._links.shape, np.where(beyond < 0, -1, steps))].sum(axis=1)

    @cached_property
    def inside(self) -> Expr:
        """For each square between four dots, whether the loop encloses it: an odd number of lines lie to its left."""
        return running(operator.ne, self.vertical[:, :-1])

    @property
    def enclosed(self) -> Expr:
        """For each dot, whether the loop goes round it without touching it."""
        return padded(self.inside, ((0, 1), (0, 1))) & ~self.visited

    def crossings(self, rooms: ArrayLike) -> Expr:
        """For each room on a board of labels, in the order of `Grid.regions`, how many lines cross its border.

        A line across a loose border of a `RoomLayout` both leaves the room and enters it.
        """
        regions = self._dots.regions(rooms)
        room_at = np.full(self._is_open.size + 1, -1)  # the last entry takes the padding of the groups
        room_at[regions.index] = np.arange(len(regions))[:, None]
        room_of = room_at[self._edges]
        parted = room_of[:, 0] != room_of[:, 1]
        if isinstance(rooms, RoomLayout):
            parted[self._link_numbers(rooms.borders)] = True
        border: list[list[tuple[int]]] = [[] for _ in range(len(regions) + 1)]  # the last is for dots in no room
        for edge in np.flatnonzero(parted).tolist():
            for room in room_of[edge].tolist():
                border[room].append((edge,))
        return self._links[Groups.of(self._links.shape, border[:-1])].sum(axis=1)

    def form_one_loop(self, model: Model, *, or_none: bool = False, everywhere: bool = False) -> None:
        """State that the lines make one loop, which never touches itself. With `or_none`, there may be no line.

        With `everywhere`, the loop passes through every dot that a line may enter.
        """
        is_passed = self._is_open & everywhere
        if everywhere:
            name, dots = self._name_dot, self._dots.each(is_passed)
            model.rule(lambda dot: f"the loop passes through {name(*dot)}", self.passes(is_passed), each=dots)
        self._go_on(model, "the loop", is_passed)
        if or_none and not is_passed.any():
            loop = single_cycle(self._links, self._edges, or_none=True)
        else:
            loop = single_loop(self.horizontal, self.vertical)
        model.rule("the lines make one loop", loop)
        self._tie_measures(model)

    def form_loop_round(self, model: Model, shaded: Expr, *, outside: bool = False) -> None:
        """State that no two shaded cells share a side, and that one loop passes through all the other open cells.

        With `outside`, the loop encloses no shaded cell.
        """
        pairs, is_open, cells = self._dots.pairs(), self._is_open, self._dots.each(self._is_open)
        model.rule("{} and {} are not both shaded", shaded[pairs].sum(axis=1) <= 1, each=pairs)
        filled = (self.ends.sum(axis=2) + 2 * shaded)[is_open] == 2
        model.rule("either {} is shaded or the loop passes through it", filled, each=cells)
        if outside:
            model.rule("{} is not both shaded and inside the loop", ~(shaded & self.enclosed)[is_open], each=cells)
        self.form_one_loop(model, or_none=not is_open.ravel()[pairs.index].all(axis=1).any())

    def visit_rooms_once(self, model: Model, rooms: RoomLayout, *, or_never: bool = False) -> None:
        """State that a loop visits each room once, or with `or_never` at most once."""
        # As plain cells, these would pass for the clues that stand in them, and be dropped with those.
        crossings, firsts = self.crossings(rooms), self._dots.each(rooms.firsts)
        if or_never or len(rooms.cells) == 1:  # the loop never leaves a room that is the whole board
            model.rule("the loop enters the room at {} at most once", crossings <= 2, each=firsts)
        else:
            model.rule("the loop visits the room at {} exactly once", crossings == 2, each=firsts)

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

    def _tie_measures(self, model: Model) -> None:
        """State what a loop implies of the measures that the rules have used, so that these lead back to the lines."""
        name, edges = self._name_dot, Groups(self._dots.shape, self._edges)
        if "visited" in vars(self):
            has_two = self.ends.sum(axis=2) == 2 * self.visited
            model.rule(lambda row, col: f"the loop has two lines at {name(row - 1, col - 1)}, or none", has_two)
        if "inside" in vars(self):
            face = padded(self.inside, 1)
            parted = Join([face[:-1, 1:-1] != face[1:, 1:-1], face[1:-1, :-1] != face[1:-1, 1:]])
            sentence = "the loop runs from {} to {} exactly when one side of that step is inside and the other outside"
            model.rule(lambda *ends: sentence.format(*(name(*dot) for dot in ends)), parted == self._links, each=edges)

    def _leaving(self, dots: Cells | None) -> list[Expr]:
        places = self._places if dots is None else self._places.reshape(-1, 4)[self._dots.each(dots).index[:, 0]]
        return [shapes.take(self._or_blank, places[..., way]) for way in range(4)]

    def _arms(self, dots: Cells) -> Arms:
        return Arms(self._or_blank, self._places, self._dots.each(dots).index)

    def _link_numbers(self, pairs: Groups) -> Ints:
        first, second = np.sort(pairs.index.reshape(-1, 2), axis=1).T
        way = np.where(second - first == self._dots.cols, WAYS.index("down"), WAYS.index("right"))
        return np.array(self._places.reshape(-1, 4)[first, way])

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
