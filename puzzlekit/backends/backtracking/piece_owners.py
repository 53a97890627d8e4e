"""Two propagators on all the pieces of a graph at once: one anchor to each piece, and pairs that share a piece."""

from . import layout as at
from . import piece_graph as on
from .domains import narrow
from .layout import BITS, FALSE, TRUE, Store
from .piece_graph import flood, is_open, is_true, new_stamp
from .trail import fail

# An item of the first is an anchor. Its core is the part of its piece that is already decided.
ANCHOR, MOST, CORE, CORE_STOP, CLAIM = range(5)
# An item of the second is a pair.
FIRST, SECOND, JOINED, PAIR = range(4)


def propagate_one_each(store: Store, p: int) -> None:
    """A node between two cores is false, as is one that no anchor can reach. A piece with no anchor must grow.

    PIECE is the anchor whose core holds a node or would take it in, or 0. NOTE is how much further a walk may go.
    """
    graph = store[p + at.DATA]
    for node in range(store[graph + on.NODES], store[graph + on.NODES_STOP], on.NODE):
        store[node + on.PIECE] = 0
    reached, stop = new_stamp(store, graph), store[graph + on.QUEUE]
    for item in range(store[graph + on.ITEMS], store[graph + on.ITEMS_STOP], CLAIM):
        narrow(store, store[store[item + ANCHOR] + on.PRESENT], TRUE)
    for item in range(store[graph + on.ITEMS], store[graph + on.ITEMS_STOP], CLAIM):
        if store[at.FAILED] or store[store[item + ANCHOR] + on.INSIDE] == reached:
            fail(store)
            return
        store[item + CORE] = stop
        store[item + CORE_STOP] = stop = flood(store, store[item + ANCHOR], stop, on.INSIDE, reached, -1)
        for place in range(store[item + CORE], stop):
            store[store[place] + on.PIECE] = item
    for item in range(store[graph + on.ITEMS], store[graph + on.ITEMS_STOP], CLAIM):
        _keep_apart(store, item)
    for item in range(store[graph + on.ITEMS], store[graph + on.ITEMS_STOP], CLAIM):
        _spread(store, graph, item, reached)
    for node in range(store[graph + on.NODES], store[graph + on.NODES_STOP], on.NODE):
        if store[node + on.INSIDE] != reached:
            narrow(store, store[node + on.PRESENT], FALSE)
    seen = new_stamp(store, graph)
    for node in range(store[graph + on.NODES], store[graph + on.NODES_STOP], on.NODE):
        if not store[node + on.PIECE] and is_true(store, node) and store[node + on.SEEN] != seen:
            _leave_by_only_door(store, graph, node, seen)


def _keep_apart(store: Store, item: int) -> None:
    for place in range(store[item + CORE], store[item + CORE_STOP]):
        for arc in range(store[store[place] + on.ARCS], store[store[place] + on.ARCS_STOP], on.ARC):
            head, link = store[arc + on.HEAD], store[arc + on.LINK]
            owner = store[head + on.PIECE]
            if owner == item or not is_open(store, arc):
                continue
            if store[link + BITS] != TRUE:
                if owner and is_true(store, head):
                    narrow(store, link, FALSE)
            elif owner:
                narrow(store, store[head + on.PRESENT], FALSE)
            else:
                store[head + on.PIECE] = item


def _spread(store: Store, graph: int, item: int, reached: int) -> None:
    """Mark what one anchor's piece could take in without growing past its limit."""
    place = stop = store[graph + on.SPARE_QUEUE]
    seen, spare = new_stamp(store, graph), store[item + MOST] - (store[item + CORE_STOP] - store[item + CORE])
    if spare < 0:
        fail(store)
    for member in range(store[item + CORE], store[item + CORE_STOP]):
        node = store[member]
        store[stop], store[node + on.SEEN], store[node + on.NOTE] = node, seen, spare
        stop += 1
    while place < stop and store[store[place] + on.NOTE] > 0:
        node = store[place]
        place += 1
        store[at.CLOCK] += 2
        for arc in range(store[node + on.ARCS], store[node + on.ARCS_STOP], on.ARC):
            head = store[arc + on.HEAD]
            owner = store[head + on.PIECE]
            if store[head + on.SEEN] != seen and (owner == item or not owner) and is_open(store, arc):
                store[head + on.SEEN], store[head + on.INSIDE] = seen, reached
                store[stop], store[head + on.NOTE] = head, store[node + on.NOTE] - 1
                stop += 1


