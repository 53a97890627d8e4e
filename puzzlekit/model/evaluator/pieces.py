"""The judges of the constraints on pieces. A piece has at least what is surely joined, and at most what may be."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.piece_rules import OneEach, OnPieces, PieceCount, PieceSizes, PieceTotals, Together
from puzzlekit.model.evaluator.registry import Line, at_fault, at_fault_in, may_hold, may_hold_rows

NONE = -1


class _Labels(NamedTuple):
    """For each node, a name for its piece or NONE, if all that is open turns out false and if it turns out true."""

    sure: Line
    possible: Line

    @classmethod
    def of(cls, node: OnPieces, low: Line, high: Line) -> "_Labels":
        sure = _labels(node, low)
        return cls(sure, sure if low == high else _labels(node, high))


def _labels(node: OnPieces, row: Line) -> Line:
    count = node.graph.count
    beside: list[Line] = [[] for _ in range(count)]
    edges = node.inner.edges if isinstance(node, PieceTotals) else node.graph.edges
    for (a, b), link in zip(edges.tolist(), row[count:], strict=False):
        if link and row[a] and row[b]:
            beside[a].append(b)
            beside[b].append(a)
    labels = [NONE] * count
    for first in range(count):
        if row[first] and labels[first] == NONE:
            labels[first], piece = first, [first]
            for member in piece:
                for other in beside[member]:
                    if labels[other] == NONE:
                        labels[other] = first
                        piece.append(other)
    return labels


def _sizes(labels: Line) -> Counter[int]:
    return Counter(label for label in labels if label != NONE)


def _places(node: OnPieces, labels: Line, wanted: Iterable[int]) -> Line:
    """The nodes of some pieces, and the links that touch them."""
    inside = np.isin(labels, [label for label in wanted if label != NONE])
    return list(np.flatnonzero(np.append(inside, inside[node.graph.edges].any(axis=1))).tolist())


@may_hold_rows.register
def _may_have_sizes(node: PieceSizes, low: Ints, high: Ints | None) -> Flags:
    rows = zip(low.tolist(), (low if high is None else high).tolist(), strict=True)
    return np.array([_each_size(node, *row) for row in rows], bool).reshape(len(low), *node.shape)


def _each_size(node: PieceSizes, low: Line, high: Line) -> list[bool]:
    """Where several anchors in one piece have the same wrong size, only the first is said to be broken."""
    sure, possible = _Labels.of(node, low, high)
    least, most = _sizes(sure), _sizes(possible)
    verdicts, told = [], set()
    for place, anchor in enumerate(node.anchors.tolist(), node.extra):
        fits = low[place] <= most[possible[anchor]] and least[sure[anchor]] <= high[place]
        fault = sure[anchor], low[place], high[place]
        verdicts.append(fits or fault in told)
        if not fits and sure[anchor] != NONE:
            told.add(fault)
    return verdicts


@at_fault_in.register
def _wrong_size(node: PieceSizes, entry: int, low: Line, high: Line) -> Line:
    sure, anchor = _labels(node, low), int(node.anchors[entry])
    piece = [each for each, label in enumerate(sure) if label == sure[anchor] != NONE] or [anchor]
    sizes = (node.extra + np.flatnonzero(np.isin(node.anchors, piece))).tolist()
    # Sizes that a player writes in the cells show the piece best. Otherwise its borders do.
    return [*piece, *sizes] if node.are_answers else [anchor, *_places(node, sure, [sure[anchor]])]


@may_hold_rows.register
def _may_have_totals(node: PieceTotals, low: Ints, high: Ints | None) -> Flags:
    rows = zip(low.tolist(), (low if high is None else high).tolist(), strict=True)
    return np.array([_each_total(node, *row) for row in rows], bool).reshape(len(low), *node.shape)


def _each_total(node: PieceTotals, low: Line, high: Line) -> list[bool]:
    least, most = (_totals(node, labels) for labels in _Labels.of(node, low, high))
    return [
        low[place] <= b and a <= high[place] for place, (a, b) in enumerate(zip(least, most, strict=True), node.extra)
    ]


def _totals(node: PieceTotals, labels: Line) -> Line:
    sizes = _sizes(labels)
    met = ({labels[each] for each in group if each >= 0} for group in node.groups.tolist())
    return [1 + sum(sizes[label] for label in pieces) for pieces in met]


@at_fault_in.register
def _wrong_total(node: PieceTotals, entry: int, low: Line, high: Line) -> Line:
    sure, group = _labels(node, low), [each for each in node.groups[entry].tolist() if each >= 0]
    return [*group, *_places(node, sure, [sure[each] for each in group])]


@may_hold.register
def _may_hold_one_each(node: OneEach, low: Line, high: Line) -> bool:
    return not _wrong_pieces(node, low, high)


@at_fault.register
def _wrong_pieces(node: OneEach, low: Line, high: Line) -> Line:
    sure, possible = _Labels.of(node, low, high)
    anchors, sizes = node.anchors.tolist(), _sizes(sure)
    held, reached = Counter(sure[each] for each in anchors), {possible[each] for each in anchors}
    wrong = {label for label in sizes if held[label] > 1 or possible[label] not in reached}
    wrong |= {sure[each] for each, most in zip(anchors, node.most.tolist(), strict=True) if sizes[sure[each]] > most}
    absent = [each for each, most in zip(anchors, node.most.tolist(), strict=True) if not high[each] or most < 1]
    return absent + (_places(node, sure, wrong) if wrong else [])


@may_hold.register
def _may_join(node: Together, low: Line, high: Line) -> bool:
    return not _wrong_pairs(node, low, high)


@at_fault.register
def _wrong_pairs(node: Together, low: Line, high: Line) -> Line:
    sure, possible = _Labels.of(node, low, high)
    return [
        each
        for place, (a, b) in enumerate(node.pairs.tolist(), node.extra)
        if (low[place] and not possible[a] == possible[b] != NONE) or (not high[place] and sure[a] == sure[b] != NONE)
        for each in (a, b, place)
    ]


@may_hold.register
def _may_number(node: PieceCount, low: Line, high: Line) -> bool:
    sure, possible = _Labels.of(node, low, high)
    started, count = _sizes(sure), node.graph.count
    least, most = len({possible[label] for label in started}), len(started) + sum(high[:count]) - sum(low[:count])
    return low[-1] <= most and least <= high[-1]
