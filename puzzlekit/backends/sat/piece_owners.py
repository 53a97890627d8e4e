"""One anchor to each piece, as an owner for each true node. Only an anchor that is near enough can be its owner."""

import numpy as np

from puzzlekit.backends.sat.cardinality import at_most_one
from puzzlekit.backends.sat.cnf import FALSE, TRUE, Cnf
from puzzlekit.backends.sat.grouping import alike, by_length, runs_of
from puzzlekit.backends.sat.piece_graph import LiteralGraph, Partition, tidy
from puzzlekit.backends.sat.totalizer import Unary, sum_reaches
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.piece_rules import OneEach

COUNTED = 10_000
"""Clauses that count a piece and keep it connected grow as its size times its claims. Past this, cuts do both."""


class Owners:
    """A claim is an anchor with a node that it could reach. Its literal says that the node is in its piece."""

    def __init__(self, cnf: Cnf, node: OneEach, graph: LiteralGraph, when: int) -> None:
        self._graph, self._anchors, self._most, self.when = graph, node.anchors, node.most, when
        self._places, self._nodes, distances = graph.graph.balls(node.anchors, node.most - 1, self._keepers())
        self._owns = owns = cnf.fresh(len(self._nodes))
        self._counts = np.bincount(self._places, minlength=len(node.anchors))
        self._is_counted = (node.most * self._counts <= COUNTED) & (node.most < graph.graph.count)
        arcs = graph.graph.leaving[self._nodes]
        heads = graph.graph.neighbours[self._nodes]
        self._beside = self._claims(self._places[:, None], heads)
        self._links = np.append(graph.arc_links, FALSE)[arcs]
        cnf.add(-when, owns[distances == 0])
        cnf.add(-owns, graph.nodes[self._nodes])
        cnf.add(-owns[:, None], -self._links, -graph.nodes[heads], np.append(owns, FALSE)[self._beside])
        for nodes, rivals in by_length(self._nodes, owns, graph.graph.count):
            cnf.add_any(np.column_stack([rivals, np.full(len(nodes), -when)]), graph.nodes[nodes])
            at_most_one(cnf, rivals, np.full(len(nodes), TRUE))
        self._keep_connected(cnf, distances)
        self.is_full = self._count(cnf)
        """For each anchor, whether its piece has the most that it may, or TRUE if that is not known."""

    def cuts(self, model: Flags, known: Ints, deadline: Deadline) -> list[list[int]]:
        if not model[self.when]:
            return []
        partition, off = Partition(self._graph, model), -self.when
        labels, anchors = partition.labels, self._anchors
        clauses = [
            [off, *partition.breaks(int(anchors[place]), int(self._most[place]) + 1)]
            for place in np.flatnonzero(partition.sizes[anchors] > self._most).tolist()
        ]
        is_stray = partition.present & (labels == np.arange(len(labels)))
        is_stray[labels[anchors]] = False
        for root in np.flatnonzero(is_stray).tolist():
            doors = partition.doors(root)
            clauses += [[off, -int(literal), *doors] for literal in self._graph.nodes[labels == root]]
        return tidy(clauses, known)

    def _keepers(self) -> Ints:
        """The anchor that a node must belong to if it is true, or -1. One that is beside two can belong to none."""
        graph, keepers = self._graph.graph, np.full(self._graph.graph.count, -1)
        arcs = graph.leaving[self._anchors]
        places, sides = np.nonzero(np.append(self._graph.arc_links, FALSE)[arcs] == TRUE)
        heads = graph.heads[arcs[places, sides]]
        keepers[heads] = places
        keepers[heads[keepers[heads] != places]] = -2
        keepers[self._graph.nodes == FALSE] = -2
        keepers[self._anchors] = np.arange(len(self._anchors))
        return keepers

    def _claims(self, places: Ints, nodes: Ints) -> Ints:
        """The number of each claim, or -1 if there is no such claim."""
        count = self._graph.graph.count
        keys, wanted = np.append(self._places * count + self._nodes, -1), places * count + nodes
        found = np.searchsorted(keys[:-1], wanted)
        return np.where((keys[found] == wanted) & (nodes >= 0), found, -1)

    def _keep_connected(self, cnf: Cnf, distances: Ints) -> None:
        """A node is within t steps of its anchor only if a neighbour is within t - 1. The last layer is the claim."""
        most = self._most[self._places]
        is_layered = self._is_counted[self._places] & (distances > 0)
        depths = np.where(is_layered, most - distances, 1)
        cnf.expect(int(depths.sum()) * (self._links.shape[1] + 3))
        claims, steps = runs_of(depths)
        within, is_last = self._owns[claims], steps == depths[claims] - 1
        within[~is_last] = cnf.fresh(int((~is_last).sum()))
        cnf.add(-within[~is_last], self._owns[claims[~is_last]])
        inner, starts = np.flatnonzero(distances[claims] > 0), np.cumsum(depths) - depths
        claims, steps = claims[inner], steps[inner]
        beside = self._beside[claims]
        layers = np.where(is_layered[claims, None], (distances[claims] + steps - 1)[:, None] - distances[beside], 0)
        nearer = within[starts[beside] + np.clip(layers, 0, depths[beside] - 1)]
        cnf.add_any(np.where((beside >= 0) & (layers >= 0), nearer, FALSE), within[inner])

    def _count(self, cnf: Cnf) -> Ints:
        """Anchors with like limits and about as many claims share the array operations of one totalizer."""
        is_full, counts = np.full(len(self._anchors), TRUE), self._counts
        cnf.add(np.where(self._most < 1, -self.when, TRUE))
        counted = np.flatnonzero((self._most >= 1) & self._is_counted)
        for rows in alike(np.ceil(np.log2(self._most[counted, None])).astype(np.int64)):
            places = counted[rows]
            steps, most = np.arange(counts[places].max()), self._most[places]
            claims = np.where(steps < counts[places, None], (np.cumsum(counts) - counts)[places, None] + steps, -1)
            terms = np.append(self._owns, FALSE)[claims]
            unary = np.stack([np.full_like(terms, TRUE), terms, np.full_like(terms, FALSE)], axis=-1)
            reached = sum_reaches(cnf, [Unary(np.arange(2), unary)], np.arange(most.min(), most.max() + 2))
            is_full[places] = reached[np.arange(len(places)), most - most.min()]
            cnf.add(-self.when, -reached[np.arange(len(places)), most - most.min() + 1])
        return is_full

    def full_at(self, anchors: Ints, sizes: Ints) -> Ints:
        """For each node, a literal that is true if its piece has that size: `is_full` where that fits, or else TRUE."""
        place = np.full(self._graph.graph.count, -1)
        place[self._anchors] = np.arange(len(self._anchors))
        places = place[anchors]
        return np.where(
            (places >= 0) & (np.append(self._most, 0)[places] == sizes), np.append(self.is_full, TRUE)[places], TRUE
        )
