"""KenKen or Calcudoku, which Simon Tatham calls Keen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from puzzlekit import Cell, Chance, Expr, Grid, InputError, Model, PencilPuzzle, all_different, answers, codes, fields
from puzzlekit_plugins import limits
from puzzlekit_plugins.numbers.kenken.cages import Cage

SIGNS = {"+": "+", "-": "-", "*": "*", "x": "*", "X": "*", "×": "*", "/": "/", "÷": "/", "": "", "?": ""}
SIZES = {"easy": (1, *[2] * 7, *[3] * 3), "medium": (2, 2, 2, 3, 3, 4), "hard": (2, 2, 3, 3, 3, 4)}


def _from_keen(clue: str) -> tuple[int, str]:
    return int(clue[1:]), "+-*/"["asmd".index(clue[0])]


def _to_keen(cage: Cage) -> str:
    if cage.cells[1:] and not cage.operator:
        raise InputError("a game ID cannot hold a hidden operator; convert to text or json")
    return f"{'asmd'['+-*/'.index(cage.operator)]}{cage.target}"


def _to_factors(cage: Cage) -> int:
    if cage.cells[1:] and cage.operator != "*":
        raise InputError("a link cannot hold a cage that does not multiply; convert to text or json")
    return cage.target


class KenKen(PencilPuzzle):
    """Put each number once in every row and column, so that every cage makes its target. The numbers count up from 1.

    A cage's target is in its corner. It is made by the operation shown, or by any one if none is. Only a cage of two
    cells subtracts or divides. A number may repeat within a cage.
    """

    n: int
    cages = fields.Cages(Cage, signs=SIGNS, look="bold")
    answer = answers.Numbers()

    name = "kenken"
    known_as = ("Calcudoku", "Mathdoku", "Keen")
    example_text = (
        "AABCCD/EFBGCD/EFHGII/JHHKKL/JMNNOL/PMMNOO\n"
        "clues: A=3* B=20* C=24* D=1- E=3/ F=6+ G=20* H=6* I=5- J=9+ K=9+ L=5* M=144* N=6* O=11+ P=3"
    )
    _keen_clues = codes.Listed(cages, pattern="[asmd][0-9]{1,18}", read=_from_keen, write=_to_keen)
    tatham = codes.Tatham("keen", codes.Walls(cages, repeats=True), _keen_clues, ignored="dm", least=3, most=9)
    _products = codes.HexNumbers(cages, read=lambda target: (target, "*"), write=_to_factors)
    puzzlink = codes.PuzzLink("factors", codes.Borders(cages), _products)
    largest = limits.CLUED_LATIN_SIDE
    bands = (1, 1.5)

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

    @classmethod
    def propose(cls, chance: Chance, *, n: int = 6, difficulty: str = "medium") -> tuple[Self, Any] | None:
        if (square := chance.solution(cls(n))) is None:
            return None
        return cls(n, _caged(chance, square["cells"], SIZES[difficulty])), square

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self:
        """Draw the cages afresh round one cell where the rival differs."""
        cell = chance.pick(list(filter((solution["cells"] != rival["cells"]).item, self.grid)))
        near = {cell, chance.pick(self.grid.beside(cell))}
        freed = [cell for cage in self.cages if near.intersection(cage.cells) for cell in cage.cells]
        sizes = (2, 2, 3) if len(freed) < self.n**2 else SIZES["easy"]  # the smallest boards need a lone cell
        kept = [cage for cage in self.cages if near.isdisjoint(cage.cells)]
        return replace(self, cages=kept + _caged(chance, solution["cells"], sizes, freed))


def _caged(chance: Chance, numbers: Any, sizes: Sequence[int], cells: list[Cell] | None = None) -> list[Cage]:
    areas = Grid(*numbers.shape).random_cages(chance, sizes, cells=cells)
    return [Cage.making(chance, area, list(map(numbers.item, area))) for area in areas]
