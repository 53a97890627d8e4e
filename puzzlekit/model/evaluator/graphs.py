"""The judges of the global constraints on graphs: connectivity and the single loop."""

from collections.abc import Iterable

import numpy as np

from puzzlekit.model.constraints.connected import Connected
from puzzlekit.model.constraints.loop import Loop
from puzzlekit.model.evaluator.registry import Line, may_hold


@may_hold.register
def _may_connect(node: Connected, low: Line, high: Line) -> bool:
    edges = node.edges.tolist()
    count = len(low) - len(edges)
    usable = (edge for edge, link in zip(edges, high[count:], strict=True) if link and high[edge[0]] and high[edge[1]])
    return _in_one_piece([each for each in range(count) if low[each]], usable)


@may_hold.register
def _may_loop(node: Loop, low: Line, high: Line) -> bool:
    edges = node.edges
    drawn, possible = edges[np.flatnonzero(low)], edges[np.flatnonzero(high)]
    corners = int(edges.max(initial=0)) + 1
    degree, room = (np.bincount(each.ravel(), minlength=corners) for each in (drawn, possible))
    if not len(possible) or (degree > 2).any() or ((degree == 1) & (room == 1)).any():
        return False
    # Nothing can join a corner that has its two edges, so a closed loop is cut off from every other line.
    joinable = possible[(degree[possible] < 2).all(axis=1)]
    return _in_one_piece(np.flatnonzero(degree).tolist(), drawn.tolist() + joinable.tolist())


def _in_one_piece(wanted: Line, edges: Iterable[Line]) -> bool:
    beside: dict[int, Line] = {}
    for a, b in edges:
        beside.setdefault(a, []).append(b)
        beside.setdefault(b, []).append(a)
    reached, frontier = set(wanted[:1]), wanted[:1]
    while frontier:
        for node in beside.get(frontier.pop(), ()):
            if node not in reached:
                reached.add(node)
                frontier.append(node)
    return reached.issuperset(wanted)
