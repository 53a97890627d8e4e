"""Pieces: the connected parts of some cells, or of a board that borders divide, and the conditions on them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model import shapes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.base import flags
from puzzlekit.model.constraints.connected import connected, edges_of
from puzzlekit.model.constraints.piece_rules import OneEach, PieceCount, PieceSizes, PieceTotals, Together, row_of
from puzzlekit.model.expr import Expr, Operand
from puzzlekit.model.functions import implies
from puzzlekit.model.graph import Graph
from puzzlekit.model.nodes import Constant, as_expr
from puzzlekit.model.places import Groups

Places = Iterable[tuple[int, int]] | Iterable[int]
"""Cells of a grid, or the numbers of nodes."""


def pieces(nodes: Operand, edges: Iterable[tuple[int, int]] | None = None, links: Operand = 1) -> "Pieces":
    """The connected parts of the true nodes. The arguments are those of `connected`."""
    members = flags(nodes, "pieces()")
    pairs = edges_of(members, edges, "pieces()")
    return Pieces(members, _spread(flags(links, "pieces()"), (len(pairs),), "links"), Graph(members.size, pairs))


def division(right: Operand, below: Operand) -> "Pieces":
    """The pieces into which borders cut a grid. `right` is rows by cols-1 and `below` is rows-1 by cols."""
    upright, level = flags(right, "division()"), flags(below, "division()")
    if len(upright.shape) != 2 or level.shape != (upright.shape[0] - 1, upright.shape[1] + 1):
        raise ModelError(f"division() needs shapes (r, c-1) and (r-1, c), not {upright.shape} and {level.shape}")
    return pieces(np.ones((upright.shape[0], level.shape[1]), np.int64), links=row_of(~upright, ~level))


class Pieces:
    """What `pieces` and `division` return. Each method gives a condition for `Model.rule`."""

    def __init__(self, nodes: Expr, links: Expr, graph: Graph) -> None:
        self._nodes, self._links, self._graph = nodes, links, graph

    def have_size(self, sizes: Operand, at: Places | None = None) -> Expr:
        """For each of the cells `at`, or for every cell: its piece has that size. A cell in no piece has size 0."""
        anchors = np.arange(self._graph.count) if at is None else self._numbers(at)
        shape = self._nodes.shape if at is None else anchors.shape
        return PieceSizes(self._row(), _spread(as_expr(sizes), shape, "sizes"), self._graph, anchors)

    def have_total(self, totals: Operand, at: Iterable[Places]) -> Expr:
        """For each group of cells in `at`: the pieces that hold any of them have so many cells in all."""
        groups, count = [self._numbers(group) for group in at], self._graph.count
        # A group is one more node, from which a walk may step to its cells. It counts itself too.
        steps = [(count + place, cell) for place, group in enumerate(groups) for cell in group.tolist()]
        edges = np.concatenate([self._graph.edges, np.array(steps, np.int64).reshape(-1, 2)])
        sources, links = (Constant(np.ones(len(each), np.int64)) for each in (groups, steps))
        sizes = _spread(as_expr(totals), sources.shape, "totals") + 1
        graph = Graph(count + len(groups), edges, sources=len(groups))
        return PieceTotals(row_of(self._nodes, sources, self._links, links), sizes, graph)

    def hold_one_each(self, cells: Places, most: Sequence[int | str] | None = None) -> Expr:
        """Each of the cells is in a piece, and each piece holds exactly one of them.

        `most` has the greatest size of each one's piece, or "?" for no limit. It makes solving much faster.
        """
        anchors, count = self._numbers(cells), self._graph.count
        limits = ["?"] * len(anchors) if most is None else most
        if len(limits) != len(anchors) or len(set(anchors.tolist())) < len(anchors):
            raise ModelError("hold_one_each() takes cells that all differ, and in `most` a size for each")
        sizes = np.array([count if limit == "?" else min(int(limit), count) for limit in limits], np.int64)
        return OneEach(self._row(), self._graph, anchors, sizes)

    def join(self, pairs: Iterable[Places], just_when: Operand = 1) -> Expr:
        """The two cells of each pair are in one piece just when that pair's condition is true."""
        listed = [self._numbers(pair) for pair in pairs]
        if any(len(pair) != 2 for pair in listed):
            raise ModelError("join() takes a list of pairs of cells")
        wanted = _spread(flags(just_when, "join()"), (len(listed),), "conditions")
        return Together(self._row(wanted), self._graph, np.array(listed, np.int64).reshape(-1, 2))

    def number(self, count: Operand) -> Expr:
        """There are so many pieces."""
        return PieceCount(self._row(_spread(as_expr(count), (), "counts")), self._graph)

    def reach(self, cells: Places | None = None) -> Expr:
        """Each piece holds at least one of the cells or, if none are named, touches the edge of the grid."""
        if cells is not None:
            goals = self._numbers(cells)
        elif len(self._nodes.shape) == 2:
            is_outer = np.ones(self._nodes.shape, bool)
            is_outer[1:-1, 1:-1] = False
            goals = np.flatnonzero(is_outer)
        else:
            raise ModelError("only a grid has an edge; give reach() the nodes that every piece must reach")
        # They reach the goals just when they are all connected to one more node that is beside every goal.
        edges = np.concatenate([self._graph.edges, np.column_stack([goals, np.full_like(goals, self._graph.count)])])
        return connected(row_of(self._nodes, as_expr(1)), edges, row_of(self._links, Constant(np.ones_like(goals))))

    def have_no_loose_ends(self) -> Expr:
        """No border runs between two cells of one piece."""
        return Together(self._row(self._joined()), self._graph, self._graph.edges)

    def agree(self, values: Operand) -> Expr:
        """For each edge: if it joins two cells, they have the same value. So a piece has one value throughout."""
        first, second = self._at_ends(values)
        return implies(self._joined(), first == second)

    def neighbours(self, values: Operand) -> tuple[Expr, Expr, Expr]:
        """For each edge: whether a border there parts two true cells, and the values on its two sides."""
        first, second = self._at_ends(self._nodes)
        return ~self._links & first & second, *self._at_ends(values)

    def _joined(self) -> Expr:
        first, second = self._at_ends(self._nodes)
        return self._links if self._nodes._low else self._links & first & second

    def _at_ends(self, values: Operand) -> tuple[Expr, Expr]:
        flat = _spread(as_expr(values), self._nodes.shape, "values").ravel()
        return flat[self._graph.edges[:, 0]], flat[self._graph.edges[:, 1]]

    def _row(self, *rest: Expr) -> Expr:
        return row_of(self._nodes, self._links, *rest)

    def _numbers(self, places: Any) -> Ints:
        if isinstance(places, np.ndarray) and places.dtype == bool and places.shape == self._nodes.shape:
            return np.flatnonzero(places)
        listed: list[Any] = [(place,) if isinstance(place, int | np.integer) else place for place in places]
        shape = (self._graph.count,) if listed and len(listed[0]) == 1 else self._nodes.shape
        return Groups.of(shape, [listed]).index.ravel()


def _spread(values: Expr, shape: tuple[int, ...], noun: str) -> Expr:
    if values.shape not in ((), shape):
        raise ModelError(f"a rule on pieces needs {noun} of shape {shape}, or one for all, not {values.shape}")
    return values if values.shape == shape else shapes.take(values, np.zeros(shape, np.int64))
