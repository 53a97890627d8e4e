"""How the propagators on pieces see their graph in the store, and the flood fill that they share.

A propagator's data is the address of a header, and a node is the address of its record. The marks and the queues are
never undone: each walk takes a new stamp, and a mark counts only while it equals the stamp of the walk that set it.
"""

from . import layout as at
from .layout import BITS, TRUE, Store

# The header.
STAMP = 0
NODES, NODES_STOP = 1, 2
QUEUE, SPARE_QUEUE = 3, 4  # each has room for all the nodes
ITEMS, ITEMS_STOP = 5, 6  # a list of the constraint's own
BY_VALUE = 7  # whether a link is true just when its ends state the same size

# A node.
PRESENT = 0  # the variable that says whether it is true
STATED = 1  # the variable with its piece's size, if every node has one, or else 0
ARCS, ARCS_STOP = 2, 3
INSIDE, SEEN = 4, 5  # marks
PIECE, NOTE = 6, 7
NODE = 8

# An arc.
HEAD, LINK, ARC = range(3)


def new_stamp(store: Store, graph: int) -> int:
    stamp: int = store[graph + STAMP] + 1
    store[graph + STAMP] = stamp
    return stamp


def is_open(store: Store, arc: int) -> bool:
    """Whether the arc may lead on to a true node."""
    return bool(store[store[arc + LINK] + BITS] & store[store[store[arc + HEAD] + PRESENT] + BITS] & TRUE)


def is_true(store: Store, node: int) -> bool:
    return bool(store[store[node + PRESENT] + BITS] == TRUE)


def flood(store: Store, start: int, queue: int, mark: int, stamp: int, barred: int) -> int:
    """List from `queue` on the node and all that is surely joined to it, and return where the list ends.

    Each has its `mark` set to the stamp. It enters no node whose INSIDE is `barred`.
    """
    store[queue], store[start + mark], stop = start, stamp, queue + 1
    while queue < stop:
        node = store[queue]
        queue += 1
        store[at.CLOCK] += 2
        for arc in range(store[node + ARCS], store[node + ARCS_STOP], ARC):
            head = store[arc + HEAD]
            is_new = store[head + mark] != stamp and store[head + INSIDE] != barred
            if is_new and store[store[arc + LINK] + BITS] == TRUE and is_true(store, head):
                store[stop], store[head + mark] = head, stamp
                stop += 1
    return stop
