"""Connectivity: any two true nodes of a graph are joined by a path of true nodes and true links."""

from collections.abc import Iterable, Iterator

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model import hexagons, shapes
from puzzlekit.model.arguments import number_rows
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.base import Global, Workspace, flags
from puzzlekit.model.expr import Expr, Operand
from puzzlekit.model.functions import implies
from puzzlekit.model.nodes import Join
from puzzlekit.model.places import Groups, side_by_side


def connected(nodes: Operand, edges: Iterable[tuple[int, int]] | None = None, links: Operand = 1) -> Expr:
    """The true nodes, if any, are all in one piece.

    A grid's cells touch side to side. Any other graph lists its `edges` as pairs of node numbers, and may say with
    `links`, a condition for each edge, which of them are there.
    """
    members = flags(nodes, "connected()")
    pairs = edges_of(members, edges, "connected()")
    there = flags(links, "connected()")
    if there.shape not in ((), (len(pairs),)):
        raise ModelError(f"connected() has {len(pairs)} edges, but links of shape {there.shape}")
    there = shapes.take(there, np.broadcast_to(shapes.positions(there), len(pairs)))
    return Connected(Join([members, there]), pairs)


class Connected(Global):
    """A row is the nodes, and then a link for each edge."""

    name = "connected()"

    def __init__(self, operand: Expr, edges: Ints) -> None:
        super().__init__(operand)
        self.edges = edges

    def decompose(self, row: Expr, new: Workspace) -> Iterator[Expr]:
        """A spanning tree: one true node has depth 0, and each other one is linked to a true node of less depth."""
        count = row.size - len(self.edges)
        nodes, links = row[:count], row[count:]
        depth = new.helper(count, range(max(count, 1)))
        yield (nodes & (depth == 0)).sum() <= 1
        tails, heads = np.concatenate([self.edges, self.edges[:, ::-1]]).astype(np.int64).T
        upward = Join([links, links]) & nodes[heads] & (depth[heads] < depth[tails])
        leaving: list[list[tuple[int]]] = [[] for _ in range(count)]
        for arc, tail in enumerate(tails.tolist()):
            leaving[tail].append((arc,))
        yield implies(nodes & (depth > 0), upward[Groups.of(upward.shape, leaving)].any(axis=-1))


def edges_of(nodes: Expr, edges: Iterable[tuple[int, int]] | None, user: str) -> Ints:
    """The edges that a rule lists or, if it lists none, those between the cells that share a side."""
    if edges is not None:
        pairs = number_rows(edges, 2, f"{user} takes each edge as two node numbers")
        if pairs.size and not 0 <= pairs.min() <= pairs.max() < nodes.size:
            raise ModelError(f"{user} has nodes 0 to {nodes.size - 1}, but an edge names another")
        return pairs.astype(np.int64)
    if len(nodes.shape) not in (1, 2):
        raise ModelError(f"{user} needs a grid or a list of edges, not an array of shape {nodes.shape}")
    if len(nodes.shape) == 2 and nodes._origin and (board := nodes._origin.hexagons):
        if nodes.shape != board:
            raise ModelError(f"on hexagons, {user} needs the whole board or a list of edges; use & to keep to a part")
        return hexagons.touching(*board)
    return side_by_side(*(1, *nodes.shape)[-2:])
