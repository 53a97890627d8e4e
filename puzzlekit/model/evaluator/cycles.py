"""The judges of the constraints on lines in a graph: one loop, no cycle, and paths between equal labels."""

from collections.abc import Iterable

import numpy as np

from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.cycles import Acyclic, SingleCycle
from puzzlekit.model.constraints.joins_alike import JoinsAlike
from puzzlekit.model.constraints.loop import Loop
from puzzlekit.model.evaluator.registry import Line, at_fault, may_hold


@may_hold.register
def _may_loop(node: Loop | SingleCycle, low: Line, high: Line) -> bool:
    if not any(high):
        return isinstance(node, SingleCycle) and node.or_none
    return not _spoiling_a_loop(node, low, high)


@at_fault.register
def _spoiling_a_loop(node: Loop | SingleCycle, low: Line, high: Line) -> list[int]:
    """The lines at a branch or a dead end or, if there is none, those that are cut off from the greatest part."""
    edges, drawn, possible = node.edges, np.array(low, bool), np.array(high, bool)
    count = int(edges.max(initial=0)) + 1
    degree, room = (np.bincount(edges[each].ravel(), minlength=count) for each in (drawn, possible))
    if (wrong := (degree > 2) | (degree == 1) & (room == 1)).any():
        return _places(drawn & wrong[edges].any(axis=1))
    # Nothing can join a node that has its two edges, so a closed loop is cut off from every other line.
    joinable = possible & (degree[edges] < 2).all(axis=1)
    piece = pieces_of(count, edges[drawn | joinable].tolist())[edges[:, 0]]
    open_ended = np.bincount(piece[joinable], minlength=count) > 0
    lengths = np.bincount(piece[drawn], minlength=count)
    return _places(drawn & (piece != np.argmax(lengths + len(edges) * (open_ended & (lengths > 0)))))


@may_hold.register
def _has_no_cycle(node: Acyclic, low: Line, high: Line) -> bool:
    count, drawn = int(node.edges.max(initial=0)) + 1, node.edges[np.flatnonzero(low)]
    return len(np.unique(pieces_of(count, drawn.tolist()))) == count - len(
        drawn
    )  # each link of a forest joins two trees


@at_fault.register
def _on_cycles(node: Acyclic, low: Line, high: Line) -> list[int]:
    """The lines that are left when the loose ends have been pared away."""
    drawn = np.array(low, bool)
    while True:
        degree = np.bincount(node.edges[drawn].ravel(), minlength=node.edges.max() + 1)
        if not (loose := drawn & (degree[node.edges] == 1).any(axis=1)).any():
            return _places(drawn)
        drawn &= ~loose


@may_hold.register
def _joins_no_strangers(node: JoinsAlike, low: Line, high: Line) -> bool:
    return not _joining_strangers(node, low, high)


@at_fault.register
def _joining_strangers(node: JoinsAlike, low: Line, high: Line) -> list[int]:
    drawn, labels = np.array(low, bool), node.labels.ravel()
    piece = pieces_of(len(labels), node.edges[drawn].tolist())
    held = np.unique(np.column_stack([piece, labels])[labels >= 0], axis=0)[:, 0]
    return _places(drawn & (np.bincount(held, minlength=len(piece)) > 1)[piece[node.edges[:, 0]]])


def pieces_of(count: int, edges: Iterable[Line]) -> Ints:
    """For each node, one that stands for its piece. This is union-find with path halving."""
    leaders = list(range(count))

    def find(node: int) -> int:
        while (above := leaders[node]) != node:
            leaders[node] = node = leaders[above]
        return node

    for one, other in edges:
        leaders[find(other)] = find(one)
    return np.array(list(map(find, range(count))))


def _places(chosen: Flags) -> list[int]:
    places: list[int] = np.flatnonzero(chosen).tolist()
    return places
