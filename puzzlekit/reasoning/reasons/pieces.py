"""Reasons from pieces: one that is complete or must grow, two that must stay apart, and a cell that none can reach."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

import numpy as np

from puzzlekit.backends.engine import Constraint
from puzzlekit.model.constraints.piece_rules import OneEach, OnPieces, PieceSizes
from puzzlekit.model.lowering import families as f
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording, listed

from .connections import only_way
from .graph_view import TRUE, GraphView
from .reason import Detail, Reason, counted, saying

NAMED_DOORS = 4
TOO_LITTLE = "Without any one of them it would have too little room."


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
    found = _size(graph, members, anchor, size, state.values(size), extra, variable, left)
    if size not in state.reasoner.choices or (number := state.value(size)) is None:
        return found

    def detail(wording: Wording, several: bool) -> str:
        """The rule's sentence can only have a size that was given."""
        said = found.detail(wording, several) if found.detail else ""
        return said if size in wording.model._givens else f"That is {number}. {said}"

    return found._replace(detail=detail)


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
            return Reason("single-rule", members, _hemmed_in(graph, piece, sizes[-1]), outline)
        return Reason("single-rule", members, saying(said), outline, said)
    if variable == size:
        said = f"It has {cells} so far, and no room for another size." if exits else f"It is shut in with {cells}."
        return Reason("single-rule", members, saying(said), outline, variable)
    is_flag = variable in graph.nodes or variable in graph.links
    if is_flag and not left[0] and len(piece) == sizes[-1]:
        return Reason("full-clue", members, saying(f"It has its {cells} already."), outline)
    if is_flag and not left[0]:
        return _too_large(graph, members, piece, variable, sizes[-1], extra)
    if len({node for node, _ in exits}) == 1 and any(variable in graph.variables_of(*way) for way in exits):
        said = f"It has only {cells} so far, and no other way to grow."
        return Reason("only-way-out", members, saying(said, TOO_LITTLE), outline, variable)
    room = len(graph.reach(anchor, variable))
    said = f"room for only {room - extra}" if room < sizes[0] else "too little room"
    detail = saying(f"Without that it would have {said}.", TOO_LITTLE)
    return Reason("bottleneck", members, detail, outline)


def _hemmed_in(graph: GraphView, piece: set[int], most: int) -> Detail:
    doors = sorted({node for node, _ in graph.exits(piece)})

    def detail(wording: Wording, _: bool) -> str:
        sizes = (len(piece.union([door], *graph.pieces_beside(graph.nodes[door]))) for door in doors)
        if not 0 < len(doors) <= NAMED_DOORS or len(set(graph.nodes)) == 1 or min(sizes) <= most:
            return "Wherever it grows, it is either shut in or joined to too many other cells."
        names = listed((graph.name(wording, [door]) for door in doors), "or")
        return f"It can only grow by {names}, which would join it to too many other cells."

    return detail


def _too_large(
    graph: GraphView, members: tuple[int, ...], piece: set[int], variable: int, most: int, extra: int
) -> Reason:
    others = [each for each in graph.pieces_beside(variable) if each.isdisjoint(piece)]
    size = len(piece.union(*others)) + (variable in graph.nodes)

    def detail(wording: Wording, _: bool) -> str:
        if not others or size <= most:  # the cells that it would take in bring others of the same number
            return "Growing there would join it to too many other cells."
        names = listed(graph.name(wording, each) for each in others)
        return f"Growing there would join it to {names}, and make at least {size - extra}."

    return Reason("kept-apart", members, detail, [*graph.outline(piece), *_both(graph, others)], variable)


def _one_each(
    graph: GraphView, members: tuple[int, ...], anchors: Mapping[int, int], variable: int, value: int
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
            _joining(graph, one, other, "Otherwise it would join", "Otherwise each would join"),
            _both(graph, owned),
            (one, other),
        )

    def detail(wording: Wording, several: bool) -> str:
        if several or variable not in graph.nodes:
            return (
                f"No clue can reach {'them' if several else 'it'} within its size and without touching another's cells."
            )
        return f"No clue can reach it: {_why_not(graph, wording, anchors, graph.nodes.index(variable))}."

    return Reason("out-of-reach", members, detail, ())


def _why_not(graph: GraphView, wording: Wording, most: Mapping[int, int], node: int) -> str:
    """The anchor that comes nearest to taking in a node."""
    needs = {anchor: sizes[node] for anchor, sizes in _sizes_to_reach(graph, tuple(most)).items() if node in sizes}
    if not needs:
        return "every way there is shut, or touches two clues' cells"
    anchor = min(needs, key=lambda each: needs[each] - most[each])
    if needs[anchor] <= most[anchor]:
        return "each is too far away"
    name = graph.name(wording, [anchor])
    return f"the best placed, at {name}, would need {needs[anchor]} cells and may have {most[anchor]}"


@lru_cache(maxsize=1)
def _sizes_to_reach(graph: GraphView, anchors: tuple[int, ...]) -> dict[int, dict[int, int]]:
    """For each anchor and node, the least size of a piece that has both and touches no other anchor's piece."""
    pieces = {anchor: graph.piece(anchor) for anchor in anchors}
    doors = {anchor: {node for node, _ in graph.exits(piece)} for anchor, piece in pieces.items()}
    crowded = Counter(node for anchor in anchors for node in doors[anchor])
    found = {}
    for anchor, layer in pieces.items():
        sizes = found[anchor] = dict.fromkeys(layer, size := len(layer))
        while layer := {at for at, _ in graph.exits(layer) if at not in sizes and crowded[at] == (at in doors[anchor])}:
            sizes |= dict.fromkeys(layer, size := size + 1)
    return found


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
    needs = _sizes_to_reach(graph, tuple(most))
    reached = {node for anchor, sizes in needs.items() for node, size in sizes.items() if size <= most[anchor]}
    strays = [node for node in graph.true_nodes if not any(node in piece for piece in pieces.values())]
    if lost := [node for node in strays if node not in reached]:
        piece = graph.piece(lost[0])

        def detail(wording: Wording, _: bool) -> str:
            return f"No clue can reach {graph.name(wording, lost[:1])}, as {_why_not(graph, wording, most, lost[0])}."

        return Reason("out-of-reach", members, detail, graph.outline(piece))
    said = "No clue can take in all of the marked cells that it would have to."
    return Reason("out-of-reach", members, saying(said), [graph.nodes[node] for node in strays])


def _naming(graph: GraphView, piece: Collection[int], form: str) -> Detail:
    return lambda wording, _: form.format(graph.name(wording, piece))


def _together(graph: GraphView, members: tuple[int, ...], variable: int | None, left: Sequence[int]) -> Reason | None:
    if variable is None or len(beside := graph.pieces_beside(variable)) != 1 + (not left[0]):
        return None
    if left[0]:
        return Reason("single-rule", members, saying("The two are joined by another way."), graph.drawn(beside[0]))
    return Reason("kept-apart", members, saying("It would join two pieces that are apart."), _both(graph, beside))


def _joining(graph: GraphView, one: int, other: int, *openings: str) -> Detail:
    """The last opening is for several places."""
    return lambda wording, several: (
        f"{openings[-several]} {graph.name(wording, [one])} to {graph.name(wording, [other])}."
    )


def _both(graph: GraphView, pieces: list[set[int]]) -> list[int]:
    return [variable for piece in pieces for variable in (*(graph.nodes[at] for at in piece), *graph.drawn(piece))]
