"""Connectivity by lazy cuts: when a SAT model has several pieces, each gets a clause on its boundary."""

import numpy as np

from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints


class Connectivity:
    """If a node of one piece and a node of another are both true, some way out of the first piece must be open."""

    def __init__(self, literals: Ints, edges: Ints, when: int) -> None:
        """`literals` has the nodes and then a link for each edge."""
        self._nodes, self._links = np.split(literals.astype(np.intp), [len(literals) - len(edges)])
        self._first, self._second = np.ascontiguousarray(edges.T, np.intp)
        self._when = when

    def cuts(self, model: Flags, known: Ints, deadline: Deadline) -> list[list[int]]:
        present, linked, first, second = model[self._nodes], model[self._links], self._first, self._second
        if not model[self._when]:
            return []
        usable = linked & present[first] & present[second]
        pieces = components(len(present), first[usable], second[usable])
        sizes = np.bincount(pieces[present], minlength=len(present))
        names = sizes.nonzero()[0]
        if len(names) <= 1:
            return []
        # A node that is sure to be true stands for its piece, if there is one, which makes the clause shorter.
        witnesses = self._nodes.copy()
        witnesses[pieces[known[self._nodes] > 0]] = TRUE
        main = names[np.lexsort((sizes[names], witnesses[names] == TRUE))[-1]]
        clauses = {
            name: {-self._when, -int(witnesses[name]), -int(witnesses[main])} for name in names[names != main].tolist()
        }
        # The main piece gets no clause, since its boundary is long and the other clauses say more.
        is_stray = present & (pieces != main)
        for inside, outside in (first, second), (second, first):
            exits = (is_stray[inside] & (pieces[inside] != pieces[outside])).nonzero()[0]
            doors = np.where(linked[exits], self._nodes[outside[exits]], self._links[exits])
            for name, door in zip(pieces[inside[exits]].tolist(), doors.tolist(), strict=True):
                clauses[name].add(door)
        return [sorted(clause - {FALSE}) for clause in clauses.values()]


def components(count: int, tails: Ints, heads: Ints) -> Ints:
    """For each node, the least node that the edges join it to."""
    leaders = np.arange(count)
    while len(tails):
        # Both ends of every edge are leaders. The greater follows the lesser, and then every chain is cut short.
        np.minimum.at(leaders, np.maximum(tails, heads), np.minimum(tails, heads))
        while ((higher := leaders[leaders]) != leaders).any():
            leaders = higher
        tails, heads = leaders[tails], leaders[heads]
        apart = tails != heads
        tails, heads = tails[apart], heads[apart]
    return leaders
