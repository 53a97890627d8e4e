"""A board of hexagons in the terminal. It is drawn as a wall of bricks, which touch just as the hexagons do."""

from collections import defaultdict
from itertools import product

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.looks import TINT_CHARACTERS
from puzzlekit.puzzle.marks import Place
from puzzlekit.render.box_drawing import BRACKETS, JUNCTIONS, POINTING, SIGNS
from puzzlekit.render.characters import columns, harmless
from puzzlekit.render.text_canvas import Canvas
from puzzlekit.render.text_grid import TextGrid


class Bricks:
    """Row r is on line 2r + 1, with a line for the joints above it and below it."""

    def __init__(self, grid: TextGrid) -> None:
        self._grid, self._sketch, self._canvas = grid, grid.sketch, Canvas()
        self._width = grid.content_width + 2 | 1  # odd, so that a joint can meet the middle of a brick
        self._pitch = self._width + 1

    def draw(self) -> Canvas:
        self._joints()
        for cell in map(Cell._make, product(range(self._sketch.rows), range(self._sketch.cols))):
            self._cell(cell)
        for first, second, look in self._sketch.sign_marks:
            way = (second.row - first.row, 0) if first.row != second.row else (0, second.col - first.col)
            sign = POINTING[way] if look == "<" else SIGNS.get(look, look)
            self._put(((first.row + second.row) / 2, (first.col + second.col) / 2), sign, "clue")
        for point, text in self._grid.joints.items():
            self._put(point, text, "clue")
        if self._sketch.working.is_numbered:
            self._numbering()
        return self._canvas

    def _joints(self) -> None:
        """A stretch of joint is light if two bricks have it, and heavy if only one does."""
        owners: dict[tuple[int, int, int], int] = defaultdict(int)
        for row, col in product(range(self._sketch.rows), range(self._sketch.cols)):
            if self._sketch.has(row, col):
                top, left = 2 * row, self._middle((row, col))[1] - self._pitch // 2
                for y, x in product((top, top + 2), range(left, left + self._pitch)):
                    owners[y, x, 0] += 1
                for y, x in product((top, top + 1), (left, left + self._pitch)):
                    owners[y, x, 1] += 1
        arms: dict[tuple[int, int], int] = defaultdict(int)
        for (y, x, is_upright), count in owners.items():
            weight = 3 - count
            arms[y, x] += weight * (3 if is_upright else 9)  # the digits of JUNCTIONS: up, right, down and left
            arms[y + is_upright, x + 1 - is_upright] += weight * (27 if is_upright else 1)
        for (y, x), code in arms.items():
            self._canvas.put(y, x, JUNCTIONS[code])

    def _cell(self, cell: Cell) -> None:
        sketch, grid = self._sketch, self._grid
        if not sketch.has(*cell):
            self._put(cell, "·", "faint")  # so that a reader can count the columns
            return
        if cell in grid.filled:
            self._put(cell, "█" * self._width, grid.filled[cell])
        elif colour := sketch.tint_colours.get(cell):
            self._put(cell, TINT_CHARACTERS[colour] * self._width, colour)
        text, style = grid.contents.get(cell, ("█" if cell in grid.filled else " ", grid.filled.get(cell, "")))
        if kind := sketch.highlights.get(Place.of(*cell)):
            text, style = text.join(BRACKETS[kind]), kind
        self._put(cell, text, style)

    def _numbering(self) -> None:
        """A column's name stands over its cell in the first row."""
        for row in range(self._sketch.rows):
            self._canvas.put(2 * row + 1, -len(f"r{row + 1} "), f"r{row + 1}", "faint")
        for col in range(self._sketch.cols):
            self._canvas.put(-1, self._middle((0, col))[1] - 1, f"c{col + 1}", "faint")

    def _put(self, point: tuple[float, float], text: str, style: str) -> None:
        y, x = self._middle(point)
        self._canvas.put(y, x - (columns(harmless(text)) - 1) // 2, text, style)

    def _middle(self, point: tuple[float, float]) -> tuple[int, int]:
        row, col = point
        return round(2 * row + 1), round((col + self._sketch.shift(row) + 0.5) * self._pitch)
