"""KenKen or Calcudoku, which Simon Tatham calls Keen."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from puzzlekit import Chance, Expr, InputError, Model, PencilPuzzle, all_different, answers, codes, fields
from puzzlekit.formats import GameId, Link
from puzzlekit_plugins import limits
from puzzlekit_plugins.kenken import generate
from puzzlekit_plugins.kenken.cages import Cage

SIGNS = {"+": "+", "-": "-", "*": "*", "x": "*", "X": "*", "×": "*", "/": "/", "÷": "/", "": "", "?": ""}


def _from_keen(clue: str) -> tuple[int, str]:
    return int(clue[1:]), "+-*/"["asmd".index(clue[0])]


def _to_keen(clue: tuple[int, str]) -> str:
    return f"{'asmd'['+-*/'.index(clue[1] or '+')]}{clue[0]}"


class KenKen(PencilPuzzle):
    """Fill the board so that every row and column holds each number once, counting up from 1.

    The numbers in a cage make the target in its corner by the operation shown, or by any one if none is. Only a cage
    of two cells subtracts or divides. A number may repeat within a cage.
    """

    n: int
    cages = fields.Cages(Cage, signs=SIGNS, look="bold")
    answer = answers.Numbers()

    name = "kenken"
    example_text = (
        "AABCCD/EFBGCD/EFHGII/JHHKKL/JMNNOL/PMMNOO\n"
        "clues: A=3* B=20* C=24* D=1- E=3/ F=6+ G=20* H=6* I=5- J=9+ K=9+ L=5* M=144* N=6* O=11+ P=3"
    )
    _keen_clues = codes.Listed(cages, pattern="[asmd][0-9]{1,18}", read=_from_keen, write=_to_keen)
    tatham = codes.Tatham("keen", codes.Walls(cages, repeats=True), _keen_clues, ignored="dm", least=3, most=9)
    _products = codes.HexNumbers(cages, read=lambda target: (target, "*"), write=lambda clue: clue[0])
    puzzlink = codes.PuzzLink("factors", codes.Borders(cages), _products)
    largest = limits.CLUED_LATIN_SIDE
    bands = (1, 1.4)

    def __post_init__(self) -> None:
        super().__post_init__()
        for cells, _, operator in self.cages:
            if operator in ("-", "/") and len(cells) > 2:
                raise InputError(f"the cage at {cells[0]} subtracts or divides more than two cells, which none may")
        cages = tuple(cage if cage.cells[1:] else cage._replace(operator="") for cage in self.cages)
        object.__setattr__(self, "cages", cages)

    def rules(self, model: Model, cells: Expr) -> None:
        model.rule("row {} holds each number once", all_different(cells, axis=1), subject="row {}")
        model.rule("column {} holds each number once", all_different(cells, axis=0), subject="column {}")
        for cage in self.cages:
            model.rule(cage.sentence, cage.is_made(cells[list(cage.cells)], self.n), each=[cage])

    def to_tatham(self) -> GameId:
        if any(cells[1:] and not operator for cells, _, operator in self.cages):
            raise InputError("a game ID cannot hold a hidden operator; convert to text or json")
        return super().to_tatham()

    def to_puzzlink(self) -> Link:
        if any(cells[1:] and operator != "*" for cells, _, operator in self.cages):
            raise InputError("a link cannot hold a cage that does not multiply; convert to text or json")
        return super().to_puzzlink()

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 6, difficulty: str = "medium") -> tuple[Self, Any] | None:
        if (square := chance.solution(cls(n))) is None:
            return None
        return cls(n, generate.cages(chance, square["cells"], generate.SIZES[difficulty])), square

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self:
        return replace(self, cages=generate.recaged(chance, self.cages, solution["cells"], rival["cells"]))
