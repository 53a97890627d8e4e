"""Find the houses of a puzzle that says "these two differ" for each pair, by Bron and Kerbosch's search for cliques."""

from collections.abc import Sequence

from .bit_sets import members

MOST_STEPS = 20_000
"""A graph can have exponentially many cliques. The search keeps those that it has found by then."""


def maximal_cliques(neighbours: Sequence[int]) -> list[int]:
    """The sets of nodes that are all neighbours of each other, and to which no further node can be added."""
    found = []
    waiting = [(0, sum(1 << node for node, near in enumerate(neighbours) if near), 0)]
    for _ in range(MOST_STEPS):
        if not waiting:
            break
        clique, untried, tried = waiting.pop()
        if not untried:
            found += [] if tried else [clique]
            continue
        pivot = max(members(untried | tried), key=lambda node: (neighbours[node] & untried).bit_count())
        for node in members(untried & ~neighbours[pivot]):
            waiting.append((clique | 1 << node, untried & neighbours[node], tried & neighbours[node]))
            untried, tried = untried ^ 1 << node, tried | 1 << node
    return sorted(found, key=members)
