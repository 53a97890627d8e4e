"""Reasons from lines: one that would close a loop too soon, and one that would join two ends that do not match."""

from collections.abc import Sequence

import numpy as np

from puzzlekit.backends.engine import Constraint, cycles
from puzzlekit.model.constraints.joins_alike import JoinsAlike
from puzzlekit.model.lowering import families as f
from puzzlekit.model.places import Cell
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording

from .connections import graph_of
from .graph_view import TRUE, GraphView
from .reason import Detail, Reason, saying


def reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    graph, members = graph_of(state, constraint), (constraint.member,)
    is_forbidden = state.reasoner.cycle_kinds[constraint.member] == cycles.NO_CYCLE
    paths = _paths(graph)
    closed = next((path for path in paths if len(graph.drawn(path)) >= len(path)), None)
    if variable is None:
        if closed:
            return _loop(graph, members, closed, [] if is_forbidden else paths, "The lines close")
        apart = [path for path in paths if path.isdisjoint(graph.reach(min(paths[0])))] if not is_forbidden else []
        return (
            Reason("out-of-reach", members, _cut_off(graph, apart[0], paths[0]), graph.outline(apart[0]))
            if apart
            else None
        )
    if closed:
        return Reason("full-clue", members, saying("The loop is closed already."), graph.drawn(closed))
    for edge in (at for at, link in enumerate(graph.links) if link == variable):
        for path in paths:
            if path.issuperset(graph.edges[edge]) and (is_forbidden or paths[1:]):
                return _loop(
                    graph, members, path, [] if is_forbidden else paths, "A line there would close", graph.edges[edge]
                )
    pocket = graph.reach(graph.edges[graph.links.index(variable)][0])
    detail = saying("The loop cannot get to that area, which is fenced off.")
    return Reason("out-of-reach", members, detail, graph.outline(pocket), min(pocket))


def _paths(graph: GraphView) -> list[set[int]]:
    found, seen = list[set[int]](), set[int]()
    for (node, _), bits in zip(graph.edges, graph.link_bits, strict=True):
        if bits == TRUE and node not in seen:
            found.append(graph.piece(node))
            seen |= found[-1]
    return found


def _loop(
    graph: GraphView,
    members: tuple[int, ...],
    path: set[int],
    paths: list[set[int]],
    verb: str,
    ends: Sequence[int] = (),
) -> Reason:
    """The cycle itself is marked, without any branches that hang on it."""
    ring = set(path)
    while loose := [node for node in ring if node not in ends and graph.degree(node, ring) < 2]:
        ring.difference_update(loose)
    lines = graph.drawn(ring)

    def detail(wording: Wording, _: bool) -> str:
        others = [each for each in paths if each != path]
        missed = f", and leave out the line at {graph.name(wording, others[0])}" if others else ""
        return f"{verb} a loop of {len(lines) + bool(ends)} lines by way of {graph.name(wording, ring)}{missed}."

    return Reason("early-loop", members, detail, lines, min(ring))


def _cut_off(graph: GraphView, one: set[int], other: set[int]) -> Detail:
    return lambda wording, _: (
        f"The line at {graph.name(wording, one)} can no longer reach the one at {graph.name(wording, other)}."
    )


def pairs_reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    """The constraint that lines join equal labels reaches the engine in many parts, but is explained whole."""
    reasoner, member = state.reasoner, constraint.member
    if member < 0 or not isinstance(node := reasoner.model._rule_of(member).condition, JoinsAlike):
        return None
    families = (each for each in reasoner.program.constraints if isinstance(each, f.Global))
    links = next(each.variables[0] for each in families if member in each.members)
    if (links >= reasoner.program.declared).any() or not (variable is None or variable in reasoner.answers):
        return None
    graph = GraphView(state, np.full(node.labels.size, state.engine.program.size), links, node.edges)
    labels = node.labels.ravel().tolist()
    if variable is None:
        joined = _paths(graph)
    else:
        joined = [set[int]().union(*map(graph.piece, graph.edges[graph.links.index(variable)]))]
    for dots in joined:
        ends = {labels[dot]: Cell(*divmod(dot, node.labels.shape[1])) for dot in sorted(dots) if labels[dot] >= 0}
        if len(ends) > 1:
            one, other, *_ = ends.values()
            said = f"{'That joins' if variable is None else 'It would join'} {one} to {other}, which do not match."
            return Reason("kept-apart", (member,), saying(said, said.replace("It", "Each")), graph.drawn(dots), said)
    return None
