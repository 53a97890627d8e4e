"""Labelled dots of a grid: no path of true links leads from a dot with one label to a dot with another."""

from collections.abc import Iterator

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.base import Global, Workspace
from puzzlekit.model.expr import Expr


class JoinsAlike(Global):
    """A row has a link for each edge. `labels` has a number from 0 for each dot of a grid, or -1 for no label."""

    name = "join_pairs()"

    def __init__(self, operand: Expr, edges: Ints, labels: Ints) -> None:
        super().__init__(operand)
        self.edges, self.labels = edges, labels
        self.with_members = range(0)
        """The rule members that `join_pairs` stated, its own among them. With no other, a solver can go faster."""

    def decompose(self, row: Expr, new: Workspace) -> Iterator[Expr]:
        """Every dot gets a label, written in binary, and a true link copies each bit."""
        if not (width := int(self.labels.max(initial=0)).bit_length()) or not len(self.edges):
            return
        bits, labelled = new.helper((self.labels.size, width)), np.flatnonzero(self.labels >= 0)
        yield bits[labelled] == self.labels.ravel()[labelled, None] >> np.arange(width) & 1
        for tails, heads in self.edges.T, self.edges.T[::-1]:
            yield row[:, None] + bits[tails] - bits[heads] <= 1
