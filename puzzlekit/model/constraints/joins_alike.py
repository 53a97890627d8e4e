"""Labelled nodes of a graph: no path of true links leads from a node with one label to a node with another."""

from collections.abc import Iterator

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.base import Global, Workspace
from puzzlekit.model.expr import Expr


class JoinsAlike(Global):
    """A row has a link for each edge. `labels` has a number from 0 for each node, or -1 if it has no label."""

    name = "join_pairs()"

    def __init__(self, operand: Expr, edges: Ints, labels: Ints) -> None:
        super().__init__(operand)
        self.edges, self.labels = edges, labels

    def decompose(self, row: Expr, new: Workspace) -> Iterator[Expr]:
        """Every node gets a label, written in binary, and a true link copies each bit."""
        if not (width := int(self.labels.max(initial=0)).bit_length()) or not len(self.edges):
            return
        bits, labelled = new.helper((len(self.labels), width)), np.flatnonzero(self.labels >= 0)
        yield bits[labelled] == self.labels[labelled, None] >> np.arange(width) & 1
        for tails, heads in self.edges.T, self.edges.T[::-1]:
            yield row[:, None] + bits[tails] - bits[heads] <= 1
