"""KenKen, also called Calcudoku and Keen."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, get_args

from puzzlekit import Answer, Chance, Grid, InputError, Model, Puzzle, Scene, all_different, hookimpl, limits
from puzzlekit.formats import (
    Board,
    GameId,
    Link,
    checked_areas,
    checked_number,
    puzzlink,
    read_cages,
    read_parts,
    tatham,
    write_cages,
    write_parts,
)
from puzzlekit_plugins.kenken import setting
from puzzlekit_plugins.kenken.cages import Cage, Operator

TYPED: dict[str, Operator] = {
    "x": "*",
    "X": "*",
    "×": "*",
    "÷": "/",
    "?": "",
    **{sign: sign for sign in get_args(Operator)},
}
KEEN: dict[str, Operator] = {"a": "+", "s": "-", "m": "*", "d": "/"}
EXAMPLE = """
A A B C C D
E F B G C D
E F H G I I
J H H K K L
J M N N O L
P M M N O O
clues:
A=3* B=20* C=24* D=1- E=3/ F=6+ G=20* H=6*
I=5- J=9+ K=9+ L=5* M=144* N=6* O=11+ P=3
"""


@dataclass(frozen=True)
class KenKen(Puzzle):
    """Put each number from 1 to n once in every row and column.

    The numbers in a cage make the target in its corner by the operation shown, or by any one if none is. Only a cage
    of two cells subtracts or divides. A number may repeat within a cage.
    """

    n: int
    cages: tuple[Cage, ...] = ()

    name = "kenken"
    largest = 16
    tatham = "keen"
    puzzlink = ("factors",)
    bands = (1, 1.4)

    def declare(self, model: Model) -> None:
        cells = model.answer("cells", (self.n, self.n), range(1, self.n + 1))
        model.rule("row {} holds each number once", all_different(cells, axis=1))
        model.rule("column {} holds each number once", all_different(cells, axis=0))
        for cage in self.cages:
            model.rule(cage.sentence, cage.is_made(cells[list(cage.cells)], self.n), each=[cage])

    def draw(self, answer: Answer) -> Scene:
        areas, labels = [cage.cells for cage in self.cages], [cage.label for cage in self.cages]
        return Scene(self.n, self.n).regions(areas, labels).digits(answer)

    @classmethod
    def example(cls) -> Self:
        return cls.read(EXAMPLE)

    @classmethod
    def propose(
        cls, chance: Chance, *, n: int = 6, difficulty: str = "medium"
    ) -> tuple[Self, Mapping[str, Any]] | None:
        if (square := chance.solution(cls(n))) is None:
            return None
        return cls(n, tuple(setting.cages(chance, square["cells"], setting.SIZES[difficulty]))), square

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self:
        return replace(self, cages=tuple(setting.recaged(chance, self.cages, solution["cells"], rival["cells"])))

    def __post_init__(self) -> None:
        n = checked_number(self.n, range(1, self.largest + 1), "the size")
        listed = [Cage(*cage) for cage in self.cages]
        cages = []
        for cells, cage in zip(checked_areas((cage.cells for cage in listed), (n, n), "cage"), listed, strict=True):
            checked_number(cage.target, range(1, limits.VALUE + 1), f"the target at {cells[0]}")
            if cage.operator not in get_args(Operator):
                raise InputError(f"the cage at {cells[0]} has the operator {cage.operator!r}; use + - * / or none")
            if cage.operator in ("-", "/") and len(cells) > 2:
                raise InputError(
                    f"the cage at {cells[0]} subtracts or divides more than two cells, a variant that is not supported"
                )
            cages.append(Cage(cells, cage.target, cage.operator if len(cells) > 1 else ""))
        object.__setattr__(self, "cages", tuple(sorted(cages)))

    @classmethod
    def read(cls, text: str) -> Self:
        parts = read_parts(text, sections=["cages", "clues"])
        if "clues" not in parts:
            raise InputError("expected a letter for each cell's cage, and then a line such as clues: A=3+ B=12x C=2")
        if "cages" in parts and re.search(r"(?m)^[\s.|,;0]*[1-9][\s.|,;0-9]{2,}$", parts["board"]):
            raise InputError("kenken has no given numbers; make each of them a cage of one cell")
        (n, _), cages = read_cages(parts.get("cages", parts["board"]), parts["clues"], largest=cls.largest)
        return cls(n, tuple(Cage(cells, target, TYPED[sign]) for cells, target, sign in cages))

    def write(self) -> str:
        clued = [(cells, f"{target}{operator}") for cells, target, operator in self.cages]
        board, clues = write_cages((self.n, self.n), clued)
        return write_parts({"board": board, "clues": clues or " "})

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        game.options("dm")
        grid = cls._grid(game.shape)
        walls, listed = game.fields(2)
        areas = grid.regions(tatham.read_regions(walls, grid.rows, repeats=True))
        clues = re.findall("([asmd])([0-9]{1,18})", listed)
        if "".join(map("".join, clues)) != listed or len(clues) != len(areas):
            raise InputError(f"the game ID needs a clue such as a12 for each of its {len(areas)} cages, and no more")
        clued = zip(areas, clues, strict=True)
        return cls(grid.rows, tuple(Cage(cells, int(target), KEEN[letter]) for cells, (letter, target) in clued))

    def to_tatham(self) -> GameId:
        checked_number(self.n, range(3, 10), "for Keen, the size")
        if any(len(cells) > 1 and not operator for cells, _, operator in self.cages):
            raise InputError("Keen shows every operator, but this puzzle hides some; convert to text or json")
        letters = {operator: letter for letter, operator in KEEN.items()}
        clues = "".join(f"{letters[operator or '+']}{target}" for _, target, operator in self.cages)
        return GameId(str(self.n), f"{tatham.write_regions(self._labels(), repeats=True)},{clues}")

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        link.check_flags()
        grid = cls._grid(link.shape)
        labels, rest = puzzlink.take_regions(link.body, link.shape)
        areas = grid.regions(labels)
        (targets,) = puzzlink.read_numbers(rest, (1, len(areas)), unknown=None)
        clued = zip(areas, targets, strict=True)
        return cls(grid.rows, tuple(Cage(cells, target, "*") for cells, target in clued if target is not None))

    def to_puzzlink(self) -> Link:
        if any(len(cells) > 1 and operator != "*" for cells, _, operator in self.cages):
            raise InputError("puzz.link has only Factors, in which every cage multiplies; convert to another format")
        targets = puzzlink.write_numbers([[cage.target for cage in self.cages]])
        return Link("factors", (self.n, self.n), puzzlink.write_regions(self._labels()) + targets)

    @classmethod
    def _grid(cls, shape: tuple[int, int]) -> Grid:
        if shape[0] != shape[1]:
            raise InputError(f"the board is {shape[0]}×{shape[1]}, but kenken must be square")
        checked_number(shape[0], range(1, cls.largest + 1), "the size")
        return Grid(*shape)

    def _labels(self) -> tuple[tuple[int, ...], ...]:
        labels = [(cell, label) for label, cage in enumerate(self.cages) for cell in cage.cells]
        if len(labels) < self.n**2:
            raise InputError("that format needs every cell to be in a cage; convert to text or json")
        return Board.sparse((self.n, self.n), labels).filled(0)


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [KenKen]
