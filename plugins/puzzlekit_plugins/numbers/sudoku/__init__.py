"""Sudoku, with its diagonal, jigsaw and killer forms."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

from puzzlekit import (
    Chance,
    Expr,
    Groups,
    InputError,
    Model,
    PencilPuzzle,
    Scene,
    all_different,
    answers,
    distinct_sum,
    fields,
)
from puzzlekit.formats import checked_number
from puzzlekit_plugins import limits
from puzzlekit_plugins.numbers.sudoku import boxes, files, generate, links, text

BoxRows = Annotated[int | None, "The height of a box. By default boxes are square, or else wider than tall."]


class Sudoku(PencilPuzzle):
    """Fill the board so that every row, column and outlined box holds each number once, counting up from 1."""

    n: int = 9
    givens = fields.Givens()
    box_rows: BoxRows = None
    diagonal = fields.Setting(False, "Each marked diagonal holds each number once too.")
    regions = fields.Rooms(optional=True)
    cages = fields.Cages(corners=True)
    answer = answers.Numbers()

    known_as = ("Number Place", "Solo")
    example_text = ".792....5/86.4...../....85..7/9..7...2./7.8...9.4/.2...9..6/5..19..../.....7.19/1....287."
    read, write, split = classmethod(text.read), text.write, staticmethod(files.split)
    tatham, from_tatham, to_tatham = "solo", classmethod(links.from_tatham), links.to_tatham
    puzzlink, from_puzzlink, to_puzzlink = ("sudoku",), classmethod(links.from_puzzlink), links.to_puzzlink
    largest = limits.LATIN_SIDE
    rules_ignore_givens = True
    line_symbols: ClassVar = {81: {".": None, "0": None} | {str(digit): digit for digit in range(1, 10)}}
    symmetric = True
    bands = (1, 1.5)
    menu: ClassVar = {"n": (4, 6, 8, 9, 12, 16)}

    def __post_init__(self) -> None:
        checked_number(self.n, range(2 if self.regions else 4, self.largest + 1), "the size")
        super().__post_init__()
        if self.regions:
            if self.box_rows is not None:
                raise InputError("a jigsaw has regions in place of boxes; give one or the other")
            for region in self.boxes:
                if len(region) != self.n:
                    raise InputError(f"the region at {region[0]} has {len(region)} cells, but each must have {self.n}")
        elif self.box_rows is not None or self.n != 9:  # collections have millions of the usual kind
            object.__setattr__(self, "box_rows", boxes.checked_height(self.box_rows, self.n))
        for cells, total in self.cages:
            checked_number(total, range(1, self.n**3), f"the total at {cells[0]}")

    def rules(self, model: Model, cells: Expr) -> None:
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

    def blank_scene(self) -> Scene:
        scene = Scene(self.n, self.n).regions(self.boxes)
        if self.cages:
            scene.caption("A dashed cage adds up to its total, with no number twice.")
        return scene.diagonals() if self.diagonal else scene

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
        boxless = jigsaw and boxes.usual_height(n) == 1
        blank = cls(n, (), box_rows, diagonal, tuple((row,) * n for row in range(n)) if boxless else ())
        if boxless or (jigsaw and n <= generate.SOLVED_AFTER):
            blank = replace(blank, box_rows=None, regions=generate.jigsaw(chance, blank.boxes))
        if (jigsaw and generate.is_dull(blank.boxes)) or (solution := chance.solution(blank)) is None:
            return None
        numbers = solution["cells"]
        if jigsaw and not blank.regions:
            blank = replace(blank, box_rows=None, regions=generate.jigsaw(chance, blank.boxes, numbers))
        if killer:
            cages = generate.cages(chance, numbers, difficulty)
            return (replace(blank, cages=cages), solution) if cages else None
        return replace(blank, givens=tuple((cell, int(numbers[cell])) for cell in blank.grid)), solution

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self:
        return replace(self, cages=generate.recaged(chance, dict(self.cages), solution["cells"], rival["cells"]))

    @property
    def boxes(self) -> Groups:
        """The boxes, or a jigsaw's regions."""
        return self.grid.regions(self.regions) if self.regions else self.grid.boxes(*self.box_shape)

    @property
    def box_shape(self) -> tuple[int, int]:
        height = self.box_rows or boxes.usual_height(self.n)
        return height, self.n // height
