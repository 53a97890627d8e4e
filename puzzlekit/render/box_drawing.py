"""A board in box-drawing characters, at a chosen cell width and with or without its thin lines."""

from collections import defaultdict
from itertools import accumulate, pairwise, product
from math import ceil

import numpy as np

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.looks import EDGE_CHARACTERS, PATH_CHARACTERS, TINT_CHARACTERS
from puzzlekit.puzzle.marks import Emphasis, Place
from puzzlekit.puzzle.points import Point
from puzzlekit.render.board import Weight
from puzzlekit.render.characters import columns, harmless
from puzzlekit.render.headings import put_headings
from puzzlekit.render.pencil_marks import pencil_text
from puzzlekit.render.text_canvas import Canvas
from puzzlekit.render.text_grid import TextGrid, axis_of
from puzzlekit.render.text_marks import line_characters

BRACKETS: dict[Emphasis, str] = {"reason": "{}", "conclusion": "[]", "differs": "()", "broken": "!!"}

JUNCTIONS = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
"""Indexed by the arms up, right, down and left as digits in base 3: absent, light or heavy."""
_UP, _RIGHT, _DOWN, _LEFT = 27, 9, 3, 1

_PATH_JUNCTIONS = " ╡╥╗╞═╔╦╨╝║╣╚╩╠╬"
"""Indexed by the arms up, right, down and left as binary digits."""

