"""What an f-puzzles link holds beside its rules: a title, an author, rules in words, and marks that only draw.

Each is kept as it came, so that it is drawn and written back, and none of them constrains the solution.
"""

import colorsys
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from math import cos, pi, radians, sin
from typing import Any

from puzzlekit import Cell, Expr, InputError, Model, Scene
from puzzlekit_plugins import limits
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.entries import Entry
from puzzlekit_plugins.numbers.sudoku.variants.layout import middle
from puzzlekit_plugins.numbers.sudoku.variants.rule import INKS, Rule

Point = tuple[float, float]

UNAPPLIED = "Rules that are stated only in words or by drawings were not applied."
_POINT = re.compile(r"[Rr](-?[0-9]{1,3}(?:\.[0-9]{1,20})?)[Cc](-?[0-9]{1,3}(?:\.[0-9]{1,20})?)")
_HEX = re.compile(r"#([0-9a-f]{6}|[0-9a-f]{3})([0-9a-f]{0,2})", re.IGNORECASE)
_REACH = 4
"""How many cells outside the board a drawing may lie."""


class Words(Rule):
    """A mark that is only text."""

    cell_counts, is_binding, is_listed = range(1), False, False

    def declare(self, model: Model, cells: Expr) -> None:
        """It is no rule."""

    def draw(self, scene: Scene) -> None:
        """Its caption is enough."""

    def checked(self) -> Iterable[Mark]:
        self.check_counts()
        if len(self.mark.text) > limits.MARK_TEXT:
            raise self.error(f"is past the limit of {limits.MARK_TEXT:,} characters")
        # JSON can spell half of a character, which could then never be printed.
        text = self.mark.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return [replace(self.mark, text=text)] if text.strip() else []


class Heading(Words):
    """The puzzle's title."""

    key = "title"


class Byline(Words):
    """Who set the puzzle."""

    key = "author"


class Ruleset(Words):
    """The rules in the setter's own words."""


class Drawing(Words):
    """The mark's text is the item of f-puzzles' JSON."""

    @cached_property
    def values(self) -> Mapping[str, Any]:
        try:
            values = json.loads(self.mark.text)
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict):
            raise self.error('must be an item of f-puzzles\' JSON, such as {"cells": ["R1C1"]}')
        return values

    @property
    def runs(self) -> list[list[Point]]:
        """The points of each of its lines, or else its cells as one list."""
        runs = self.values.get("lines") or [self.values.get("cells") or []]
        if not (isinstance(runs, list) and all(isinstance(run, list) for run in runs)):
            raise self.error("needs a list of cells or of lines")
        return [[self._point(name) for name in run] for run in runs if run]

    def _point(self, name: object) -> Point:
        last = self.board.cells[-1].row, max(col for _, col in self.board.corners) + self.n - 1
        point = (float(found[1]) - 1, float(found[2]) - 1) if (found := _POINT.fullmatch(str(name))) else None
        if not point or not all(-_REACH <= at <= end + _REACH for at, end in zip(point, last, strict=True)):
            raise self.error(f"has {name!r:.30}, which is not a cell on or near the board")
        return point

    def size(self, name: str, usual: float) -> float:
        value = self.values.get(name)
        return min(max(value, 0.02), _REACH) if isinstance(value, int | float) and value > 0 else usual

    @property
    def label(self) -> str | None:
        return str(self.values.get("value") or "")[:40] or None

    def checked(self) -> Iterable[Mark]:
        super().checked()
        if sum(map(len, self.runs)) > limits.MARK_CELLS:
            raise self.error(f"is past the limit of {limits.MARK_CELLS:,} cells")
        return [drawing(self.key, self.values)]

    @classmethod
    def from_fpuzzles(cls, entry: Entry) -> Iterable[Mark]:
        return [drawing(cls.key, entry.values)]

    def to_fpuzzles(self) -> dict[str, Any]:
        return dict(self.values)

    def _place_of_label(self, point: Point) -> Point:
        """Text in the middle of a cell would hide its number, so it moves up and to the right."""
        return (point[0] - 0.27, point[1] + 0.25) if point in self.board else point

    def _cells(self, run: list[Point]) -> list[Cell]:
        return [cell for row, col in run if (cell := Cell(round(row), round(col))) in self.board]


