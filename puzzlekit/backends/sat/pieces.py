"""The constraints on pieces that the sat backend takes as they are."""

import numpy as np

from puzzlekit.backends.sat.integers import Integers
from puzzlekit.backends.sat.lazy import Lazy
from puzzlekit.backends.sat.piece_graph import LiteralGraph, Partition, tidy
from puzzlekit.backends.sat.piece_owners import Owners
from puzzlekit.backends.sat.piece_sizes import SizeCuts
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.piece_rules import OneEach, OnPieces, PieceSizes, Together
from puzzlekit.model.lowering import families as f


def encode(integers: Integers, rules: list[tuple[f.Global, Ints]]) -> list[Lazy]:
    """Encode families that each come with their switches. Sizes reuse the counters of owners in the same pieces."""
    lazy: list[Lazy] = []
    owners: dict[tuple[int, int], Owners] = {}
    for family, when in sorted(rules, key=lambda rule: not isinstance(rule[0].node, OneEach)):
        node = family.node
        assert isinstance(node, OnPieces)
        (row,) = family.variables
        graph, rest = LiteralGraph(node.graph, integers.truths(row[: node.extra])), row[node.extra :]
        key = id(node.graph), hash((graph.nodes.tobytes(), graph.links.tobytes()))
        match node:
            case OneEach():
                owners[key] = Owners(integers.cnf, node, graph, int(when[0]))
                lazy.append(owners[key])
            case PieceSizes():
                lazy.append(SizeCuts(integers, node, graph, rest, when))
                if key in owners:
                    least = integers.program.bounds[0, rest]
                    integers.cnf.add(-when, -owners[key].when, owners[key].full_at(node.anchors, least))
            case Together():
                lazy.append(PairCuts(graph, node.pairs, integers.truths(rest), int(when[0])))
            case _:
                raise f.unknown(family, "the sat backend")
    return lazy


class PairCuts:
    """A path between two nodes implies that they are joined, and being joined implies a door out of each piece."""

    def __init__(self, graph: LiteralGraph, pairs: Ints, joined: Ints, when: int) -> None:
        self._graph, self._pairs, self._joined, self._when = graph, pairs, joined, when

    def cuts(self, model: Flags, known: Ints, deadline: Deadline) -> list[list[int]]:
        partition, (first, second), off = Partition(self._graph, model), self._pairs.T, -self._when
        together = partition.present[first] & (partition.labels[first] == partition.labels[second])
        clauses = []
        for place in np.flatnonzero((together != model[self._joined]) & model[self._when]).tolist():
            ends, joined = self._pairs[place].tolist(), int(self._joined[place])
            if together[place]:
                clauses.append([off, joined, *partition.breaks_path(*ends)])
            elif partition.present[ends].all():
                clauses += [[off, -joined, *partition.doors(end)] for end in ends]
            else:
                clauses += [[off, -joined, int(self._graph.nodes[end])] for end in ends]
        return tidy(clauses, known)
