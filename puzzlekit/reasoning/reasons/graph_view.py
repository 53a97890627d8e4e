"""The graph of a constraint on connections, as it stands in one position."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property

from puzzlekit.model.blocks import Block, Ints
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording

FALSE, TRUE = 1, 2
"""The bitsets of a flag that is decided."""


class GraphView:
    """`nodes` and `links` have a variable for each node and each edge. `labels` are others that may name the nodes.

    The last `sources` nodes can be left but never entered.
    """

    def __init__(
        self, state: State, nodes: Ints, links: Ints, edges: Ints, labels: Ints | None = None, sources: int = 0
    ) -> None:
        self.nodes, self.links, self.edges = nodes.tolist(), links.tolist(), edges.tolist()
        self.node_bits, self.link_bits = state.masks(nodes).tolist(), state.masks(links).tolist()
        self._behind, self._labels = state.reasoner.answers_behind, self.nodes if labels is None else labels.tolist()
        self._entered = len(nodes) - sources
        self._arcs: list[list[tuple[int, int]]] = state.reasoner.remembered((id(edges), len(nodes)), self._arcs_of)

    def _arcs_of(self) -> list[list[tuple[int, int]]]:
        arcs: list[list[tuple[int, int]]] = [[] for _ in self.nodes]
        for edge, (first, second) in enumerate(self.edges):
            arcs[first].append((second, edge))
            arcs[second].append((first, edge))
        return [[arc for arc in leaving if arc[0] < self._entered] for leaving in arcs]

    @cached_property
    def true_nodes(self) -> list[int]:
        return [node for node, bits in enumerate(self.node_bits) if bits == TRUE]

    def piece(self, start: int) -> set[int]:
        """The nodes that are surely joined to this one."""
        return self._flood(start, lambda node, edge: self.node_bits[node] == self.link_bits[edge] == TRUE)

    def reach(self, start: int, without: int | None = None) -> set[int]:
        """The nodes that may yet be joined to this one, if the variable `without` is false."""

        def is_open(node: int, edge: int) -> bool:
            is_shut = FALSE in (self.node_bits[node], self.link_bits[edge])
            return not is_shut and without not in (self.nodes[node], self.links[edge])

        return self._flood(start, is_open)

    def exits(self, piece: Collection[int]) -> list[tuple[int, int]]:
        """The (node, edge) pairs by which a piece can still grow."""
        return [arc for arc in self._leaving(piece) if FALSE not in (self.node_bits[arc[0]], self.link_bits[arc[1]])]

    def variables_of(self, node: int, edge: int) -> tuple[int, int, int]:
        """Those that are decided when a piece takes in the node by the edge."""
        return self.nodes[node], self.links[edge], self._labels[node]

    def pieces_beside(self, variable: int) -> list[set[int]]:
        """The pieces that touch the node or the link which has this variable."""
        if variable in self.nodes:
            near = [node for node, _ in self.exits([self.nodes.index(variable)])]
        else:
            near = self.edges[self.links.index(variable)] if variable in self.links else []
        found: list[set[int]] = []
        for node in near:
            if self.node_bits[node] == TRUE and not any(node in piece for piece in found):
                found.append(self.piece(node))
        return sorted(found, key=len)

    def drawn(self, piece: Collection[int]) -> list[int]:
        """The variables of the true links that lie within a piece."""
        edges = {edge for node in piece for other, edge in self._arcs[node] if other in piece}
        return [self.links[edge] for edge in sorted(edges) if self.link_bits[edge] == TRUE]

    def degree(self, node: int, piece: Collection[int]) -> int:
        """How many true links join a node to others of a piece."""
        return sum(other in piece and self.link_bits[edge] == TRUE for other, edge in self._arcs[node])

    def outline(self, piece: Collection[int]) -> list[int]:
        """The variables that show a piece: its true nodes and links, and what shuts it in."""
        own = [self._labels[node] for node in piece if self.node_bits[node] == TRUE]
        arcs = list(self._leaving(piece))
        shut = [self.links[edge] for _, edge in arcs if self.link_bits[edge] == FALSE]
        return [*own, *self.drawn(piece), *shut, *(self.nodes[at] for at, _ in arcs if self.node_bits[at] == FALSE)]

    def name(self, wording: Wording, piece: Iterable[int]) -> str:
        """A place in a piece, by which a player can find it: a true node if those have names, or else a link."""
        ordered = sorted(piece, key=lambda node: (self.node_bits[node] != TRUE, node))
        links = (self.links[edge] for node in ordered for _, edge in self._arcs[node])
        for block in wording.model._blocks:
            if block.is_answer and block.size == self._entered > ordered[0] and self._has_named_nodes(block):
                return wording.place(block.start + ordered[0])
        for variable in (*(self._labels[node] for node in ordered), *self.drawn(set(ordered)), *links):
            if len(answers := self._behind(variable)) == 1:
                return wording.place(min(answers))
        return "the marked place"

    def _has_named_nodes(self, block: Block) -> bool:
        """Whether the nodes stand for the block's variables, in order. That also names those that are constants."""
        behind = [self._behind(label) for label in self._labels[: self._entered]]
        return any(behind) and all(each <= {variable} for variable, each in enumerate(behind, block.start))

    def _leaving(self, piece: Collection[int]) -> Iterable[tuple[int, int]]:
        return (arc for node in piece for arc in self._arcs[node] if arc[0] not in piece)

    def _flood(self, start: int, may_enter: Callable[[int, int], bool]) -> set[int]:
        found, waiting = {start}, [start]
        while waiting:
            for node, edge in self._arcs[waiting.pop()]:
                if node not in found and may_enter(node, edge):
                    found.add(node)
                    waiting.append(node)
        return found