class DrawnLine(Drawing):
    key = "line"

    def draw(self, scene: Scene) -> None:
        colour, lines = nearest_colour(self.values.get("outlineC")), [run for run in self.runs if len(set(run)) > 1]
        scene.lines(lines, width=self.size("width", 0.1), colour=None if colour == "black" else colour)


class DrawnCircle(Drawing):
    key = "circle"

    def draw(self, scene: Scene) -> None:
        fill, width, height = (
            nearest_colour(self.values.get("baseC")),
            self.size("width", 0.5),
            self.size("height", 0.5),
        )
        for point in map(middle, self.runs):
            if width == height and not self.values.get("angle") and fill:
                look = "circle" if self.key == "circle" else "square"
                scene.shapes([point], look, scale=width / 0.8, colour=None if fill == "white" else fill)
            else:
                scene.lines([self._outline(scene, point, width / 2, height / 2)], width=0.04, fine=True)
            scene.labels({self._place_of_label(point): self.label})

    def _corners(self) -> list[Point]:
        return [(sin(k * pi / 12), cos(k * pi / 12)) for k in range(25)]

    def _outline(self, scene: Scene, centre: Point, across: float, down: float) -> list[Point]:
        angle = self.values.get("angle")
        turn = radians(angle) if isinstance(angle, int | float) and abs(angle) <= 720 else 0
        turned = (complex(x * across, y * down) * complex(cos(turn), sin(turn)) for y, x in self._corners())
        return [(_clamped(centre[0] + z.imag, scene.rows), _clamped(centre[1] + z.real, scene.cols)) for z in turned]


class DrawnRectangle(DrawnCircle):
    key = "rectangle"

    def _corners(self) -> list[Point]:
        return [(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)]


class DrawnText(Drawing):
    key = "text"

    def draw(self, scene: Scene) -> None:
        for point in map(middle, self.runs):
            scene.labels({self._place_of_label(point): self.label})


class DrawnCage(Drawing):
    key = "cage"

    def draw(self, scene: Scene) -> None:
        for cells in filter(None, map(self._cells, self.runs)):
            scene.cages([cells], [self.label])


class DrawnColour(Drawing):
    """The colour that the setter gave to some cells."""

    key = "colour"

    def draw(self, scene: Scene) -> None:
        colour = nearest_colour(self.values.get("c"))
        if self.coloured and colour and colour != "white":
            scene.tints(self.coloured, colour)

    @property
    def coloured(self) -> list[Cell]:
        return [cell for run in self.runs for cell in self._cells(run)]


def drawing(key: str, values: Mapping[str, Any]) -> Mark:
    try:
        text = json.dumps(dict(values), ensure_ascii=False)
    except RecursionError:
        raise InputError(f"an item of {key} in the f-puzzles data is nested too deeply") from None
    return Mark(f"drawn-{key}", text=text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def nearest_colour(code: object) -> str | None:
    """The colour of a scene that is most like #RRGGBB. One that is transparent is None, and one not understood grey."""
    if not (found := _HEX.fullmatch(str(code))):
        return "grey" if code and code not in ("none", "transparent") else None
    if found[2] and not int(found[2], 16):
        return None
    hue, light, saturation = _hls(found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1]))
    if light < 0.15 or light > 0.96 or saturation < 0.15:
        return "black" if light < 0.15 else "white" if light > 0.96 else "grey"
    turns = {name: abs(_hls(ink[1:])[0] - hue) for name, ink in INKS.items() if name not in ("grey", "brown")}
    return min(turns, key=lambda name: min(turns[name], 1 - turns[name]))


def _hls(digits: str) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(digits)))


def _clamped(at: float, size: int) -> float:
    return min(max(at, -_REACH - 1), size + _REACH)
