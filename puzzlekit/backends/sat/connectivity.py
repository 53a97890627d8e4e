"""Connectivity by lazy cuts: when a SAT model has several pieces, each gets a clause on its boundary."""

import numpy as np

from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints


class Connectivity:
    """If a node of one piece and a node of another are both true, some way out of the first piece must be open."""

    def __init__(self, literals: Ints, edges: Ints, when: int) -> None:
        """`literals` has the nodes and then a link for each edge."""
        self._nodes, links = np.split(literals, [len(literals) - len(edges)])
        self._links = np.append(links, links)
        self._tails, self._heads = np.concatenate([edges, edges[:, ::-1]]).astype(np.int64).T
        self._when = when

    def cuts(self, model: Flags, known: Ints, deadline: Deadline) -> list[list[int]]:
        present = model[self._nodes]
        if not model[self._when] or not present.any():
            return []
        linked, leaving = model[self._links], present[self._tails]
        usable = linked & leaving & present[self._heads] & (self._tails < self._heads)
        pieces = components(len(present), self._tails[usable], self._heads[usable])
        sizes = np.bincount(pieces[present], minlength=len(present))
        names = np.flatnonzero(sizes)
        if len(names) == 1:
            return []
        # A node that is sure to be true stands for its piece, if there is one, which makes the clause shorter.
        witnesses, sure = self._nodes.copy(), np.flatnonzero(known[self._nodes] > 0)
        witnesses[pieces[sure]] = TRUE
        second, main = names[np.lexsort((sizes[names], witnesses[names] == TRUE))[-2:]].tolist()

        exits = np.flatnonzero(leaving & (pieces[self._tails] != pieces[self._heads]))
        doors = np.where(linked[exits], self._nodes[self._heads[exits]], self._links[exits])
        clauses = {
            name: {-self._when, -int(witnesses[name]), -int(witnesses[second if name == main else main])}
            for name in names.tolist()
        }
        for name, door in zip(pieces[self._tails[exits]].tolist(), doors.tolist(), strict=True):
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
