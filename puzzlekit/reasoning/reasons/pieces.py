"""Reasons from pieces: one that is complete or must grow, two that must stay apart, and a cell that none can reach."""

from collections.abc import Sequence

import numpy as np

from puzzlekit.backends.engine import Constraint
from puzzlekit.model.constraints.piece_rules import OneEach, OnPieces, PieceSizes
from puzzlekit.model.lowering import families as f
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording

from .connections import only_way
from .graph_view import TRUE, GraphView
from .reason import Detail, Reason, counted, saying


def reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    families = (each for each in state.engine.program.constraints if isinstance(each, f.Global))
    family = next(each for each in families if isinstance(each.node, OnPieces) and constraint.member in each.members)
    node, (row,), members = family.node, family.variables, (constraint.member,)
    assert isinstance(node, OnPieces)
    count, sizes = node.graph.count, row[node.extra :]
    labels = sizes if isinstance(node, PieceSizes) and node.is_everywhere else None
    graph = GraphView(state, row[:count], row[count : node.extra], node.graph.edges, labels, node.graph.sources)
    if isinstance(node, OneEach):
        return _one_each(graph, members, node.anchors.tolist(), variable, left)
    if not isinstance(node, PieceSizes):
        return _together(graph, members, variable, left)
    place = int(np.flatnonzero(family.members == constraint.member)[0])
    anchor, size = int(node.anchors[place]), int(sizes[place])
    if graph.node_bits[anchor] != TRUE:
        return Reason("single-rule", members, involved=())
    # The anchor of a total is a node of its own, past the cells, and counts itself.
    extra = int(type(node) is not PieceSizes)
    return _size(graph, members, anchor, size, state.values(size), extra, variable, left)


def _size(
    graph: GraphView,
    members: tuple[int, ...],
    anchor: int,
    size: int,
    sizes: Sequence[int],
    extra: int,
    variable: int | None,
    left: Sequence[int],
) -> Reason:
    piece = graph.piece(anchor)
    cells, exits, outline = counted(len(piece) - extra, "cell"), graph.exits(piece), graph.outline(piece)
    if variable is None:
        said = f"It has {cells} already." if len(piece) > sizes[-1] else "There is too little room for that."
        return Reason("single-rule", members, saying(said), outline)
    if variable == size:
        said = f"It has {cells} so far, and no room for another size." if exits else f"It is shut in with {cells}."
        return Reason("single-rule", members, saying(said), outline, variable)
    is_flag = variable in graph.nodes or variable in graph.links
    if is_flag and not left[0] and len(piece) == sizes[-1]:
        return Reason("full-clue", members, saying("It is complete."), outline, is_plain=True)
    if is_flag and not left[0]:
        return Reason("kept-apart", members, saying("Growing there would join it to too many other cells."), outline)
    if len({node for node, _ in exits}) == 1:
        said = f"It has only {cells} so far, and no other way to grow."
        return Reason("only-way-out", members, saying(said), outline, variable)
    said = "Without {} it would have too little room."
    return Reason("bottleneck", members, saying(said.format("that cell"), said.format("any one of them")), outline)


def _one_each(
    graph: GraphView, members: tuple[int, ...], anchors: list[int], variable: int | None, left: Sequence[int]
) -> Reason | None:
    if variable is None:
        return _one_each_fails(graph, members, anchors)
    beside = graph.pieces_beside(variable)
    owned = [piece for piece in beside if not piece.isdisjoint(anchors)]
    if left[0]:
        strays = [each for each in beside if each not in owned and len({node for node, _ in graph.exits(each)}) == 1]
        return Reason("only-way-out", members, only_way(graph, strays[0]), graph.outline(strays[0])) if strays else None
    if owned[1:]:
        one, other = sorted(min(piece.intersection(anchors)) for piece in owned[:2])
        return Reason(
            "kept-apart",
            members,
            _joining(graph, one, other, "Otherwise it would join"),
            _both(graph, owned),
            (one, other),
        )
    said = "Each is too far from {}, or is walled off, or would run into another on the way."
    return Reason("out-of-reach", members, saying(said.format("it"), said.format("them")), ())


def _one_each_fails(graph: GraphView, members: tuple[int, ...], anchors: list[int]) -> Reason:
    seen = set[int]()
    for anchor in anchors:
        seen |= (piece := graph.piece(anchor))
        if others := piece.intersection(anchors) - {anchor}:
            return Reason(
                "kept-apart", members, _joining(graph, anchor, min(others), "That joins"), _both(graph, [piece])
            )
    strays = [node for node in graph.true_nodes if node not in seen]
    stray = next((node for node in strays if graph.reach(node).isdisjoint(anchors)), None)
    if stray is None and len({min(graph.piece(node)) for node in strays}) != 1:
        return Reason("out-of-reach", members, involved=[graph.nodes[node] for node in strays])
    piece = graph.piece(strays[0] if stray is None else stray)

    def detail(wording: Wording, _: bool) -> str:
        return f"None can reach {graph.name(wording, piece)}."

    return Reason("out-of-reach", members, detail, graph.outline(piece))


def _together(graph: GraphView, members: tuple[int, ...], variable: int | None, left: Sequence[int]) -> Reason | None:
    if variable is None or len(beside := graph.pieces_beside(variable)) != 1 + (not left[0]):
        return None
    if left[0]:
        return Reason("single-rule", members, saying("The two are joined by another way."), graph.drawn(beside[0]))
    return Reason("kept-apart", members, saying("It would join two pieces that are apart."), _both(graph, beside))


def _joining(graph: GraphView, one: int, other: int, opening: str) -> Detail:
    return lambda wording, _: f"{opening} {graph.name(wording, [one])} to {graph.name(wording, [other])}."


def _both(graph: GraphView, pieces: list[set[int]]) -> list[int]:
    return [variable for piece in pieces for variable in (*(graph.nodes[at] for at in piece), *graph.drawn(piece))]
