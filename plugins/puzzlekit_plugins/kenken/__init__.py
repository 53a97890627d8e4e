"""KenKen or Calcudoku, which Simon Tatham calls Keen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, get_args

from puzzlekit import Answer, Chance, InputError, Model, Puzzle, Scene, all_different, hookimpl
from puzzlekit.formats import checked_areas, checked_number
from puzzlekit_plugins import limits
from puzzlekit_plugins.kenken import links, setting, typed
from puzzlekit_plugins.kenken.cages import Cage, Operator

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
    """Fill the board so that every row and column holds each number once, counting up from 1.

    The numbers in a cage make the target in its corner by the operation shown, or by any one if none is. Only a cage
    of two cells subtracts or divides. A number may repeat within a cage.
    """

    n: int
    cages: tuple[Cage, ...] = ()

    name = "kenken"
    largest = limits.CLUED_LATIN_SIDE
    tatham = "keen"
    puzzlink = ("factors",)
    bands = (1, 1.4)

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

    def declare(self, model: Model) -> None:
        cells = model.answer("cells", (self.n, self.n), range(1, self.n + 1))
        model.rule("row {} holds each number once", all_different(cells, axis=1), subject="row {}")
        model.rule("column {} holds each number once", all_different(cells, axis=0), subject="column {}")
        for cage in self.cages:
            model.rule(cage.sentence, cage.is_made(cells[list(cage.cells)], self.n), each=[cage])

    @classmethod
    def example(cls) -> "KenKen":
        return cls.read(EXAMPLE)

    read, write = classmethod(typed.read), typed.write
    from_tatham, to_tatham = classmethod(links.from_tatham), links.to_tatham
    from_puzzlink, to_puzzlink = classmethod(links.from_puzzlink), links.to_puzzlink

    def draw(self, answer: Answer) -> Scene:
        areas, labels = [cage.cells for cage in self.cages], [cage.label for cage in self.cages]
        return Scene(self.n, self.n).regions(areas, labels).digits(answer)

    @classmethod
    def propose(
        cls, chance: Chance, *, n: int = 6, difficulty: str = "medium"
    ) -> tuple[Self, Mapping[str, Any]] | None:
        if (square := chance.solution(cls(n))) is None:
            return None
        return cls(n, tuple(setting.cages(chance, square["cells"], setting.SIZES[difficulty]))), square

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self:
        return replace(self, cages=tuple(setting.recaged(chance, self.cages, solution["cells"], rival["cells"])))


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [KenKen]
