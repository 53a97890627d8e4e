"""The global constraints on the pieces of a graph, which are its connected components of true nodes and true links.

Every row starts with the nodes and a link for each edge. All decompose through one spanning forest.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzlekit.model import shapes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.all_different import all_different
from puzzlekit.model.constraints.base import Global, GlobalArray, Workspace
from puzzlekit.model.expr import Expr
from puzzlekit.model.functions import implies
from puzzlekit.model.graph import Graph
from puzzlekit.model.nodes import Join, Variables, as_expr
from puzzlekit.model.places import Groups


class Forest(NamedTuple):
    """For each node: whether it is true, the least node of its piece, and its piece's size. A false node is alone."""

    nodes: Expr
    label: Expr
    size: Expr

    @property
    def roots(self) -> Expr:
        return self.nodes & (self.label == np.arange(self.nodes.size))


class OnPieces(Global):
    def __init__(self, operand: Expr, graph: Graph) -> None:
        super().__init__(operand)
        self.graph = graph
        self.extra = graph.count + len(graph.edges)
        """Where the rest of a row starts, after the nodes and the links."""

    def forest(self, row: Expr, new: Workspace) -> Forest:
        """Each node but a root has one parent. It counts itself and all that are below it, which rules out cycles."""
        graph, count = self.graph, self.graph.count
        nodes, links = row[:count] >= 1, row[count : self.extra] >= 1  # the row as a whole need not be 0 or 1
        label = new.helper(count, range(max(count, 1)))
        size, below = (new.helper(count, range(1, max(count, 1) + 1)) for _ in range(2))
        upward = new.helper(len(graph.tails))
        first, second = graph.edges.T
        joined, is_root = new.define(links & nodes[first] & nodes[second]), new.define(label == np.arange(count))
        leaving = Groups(upward.shape, graph.leaving)
        entering = Groups(upward.shape, np.where(graph.leaving < 0, -1, graph.leaving ^ 1))
        new.require(label <= np.arange(count))
        new.require(implies(joined, (label[first] == label[second]) & (size[first] == size[second])))
        new.require(upward[::2] + upward[1::2] <= joined)
        new.require(upward[leaving].sum(axis=1) + is_root == 1)
        new.require(below == 1 + (upward * below[graph.tails])[entering].sum(axis=1))
        new.require((below <= size) & implies(is_root, size == below))
        return Forest(nodes, label, size)


class PieceSizes(OnPieces, GlobalArray):
    """The row ends with a size for each of the `anchors`: that of its piece, or 0 if the anchor is false."""

    name = "have_size()"

    def __init__(self, pieces: Expr, sizes: Expr, graph: Graph, anchors: Ints) -> None:
        super().__init__(row_of(pieces, sizes), graph)
        self.anchors, self.shape = anchors, sizes.shape
        self.are_answers = isinstance(sizes, Variables) and sizes.block.is_answer
        self.is_everywhere = np.array_equal(anchors, np.arange(graph.count))

    def decompose_rows(self, rows: Expr, new: Workspace) -> Expr:
        forest = self.forest(rows[0], new)
        return rows[0, self.extra :] == (forest.size * forest.nodes)[self.anchors]


class PieceTotals(PieceSizes):
    """The anchors are the sources of the graph. Each counts itself, and once each piece that it has an edge to."""

    name = "have_total()"

    def __init__(self, pieces: Expr, sizes: Expr, graph: Graph) -> None:
        super().__init__(pieces, sizes, graph, np.arange(graph.count - graph.sources, graph.count))
        self.inner = Graph(graph.count, graph.edges[(graph.edges < graph.count - graph.sources).all(axis=1)])
        """The graph in which the pieces lie. Its edges come first in the whole graph."""
        self.groups = graph.neighbours[self.anchors]
        """For each anchor, the nodes whose pieces it counts, padded with -1."""

    def decompose_rows(self, rows: Expr, new: Workspace) -> Expr:
        forest, total = OnPieces(rows, self.inner).forest(rows[0], new), as_expr(1)
        labels, sizes = forest.label[self.groups.clip(0)], (forest.size * forest.nodes)[self.groups.clip(0)]
        for place, is_there in enumerate(self.groups.T >= 0):
            is_new = ((labels[:, :place] != labels[:, place, None]) | (self.groups[:, :place] < 0)).all(axis=1)
            total = total + sizes[:, place] * (is_new & is_there)
        return rows[0, self.extra :] == total


class OneEach(OnPieces):
    """The `anchors` are true, and each piece holds exactly one of them and has at most that one's number in `most`."""

    name = "hold_one_each()"

    def __init__(self, operand: Expr, graph: Graph, anchors: Ints, most: Ints) -> None:
        super().__init__(operand, graph)
        self.anchors, self.most = anchors, most

    def decompose(self, row: Expr, new: Workspace) -> Iterator[Expr]:
        forest = self.forest(row, new)
        yield forest.nodes[self.anchors] & (forest.size[self.anchors] <= self.most)
        yield all_different(forest.label[self.anchors])
        yield forest.roots.sum() == len(self.anchors)


class Together(OnPieces):
    """The row ends with a condition for each of the `pairs`, which is true just when both are in one piece."""

    name = "join()"

    def __init__(self, operand: Expr, graph: Graph, pairs: Ints) -> None:
        super().__init__(operand, graph)
        self.pairs = pairs

    def decompose(self, row: Expr, new: Workspace) -> Iterator[Expr]:
        forest, (first, second) = self.forest(row, new), self.pairs.T
        yield row[self.extra :] == (forest.nodes[first] & (forest.label[first] == forest.label[second]))


class PieceCount(OnPieces):
    """The row ends with the number of pieces."""

    name = "number()"

    def decompose(self, row: Expr, new: Workspace) -> Iterator[Expr]:
        yield self.forest(row, new).roots.sum() == row[-1]


def row_of(*parts: Expr) -> Expr:
    return shapes.unpadded(Join([part for part in parts if part.size] or parts), "a rule on pieces")
