"""Sudoku, with its diagonal, jigsaw and killer forms, overlapping grids, and the variant rules of `variants`.

That package is imported only where a puzzle has variants, so that a classic sudoku starts as soon as ever.
"""

from collections.abc import Collection, Mapping
from dataclasses import field, replace
from typing import Annotated, Any, ClassVar, Self

from puzzlekit import (
    Cell,
    Chance,
    Expr,
    Grid,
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
from puzzlekit.formats import checked_clues, checked_number
from puzzlekit_plugins import limits
from puzzlekit_plugins.numbers.sudoku import boxes, files, generate, links, text
from puzzlekit_plugins.numbers.sudoku.marks import WHEN_PRESENT, Mark, is_foreign
from puzzlekit_plugins.numbers.sudoku.printed import read_printed

BoxRows = Annotated[int | None, "The height of a box. By default boxes are square, or else wider than tall."]
With = Annotated[
    str,
    "Variant rules to use, such as thermo,arrow or kropki,anti-knight; samurai and twodoku give overlapping grids.",
]
_OWN_BOXES = ("region", "no-boxes")
"""The variant rules that take the place of the boxes."""


class Sudoku(PencilPuzzle):
    """Fill the board so that every row, column and outlined box holds each number once, counting up from 1."""

    n: int = 9
    givens = fields.Givens()
    box_rows: BoxRows = None
    diagonal = fields.Setting(False, "Each marked diagonal holds each number once too.")
    regions = fields.Rooms(optional=True)
    cages = fields.Cages(corners=True)
    variants: tuple[Mark, ...] = field(default=(), kw_only=True, metadata=WHEN_PRESENT)
    grids: tuple[Cell, ...] = field(default=(), kw_only=True, metadata=WHEN_PRESENT)
    """The top left cell of each grid of n×n, if several overlap."""
    answer = answers.Numbers()

    known_as = ("Number Place", "Solo")
    example_text = ".792....5/86.4...../....85..7/9..7...2./7.8...9.4/.2...9..6/5..19..../.....7.19/1....287."
    read, write, split = classmethod(text.read), text.write, staticmethod(files.split)
    tatham, from_tatham, to_tatham = "solo", classmethod(links.from_tatham), links.to_tatham
    puzzlink, from_puzzlink, to_puzzlink = ("sudoku",), classmethod(links.from_puzzlink), links.to_puzzlink
    exports: ClassVar = {"fpuzzles": links.to_fpuzzles, "sudokupad": links.to_sudokupad}
    droppable = ("givens", "variants")
    largest = limits.LATIN_SIDE
    rules_ignore_givens = True
    line_symbols: ClassVar = {81: {".": None, "0": None} | {str(digit): digit for digit in range(1, 10)}}
    bands = (1, 1.5)
    menu: ClassVar = {
        "n": (4, 6, 8, 9, 12, 16),
        "with_": ("", "thermo", "thermo,arrow", "kropki", "xv", "renban,whisper", "sandwich", "anti-knight", "samurai"),
    }

    def __post_init__(self) -> None:
        checked_number(self.n, range(2 if self.regions or self.variants else 4, self.largest + 1), "the size")
        if self.grids != ():
            self._check_grids()
        if not self.grids:
            super().__post_init__()
        if self.variants != ():
            from puzzlekit_plugins.numbers.sudoku.variants import marked

            vars(self)["variants"] = marked.checked(self.variants, self.n, self.grids)
        if self.variants and self._has_own_boxes:
            if self.regions or self.grids or self.box_rows is not None:
                raise InputError("region and no-boxes cannot be combined with boxes, regions or grids")
        elif self.regions:
            if self.box_rows is not None:
                raise InputError("a jigsaw has regions in place of boxes; give one or the other")
            for region in self.boxes:
                if len(region) != self.n:
                    raise InputError(f"the region at {region[0]} has {len(region)} cells, but each must have {self.n}")
        elif self.box_rows is not None or self.n != 9:  # collections have millions of the usual kind
            object.__setattr__(self, "box_rows", boxes.checked_height(self.box_rows, self.n))
        for cells, total in self.cages:
            checked_number(total, range(1, self.n**3), f"the total at {cells[0]}")

    def _check_grids(self) -> None:
        """The typed fields would be checked against one grid, so this takes their place."""
        from puzzlekit_plugins.numbers.sudoku import overlapping

        if not len(self.grids):
            vars(self)["grids"] = ()
            return
        if self.regions:
            raise InputError("overlapping grids have boxes, and cannot have a jigsaw's regions")
        boxes.checked_height(self.box_rows, self.n)
        values = vars(self)
        values["grids"] = overlapping.checked(self.grids, self.n, self.box_shape)
        if self.grids:
            values["givens"] = checked_clues(self.givens, self.grid.shape, range(1, self.n + 1), "given")
            present = overlapping.covered(self.grids, self.n)
            if outside := [cell for cell, _ in self.givens if not present[cell]]:
                raise InputError(f"the given at {outside[0]} is in no grid")
            cages = [Mark("cage", tuple(cells), (total,)) for cells, total in self.cages]
            values |= {"cages": (), "regions": (), "variants": (*self.variants, *cages)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from the first release lacks the later fields."""
        vars(self).update({"variants": (), "grids": ()} | state)

    @classmethod
    def recognises(cls, text: str) -> bool:
        return is_foreign(text)

    def declare(self, model: Model) -> None:
        if not self.grids:
            return super().declare(model)
        from puzzlekit_plugins.numbers.sudoku.overlapping import covered

        numbers, present = range(1, self.n + 1), covered(self.grids, self.n)
        self.rules(model, model.answer("cells", present.shape, numbers, given=self.givens, where=present))

    def rules(self, model: Model, cells: Expr) -> None:
        if self.grids:
            from puzzlekit_plugins.numbers.sudoku import overlapping

            overlapping.declare_lines(model, cells, self.grids, self.n, self.diagonal)
        else:
            model.rule("row {} holds each number once", all_different(cells, axis=1), subject="row {}")
            model.rule("column {} holds each number once", all_different(cells, axis=0), subject="column {}")
        if len(areas := self.boxes):
            box = "the box at {}" if self.grids else "region {}" if self.regions or self._has_own_boxes else "box {}"
            each = [area[0] for area in areas] if self.grids else None
            model.rule(f"{box} holds each number once", all_different(cells[areas], axis=1), each=each, subject=box)
        if self.diagonal and not self.grids:
            for name, board in (("the falling diagonal", cells), ("the rising diagonal", cells[::-1])):
                model.rule(f"{name} holds each number once", all_different(board.diagonal()), subject=name)
        for cage in self.cages:
            name = f"the cage at {cage.cells[0]}"
            sentence = f"{name} adds up to {cage.total} with no number twice"
            model.rule(sentence, distinct_sum(cells[list(cage.cells)], cage.total), each=[cage], subject=name)
        if self.variants:
            from puzzlekit_plugins.numbers.sudoku.variants import marked

            for rule in marked.placed(self):
                rule.declare(model, cells)

    def blank_scene(self) -> Scene:
        scene = Scene(*self.grid.shape).regions(self.boxes)
        if self.cages:
            scene.caption("A dashed cage adds up to its total, with no number twice.")
        if self.grids:
            from puzzlekit_plugins.numbers.sudoku import overlapping

            overlapping.draw(scene, self.grids, self.n, self.diagonal)
        elif self.diagonal:
            scene.diagonals()
        if self.variants:
            from puzzlekit_plugins.numbers.sudoku.variants import marked

            marked.draw(self, scene)
        return scene

    def read_answer(self, text: str) -> Mapping[str, Any] | None:
        if (self.variants or self.grids) and (cells := read_printed(text, *self.grid.shape)):
            return {"cells": cells}
        return super().read_answer(text)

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
        with_: With = "",
    ) -> tuple[Self, Mapping[str, Any]] | None:
        checked_number(n, range(4, cls.largest + 1), "the size")
        if with_.strip():
            from puzzlekit_plugins.numbers.sudoku.variants.generate import proposed

            return proposed(cls, chance, with_, n, box_rows, diagonal, jigsaw, killer, difficulty)
        boxless = jigsaw and boxes.usual_height(n) == 1
        blank = cls(n, (), box_rows, diagonal, tuple((row,) * n for row in range(n)) if boxless else ())
        if boxless or (jigsaw and n <= generate.SOLVED_AFTER):
            blank = replace(blank, box_rows=None, regions=generate.jigsaw(chance, blank.boxes))
        if (blank.regions and generate.is_dull(blank.boxes)) or (solution := chance.solution(blank)) is None:
            return None
        numbers = solution["cells"]
        if jigsaw and not blank.regions:
            blank = replace(blank, box_rows=None, regions=generate.jigsaw(chance, blank.boxes, numbers))
            if generate.is_dull(blank.boxes):
                return None
        if killer:
            cages = generate.cages(chance, numbers, difficulty)
            return (replace(blank, cages=cages), solution) if cages else None
        return replace(blank, givens=tuple((cell, int(numbers[cell])) for cell in blank.grid)), solution

    def mend(self, chance: Chance, solution: Mapping[str, Any], rival: Mapping[str, Any]) -> Self:
        return replace(self, cages=generate.recaged(chance, dict(self.cages), solution["cells"], rival["cells"]))

    def lasting_clues(self) -> Collection[Any]:
        if not self.variants:
            return ()
        from puzzlekit_plugins.numbers.sudoku.variants.generate import lasting

        return lasting(self.variants)

    def fewest_clues(self) -> int:
        """Exhaustive searches have settled three sizes. Otherwise, two numbers that are never given could swap."""
        if self.cages or self.variants or type(self) is not Sudoku:  # a subclass may have more rules
            return 0
        is_plain = not (self.regions or self.diagonal or self.grids)
        return generate.FEWEST_GIVENS.get(self.n, self.n - 1) if is_plain else self.n - 1

    @property
    def symmetric(self) -> bool:  # type: ignore[override]
        """Marks have no symmetry, and without it fewer givens are needed."""
        return not any(mark.cells for mark in self.variants)

    @property
    def grid(self) -> Grid:
        """The whole board, with the gaps between overlapping grids."""
        rows, cols = zip(*self.grids or [(0, 0)], strict=True)
        return Grid(max(rows) + self.n, max(cols) + self.n)

    @property
    def _has_own_boxes(self) -> bool:
        return any(mark.rule in _OWN_BOXES for mark in self.variants)

    @property
    def boxes(self) -> Groups:
        """The boxes, or a jigsaw's regions."""
        if self.grids:
            from puzzlekit_plugins.numbers.sudoku import overlapping

            return overlapping.boxes(self.grids, self.n, self.box_shape)
        if self._has_own_boxes:
            return Groups.of(self.grid.shape, [mark.cells for mark in self.variants if mark.rule == "region"])
        return self.grid.regions(self.regions) if self.regions else self.grid.boxes(*self.box_shape)

    @property
    def box_shape(self) -> tuple[int, int]:
        height = self.box_rows or boxes.usual_height(self.n)
        return height, self.n // height
