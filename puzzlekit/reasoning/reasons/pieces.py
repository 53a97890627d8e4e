"""Reasons from pieces: one that is complete or must grow, two that must stay apart, and a cell that none can reach."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from puzzlekit.backends.engine import Constraint
from puzzlekit.model.constraints.piece_rules import OneEach, OnPieces, PieceSizes
from puzzlekit.model.lowering import families as f
from puzzlekit.reasoning.state import State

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
        most = dict(zip(node.anchors.tolist(), node.most.tolist(), strict=True))
        return (
            _one_each_fails(graph, members, most)
            if variable is None
            else _one_each(graph, members, most, variable, left[0])
        )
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
        if len(piece) > sizes[-1]:
            said = f"It has {cells} already."
        elif (room := len(graph.reach(anchor))) < sizes[0]:
            said = f"There is room for only {room - extra}."
        else:
            said = "It cannot grow to that without joining too many other cells."
        return Reason("single-rule", members, saying(said), outline, said)
    if variable == size:
        said = f"It has {cells} so far, and no room for another size." if exits else f"It is shut in with {cells}."
        return Reason("single-rule", members, saying(said), outline, variable)
    is_flag = variable in graph.nodes or variable in graph.links
    if is_flag and not left[0] and len(piece) == sizes[-1]:
        return Reason("full-clue", members, saying("It is complete."), outline)
    if is_flag and not left[0]:
        return Reason("kept-apart", members, saying("Growing there would join it to too many other cells."), outline)
    if len({node for node, _ in exits}) == 1:
        said = f"It has only {cells} so far, and no other way to grow."
        return Reason("only-way-out", members, saying(said), outline, variable)
    said = "Without {} it would have too little room."
    return Reason("bottleneck", members, saying(said.format("that cell"), said.format("any one of them")), outline)


def _one_each(
    graph: GraphView, members: tuple[int, ...], anchors: Collection[int], variable: int, value: int
) -> Reason | None:
    beside = graph.pieces_beside(variable)
    owned = [piece for piece in beside if not piece.isdisjoint(anchors)]
    if value:
        stray = min(
            (each for each in beside if each not in owned), key=lambda each: len(graph.exits(each)), default=None
        )
        return only_way(graph, members, stray, variable)._replace(brief=None) if stray else None
    if owned[1:]:
        one, other = sorted(min(piece.intersection(anchors)) for piece in owned[:2])
        return Reason(
            "kept-apart",
            members,
            _joining(graph, one, other, "Otherwise it would join"),
            _both(graph, owned),
            (one, other),
        )
    said = "None can reach {}: each is too far, is walled off, or would touch another on the way."
    return Reason("out-of-reach", members, saying(said.format("it"), said.format("them")), ())


def _one_each_fails(graph: GraphView, members: tuple[int, ...], most: Mapping[int, int]) -> Reason:
    """`most` has the greatest size of each anchor's piece."""
    pieces = {anchor: graph.piece(anchor) for anchor in most}
    for anchor, piece in pieces.items():
        if others := piece.intersection(most) - {anchor}:
            return Reason(
                "kept-apart", members, _joining(graph, anchor, min(others), "That joins"), _both(graph, [piece])
            )
        if len(piece) > most[anchor]:
            return Reason(
                "kept-apart", members, _naming(graph, piece, "The group at {} is too large."), _both(graph, [piece])
            )
    doors = {anchor: {node for node, _ in graph.exits(piece)} for anchor, piece in pieces.items()}
    crowded = Counter(node for anchor in most for node in doors[anchor])
    reached = set[int]()
    for anchor, piece in pieces.items():
        grown = set(piece)
        for _ in range(most[anchor] - len(piece)):
            if not (layer := {node for node, _ in graph.exits(grown) if crowded[node] == (node in doors[anchor])}):
                break
            grown |= layer
        reached |= grown
    strays = [node for node in graph.true_nodes if not any(node in piece for piece in pieces.values())]
    if lost := [node for node in strays if node not in reached]:
        piece = graph.piece(lost[0])
        return Reason("out-of-reach", members, _naming(graph, lost[:1], "None can reach {}."), graph.outline(piece))
    said = "None can take in all of the marked cells that it would have to."
    return Reason("out-of-reach", members, saying(said), [graph.nodes[node] for node in strays])


def _naming(graph: GraphView, piece: Collection[int], form: str) -> Detail:
    return lambda wording, _: form.format(graph.name(wording, piece))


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
