"""A fixed undirected graph as arrays, and the nodes that lie within some steps of others."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from puzzlekit.model.blocks import Flags, Ints


@dataclass(frozen=True, eq=False)
class Graph:
    """The nodes are numbered from 0 up to `count`. Edge e is also two arcs: 2e as it is listed, and 2e + 1 back."""

    count: int
    edges: Ints
    sources: int = 0
    """So many of the last nodes can be left but never entered. A walk from one sees the pieces that it is next to."""

    @cached_property
    def tails(self) -> Ints:
        return self.edges.ravel()

    @cached_property
    def heads(self) -> Ints:
        return self.edges[:, ::-1].ravel()

    @cached_property
    def leaving(self) -> Ints:
        """For each node, the arcs that leave it, padded with -1."""
        arcs = np.flatnonzero(self.heads < self.count - self.sources)
        degrees = np.bincount(self.tails[arcs], minlength=self.count)
        table = np.full((self.count, int(degrees.max(initial=0))), -1)
        table[np.arange(table.shape[1]) < degrees[:, None]] = arcs[np.argsort(self.tails[arcs], kind="stable")]
        return table

    @cached_property
    def neighbours(self) -> Ints:
        """The heads of the arcs in `leaving`, padded with -1."""
        return np.asarray(np.append(self.heads, -1)[self.leaving])

    def balls(self, centres: Ints, radii: Ints, keeper: Ints | None = None) -> tuple[Ints, Ints, Ints]:
        """Each node within its radius of each centre, as the centre's place in the list, the node and its distance.

        A node whose `keeper` is not -1 may be entered only from the centre at that place. The result is sorted.
        """
        previous, frontier = centres[:0], np.arange(len(centres)) * self.count + centres
        layers = [frontier]
        while len(frontier):
            places, nodes = np.divmod(frontier[radii[frontier // self.count] >= len(layers)], self.count)
            steps = self.neighbours[nodes]
            allowed = steps >= 0
            if keeper is not None:
                allowed &= (keeper[steps] == -1) | (keeper[steps] == places[:, None])
            # A step from one layer of a breadth-first search ends in that layer, the one before or the next.
            keys = np.sort(
                np.concatenate([(places[:, None] * self.count + steps)[allowed] * 2 + 1, previous * 2, frontier * 2])
            )
            previous, frontier = frontier, keys[_first_of_each(keys >> 1) & (keys & 1 == 1)] >> 1
            layers.append(frontier)
        keys = np.concatenate(layers)
        order = np.argsort(keys)
        places, nodes = np.divmod(keys[order], max(self.count, 1))
        return places, nodes, np.arange(len(layers)).repeat(list(map(len, layers)))[order]


def _first_of_each(ordered: Ints) -> Flags:
    first = np.ones(len(ordered), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return first
