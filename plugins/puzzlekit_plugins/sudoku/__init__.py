"""Sudoku, with its diagonal, jigsaw and killer forms."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from math import isqrt
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from puzzlekit import (
    Answer,
    Cell,
    Chance,
    Grid,
    Groups,
    InputError,
    Model,
    Puzzle,
    Scene,
    all_different,
    distinct_sum,
    hookimpl,
)
from puzzlekit.formats import GameId, Link, Record, checked_areas, checked_clues, checked_number, checked_regions
from puzzlekit_plugins.sudoku import files, links, setting, typed


class Cage(NamedTuple):
    cells: tuple[Cell, ...]
    total: int


@dataclass(frozen=True)
class Sudoku(Puzzle):
    """Put each number from 1 to n once in every row, column and box.

    In a jigsaw the boxes are irregular regions. Marked diagonals hold each number once too. The numbers in a dashed
    cage are all different, and add up to the total in its corner.
    """

    n: int = 9
    givens: tuple[tuple[Cell, int], ...] = ()
    box_rows: Annotated[int, "The height of a box. By default boxes are square, or else wider than tall."] = 0
    diagonal: Annotated[bool, "Both long diagonals hold each number once."] = False
    regions: tuple[tuple[int, ...], ...] = ()
    """A jigsaw's region for each cell, numbered from 0. They take the place of the boxes."""
    cages: tuple[Cage, ...] = ()

    largest = typed.LARGEST
    tatham = "solo"
    puzzlink = ("sudoku",)
    bands = (1, 1.5)
    menu: ClassVar = {"n": (4, 6, 8, 9, 12, 16)}
    symmetric = True

    def declare(self, model: Model) -> None:
        cells = model.answer("cells", (self.n, self.n), range(1, self.n + 1), given=self.givens)
        box = "region" if self.regions else "box"
        model.rule("row {} holds each number once", all_different(cells, axis=1))
        model.rule("column {} holds each number once", all_different(cells, axis=0))
        model.rule(box + " {} holds each number once", all_different(cells[self.boxes], axis=1))
        if self.diagonal:
            model.rule("the falling diagonal holds each number once", all_different(cells.diagonal()))
            model.rule("the rising diagonal holds each number once", all_different(cells[::-1].diagonal()))
        for cage in self.cages:
            sentence = f"the cage at {cage.cells[0]} adds up to {cage.total} with no number twice"
            model.rule(sentence, distinct_sum(cells[list(cage.cells)], cage.total), each=[cage])

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.n, self.n).regions(self.boxes).digits(answer, given=self.givens)
        if self.cages:
            scene.cages([cage.cells for cage in self.cages], [cage.total for cage in self.cages])
        return scene.diagonals() if self.diagonal else scene

    @classmethod
    def example(cls) -> Self:
        return cls.read(".792....5/86.4...../....85..7/9..7...2./7.8...9.4/.2...9..6/5..19..../.....7.19/1....287.")

    @classmethod
    def propose(
        cls,
        chance: Chance,
        *,
        n: int = 9,
        box_rows: int = 0,
        diagonal: bool = False,
        jigsaw: Annotated[bool, "Irregular regions take the place of the boxes."] = False,
        killer: Annotated[bool, "Cages with totals take the place of the givens."] = False,
        difficulty: str = "medium",
    ) -> tuple[Self, Mapping[str, Any]] | None:
        checked_number(n, range(4, cls.largest + 1), "a sudoku's size")
        boxless = jigsaw and _usual_height(n) == 1
        blank = cls(n, (), box_rows, diagonal, tuple((row,) * n for row in range(n)) if boxless else ())
        if boxless or (jigsaw and n <= setting.SOLVED_AFTER):
            blank = replace(blank, box_rows=0, regions=setting.jigsaw(chance, blank.boxes))
        if (jigsaw and setting.is_dull(blank.boxes)) or (solution := chance.solution(blank)) is None:
            return None
        numbers = solution["cells"]
        if jigsaw and not blank.regions:
            blank = replace(blank, box_rows=0, regions=setting.jigsaw(chance, blank.boxes, numbers))
        if killer:
            return blank._caged(setting.cages(chance, numbers, difficulty)), solution
        return replace(blank, givens=tuple((cell, int(numbers[cell])) for cell in Grid(n, n))), solution

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self:
        return self._caged(setting.recaged(chance, dict(self.cages), solution["cells"], rival["cells"]))

    def _caged(self, cages: Iterable[tuple[tuple[Cell, ...], int]]) -> Self:
        return replace(self, cages=tuple(Cage(*cage) for cage in cages))

    @property
    def boxes(self) -> Groups:
        """The boxes, or a jigsaw's regions."""
        grid = Grid(self.n, self.n)
        return grid.regions(self.regions) if self.regions else grid.boxes(*self.box_shape)

    @property
    def box_shape(self) -> tuple[int, int]:
        height = self.box_rows or _usual_height(self.n)
        return height, self.n // height

    def __post_init__(self) -> None:
        n = checked_number(self.n, range(4, self.largest + 1), "a sudoku's size")
        object.__setattr__(self, "givens", checked_clues(self.givens, (n, n), range(1, n + 1)))
        if self.regions:
            self._check_regions()
        elif self.box_rows or n != 9:
            self._check_boxes()
        if self.cages:
            areas = checked_areas((cells for cells, _ in self.cages), (n, n), "cage")
            totals = (checked_number(total, range(1, n**3), "a cage's total") for _, total in self.cages)
            object.__setattr__(self, "cages", tuple(sorted(map(Cage, areas, totals))))

    def _check_boxes(self) -> None:
        n, height = self.n, self.box_shape[0]
        if _usual_height(n) == 1:
            raise InputError(f"no boxes tile a board of {n}×{n}; a sudoku of this size needs jigsaw regions")
        if not 1 < height < n or n % height:
            raise InputError(f"boxes cannot be {height} tall on a board of {n}×{n}; try {_usual_height(n)}")
        if height == _usual_height(n):
            object.__setattr__(self, "box_rows", 0)

    def _check_regions(self) -> None:
        n = self.n
        if self.box_rows:
            raise InputError("a jigsaw has regions in place of boxes; give one or the other")
        if [len(row) for row in self.regions] != [n] * n:
            raise InputError(f"the regions must have {n} rows of {n} cells, as the board has")
        object.__setattr__(self, "regions", checked_regions(self.regions, (n, n)))
        for region in checked_areas(self.boxes, (n, n), "region"):
            if len(region) != n:
                raise InputError(f"the region at {region[0]} has {len(region)} cells, but each must have {n}")

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(**typed.read(text))

    def write(self) -> str:
        return typed.write(self)

    @classmethod
    def split(cls, lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
        return files.split(lines)

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        return cls(**links.from_tatham(game))

    def to_tatham(self) -> GameId:
        return links.to_tatham(self)

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        return cls(**links.from_puzzlink(link))

    def to_puzzlink(self) -> Link:
        return links.to_puzzlink(self)


def _usual_height(n: int) -> int:
    return max(height for height in range(1, isqrt(n) + 1) if n % height == 0)


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Sudoku]
