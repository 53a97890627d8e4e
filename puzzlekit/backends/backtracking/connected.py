"""The true nodes are joined in one piece by true links.

The terms are the nodes and then the links, and the constant is the number of nodes. The data gives, for each node and
one more, the address of its (neighbour, link) pairs.
"""

from . import layout as at
from .domains import narrow
from .layout import BITS, FALSE, TERM, TRUE, Store

# What a depth-first search keeps for each node.
ORDER = 0  # when it was reached, from 1
BACK = 1  # the earliest node that its subtree has another edge to
NEEDED = 2  # whether its subtree holds a true node
PARENT = 3
ENTRY = 4  # the link that it was reached by
CURSOR = 5
VISIT = 6


def propagate_connected(store: Store, p: int) -> None:
    """What a true node cannot reach is false, and a cut node or a bridge with a true node beyond it is true."""
    first, count, visits = store[p + at.FIRST], store[p + at.CONSTANT], store[at.SCRATCH]
    root = -1
    for node in range(count):
        store[visits + node * VISIT + ORDER] = 0
        if store[store[first + node * TERM] + BITS] == TRUE:
            root = node
    if root < 0:
        return
    _explore(store, p, root)
    for node in range(count):
        if not store[visits + node * VISIT + ORDER]:
            narrow(store, store[first + node * TERM], FALSE)


def _explore(store: Store, p: int, root: int) -> None:
    first, edges, visits = store[p + at.FIRST], store[p + at.DATA], store[at.SCRATCH]
    links = first + store[p + at.CONSTANT] * TERM
    node, order = root, 1
    _arrive(store, p, root, -1, -1, order)
    while True:
        here = visits + node * VISIT
        edge = store[here + CURSOR]
        if edge < store[edges + node + 1]:
            store[here + CURSOR] = edge + 2
            other, link = store[edge], store[edge + 1]
            ends_open = store[store[first + other * TERM] + BITS] & store[store[links + link * TERM] + BITS] & TRUE
            if not ends_open or link == store[here + ENTRY]:
                continue
            if store[visits + other * VISIT + ORDER]:
                store[here + BACK] = min(store[here + BACK], store[visits + other * VISIT + ORDER])
            else:
                order += 1
                _arrive(store, p, other, node, link, order)
                node = other
            continue
        if node == root:
            return
        node = store[here + PARENT]
        above = visits + node * VISIT
        store[above + BACK] = min(store[above + BACK], store[here + BACK])
        store[above + NEEDED] |= store[here + NEEDED]
        if store[here + NEEDED] and store[here + BACK] >= store[above + ORDER]:
            narrow(store, store[first + node * TERM], TRUE)
            if store[here + BACK] > store[above + ORDER]:
                narrow(store, store[links + store[here + ENTRY] * TERM], TRUE)


def _arrive(store: Store, p: int, node: int, parent: int, link: int, order: int) -> None:
    here = store[at.SCRATCH] + node * VISIT
    store[here + ORDER] = store[here + BACK] = order
    store[here + NEEDED] = 1 if store[store[store[p + at.FIRST] + node * TERM] + BITS] == TRUE else 0
    store[here + PARENT], store[here + ENTRY], store[here + CURSOR] = parent, link, store[store[p + at.DATA] + node]
