"""A graph whose nodes and links are literals, and the pieces that one SAT model makes of it."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.backends.sat.connectivity import components
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.graph import Graph


class LiteralGraph:
    def __init__(self, graph: Graph, literals: Ints) -> None:
        """`literals` has the nodes and then a link for each edge."""
        self.graph, self.nodes, self.links = graph, literals[: graph.count], literals[graph.count :]
        self.arc_links = self.links.repeat(2)

    @cached_property
    def exits(self) -> list[list[tuple[int, int, int]]]:
        """For each node, its neighbours, each with the literals of the link and of the neighbour."""
        heads = self.graph.heads
        arcs = list(zip(heads.tolist(), self.arc_links.tolist(), self.nodes[heads].tolist(), strict=True))
        return [[arcs[arc] for arc in row if arc >= 0] for row in self.graph.leaving.tolist()]


class Partition:
    """`labels` has the least node of each node's piece, and `sizes` that piece's size, which is 0 for a false node."""

    def __init__(self, graph: LiteralGraph, model: Flags) -> None:
        self._graph, self._truth = graph, model.data
        self.present = present = model[graph.nodes]
        first, second = graph.graph.edges.T
        inner = graph.graph.count - graph.graph.sources
        joined = model[graph.links] & present[first] & present[second] & (first < inner)
        self.labels = components(len(present), first[joined], second[joined])
        self.sizes = np.bincount(self.labels[present], minlength=len(present))[self.labels]
        if graph.graph.sources:  # each counts itself, and once each piece that it has an edge to
            met = np.sort(np.append(self.labels, -1)[graph.graph.neighbours[inner:]], axis=1)
            self.sizes[inner:] += (self.sizes[met] * (np.diff(met, prepend=-1) != 0)).sum(axis=1)

    def tree(self, root: int, size: int = -1, goal: int = -1) -> dict[int, tuple[int, int, int]]:
        """A breadth-first tree of the root's piece, as far as `size` nodes or the `goal`.

        It gives each node's parent, and the literals of the link to that and of the node.
        """
        truth, exits = self._truth, self._graph.exits
        found, queue = {root: (root, TRUE, int(self._graph.nodes[root]))}, [root]
        for node in queue:
            for head, link, there in exits[node]:
                if len(queue) == size or goal in found:
                    return found
                if head not in found and truth[link] and truth[there]:
                    found[head] = node, link, there
                    queue.append(head)
        return found

    def breaks(self, root: int, size: int) -> set[int]:
        """Literals of which one must be true, unless the root's piece has at least that size."""
        return {-literal for _, link, there in self.tree(root, size).values() for literal in (link, there)}

    def breaks_path(self, start: int, goal: int) -> set[int]:
        """Literals of which one must be true, unless the two are in one piece."""
        tree, literals = self.tree(start, goal=goal), {-int(self._graph.nodes[start])}
        while goal != start:
            goal, link, there = tree[goal]
            literals |= {-link, -there}
        return literals

    def doors(self, root: int) -> set[int]:
        """Literals of which one must be true if the root's piece has a node that it lacks in this model."""
        truth, piece = self._truth, self.tree(root)
        ways = (way for node in piece for way in self._graph.exits[node] if way[0] not in piece)
        return {there if truth[link] else link for _, link, there in ways}


def tidy(clauses: Iterable[Iterable[int]], known: Ints) -> list[list[int]]:
    """Each clause once, and without the literals that are sure to be false."""
    truth = known.data
    kept = (tuple(sorted({literal for literal in clause if truth[literal] >= 0})) for clause in clauses)
    return [list(clause or [FALSE]) for clause in dict.fromkeys(kept)]
