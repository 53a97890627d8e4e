"""The sizes of pieces by lazy cuts: one that is too large must break up, and one that is too small must open a door."""

from collections.abc import Iterator

import numpy as np

from puzzlekit.backends.sat.circuits import not_above
from puzzlekit.backends.sat.cnf import FALSE, TRUE, Cnf
from puzzlekit.backends.sat.decoding import Decoder
from puzzlekit.backends.sat.grouping import alike
from puzzlekit.backends.sat.integers import Integers
from puzzlekit.backends.sat.piece_graph import LiteralGraph, Partition, tidy
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.piece_rules import PieceSizes

COMMON = 9
"""Each size has a literal for being at least 0, 1 and so on up to this. Beyond that, a cut compares its bits."""


class SizeCuts:
    def __init__(self, integers: Integers, node: PieceSizes, graph: LiteralGraph, sizes: Ints, when: Ints) -> None:
        self._graph, self._anchors, self._when = graph, node.anchors, when
        self._decoder = Decoder(integers, sizes)
        self._low, self._high = integers.program.bounds[:, sizes].tolist()
        self._bits = [integers.bits(size) if integers.wide[size] else [] for size in sizes.tolist()]
        self._narrow = {
            place: integers.at_least(sizes[[place]], np.arange(low, high + 2)).tolist()
            for place, (low, high) in enumerate(zip(self._low, self._high, strict=True))
            if high > max(low, COMMON - 1) and not self._bits[place]
        }
        at_least = self._thresholds(integers, sizes)
        self._at_least = at_least.tolist()
        self._small_sizes(integers.cnf, at_least)
        if node.is_everywhere:
            self._pass_on(integers.cnf, at_least)

    def cuts(self, model: Flags, known: Ints, deadline: Deadline) -> list[list[int]]:
        partition, stated = Partition(self._graph, model), self._decoder.values(model)
        actual = partition.sizes[self._anchors]
        wrong = np.flatnonzero((stated != actual) & model[self._when]).tolist()
        return tidy((cut for place in wrong for cut in self._against(partition, place, int(stated[place]))), known)

    def _against(self, partition: Partition, place: int, stated: int) -> Iterator[list[int]]:
        anchor, off = int(self._anchors[place]), -int(self._when[place])
        if stated > (actual := int(partition.sizes[anchor])):
            doors = partition.doors(anchor)
            yield from ([off, *doors, *clause] for clause in self._compared(place, actual + 1, reached=False))
        else:
            breaks = partition.breaks(anchor, stated + 1)
            yield from ([off, *breaks, *clause] for clause in self._compared(place, stated + 1, reached=True))

    def _compared(self, place: int, size: int, reached: bool) -> list[list[int]]:
        """Clauses that say that the stated size is at least `size` or, if not `reached`, is less."""
        low, high, bits = self._low[place], self._high[place], self._bits[place]
        if not low < size <= high:
            return [] if reached == (size <= low) else [[]]
        if size <= COMMON or not bits:
            literal = self._at_least[place][size] if size <= COMMON else self._narrow[place][size - low]
            return [[literal if reached else -literal]]
        return _bits_reach(bits, size - low, reached)

    def _thresholds(self, integers: Integers, sizes: Ints) -> Ints:
        cnf, wide = integers.cnf, np.flatnonzero(integers.wide[sizes])
        at_least = np.empty((len(sizes), COMMON + 1), np.int32)
        at_least[~integers.wide[sizes]] = integers.at_least(sizes[~integers.wide[sizes], None], np.arange(COMMON + 1))
        for rows in alike(integers.program.bounds[:, sizes[wide]].T):
            places = wide[rows]
            low, bits = self._low[places[0]], np.array([self._bits[place] for place in places.tolist()])
            # The high bits matter only for whether any is set, so one literal stands for them.
            exact, is_large = max(COMMON - low - 1, 0).bit_length(), cnf.fresh(len(places))
            cnf.add(-bits[:, exact:], is_large[:, None])
            cnf.add_any(bits[:, exact:], is_large)
            digits = np.column_stack([bits[:, :exact], is_large])
            numbers = range(1, digits.shape[1] + 1)
            for size in range(COMMON + 1):
                if not low < size <= self._high[places[0]]:
                    at_least[places, size] = TRUE if size <= low else FALSE
                    continue
                at_least[places, size] = literals = cnf.fresh(len(places))
                for reached, condition in (True, literals), (False, -literals):
                    for clause in _bits_reach(list(numbers), size - low, reached):
                        cnf.add_any(digits[:, np.abs(clause) - 1] * np.sign(clause), condition)
            cnf.add(at_least[places, :-1], -at_least[places, 1:])
        return at_least

    def _small_sizes(self, cnf: Cnf, at_least: Ints) -> None:
        """What a node's own links say: nearly every model would need these cuts."""
        graph, off = self._graph, -self._when
        there, arcs = graph.nodes[self._anchors], graph.graph.leaving[self._anchors]
        links = np.append(graph.arc_links, FALSE)[arcs]
        heads = np.append(graph.nodes[graph.graph.heads], FALSE)[arcs]
        links[graph.graph.neighbours[self._anchors] == self._anchors[:, None]] = FALSE
        cnf.add(off, at_least[:, 0])
        cnf.add(off, -there, at_least[:, 1])
        cnf.add(off, there, -at_least[:, 1])
        cnf.add(off[:, None], -there[:, None], -links, -heads, at_least[:, 2:3])
        cnf.add_any(np.column_stack([off, np.where(links == TRUE, heads, links)]), at_least[:, 2])
        ends = graph.graph.neighbours[self._anchors]
        for one, two in zip(*np.triu_indices(arcs.shape[1] if arcs.shape[1] <= COMMON else 0, 1), strict=True):
            both = -links[:, one], -heads[:, one], -links[:, two], -heads[:, two]
            cnf.add(off, -there, *both, np.where(ends[:, one] == ends[:, two], TRUE, at_least[:, 3]))

    def _pass_on(self, cnf: Cnf, at_least: Ints) -> None:
        """Joined nodes have the same size, and two that are joined to nothing else have size 2."""
        graph, tails, heads = self._graph, self._graph.graph.tails, self._graph.graph.heads
        apart = np.array(
            [-self._when[tails], -self._when[heads], -graph.arc_links, -graph.nodes[tails], -graph.nodes[heads]]
        )
        cnf.add(*apart[:, :, None], -at_least[tails, 3:], at_least[heads, 3:])
        first, second = graph.graph.edges.T
        arcs = np.column_stack([graph.graph.leaving[first], graph.graph.leaving[second]])
        links = np.append(graph.arc_links, FALSE)[arcs]
        ways = np.where(links == TRUE, np.append(graph.nodes[heads], FALSE)[arcs], links)
        ways[arcs // 2 == np.arange(len(first))[:, None]] = FALSE
        cnf.add_any(np.column_stack([-self._when[first], ways]), at_least[first, 3])


def _bits_reach(bits: list[int], value: int, reached: bool) -> list[list[int]]:
    """Clauses that say that a binary number is at least a positive value or, if not `reached`, is less."""
    return not_above([-bit for bit in bits], 2 ** len(bits) - 1 - value) if reached else not_above(bits, value - 1)
