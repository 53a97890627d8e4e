"""The piece that holds one node, the anchor, has a stated size.

The first term is the size, the constant is the anchor and the data is the graph. The other terms only wake the
propagator, which reads as much of the graph as it needs. The core is the part of the piece that is already decided.
"""

from . import layout as at
from . import piece_graph as on
from .domains import clip, ends, exclude, has, narrow
from .layout import BITS, FALSE, TRUE, Store
from .piece_graph import flood, is_open, is_true, new_stamp

FAR = 30
"""Room for more nodes than this is not measured, unless the piece must be larger."""
SMALL = 9
"""Sizes up to this are tried one by one."""
TRIED = 8
"""So many of the nodes nearest the core are tested for whether the piece can do without them."""


def propagate_size(store: Store, p: int) -> None:
    graph, anchor, size = store[p + at.DATA], store[p + at.CONSTANT], store[store[p + at.FIRST]]
    present, (low, high) = store[anchor + on.PRESENT], ends(store, size)
    if low > 0 or high <= 0:
        narrow(store, present, TRUE if low > 0 else FALSE)
    if store[present + BITS] != TRUE:
        clip(store, size, 0, 0 if store[present + BITS] == FALSE else high)
        return
    queue, inside = store[graph + on.QUEUE], new_stamp(store, graph)
    core = flood(store, anchor, queue, on.INSIDE, inside, -1) - queue
    clip(store, size, core, high)
    door = _shut_doors(store, graph, core, low, high)
    _measure_room(store, p, core, size)
    low, high = ends(store, size)
    if core < low and not store[at.FAILED]:
        if door > 0:
            narrow(store, store[door + on.LINK], TRUE)
        _take_needed(store, p, core, low, high)


def _shut_doors(store: Store, graph: int, core: int, low: int, high: int) -> int:
    """Shut each way out that would make the piece too large. Return the arc that is left, if there is just one."""
    queue, door = store[graph + on.QUEUE], 0
    inside = store[store[queue] + on.INSIDE]
    for place in range(queue, queue + core):
        for arc in range(store[store[place] + on.ARCS], store[store[place] + on.ARCS_STOP], on.ARC):
            head, link = store[arc + on.HEAD], store[arc + on.LINK]
            if store[head + on.INSIDE] == inside or not is_open(store, arc):
                continue
            if core < high and core + _gain(store, graph, head, low if low == high else 0) <= high:
                door = -1 if door else arc
            elif store[link + BITS] == TRUE:
                narrow(store, store[head + on.PRESENT], FALSE)
            elif is_true(store, head):
                narrow(store, link, FALSE)
    return door


def _gain(store: Store, graph: int, node: int, value: int) -> int:
    """How many nodes come with one that joins the core. Where equal sizes are linked, its neighbours may bring more."""
    queue, stamp = store[graph + on.SPARE_QUEUE], new_stamp(store, graph)
    inside = store[store[store[graph + on.QUEUE]] + on.INSIDE]
    stop = flood(store, node, queue, on.NOTE, stamp, inside)
    if value and store[graph + on.BY_VALUE]:
        for arc in range(store[node + on.ARCS], store[node + on.ARCS_STOP], on.ARC):
            head = store[arc + on.HEAD]
            if store[head + on.NOTE] != stamp and store[head + on.INSIDE] != inside:
                least, most = ends(store, store[head + on.STATED])
                if least == most == value:
                    stop = flood(store, head, stop, on.NOTE, stamp, inside)
    count: int = stop - queue
    return count


def _measure_room(store: Store, p: int, core: int, size: int) -> None:
    """Rule out the sizes for which there is no room."""
    low, high = ends(store, size)
    large, enough = max(low, min(high, SMALL + 1)), max(low, min(high, FAR))
    room = _room(store, p, core, large, high, enough, 0)
    if room < enough:
        high = max(room, large - 1)
        clip(store, size, low, high)
    if high < FAR:
        for value in range(max(low, core + 1), min(high + 1, large)):
            if has(store, size, value) and _room(store, p, core, value, value, value, 0) < value:
                exclude(store, size, value)


def _take_needed(store: Store, p: int, core: int, low: int, high: int) -> None:
    """A node without which there is too little room is in the piece. It must be among any that give enough room."""
    graph = store[p + at.DATA]
    queue, tried = store[graph + on.QUEUE], store[graph + on.ITEMS]
    count = min(_room(store, p, core, low, high, low, 0), low, core + TRIED) - core
    for place in range(count):
        store[tried + place] = store[queue + core + place]
    for place in range(count):
        node = store[tried + place]
        if _room(store, p, core, low, high, low, node) < low:
            narrow(store, store[node + on.PRESENT], TRUE)
            if _stated(store, p, node):
                clip(store, store[node + on.STATED], low, high)


def _room(store: Store, p: int, core: int, low: int, high: int, enough: int, without: int) -> int:
    """How many nodes a piece of a size from `low` to `high` could have, counted until there are enough."""
    graph = store[p + at.DATA]
    queue, seen = store[graph + on.QUEUE], new_stamp(store, graph)
    inside, place, stop = store[store[queue] + on.INSIDE], queue, queue + core
    while place < stop < queue + enough:
        node = store[place]
        place += 1
        store[at.CLOCK] += 2
        for arc in range(store[node + on.ARCS], store[node + on.ARCS_STOP], on.ARC):
            head = store[arc + on.HEAD]
            if store[head + on.INSIDE] != inside and store[head + on.SEEN] != seen and is_open(store, arc):
                store[head + on.SEEN] = seen
                if head == without or not _may_state(store, _stated(store, p, head), low, high):
                    continue
                if low < high or not store[graph + on.BY_VALUE] or core + _gain(store, graph, head, low) <= high:
                    store[stop] = head
                    stop += 1
    count: int = stop - queue
    return count


def _stated(store: Store, p: int, node: int) -> int:
    """The variable with another node's size, or 0 if it has none or its rule member is switched off."""
    size: int = store[node + on.STATED]
    if size and store[p + (node - store[p + at.CONSTANT]) // on.NODE * at.PROPAGATOR + at.ASLEEP]:
        return 0
    return size


def _may_state(store: Store, size: int, low: int, high: int) -> bool:
    if not size:
        return True
    if low == high:
        return has(store, size, low)
    least, most = ends(store, size)
    return least <= high and low <= most
