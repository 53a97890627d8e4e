"""What the cells and lines of a board hold in the terminal, however densely it is drawn."""

import numpy as np

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.looks import LOOKS
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.board import Weight, borders, flanks, shown
from puzzlekit.render.characters import columns, harmless
from puzzlekit.render.pencil_marks import pencil_text, working_text
from puzzlekit.render.text_marks import mark_texts

_GLYPHS = {name: look.character for name, look in LOOKS.items()}


class TextGrid:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.answers = shown(sketch)
        self.weights = borders(sketch)
        self.dashed = [np.zeros(weight.shape, dtype=bool) for weight in self.weights]
        if sketch.cage_labels is not None:
            # There is no room for an outline inside cells, so a cage is an area with no lines across it.
            for axis, (first, second) in enumerate(flanks(sketch.cage_labels, -1)):
                inside = (first == second) & (first >= 0)
                self.weights[axis][inside & (self.weights[axis] == Weight.THIN)] = Weight.NONE
                self.dashed[axis] = inside
        self.between_regions = [weight == Weight.BOLD for weight in self.weights]
        if any(layer.on not in ("cells", "columns", "listed") for layer in sketch.layers):
            # A solid heavy line inside the frame then always belongs to the answer.
            for axis, printed in enumerate(self.between_regions):
                self.dashed[axis].swapaxes(0, axis)[1:-1] |= printed.swapaxes(0, axis)[1:-1]
        self.filled: dict[Cell, str] = {}
        marks = mark_texts(sketch)
        self.joints = {point: text for point, text in marks.items() if sketch.cell_at(point) is None}
        """The marks on edges and corners, and outside the board."""
        self.contents = self._contents({cell: text for at, text in marks.items() if (cell := sketch.cell_at(at))})
        for bound in self.answers:
            if bound.place.kind == "edge" and bound.look == "line":
                self.weights[axis_of(bound.place)][bound.place.start] = Weight.BOLD
                self.dashed[axis_of(bound.place)][bound.place.start] = False
        self.answered_sides = {
            ((first.row + second.row) / 2, (first.col + second.col) / 2)
            for first, second in (bound.place.cells for bound in self.answers if bound.look == "line")
        }
        """The middles of the sides that a line of the answer follows or crosses."""
        stacks = [*sketch.margins.get("top", ()), *sketch.margins.get("bottom", ())]
        texts = [*(text for text, _ in self.contents.values()), *(clue for stack in stacks for clue in stack)]
        texts += [text for point, text in self.joints.items() if point[1] % 1 == 0]
        self.content_width = max([1, *(columns(harmless(text)) for text in texts)])
        self.label_width = max((columns(harmless(text)) for text in sketch.corner_texts.values()), default=0)
        if self.label_width and any(layer.on not in ("cells", "columns") for layer in sketch.layers):
            self.label_width = 2 * self.label_width + 1  # a label must end before the middle of its cell's top side
        for point, text in self.joints.items():
            if point[1] % 1 and (spill := columns(harmless(text)) // 2):
                # Text on an upright line spills into the cells on both sides, and must stay clear of their middles.
                self.label_width = max(self.label_width, self.content_width + 2 * spill)
        across, down = self.weights[0] > Weight.THIN, self.weights[1].T > Weight.THIN
        # Thin lines can be left out only where the heavy ones run from side to side.
        regular = all((heavy.any(axis=1) == heavy.all(axis=1)).all() for heavy in (across, down))
        regular |= bool(sketch.headings)  # its rows and columns come in groups, which its heavy lines follow
        self.heavy_rows, self.heavy_cols = ([regular and line.any() for line in heavy] for heavy in (across, down))
        self.needs_lines = bool(
            sketch.grid not in ("lines", "boxes")
            or (sketch.region_labels is not None and not regular)
            or sketch.cage_labels is not None
            or sketch.corner_texts
            or sketch.sign_marks
            or sketch.has_marks
            or sketch.split_cells
            or any(layer.on not in ("cells", "columns") for layer in sketch.layers)
        )

    def _contents(self, marks: dict[Cell, str]) -> dict[Cell, tuple[str, str]]:
        sketch = self.sketch
        contents = {}
        if sketch.lights is not None:
            for (row, col), state in np.ndenumerate(sketch.lights.states):
                if sketch.has(row, col):
                    glyph = "○" if not state else "●" if sketch.lights.modulus == 2 else str(state)
                    glyph = str(int(state) + sketch.lights.first) if sketch.lights.first else glyph
                    contents[Cell(row, col)] = (glyph, "lit" if state else "faint")
        if sketch.wall_mask is not None:
            self.filled = {Cell(*cell): "" for cell in np.argwhere(sketch.wall_mask).tolist()}
        counted = any(layer.entry == "press" and (layer.values > 1).any() for layer in sketch.layers)
        steps = [bound.place for bound in self.answers if bound.look == "line" and bound.place.kind == "step"]
        on_path = {cell for step in steps for cell in step.cells}
        for bound in self.answers:
            if bound.place.kind == "cell" and not (bound.look == "empty" and bound.place.start in on_path):
                style = "faint" if bound.look == "empty" else "clue" if bound.given else "entry"
                glyph = "1" if counted and bound.look == "press" else _GLYPHS.get(bound.look, bound.look)
                if bound.look == "shade":
                    self.filled[bound.place.start] = style
                else:
                    contents[bound.place.start] = (glyph, style)
        for point, look in sketch.circled.items():
            cell = Cell(int(point[0]), int(point[1]))
            if look == "black" or cell not in sketch.texts:
                marks[cell] = _GLYPHS[look] + marks.get(cell, "")
        contents |= {cell: (text, "clue") for cell, text in sketch.texts.items()}
        for place, pencilled in sketch.pencil_marks.items():
            if place.kind == "cell":
                clue = f"{sketch.texts[place.start]}:" if place.start in sketch.texts else ""
                if sketch.working.is_shown:
                    contents[place.start] = (clue + working_text(sketch, place), "entry")
                else:
                    contents[place.start] = (clue + pencil_text(pencilled), "faint")
        for cell, mark in marks.items():  # what a circle or a shape holds is written after it
            held, style = contents.get(cell, ("", "clue"))
            is_part = held == _GLYPHS["ship"] and style == "clue"  # the mark shows which part of a ship is given
            contents[cell] = (mark if is_part else mark + held, style)
        for cell, (across, down) in sketch.split_cells.items():
            side = max(2, len(across), len(down))
            contents[cell] = (f"{down:░>{side}}\\{across:░<{side}}", "")
            del self.filled[cell]
        return contents


def axis_of(place: Place) -> int:
    """0 for a place that runs across, 1 for one that runs down."""
    return int(place.start.row != place.end.row)
