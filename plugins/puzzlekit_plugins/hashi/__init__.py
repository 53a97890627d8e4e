"""Hashi, which Simon Tatham calls Bridges."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

import numpy as np

from puzzlekit import Answer, Cell, Chance, Grid, InputError, Model, Puzzle, Scene, connected, hookimpl, stack
from puzzlekit.formats import checked_cells, checked_clues, checked_number
from puzzlekit_plugins.hashi import answers, links, setting, typed
from puzzlekit_plugins.hashi.sea import Sea

EXAMPLE = """
.4..4.4
...3.4.
......3
.5.4.5.
.......
.4.5.4.
2.4.4.3
"""


@dataclass(frozen=True)
class Hashi(Puzzle):
    """Join all the islands into one group with bridges that run across or down and never cross.

    A number tells how many bridges end at its island. At most two bridges join the same pair of islands.
    """

    rows: int
    cols: int
    islands: tuple[Cell, ...] = ()
    """Those with a number too."""
    clues: tuple[tuple[Cell, int], ...] = ()
    bridges: Annotated[int, typed.MOST] = 2

    tatham = "bridges"
    puzzlink = ("hashi", "hashikake", "bridges")
    droppable = ()  # every island keeps its number
    bands = (0.4, 1)

    def __post_init__(self) -> None:
        shape = self.rows, self.cols
        checked_number(self.bridges, typed.BRIDGES, "bridges")
        object.__setattr__(self, "clues", checked_clues(self.clues, shape, typed.NUMBERS))
        object.__setattr__(self, "islands", checked_cells([*self.islands, *dict(self.clues)], shape, "island"))
        if not self.islands:
            raise InputError("the puzzle needs islands; give them, or generate them")

    def declare(self, model: Model) -> None:
        grid, sea = Grid(self.rows, self.cols), self._sea()
        right = model.answer("right", grid.shape, range(self.bridges + 1), where=sea.faces[0])
        down = model.answer("down", grid.shape, range(self.bridges + 1), where=sea.faces[1])
        bridges = stack([right, down])[sea.faces]  # how many lie on each span

        ending = bridges[sea.spans_at(grid.mask(cell for cell, _ in self.clues))].sum(axis=1)
        model.rule(_island_has, ending == [number for _, number in self.clues], each=self.clues)

        built, crossings = bridges > 0, sea.crossings()
        model.rule(
            lambda one, other: f"no bridge {sea.name(one)} crosses one {sea.name(other)}",
            built[crossings].sum(axis=1) <= 1,
            each=list(map(tuple, crossings.tolist())),
        )
        model.rule("the islands are all joined", connected([1] * len(self.islands), sea.spans, built))

    @classmethod
    def example(cls) -> "Hashi":
        return cls.read(EXAMPLE)

    read, write = classmethod(typed.read), typed.write
    from_tatham, to_tatham = classmethod(links.from_tatham), links.to_tatham
    from_puzzlink, to_puzzlink = classmethod(links.from_puzzlink), links.to_puzzlink

    def read_answer(self, text: str) -> Mapping[str, Any]:
        return answers.read(text, self._sea(), dict(self.clues))

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.rows, self.cols, "none").islands(dict.fromkeys(self.islands, "?") | dict(self.clues))
        if self.bridges != 2:
            scene.caption(f"Here at most {self.bridges} bridge{'s' * (self.bridges > 1)} may join two islands.")
        return scene.bridges(answer, most=self.bridges)

    @classmethod
    def propose(
        cls, chance: Chance, *, rows: int = 10, cols: int = 10, bridges: int = 2, difficulty: str = "medium"
    ) -> tuple[Self, Mapping[str, Any]] | None:
        checked_number(bridges, typed.BRIDGES, "bridges")
        built = setting.archipelago(chance, Grid(rows, cols), bridges, difficulty)
        return built and cls._numbered(*built, bridges)

    def mend(
        self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]
    ) -> tuple[Self, Mapping[str, Any]] | None:
        wanted, other = (np.stack([each["right"], each["down"]]) for each in (solution, rival))
        if (counts := setting.rebuilt(chance, wanted, other, self.bridges)) is None:
            return None
        return self._numbered(self._sea(), counts, self.bridges)

    def place(self, array: str, index: tuple[int, ...]) -> str:
        return f"the number of bridges {'right of' if array == 'right' else 'below'} {Cell(*index)}"

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str | None:
        counts = [count for count in range(self.bridges + 1) if (count in values) != negated]
        along = 0 if array == "right" else 1
        ahead = [island for island in self.islands if island[along] == index[along] and island > index]
        if not ahead:
            return None
        return f"{_bridges_join(counts, self.bridges)} {Cell(*index)} and {min(ahead)}"

    @classmethod
    def _numbered(cls, sea: Sea, counts: setting.Counts, bridges: int) -> tuple[Self, Mapping[str, Any]]:
        rows, cols = sea.land.shape
        return cls(rows, cols, (), setting.numbers(sea, counts), bridges), {"right": counts[0], "down": counts[1]}

    def _sea(self) -> Sea:
        return Sea(Grid(self.rows, self.cols).mask(self.islands))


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


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Hashi]
