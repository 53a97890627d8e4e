"""A loop leaves any area as often as it enters it. That decides the only way in or out that is still open.

It is the same as colouring the inside and the outside of the loop, and it is found as a bridge among the open links.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from puzzlekit.backends.engine import cycles

from .findings import Finder, Finding
from .loops import Cycles, cycles_in
from .state import Reasoner, State
from .wording import Wording, sentence

TRUE, EITHER = 2, 3


def source(reasoner: Reasoner) -> dict[str, Finder]:
    rules = [rule for family in reasoner.program.constraints for rule in cycles_in(family)]
    walks = [
        _Walk(rule) for rule in rules if rule.kind != cycles.NO_CYCLE and (rule.links < reasoner.program.declared).all()
    ]
    return {"loop-parity": lambda state: (each for walk in walks for each in walk.findings(state))} if walks else {}


class _Walk:
    def __init__(self, rule: Cycles) -> None:
        self._rule, self._links, self._ends = rule, rule.links.tolist(), rule.edges.tolist()

    def findings(self, state: State) -> Iterator[Finding]:
        if self._rule.member in state.off:
            return
        masks, edges = state.masks(self._rule.links), self._rule.edges
        degrees = np.bincount(edges[masks == TRUE].ravel(), minlength=edges.max() + 1).tolist()
        arcs: dict[int, list[tuple[int, int]]] = {}
        for edge in np.flatnonzero(masks == EITHER).tolist():
            first, second = self._ends[edge]
            arcs.setdefault(first, []).append((second, edge))
            arcs.setdefault(second, []).append((first, edge))
        for edge, area in _bridges(arcs):
            if self._links[edge] in state.reasoner.answers:
                yield self._finding(edge, area, sum(degrees[node] for node in area) % 2, masks.tolist())

    def _finding(self, edge: int, area: set[int], value: int, masks: list[int]) -> Finding:
        border = [at for at, (a, b) in enumerate(self._ends) if (a in area) != (b in area) and at != edge]
        absent = [(self._links[at], int(masks[at] != TRUE)) for at in border]
        drawn = [self._links[at] for at in border if masks[at] == TRUE]
        return Finding(
            "loop-parity",
            partial(_words, drawn),
            placed=[(self._links[edge], value)],
            absent=absent,
            members=[self._rule.member],
            involved=[link for link, _ in absent],
            size=len(border) // 2,
        )


def _words(drawn: list[int], wording: Wording, claim: str) -> str:
    times = {0: "nowhere", 1: "once", 2: "twice"}.get(len(drawn), f"{len(drawn)} times")
    return (
        f"{sentence(claim)} It is the only open way out of the area that the marked places fence in. "
        f"So far the loop crosses that fence {times}, and it must cross an even number of times, to come out as "
        "often as it goes in."
    )


def _bridges(arcs: dict[int, list[tuple[int, int]]]) -> Iterator[tuple[int, set[int]]]:
    """Each edge without which a part of the graph falls in two, and the smaller side. This is Tarjan's method."""
    order: dict[int, int] = {}
    for root in arcs:
        if root in order:
            continue
        first, order[root], visited = len(order), len(order), [root]
        back, found, stack = {root: first}, [], [(root, -1, iter(arcs[root]))]
        while stack:
            node, entry, rest = stack[-1]
            for other, edge in rest:
                if other not in order:
                    order[other] = back[other] = len(order)
                    visited.append(other)
                    stack.append((other, edge, iter(arcs[other])))
                    break
                if edge != entry:
                    back[node] = min(back[node], order[other])
            else:
                stack.pop()
                if stack:
                    back[stack[-1][0]] = min(back[stack[-1][0]], back[node])
                    if back[node] == order[node]:
                        found.append((entry, set(visited[order[node] - first :])))
        yield from ((edge, min(side, set(visited) - side, key=len)) for edge, side in found)
