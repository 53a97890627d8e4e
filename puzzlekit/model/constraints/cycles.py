"""Cycles in any graph: the true links make exactly one simple cycle, or make none at all."""

from collections.abc import Iterable, Iterator

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model.arguments import number_rows
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.base import Global, Workspace, flags
from puzzlekit.model.constraints.connected import connected
from puzzlekit.model.expr import Expr, Operand
from puzzlekit.model.nodes import Join
from puzzlekit.model.places import Groups

Pairs = Iterable[tuple[int, int]] | Ints


def single_cycle(links: Operand, edges: Pairs, *, or_none: bool = False) -> Expr:
    """The true links make exactly one cycle, which passes no node twice. With `or_none`, they may also all be false.

    `edges` are pairs of node numbers, and `links` has a condition for each.
    """
    there = flags(links, SingleCycle.name).ravel()
    return SingleCycle(there, _pairs(edges, there.size, SingleCycle.name), or_none)


def acyclic(links: Operand, edges: Pairs, *, faces: Pairs | None = None) -> Expr:
    """The true links make no cycle. `edges` are pairs of node numbers, and `links` has a condition for each.

    For a graph that is drawn without crossings, `faces` numbers the two faces that each edge lies between. It makes
    the constraint far easier to solve.
    """
    there = flags(links, Acyclic.name).ravel()
    dual = None if faces is None else _pairs(faces, there.size, Acyclic.name)
    return Acyclic(there, _pairs(edges, there.size, Acyclic.name), dual)


class SingleCycle(Global):
    """A row has a link for each edge."""

    name = "single_cycle()"

    def __init__(self, operand: Expr, edges: Ints, or_none: bool) -> None:
        super().__init__(operand)
        self.edges, self.or_none = edges, or_none

    def decompose(self, row: Expr, new: Workspace) -> Iterator[Expr]:
        """Each node has two links or none, and those that have two are in one piece."""
        if not self.or_none:
            yield row.any()
        if len(self.edges):
            ends = Join([row, row])[arcs_leaving(self.edges)]
            visited = new.define(ends.any(axis=-1))
            yield ends.sum(axis=-1) == 2 * visited
            yield connected(visited, self.edges, row)


class Acyclic(Global):
    """A row has a link for each edge."""

    name = "acyclic()"

    def __init__(self, operand: Expr, edges: Ints, faces: Ints | None) -> None:
        super().__init__(operand)
        self.edges, self.faces = edges, faces

    def decompose(self, row: Expr, new: Workspace) -> Iterator[Expr]:
        """In the plane, only a cycle can cut some faces off from the rest.

        In any other graph, each node has a depth and at most one link to a node that is no deeper. The deepest node
        of a cycle would have two.
        """
        if not len(self.edges):
            return
        if self.faces is not None:
            yield connected(np.ones(self.faces.max() + 1, bool), self.faces, ~row)
            return
        count = int(self.edges.max()) + 1
        depth = new.helper(count, range(count))
        tails, heads = np.concatenate([self.edges, self.edges[:, ::-1]]).T
        upward = Join([row, row]) & (depth[heads] <= depth[tails])
        yield upward[arcs_leaving(self.edges)].sum(axis=-1) <= 1


def arcs_leaving(edges: Ints) -> Groups:
    """For each node, the arcs that leave it. The arcs are all the edges forwards, and then all of them backwards."""
    tails = edges.T.ravel()
    degrees = np.bincount(tails)
    index = np.full((len(degrees), degrees.max()), -1)
    index[np.arange(index.shape[1]) < degrees[:, None]] = np.argsort(tails, kind="stable")
    return Groups(tails.shape, index)


def _pairs(pairs: Pairs, count: int, user: str) -> Ints:
    """The pairs, with their numbers closed up so that every number from 0 is in use."""
    listed = number_rows(pairs, 2, f"{user} takes each edge as two numbers")
    if len(listed) != count:
        raise ModelError(f"{user} has {count} links, but {len(listed)} pairs of numbers")
    return np.unique(listed.ravel(), return_inverse=True)[1].reshape(-1, 2)
