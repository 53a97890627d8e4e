"""Reasons from connectivity: a place that is cut off, the only way out of a piece, and a bottleneck between two."""

from collections.abc import Sequence

from puzzlekit.backends.engine import Constraint
from puzzlekit.model.lowering import families as f
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording

from .graph_view import GraphView
from .reason import Detail, Reason


def graph_of(state: State, constraint: Constraint) -> GraphView:
    def find() -> tuple[f.Connected, int]:
        families = [each for each in state.engine.program.constraints if isinstance(each, f.Connected)]
        rows = ((family, row) for family in families for row in range(len(family)))
        return next(
            (family, row)
            for family, row in rows
            if family.members[row] == constraint.member and constraint.scope == set(family.inputs(row))
        )

    family, row = state.reasoner.remembered(constraint, find)
    variables, count = family.variables[row], family.variables.shape[1] - len(family.edges)
    return GraphView(state, variables[:count], variables[count:], family.edges)


def reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    graph, members = graph_of(state, constraint), (constraint.member,)
    if not graph.true_nodes:
        return None
    if variable is not None and not left[0]:
        pocket = graph.reach(graph.nodes.index(variable))

        def cut_off(wording: Wording, several: bool) -> str:
            return f"{'They are' if several else 'It is'} cut off from {graph.name(wording, graph.true_nodes)}."

        return Reason("out-of-reach", members, cut_off, graph.outline(pocket), min(pocket))
    for piece in graph.pieces_beside(variable) if variable is not None else ():
        ways = [(graph.nodes[node], graph.links[edge]) for node, edge in graph.exits(piece)]
        if len(piece) < len(graph.true_nodes) and all(variable in way for way in ways):
            return only_way(graph, members, piece, variable)
    return _parted(graph, members, variable)


def only_way(graph: GraphView, members: tuple[int, ...], piece: set[int], variable: int | None) -> Reason:
    def words(form: str) -> Detail:
        return lambda wording, _: form.format(f"the only way out for the group at {graph.name(wording, piece)}")

    return Reason("only-way-out", members, words("It is {}."), graph.outline(piece), variable, brief=words("as {}"))


def _parted(graph: GraphView, members: tuple[int, ...], variable: int | None) -> Reason | None:
    """Two true nodes cannot be joined without the variable, or at all."""
    first = graph.reach(graph.true_nodes[0], variable)
    if not (beyond := [node for node in graph.true_nodes if node not in first]):
        return None
    small, large = sorted((first, graph.reach(beyond[0], variable)), key=len)

    def detail(wording: Wording, _: bool) -> str:
        one, other = graph.name(wording, small), graph.name(wording, large)
        if variable is None:
            return f"The group at {one} is cut off from the one at {other}."
        return f"Every route from the group at {one} to the one at {other} passes there."

    ends = tuple(min(side.intersection(graph.true_nodes)) for side in (small, large))
    return Reason("bottleneck", members, detail, graph.outline(small), ends)
