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
        if not model[self._when]:
            return []
        present, is_open = model[self._nodes], known[self._nodes] >= 0
        passable = (known[self._links] >= 0) & is_open[self._first] & is_open[self._second]
        first, second, links = self._first[passable], self._second[passable], self._links[passable]
        # An area is a piece of true nodes, or a gap of false ones.
        joined = np.where(present[first], present[second] & model[links], ~present[second])
        areas = components(len(present), first[joined], second[joined])
        sizes = np.bincount(areas[present], minlength=len(present))
        names = sizes.nonzero()[0]
        if len(names) <= 1:
            return []
        # A node that is sure to be true stands for its piece, if there is one, which makes the clause shorter.
        witnesses = self._nodes.copy()
        witnesses[areas[known[self._nodes] > 0]] = TRUE
        main = names[np.lexsort((sizes[names], witnesses[names] == TRUE))[-1]]
        # The main piece gets no clause, since its boundary is long and the other clauses say more.
        clauses = {
            name: {-self._when, -int(witnesses[name]), -int(witnesses[main])} for name in names[names != main].tolist()
        }
        parted = areas[first] != areas[second]
        ends, links = np.stack([first[parted], second[parted]]), links[parted]
        here, there = areas[ends], areas[ends[::-1]]
        doors = np.where(model[links], self._nodes[ends[::-1]], links)
        exits = present[ends] & (here != main) & ((there == main) | _leads_on(here, there, len(present)))
        for name, door in zip(here[exits].tolist(), doors[exits].tolist(), strict=True):
            clauses[name].add(door)
        return [sorted(clause - {FALSE}) for clause in clauses.values()]


def _leads_on(here: Ints, there: Ints, count: int) -> Flags:
    """For each step between two areas, whether the area entered has some other neighbour.

    A hole in a piece is no way out of it. Most of a large piece's boundary can be holes, and with them in its clause
    the solver would fill one after another, at the cost of a round each.
    """
    neighbour, has_two = np.zeros(count, np.intp), np.zeros(count, bool)
    neighbour[there] = here
    has_two[there[neighbour[there] != here]] = True
    return has_two[there]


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
