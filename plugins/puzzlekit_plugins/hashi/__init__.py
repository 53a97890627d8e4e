"""Hashi, which Simon Tatham calls Bridges."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

import numpy as np

from puzzlekit import Answer, Cell, Chance, Grid, InputError, Model, Puzzle, Scene, connected, hookimpl, stack
from puzzlekit.formats import (
    Board,
    GameId,
    Legend,
    Link,
    checked_clues,
    puzzlink,
    read_board,
    read_number,
    read_parts,
    tatham,
    write_board,
    write_parts,
)
from puzzlekit_plugins.hashi import setting
from puzzlekit_plugins.hashi.drawn import read_bridges
from puzzlekit_plugins.hashi.sea import Sea

BRIDGES = range(1, 5)
NUMBERS = range(1, 4 * BRIDGES[-1] + 1)
UNNUMBERED = -1
CELLS = Legend({"?": UNNUMBERED}, numbers=NUMBERS, blanks=".0-_")
TATHAM = dict(zip("123456789ABCDEFG", NUMBERS, strict=True))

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
    islands: tuple[Cell, ...]  # those with a number too, so that dropping a clue leaves its island
    clues: tuple[tuple[Cell, int], ...]
    bridges: Annotated[int, "The most bridges that may join two islands."] = 2

    tatham = "bridges"
    puzzlink = ("hashi", "hashikake", "bridges")
    droppable = ()  # every island keeps its number
    bands = (0.4, 1)

    def __post_init__(self) -> None:
        grid = Grid(self.rows, self.cols)
        object.__setattr__(self, "clues", checked_clues(self.clues, grid.shape, NUMBERS))
        islands = checked_clues((dict.fromkeys(self.islands) | dict(self.clues)).items(), grid.shape, noun="island")
        object.__setattr__(self, "islands", tuple(cell for cell, _ in islands))
        if not self.islands:
            raise InputError("this Hashi has no islands; give a board with some, or generate one")
        _check_bridges(self.bridges)

    def declare(self, model: Model) -> None:
        grid = Grid(self.rows, self.cols)
        sea = Sea(grid.mask(self.islands))
        right = model.answer("right", grid.shape, range(self.bridges + 1), where=sea.faces[0])
        down = model.answer("down", grid.shape, range(self.bridges + 1), where=sea.faces[1])
        bridges = stack([right, down])[sea.faces]  # how many lie on each span

        ending = bridges[sea.spans_at(grid.mask(cell for cell, _ in self.clues))].sum(axis=1)
        model.rule(_island_has, ending == [number for _, number in self.clues], each=self.clues)

        built, crossings = bridges > 0, sea.crossings()
        model.rule(
            lambda one, other: f"a bridge {sea.name(one)} would cross one {sea.name(other)}",
            built[crossings].sum(axis=1) <= 1,
            each=list(map(tuple, crossings.tolist())),
        )
        model.rule("the islands are all joined", connected([1] * len(self.islands), sea.spans.tolist(), built))

    def place(self, array: str, index: tuple[int, ...]) -> str:
        return f"the number of bridges {'right of' if array == 'right' else 'below'} {Cell(*index)}"

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str | None:
        counts = [count for count in range(self.bridges + 1) if (count in values) != negated]
        along = 0 if array == "right" else 1
        ahead = [island for island in self.islands if island[along] == index[along] and island > index]
        if not ahead:
            return None
        return f"{_bridges_join(counts, self.bridges)} {Cell(*index)} and {min(ahead)}"

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.rows, self.cols, "none").islands(dict.fromkeys(self.islands, "?") | dict(self.clues))
        if self.bridges != 2:
            scene.caption(f"At most {self.bridges} bridge{'s' * (self.bridges > 1)} between two islands")
        return scene.bridges(answer, most=self.bridges)

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

    @classmethod
    def propose(
        cls, chance: Chance, *, rows: int = 10, cols: int = 10, bridges: int = 2, difficulty: str = "medium"
    ) -> tuple[Self, Mapping[str, Any]] | None:
        _check_bridges(bridges)
        built = setting.archipelago(chance, Grid(rows, cols), bridges, difficulty)
        return built and cls._numbered(*built, bridges)

    def mend(
        self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]
    ) -> tuple[Self, Mapping[str, Any]] | None:
        wanted, other = (np.stack([each["right"], each["down"]]) for each in (solution, rival))
        if (counts := setting.rebuilt(chance, wanted, other, self.bridges)) is None:
            return None
        return self._numbered(Sea(Grid(self.rows, self.cols).mask(self.islands)), counts, self.bridges)

    @classmethod
    def _numbered(cls, sea: Sea, counts: setting.Counts, bridges: int) -> tuple[Self, Mapping[str, Any]]:
        rows, cols = sea.land.shape
        return cls(rows, cols, (), setting.numbers(sea, counts), bridges), {"right": counts[0], "down": counts[1]}

    @classmethod
    def read(cls, text: str) -> Self:
        parts = read_parts(text, settings=["bridges"])
        return cls._from_board(read_board(parts["board"], CELLS), read_number(parts.get("bridges", "2"), BRIDGES))

    def write(self) -> str:
        bridges = None if self.bridges == 2 else self.bridges
        return write_parts({"bridges": bridges, "board": write_board(self._board(), CELLS)})

    def read_answer(self, text: str) -> Mapping[str, Any]:
        return read_bridges(text, Sea(Grid(self.rows, self.cols).mask(self.islands)), dict(self.clues))

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        options = game.options("iemLd")
        if "L" in options:
            raise InputError("the game ID is for Bridges with no loops allowed, a variant that is not supported")
        bridges = read_number(options.get("m", "2"), BRIDGES)
        return cls._from_board(tatham.read_symbols(game.description, game.shape, TATHAM), bridges)

    def to_tatham(self) -> GameId:
        if len(self.clues) < len(self.islands):
            raise InputError("a game ID cannot hold an island with no number; convert to text, json or puzzlink")
        if {(row + down, col + 1 - down) for row, col in self.islands for down in (0, 1)} & set(self.islands):
            raise InputError("a game ID cannot hold islands that share a side; convert to text, json or puzzlink")
        return GameId(f"{self.cols}x{self.rows}m{self.bridges}", tatham.write_symbols(self._board(), TATHAM))

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        link.check_flags()
        return cls._from_board(puzzlink.read_numbers(link.body, link.shape, unknown=UNNUMBERED), 2)

    def to_puzzlink(self) -> Link:
        if self.bridges != 2:
            raise InputError("a link always allows two bridges between islands; convert to text, json or tatham")
        return Link("hashi", (self.rows, self.cols), puzzlink.write_numbers(self._board(), unknown=UNNUMBERED))

    @classmethod
    def _from_board(cls, board: Board[int], bridges: int) -> Self:
        islands = board.items()
        return cls(*board.shape, tuple(dict(islands)), tuple(one for one in islands if one[1] != UNNUMBERED), bridges)

    def _board(self) -> Board[int]:
        numbers = dict.fromkeys(self.islands, UNNUMBERED) | dict(self.clues)
        return Board.sparse((self.rows, self.cols), numbers.items())


def _check_bridges(most: int) -> None:
    if most not in BRIDGES:
        raise InputError(f"bridges must be from 1 to {BRIDGES[-1]}, not {most}")


def _bridges_join(counts: list[int], most: int) -> str:
    words = [("no", "one", "two", "three", "four")[count] if count < 5 else str(count) for count in counts]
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
