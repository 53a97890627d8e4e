"""Write the constraints on pieces into the store, as `piece_graph` lays them out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.piece_rules import OneEach, OnPieces, PieceSizes, PieceTotals, Together
from puzzlekit.model.lowering import families as f

from . import layout as at
from . import piece_graph as on
from .piece_owners import CLAIM
from .piece_sizes import TRIED

WALKED = frozenset({PieceSizes, PieceTotals, OneEach, Together})
NEAR = 2
"""Where every node states a size, one wakes for changes this near. Any piece has some node near each of its doors."""


@dataclass(frozen=True, eq=False)
class Walk(f.Constraint):
    """Propagators that walk one graph. Each is woken by its row of `variables`, but may read all of `whole`."""

    node: OnPieces
    whole: Ints
    by_value: bool


def with_walks(families: list[f.Family], bounds: Ints) -> Iterator[f.Family]:
    for family in families:
        if not isinstance(family, f.Global) or not isinstance(node := family.node, OnPieces):
            yield family
        else:
            (whole,) = family.variables
            waking = _waking(node, whole, bounds) if isinstance(node, PieceSizes) else whole[None]
            yield Walk(waking, family.members, node, whole, _is_by_value(node, whole, families, bounds))


def _is_by_value(node: OnPieces, whole: Ints, families: list[f.Family], bounds: Ints) -> bool:
    """Whether all nodes are true, and each link is defined as the equality of the sizes at its ends."""
    if not isinstance(node, PieceSizes) or not node.is_everywhere or not bounds[0, whole[: node.graph.count]].all():
        return False
    compared = np.full((bounds.shape[1], 2), -1)
    for each in families:
        if isinstance(each, f.Reified) and each.relation == "==" and each.variables.shape[1] == 2:
            plain = (each.bounds == 0) & (each.coefficients.sum(axis=1) == 0) & (each.coefficients[:, 0] != 0)
            compared[each.results[plain]] = np.sort(each.variables[plain])
    return np.array_equal(
        compared[whole[node.graph.count : node.extra]], np.sort(whole[node.extra :][node.graph.edges])
    )


def _waking(node: PieceSizes, whole: Ints, bounds: Ints) -> Ints:
    """For each anchor, its size and then the open variables near enough to matter."""
    graph, sizes, anchors = node.graph, whole[node.extra :], node.anchors
    radii = np.full(len(anchors), NEAR) if node.is_everywhere else np.minimum(bounds[1, sizes], graph.count)
    places, nodes, distances = graph.balls(anchors, np.maximum(radii, 0))
    arcs = graph.leaving[nodes]
    links = np.where((arcs >= 0) & (distances < radii[places])[:, None], whole[graph.count + arcs // 2], -1)
    near = np.column_stack([whole[nodes], links, *([sizes[nodes]] if node.is_everywhere else [])])
    is_open = (near >= 0) & (bounds[0, near] < bounds[1, near]) & (near != sizes[places, None])
    owners, variables = np.divmod(np.unique((places[:, None] * bounds.shape[1] + near)[is_open]), bounds.shape[1])
    counts = np.bincount(owners, minlength=len(anchors))
    rows = np.full((len(anchors), int(counts.max(initial=0))), -1)
    rows[np.arange(rows.shape[1]) < counts[:, None]] = variables
    return np.column_stack([sizes, rows])


def write_walk(family: Walk, field: Ints, append: Callable[[Ints], int], addresses: Ints) -> None:
    """Fill in the fields of its records. `append` adds words to the store, and `addresses` are those of `whole`."""
    node, graph = family.node, family.node.graph
    start = append(np.zeros(0, np.int64))
    nodes = start + on.NODE * np.arange(graph.count)
    arcs, degrees = graph.leaving[graph.leaving >= 0], (graph.leaving >= 0).sum(axis=1)
    records = np.zeros((graph.count, on.NODE), np.int64)
    records[:, on.PRESENT] = addresses[: graph.count]
    records[:, on.ARCS_STOP] = start + records.size + on.ARC * degrees.cumsum()
    records[:, on.ARCS] = records[:, on.ARCS_STOP] - on.ARC * degrees
    items = np.zeros(TRIED, np.int64)
    match node:
        case PieceSizes():
            field[at.KIND], field[at.CONSTANT] = at.PIECE_SIZE, nodes[node.anchors]
            records[:, on.STATED] = addresses[node.extra :] if node.is_everywhere else 0
        case OneEach():
            field[at.KIND] = at.ONE_EACH
            items = np.pad(np.column_stack([nodes[node.anchors], node.most]), ((0, 0), (0, CLAIM - 2)))
        case Together():
            field[at.KIND], items = at.TOGETHER, np.column_stack([nodes[node.pairs], addresses[node.extra :]])
    append(records)
    append(np.column_stack([nodes[graph.heads[arcs]], addresses[graph.count + arcs // 2]]))
    queue, listed = append(np.zeros(2 * graph.count, np.int64)), append(items)
    header = [0, start, start + records.size, queue, queue + graph.count, listed, listed + items.size, family.by_value]
    field[at.DATA] = append(np.array(header))
