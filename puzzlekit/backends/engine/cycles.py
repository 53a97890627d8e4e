"""The propagator by which reasoning sees loops as a player does: as paths that must not close too soon.

It has the layout of a connectivity constraint: the terms are the nodes and then the links, the constant is the number
of nodes, and the data gives the address of each node's (neighbour, link) pairs. It reads only the links.
"""

from puzzlekit.backends.backtracking import layout as at
from puzzlekit.backends.backtracking.domains import narrow
from puzzlekit.backends.backtracking.layout import BITS, EITHER, FALSE, TERM, TRUE, Store
from puzzlekit.backends.backtracking.trail import fail

BUILDS_ON = ("puzzlekit.backends.backtracking",)

ONE_CYCLE, CYCLE_OR_NONE, NO_CYCLE = range(100, 103)
"""Kinds of propagator. They are past those of the solver, which therefore leaves them to its caller."""

# What is kept for each node.
PATH = 0  # the number, from 1, of the piece of true links that it is on, or 0
REACHED = 1
QUEUED = 2  # not about the node: this column is the queue of a breadth-first search
NODE = 3


def propagate_cycles(store: Store, p: int) -> None:
    """A link may not close a cycle that leaves true links out, nor lie where the true links cannot reach."""
    count, nodes, kind = store[p + at.CONSTANT], store[at.SCRATCH], store[p + at.KIND]
    for node in range(count):
        store[nodes + node * NODE + PATH] = store[nodes + node * NODE + REACHED] = 0
    paths = cycles = start = choices = loose = 0
    for node in range(count):
        drawn, open_ = _degrees(store, p, node)
        choices += open_
        loose += 0 if drawn in (0, 2) else 1
        if drawn and not store[nodes + node * NODE + PATH]:
            paths, start = paths + 1, node
            cycles += _flood(store, p, node, PATH, paths)
    # Each node has a rule of its own on its degree, which is the better reason, so that is checked only at the end.
    is_no_loop = kind != NO_CYCLE and not choices and (loose > 0 or (kind == ONE_CYCLE and not paths))
    if is_no_loop or (cycles and (kind == NO_CYCLE or paths > 1)):
        fail(store)
    elif paths:
        if kind != NO_CYCLE:
            _flood(store, p, start, REACHED, 1)
        for node in range(count):
            _prune(store, p, node, cycles > 0, kind == NO_CYCLE or paths > 1)


def _degrees(store: Store, p: int, node: int) -> tuple[int, int]:
    """How many of a node's links are true, and how many are open."""
    drawn = open_ = 0
    for edge in range(store[store[p + at.DATA] + node], store[store[p + at.DATA] + node + 1], 2):
        bits = store[_link(store, p, edge) + BITS]
        drawn += 1 if bits == TRUE else 0
        open_ += 1 if bits == EITHER else 0
    return drawn, open_


def _flood(store: Store, p: int, start: int, field: int, mark: int) -> int:
    """Mark a PATH along true links, or what is REACHED along all that may be true. Return 1 if they hold a cycle."""
    nodes, edges = store[at.SCRATCH], store[p + at.DATA]
    store[nodes + QUEUED], store[nodes + start * NODE + field] = start, mark
    place, stop, arcs = 0, 1, 0
    while place < stop:
        node = store[nodes + place * NODE + QUEUED]
        place += 1
        for edge in range(store[edges + node], store[edges + node + 1], 2):
            bits = store[_link(store, p, edge) + BITS]
            if bits == TRUE or (field == REACHED and bits == EITHER):
                arcs += 1
                if not store[nodes + store[edge] * NODE + field]:
                    store[nodes + store[edge] * NODE + field] = mark
                    store[nodes + stop * NODE + QUEUED] = store[edge]
                    stop += 1
    return 1 if arcs >= 2 * stop else 0


def _prune(store: Store, p: int, node: int, is_closed: bool, is_early: bool) -> None:
    nodes, edges = store[at.SCRATCH], store[p + at.DATA]
    path = store[nodes + node * NODE + PATH]
    is_cut_off = store[p + at.KIND] != NO_CYCLE and not store[nodes + node * NODE + REACHED]
    for edge in range(store[edges + node], store[edges + node + 1], 2):
        link = _link(store, p, edge)
        closes = store[edge] == node or (path and path == store[nodes + store[edge] * NODE + PATH])
        if is_cut_off or (store[link + BITS] == EITHER and (is_closed or (closes and is_early))):
            narrow(store, link, FALSE)


def _link(store: Store, p: int, edge: int) -> int:
    address: int = store[store[p + at.FIRST] + (store[p + at.CONSTANT] + store[edge + 1]) * TERM]
    return address