SIGNS = {"bar": "◆", "black": "●", "white": "○"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
POINTING = {(0, 1): "<", (0, -1): ">", (1, 0): "∧", (-1, 0): "∨"}


class BoxDrawing:
    """A board on a canvas. Without `all_lines`, only the heavy grid lines take up room."""

    def __init__(self, grid: TextGrid, width: int, all_lines: bool) -> None:
        self.grid, self.sketch, self.width = grid, grid.sketch, width
        self.ruled_rows = [all_lines or heavy for heavy in grid.heavy_rows]
        self.ruled_cols = [all_lines or heavy for heavy in grid.heavy_cols]
        self.blank = " " if all_lines else "·"
        # Where each cell starts. The line before it, if there is one, is one step back.
        self.ys = [row + lines for row, lines in enumerate(accumulate(map(int, self.ruled_rows)))]
        self.xs = [col * width + lines for col, lines in enumerate(accumulate(map(int, self.ruled_cols)))]
        self.canvas = Canvas()

    def draw(self) -> Canvas:
        self._sides()
        self._junctions()
        self._tints()
        self._lines()
        self._paths()
        self._cells()
        for bound in self.grid.answers:
            if bound.place.kind != "cell":
                self._link(bound)
        self._pencilled_links()
        self._signs()
        self._joints()
        for (row, col), text in self.sketch.corner_texts.items():
            self.canvas.put(self.ys[row] - 1, self.xs[col], text, "clue")
        self._margins()
        put_headings(self.canvas, self.sketch, self.ys, [self._span(col, " ").start for col in range(self.sketch.cols)])
        for place, kind in self.sketch.highlights.items():
            self._highlight(place, kind)
        self._numbering()
        return self.canvas

    def _sides(self) -> None:
        for axis, weights in enumerate(self.grid.weights):
            for row, col in np.argwhere(weights).tolist():
                light = weights[row, col] == Weight.THIN
                char = ("─│" if light else "╍╏" if self.grid.dashed[axis][row, col] else EDGE_CHARACTERS)[axis]
                if axis == 0 and self.ruled_rows[row]:
                    self.canvas.put(self.ys[row] - 1, self.xs[col], char * self.width, "faint" if light else "")
                elif axis == 1 and self.ruled_cols[col]:
                    self.canvas.put(self.ys[row], self.xs[col] - 1, char, "faint" if light else "")

    def _junctions(self) -> None:
        across, down = (np.pad(np.minimum(weights, 2), 1) for weights in self.grid.weights)
        arms = _UP * down[:-1, 1:-1] + _RIGHT * across[1:-1, 1:] + _DOWN * down[1:, 1:-1] + _LEFT * across[1:-1, :-1]
        for (row, col), code in np.ndenumerate(arms):
            if self.ruled_rows[row] and self.ruled_cols[col] and (code or self.sketch.grid == "dots"):
                char = JUNCTIONS[code] if code else "·"
                self.canvas.put(self.ys[row] - 1, self.xs[col] - 1, char, "faint" if char in "·─│┌┐└┘├┤┬┴┼" else "")

    def _tints(self) -> None:
        for point, colour in self.sketch.tint_colours.items():
            if cell := self.sketch.cell_at(point):
                self.canvas.put(self.ys[cell.row], self.xs[cell.col], TINT_CHARACTERS[colour] * self.width, colour)

    def _lines(self) -> None:
        """A line shows where it crosses or follows the grid, and inside cells only where no answer can stand."""
        free = not any(layer.on in ("cells", "columns") for layer in self.sketch.layers)
        for line in self.sketch.plain_lines:
            for point, character in line_characters(line):
                if free or self.sketch.cell_at(point) is None:
                    self._at(point, character, line.colour or "clue")

    def _joints(self) -> None:
        for point, text in self.grid.joints.items():
            self._at(point, text, "clue")

    def _at(self, point: Point, text: str, style: str) -> None:
        """Write a mark at a point, unless the answer has a line there. Marks need a grid with all of its lines."""
        if point not in self.grid.answered_sides:
            y, x = round(2 * point[0]) + 1, ceil((point[1] + 0.5) * (self.width + 1))
            self.canvas.put(y, x - (columns(harmless(text)) - 1) // 2, text, style)

    def _paths(self) -> None:
        """Paths are double lines, so that none can be taken for a line of the grid."""
        arms: dict[Cell, int] = defaultdict(int)
        for place in (bound.place for bound in self.grid.answers if bound.look == "line"):
            kind, start, end = place
            if kind != "step":
                continue
            axis = axis_of(place)
            if axis == 0:
                left, right = (self._span(cell.col, " ").start for cell in (start, end))
                self.canvas.put(self.ys[start.row], left, PATH_CHARACTERS[0][0] * (right - left), "entry")
            crosses = int(self.grid.between_regions[1 - axis][end])
            self.canvas.put(*self._middle(place), PATH_CHARACTERS[axis][crosses], "entry")
            arms[start] += (4, 2)[axis]
            arms[end] += (1, 8)[axis]
        for (row, col), code in arms.items():
            self._centre(self.ys[row], col, _PATH_JUNCTIONS[code], "entry")

    def _cells(self) -> None:
        sketch = self.sketch
        for cell in map(Cell._make, product(range(sketch.rows), range(sketch.cols))):
            if not sketch.has(*cell):
                continue
            y, x = self.ys[cell.row], self.xs[cell.col]
            if cell in self.grid.filled:
                self.canvas.put(y, x, "█" * self.width, self.grid.filled[cell])
            elif sketch.has_diagonals and cell.col in (cell.row, sketch.cols - 1 - cell.row):
                self.canvas.put(y, x, "╲" if cell.row == cell.col else "╱", "faint")
            if cell in self.grid.contents:
                self._centre(y, cell.col, *self.grid.contents[cell])
            elif cell not in self.grid.filled and self.blank != " ":
                self._centre(y, cell.col, self.blank, "faint")

    def _centre(self, y: int, col: int, text: str, style: str) -> None:
        self.canvas.put(y, self._span(col, text).start, text, style)

    def _span(self, col: int, text: str) -> range:
        size = columns(harmless(text))
        start = self.xs[col] + (self.width - size + 1) // 2
        return range(start, start + size)

    def _middle(self, place: Place) -> tuple[int, int]:
        (row, col), (to_row, to_col) = place.start, place.end
        if place.kind == "edge":
            return (self.ys[row], self.xs[col] - 1) if axis_of(place) else (self.ys[row] - 1, self._span(col, " ")[0])
        # Keep next to the first cell, where no other bridge can cross.
        if row != to_row:
            return self.ys[min(row, to_row) + 1] - 1, self._span(col, " ")[0]
        return self.ys[row], self.xs[min(col, to_col) + 1] - 1

    def _link(self, bound: Binding) -> None:
        place, count = bound.place, bound.value or 0
        if place.kind == "bridge" and bound.look == "line":
            (row, col), (to_row, to_col) = place.start, place.end
            char = ("─│", "═║", "━┃")[min(count, 3) - 1][axis_of(place)]
            if axis_of(place):
                for y in range(self.ys[row] + 1, self.ys[to_row]):
                    self._centre(y, col, char, "entry")
            else:
                start = self._span(col, self.sketch.texts[place.start]).stop
                stop = self._span(to_col, self.sketch.texts[place.end]).start
                self.canvas.put(self.ys[row], start, char * (stop - start), "entry")
        if bound.look != "line" or count > 2:
            note = "×" if bound.look == "empty" else str(count).translate(_SUBSCRIPTS)
            self.canvas.put(*self._middle(place), note, "faint")

    def _pencilled_links(self) -> None:
        """A line has room for one character, so it shows only the least that it can be, as in ₁ for one or two."""
        for place, marks in () if self.sketch.working.is_shown else self.sketch.pencil_marks.items():
            if place.kind != "cell" and (text := pencil_text(marks)) and (text[0] != "0" or "?" in text):
                self.canvas.put(*self._middle(place), "?" if "?" in text else text[0].translate(_SUBSCRIPTS), "faint")

    def _signs(self) -> None:
        """A line of the answer hides a sign, so that the drawing can be read back."""
        lines = {self._middle(bound.place) for bound in self.grid.answers if bound.look == "line"}
        for first, second, look in self.sketch.sign_marks:
            step = (second.row - first.row, second.col - first.col)
            char = POINTING[step] if look == "<" else SIGNS.get(look, look)
            if (middle := self._middle(Place("bridge", first, second))) not in lines:
                self.canvas.put(*middle, char, "clue")

    def _margins(self) -> None:
        for side, stacks in self.sketch.margins.items():
            for at, stack in enumerate(stacks):
                joined = harmless(" ".join(stack))
                if side == "left":
                    self.canvas.put(self.ys[at], -1 - columns(joined), joined, "clue")
                elif side == "right":
                    self.canvas.put(self.ys[at], self.xs[-1] + 1, joined, "clue")
                else:
                    for y, clue in enumerate(stack, -len(stack) if side == "top" else self.ys[-1]):
                        self._centre(y, at, clue, "clue")

    def _numbering(self) -> None:
        """Columns too narrow for a name such as c12 get its digits one under the other."""
        if not self.sketch.working.is_numbered:
            return
        top, left = self.canvas.corner
        for row, y in enumerate(self.ys[:-1], 1):
            self.canvas.put(y, left - len(f"r{row} "), f"r{row}", "faint")
        pitch = min((after - before for before, after in pairwise(self.xs)), default=0)
        longest = len(f"c{self.sketch.cols}")
        for col in range(self.sketch.cols):
            name = f"c{col + 1}"
            lines = [name] if longest < pitch else list(name[1:].rjust(longest - 1))
            for y, text in enumerate(lines, top - len(lines)):
                self._centre(y, col, text, "faint")
                self.canvas.put(y, left - len("c "), "" if text == name else "c", "faint")

    def _highlight(self, place: Place, kind: Emphasis) -> None:
        if place.kind == "cell":
            y = self.ys[place.start.row]
            span = self._span(place.start.col, self.grid.contents.get(place.start, " ")[0])
        else:
            y, x = self._middle(place)
            span = range(x, x + 1)
        for x in span:
            self.canvas.restyle(y, x, kind)
        for x, bracket in zip((span.start - 1, span.stop), BRACKETS[kind], strict=True):
            if self.canvas.get(y, x) in tuple(" █░▒▓─━╍═╲╱"):
                self.canvas.put(y, x, bracket, kind)
