"""Hashi, which Simon Tatham calls Bridges."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

import puzzlekit as pk
from puzzlekit import Answer, Cell, Chance, Grid, Groups, InputError, Model, PencilPuzzle, Scene, codes, fields
from puzzlekit.formats import GameId, checked_number
from puzzlekit_plugins import limits
from puzzlekit_plugins.lines.hashi import drawn_bridges, generate
from puzzlekit_plugins.lines.hashi.bridge_graph import BridgeGraph

BRIDGES = range(1, limits.BRIDGES + 1)


class Hashi(PencilPuzzle):
    """Join all the islands into one group with bridges that run across or down and never cross.

    A number tells how many bridges end at its island. At most two bridges join the same pair of islands.
    """

    islands = fields.Cells("?", "island")
    clues = fields.Numbers(range(1, 4 * BRIDGES[-1] + 1), on=islands)
    bridges = fields.Setting(2, "The most bridges that may join two islands.", BRIDGES)

    known_as = ("Bridges", "Hashiwokakero")
    example_text = ".4..4.4/...3.4./......3/.5.4.5./......./.4.5.4./2.4.4.3"
    largest = limits.SIDE
    _digits = codes.Characters(clues, "123456789ABCDEFG", first=1)
    tatham = codes.Tatham("bridges", _digits, flags={"m": bridges}, ignored="ied", refused={"L": "no loops"}, least=3)
    puzzlink = codes.PuzzLink("hashi hashikake bridges", codes.HexNumbers(clues))
    droppable = ()  # every island keeps its number
    bands = (0.27, 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.islands:
            raise InputError("the puzzle needs islands; give them, or generate them")

    def rules(self, model: Model) -> None:
        graph, counts = BridgeGraph(self.grid, self.islands), range(self.bridges + 1)
        right = model.answer("right", self.grid.shape, counts, where=graph.starts[0])
        down = model.answer("down", self.grid.shape, counts, where=graph.starts[1])
        bridges = pk.stack([right, down])[graph.starts]
        at_clues = Groups.of(bridges.shape, [[(span,) for span in graph.spans_at[cell]] for cell in self.clues.cells])
        model.rule(_island_has, bridges[at_clues].sum(axis=1) == self.clues.values, each=self.clues)
        built, crossings = bridges > 0, graph.crossings()
        apart = built[np.array(crossings, int).reshape(-1, 2)].sum(axis=1) <= 1
        model.rule(lambda *two: "no bridge {} crosses one {}".format(*map(graph.name, two)), apart, each=crossings)
        number = {island: at for at, island in enumerate(graph.islands)}
        ends = np.array([[number[one], number[other]] for one, other in graph.spans], int).reshape(-1, 2)
        model.rule("the islands are all joined", pk.connected([1] * len(number), ends, built))

    def to_tatham(self) -> GameId:
        if len(self.islands) < 2 or len(self.grid.pieces(self.islands)) < len(self.islands):
            raise InputError("a game ID needs two islands or more, none sharing a side; convert to text or json")
        return super().to_tatham()

    def read_answer(self, text: str) -> Mapping[str, Any]:
        return drawn_bridges.read(text, BridgeGraph(self.grid, self.islands), dict(self.clues))

    def blank_scene(self) -> Scene:
        limit = f"Here at most {self.bridges} bridge{'s' * (self.bridges > 1)} may join two islands."
        return Scene(self.rows, self.cols, "none").caption(*[limit] * (self.bridges != 2))

    def draw(self, answer: Answer) -> Scene:
        return super().draw(answer).bridges(answer, most=self.bridges)

    def place(self, array: str, index: tuple[int, ...]) -> str:
        return f"the number of bridges {'right of' if array == 'right' else 'below'} {Cell(*index)}"

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str | None:
        counts = [count for count in range(self.bridges + 1) if (count in values) != negated]
        ahead = [to for to in self.islands if to[array == "down"] == index[array == "down"] and to > index]
        return f"{_bridges_join(counts, self.bridges)} {Cell(*index)} and {ahead[0]}" if ahead else None

    @classmethod
    def propose(
        cls, chance: Chance, *, rows: int = 10, cols: int = 10, bridges: int = 2, difficulty: str = "medium"
    ) -> tuple[Self, Any] | None:
        built = generate.archipelago(chance, Grid(rows, cols), checked_number(bridges, BRIDGES, "bridges"), difficulty)
        return built and cls._numbered(*built, bridges)

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> tuple[Self, Any] | None:
        wanted, other = (np.stack([each["right"], each["down"]]) for each in (solution, rival))
        counts = generate.rebuilt(chance, wanted, other, self.bridges)
        return None if counts is None else self._numbered(BridgeGraph(self.grid, self.islands), counts, self.bridges)

    @classmethod
    def _numbered(cls, graph: BridgeGraph, counts: generate.Counts, bridges: int) -> tuple[Self, Any]:
        on_span = counts[graph.starts].tolist()
        clues = [(island, sum(on_span[span] for span in spans)) for island, spans in graph.spans_at.items()]
        return cls(*counts.shape[1:], (), clues, bridges), {"right": counts[0], "down": counts[1]}


def _bridges_join(counts: list[int], most: int) -> str:
    words = [("no", "one", "two", "three", "four")[count] for count in counts]
    number, shown = " or ".join(words), counts[-1]
    if counts[1:] and counts == list(range(counts[0], most + 1)):
        number, shown = f"at least {words[0]}", counts[0]
    elif counts[1:] and counts == list(range(len(counts))):
        number = f"at most {words[-1]}"
    return f"{number} {'bridge joins' if shown < 2 else 'bridges join'}"


def _island_has(island: Cell, bridges: int) -> str:
    return f"the island at {island} has {bridges} bridge{'s' * (bridges > 1)}"