def _leave_by_only_door(store: Store, graph: int, start: int, seen: int) -> None:
    queue, door, doors = store[graph + on.SPARE_QUEUE], 0, 0
    stop = flood(store, start, queue, on.SEEN, seen, -1)
    for place in range(queue, stop):
        if store[store[place] + on.PIECE]:  # it has met an anchor's piece during this run
            return
        store[store[place] + on.NOTE] = -start
    for place in range(queue, stop):
        for arc in range(store[store[place] + on.ARCS], store[store[place] + on.ARCS_STOP], on.ARC):
            head = store[arc + on.HEAD]
            if is_open(store, arc) and (store[head + on.SEEN] != seen or store[head + on.NOTE] != -start):
                if door and store[door + on.HEAD] != head:
                    return
                door, doors = arc, doors + 1
    if door:
        narrow(store, store[store[door + on.HEAD] + on.PRESENT], TRUE)
    if doors == 1:
        narrow(store, store[door + on.LINK], TRUE)


def propagate_together(store: Store, p: int) -> None:
    """PIECE is where the list of a true node's decided piece starts, or 0. NOTE names the region that it may join."""
    graph = store[p + at.DATA]
    inside, seen, stop = new_stamp(store, graph), new_stamp(store, graph), store[graph + on.QUEUE]
    for node in range(store[graph + on.NODES], store[graph + on.NODES_STOP], on.NODE):
        if not is_true(store, node):
            store[node + on.PIECE] = 0
        elif store[node + on.INSIDE] != inside:
            start, stop = stop, flood(store, node, stop, on.INSIDE, inside, -1)
            for place in range(start, stop):
                store[store[place] + on.PIECE] = start
        if not store[store[node + on.PRESENT] + BITS] & TRUE:
            store[node + on.NOTE] = 0
        elif store[node + on.SEEN] != seen:
            _name_region(store, graph, node, seen)
    for item in range(store[graph + on.ITEMS], store[graph + on.ITEMS_STOP], PAIR):
        first, second, joined = store[item + FIRST], store[item + SECOND], store[item + JOINED]
        piece, other = store[first + on.PIECE], store[second + on.PIECE]
        if piece and piece == other:
            narrow(store, joined, TRUE)
        elif not store[first + on.NOTE] or store[first + on.NOTE] != store[second + on.NOTE]:
            narrow(store, joined, FALSE)
        elif store[joined + BITS] == TRUE:
            narrow(store, store[first + on.PRESENT], TRUE)
            narrow(store, store[second + on.PRESENT], TRUE)
        elif store[joined + BITS] == FALSE and piece and other:
            _cut_between(store, piece, other, stop)


def _name_region(store: Store, graph: int, start: int, seen: int) -> None:
    place = store[graph + on.SPARE_QUEUE]
    store[place], store[start + on.SEEN], stop = start, seen, place + 1
    while place < stop:
        node = store[place]
        store[node + on.NOTE] = start
        place += 1
        for arc in range(store[node + on.ARCS], store[node + on.ARCS_STOP], on.ARC):
            if store[store[arc + on.HEAD] + on.SEEN] != seen and is_open(store, arc):
                store[stop], store[store[arc + on.HEAD] + on.SEEN] = store[arc + on.HEAD], seen
                stop += 1


def _cut_between(store: Store, piece: int, other: int, stop: int) -> None:
    place = piece
    while place < stop and store[store[place] + on.PIECE] == piece:
        for arc in range(store[store[place] + on.ARCS], store[store[place] + on.ARCS_STOP], on.ARC):
            if store[store[arc + on.HEAD] + on.PIECE] == other:
                narrow(store, store[arc + on.LINK], FALSE)
        place += 1
