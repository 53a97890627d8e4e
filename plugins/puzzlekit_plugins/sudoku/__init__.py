"""Sudoku, with its diagonal, jigsaw and killer forms."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Self

from puzzlekit import Answer, Cell, Chance, Grid, Groups, Model, Puzzle, Scene, all_different, distinct_sum, hookimpl
from puzzlekit.formats import checked_clues, checked_number
from puzzlekit_plugins import limits
from puzzlekit_plugins.sudoku import areas, files, links, setting, text
from puzzlekit_plugins.sudoku.areas import Cage

BoxRows = Annotated[int | None, "The height of a box. By default boxes are square, or else wider than tall."]

EXAMPLE = ".792....5/86.4...../....85..7/9..7...2./7.8...9.4/.2...9..6/5..19..../.....7.19/1....287."


@dataclass(frozen=True)
class Sudoku(Puzzle):
    """Fill the board so that every row, column and outlined box holds each number once, counting up from 1."""

    n: int = 9
    givens: tuple[tuple[Cell, int], ...] = ()
    box_rows: BoxRows = None
    diagonal: Annotated[bool, text.DIAGONAL] = False
    regions: tuple[tuple[int, ...], ...] = ()
    """For a jigsaw, each cell's region, numbered from 0 in order of first cell."""
    cages: tuple[Cage, ...] = ()

    largest = limits.LATIN_SIDE
    tatham = "solo"
    puzzlink = ("sudoku",)
    symmetric = True
    bands = (1, 1.5)
    menu: ClassVar = {"n": (4, 6, 8, 9, 12, 16)}

    def __post_init__(self) -> None:
        n = checked_number(self.n, range(4, self.largest + 1), "the size")
        object.__setattr__(self, "givens", checked_clues(self.givens, (n, n), range(1, n + 1), "given"))
        if self.regions:
            object.__setattr__(self, "regions", areas.checked_jigsaw(self.regions, self.box_rows, n))
        elif self.box_rows is not None or n != 9:  # collections have millions of the usual kind
            object.__setattr__(self, "box_rows", areas.checked_height(self.box_rows, n))
        if self.cages:
            object.__setattr__(self, "cages", areas.checked_cages(self.cages, n))

    def declare(self, model: Model) -> None:
        cells = model.answer("cells", (self.n, self.n), range(1, self.n + 1), given=self.givens)
        box = "region" if self.regions else "box"
        model.rule("row {} holds each number once", all_different(cells, axis=1), subject="row {}")
        model.rule("column {} holds each number once", all_different(cells, axis=0), subject="column {}")
        model.rule(box + " {} holds each number once", all_different(cells[self.boxes], axis=1), subject=box + " {}")
        if self.diagonal:
            for name, board in (("the falling diagonal", cells), ("the rising diagonal", cells[::-1])):
                model.rule(f"{name} holds each number once", all_different(board.diagonal()), subject=name)
        for cage in self.cages:
            sentence = f"the cage at {cage.cells[0]} adds up to {cage.total} with no number twice"
            model.rule(sentence, distinct_sum(cells[list(cage.cells)], cage.total), each=[cage])

    @classmethod
    def example(cls) -> "Sudoku":
        return cls.read(EXAMPLE)

    read, write = classmethod(text.read), text.write
    split = staticmethod(files.split)
    from_tatham, to_tatham = classmethod(links.from_tatham), links.to_tatham
    from_puzzlink, to_puzzlink = classmethod(links.from_puzzlink), links.to_puzzlink

    def draw(self, answer: Answer) -> Scene:
        scene = Scene(self.n, self.n).regions(self.boxes).digits(answer)
        if self.cages:
            scene.cages([cage.cells for cage in self.cages], [cage.total for cage in self.cages])
            scene.caption("A dashed cage adds up to its total, with no number twice.")
        return scene.diagonals().caption("Each marked diagonal holds each number once too.") if self.diagonal else scene

    @classmethod
    def propose(
        cls,
        chance: Chance,
        *,
        n: int = 9,
        box_rows: BoxRows = None,
        diagonal: bool = False,
        jigsaw: Annotated[bool, "Irregular regions take the place of the boxes."] = False,
        killer: Annotated[bool, "Cages take the place of the givens: each has a total, and no number twice."] = False,
        difficulty: str = "medium",
    ) -> tuple[Self, Mapping[str, Any]] | None:
        checked_number(n, range(4, cls.largest + 1), "the size")
        boxless = jigsaw and areas.usual_height(n) == 1
        blank = cls(n, (), box_rows, diagonal, tuple((row,) * n for row in range(n)) if boxless else ())
        if boxless or (jigsaw and n <= setting.SOLVED_AFTER):
            blank = replace(blank, box_rows=None, regions=setting.jigsaw(chance, blank.boxes))
        if (jigsaw and setting.is_dull(blank.boxes)) or (solution := chance.solution(blank)) is None:
            return None
        numbers = solution["cells"]
        if jigsaw and not blank.regions:
            blank = replace(blank, box_rows=None, regions=setting.jigsaw(chance, blank.boxes, numbers))
        if killer:
            return replace(blank, cages=setting.cages(chance, numbers, difficulty)), solution
        return replace(blank, givens=tuple((cell, int(numbers[cell])) for cell in Grid(n, n))), solution

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self:
        return replace(self, cages=setting.recaged(chance, dict(self.cages), solution["cells"], rival["cells"]))

    @property
    def boxes(self) -> Groups:
        """The boxes, or a jigsaw's regions."""
        grid = Grid(self.n, self.n)
        return grid.regions(self.regions) if self.regions else grid.boxes(*self.box_shape)

    @property
    def box_shape(self) -> tuple[int, int]:
        height = self.box_rows or areas.usual_height(self.n)
        return height, self.n // height


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Sudoku]
