"""The judge of connectivity."""

from collections.abc import Iterable

from puzzlekit.model.constraints.connected import Connected
from puzzlekit.model.evaluator.registry import Line, may_hold


@may_hold.register
def _may_connect(node: Connected, low: Line, high: Line) -> bool:
    edges = node.edges.tolist()
    count = len(low) - len(edges)
    usable = (edge for edge, link in zip(edges, high[count:], strict=True) if link and high[edge[0]] and high[edge[1]])
    return _in_one_piece([each for each in range(count) if low[each]], usable)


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
