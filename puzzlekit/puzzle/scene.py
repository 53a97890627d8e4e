"""What a puzzle looks like, as marks on a board. A plugin describes a scene and the renderers draw it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import InputError, ModelError, nearest
from puzzlekit.model.places import Cell
from puzzlekit.puzzle import marks
from puzzlekit.puzzle.layers import Index, Layer
from puzzlekit.puzzle.looks import LOOKS, TINT_CHARACTERS
from puzzlekit.puzzle.marks import Answer, Areas, Cells, CellValues, Emphasis, Grid, Place, Side
from puzzlekit.puzzle.points import REACH, LineMark, Points, ShapeMark, point_on, points_on
from puzzlekit.puzzle.polyominoes import cells_in
from puzzlekit.puzzle.shown import Shown
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.puzzle.steps import Fact
from puzzlekit.puzzle.writing import Line, set_equations, set_sum, sketched

Texts = Sequence[object] | Mapping[int, object]

_COLOURS = tuple(TINT_CHARACTERS)
_FIGURES = tuple(name for name, look in LOOKS.items() if look.figure)


class Scene(Shown):
    """A board and the marks on it. Each method adds marks and returns the scene, so calls can be chained.

    `grid` is `lines`, `boxes` (with gaps for signs), `dots`, `none` or `hexagons`.
    With `heavy=5` every fifth line is heavier.
    """

    def __init__(self, rows: int, cols: int, grid: Grid = "lines", *, heavy: int = 0) -> None:
        self.rows, self.cols = self._shape = int(rows), int(cols)
        self._sketch = Sketch(*self._shape, _one_of(grid, get_args(Grid), "grid"), heavy)

    def __repr__(self) -> str:
        return f"<Scene: {self.rows}×{self.cols}>"

    # The puzzle as it is printed.

    def clues(self, clues: CellValues) -> Self:
        """Write in cells a number, a short text, a group of numbers such as (1, 3), or one with an arrow: "2→"."""
        self._sketch.texts |= {cell: _text(clue) for cell, clue in marks.cell_values(self._shape, clues).items()}
        return self

    def corners(self, texts: CellValues) -> Self:
        """Write a small text in the top left corner of cells."""
        self._sketch.corner_texts |= {cell: str(text) for cell, text in marks.cell_values(self._shape, texts).items()}
        return self

    def islands(self, clues: CellValues) -> Self:
        """Write clues in circles, which `bridges` then joins."""
        found = marks.cell_values(self._shape, clues)
        return self.circles(found).clues(found)

    def circles(self, cells: Cells, look: Literal["white", "black"] = "white") -> Self:
        """Draw a circle in each of the cells, round its clue or its answer."""
        found = np.argwhere(marks.cell_mask(self._shape, cells)).tolist()
        self._sketch.circled |= dict.fromkeys(map(Cell._make, found), _one_of(look, ("white", "black"), "circle"))
        return self

    def walls(self, cells: Cells) -> Self:
        """Fill cells with black. They take no answer."""
        mask = marks.cell_mask(self._shape, cells)
        self._sketch.wall_mask = mask if self._sketch.wall_mask is None else mask | self._sketch.wall_mask
        return self

    def holes(self, cells: Cells) -> Self:
        """Leave cells out of the board."""
        mask = marks.cell_mask(self._shape, cells)
        self._sketch.hole_mask = mask if self._sketch.hole_mask is None else mask | self._sketch.hole_mask
        return self

    def splits(self, across: CellValues, down: CellValues) -> Self:
        """Make walls that are cut by a diagonal, with clues for the runs to their right and below them."""
        rights, belows = marks.cell_values(self._shape, across), marks.cell_values(self._shape, down)
        for cell in sorted(rights | belows):
            self._sketch.split_cells[cell] = marks.Split(str(rights.get(cell, "")), str(belows.get(cell, "")))
        return self.walls(self._sketch.split_cells)

    def regions(self, areas: Areas, texts: Texts = ()) -> Self:
        """Draw bold borders round areas, and write `texts[k]` in the corner of area k."""
        self._sketch.region_labels = marks.area_labels(self._shape, areas)
        return self._label(self._sketch.region_labels, texts)

    def cages(self, areas: Areas, texts: Texts = ()) -> Self:
        """Draw dashed outlines inside areas, and write `texts[k]` in the corner of area k.

        Where an area is joined only at a corner, an arrow points across that corner. A cage that overlaps one from an
        earlier call is drawn further in, with its text in the first cell that has none.
        """
        sketch, labels = self._sketch, marks.area_labels(self._shape, areas)
        named = dict(texts if isinstance(texts, Mapping) else enumerate(texts))
        earlier = np.full(self._shape, -1) if sketch.cage_labels is None else sketch.cage_labels
        for label in np.unique(labels[(labels >= 0) & (earlier >= 0)]).tolist():
            sketch.inner_cages.append(cells := list(map(Cell._make, np.argwhere(labels == label).tolist())))
            free = next((cell for cell in cells if cell not in sketch.corner_texts), cells[0])
            if (text := named.get(label)) is not None:
                sketch.corner_texts[free] = f"{sketch.corner_texts.get(free, '')} {text}".lstrip()
            labels[labels == label] = -1
        sketch.cage_labels = np.where(labels >= 0, labels + earlier.max() + 1, earlier)
        self.corners(marks.corner_joins(labels))
        return self._label(labels, named)

    def signs(self, pairs: Iterable[Sequence[Sequence[int]]], look: str = "<") -> Self:
        """Mark pairs of neighbours with `<` (the first is less), a `bar`, a `black` or `white` dot, or a character."""
        for pair in pairs:
            first, second = (marks.cell_on(self._shape, cell) for cell in pair)
            if second not in self._sketch.beside(first):
                raise ModelError(f"cannot draw a sign between {first} and {second}: they are not neighbours")
            self._sketch.sign_marks.append(
                marks.Sign(second, first, "<") if look == ">" else marks.Sign(first, second, look)
            )
        return self

    def margin(self, side: Side, clues: Iterable[Any]) -> Self:
        """Write beside each row or column a clue, a sequence of clues in reading order, or None."""
        _one_of(side, get_args(Side), "side")
        listed = clues.tolist() if isinstance(clues, np.ndarray) else clues
        stacks = [() if clue is None else (clue,) if np.isscalar(clue) else clue for clue in listed]
        if len(stacks) != (needed := self.rows if side in ("left", "right") else self.cols):
            raise ModelError(f"the {side} margin needs {needed} clues, not {len(stacks)}; None leaves a gap")
        self._sketch.margins[side] = [tuple(map(str, stack)) for stack in stacks]
        return self

    def headings(self, side: Literal["top", "left"], groups: Iterable[tuple[str, Iterable[str]]]) -> Self:
        """Name the columns or the rows, in groups that each have a title and a name for each of their lines."""
        named = [(str(title), tuple(map(str, names))) for title, names in groups]
        needed = self.rows if _one_of(side, ("top", "left"), "side for headings") == "left" else self.cols
        if (count := sum(len(names) for _, names in named)) != needed or not all(names for _, names in named):
            raise ModelError(f"the {side} headings need {needed} names, with some in every group, not {count}")
        self._sketch.headings[side] = named
        return self

    def table(self, heading: Iterable[str], rows: Iterable[Iterable[str]]) -> Self:
        """Add a table of text under the board."""
        table = [tuple(map(str, row)) for row in (heading, *rows)]
        if any(len(row) != len(table[0]) for row in table):
            raise ModelError(f"every row of a table needs {len(table[0])} entries, as its heading has")
        self._sketch.table = table
        return self

    def diagonals(self) -> Self:
        """Mark both long diagonals."""
        self._sketch.has_diagonals = True
        return self

    def lamps(self, states: Any, modulus: int = 2, *, first: int = 0, effects: Any = None) -> Self:
        """Show a grid of lights, each from 0 (dark) to `modulus` - 1. It may leave rows and columns after it free.

        State 0 is shown as the number `first`. If the lamps must only end alike, `effects` is the `Sparse` or `Stencil`
        that says what each press adds to each of them.
        """
        if self._sketch.has_hexagons:
            raise ModelError("a scene of hexagons cannot show lamps; use tints() or circles()")
        grid = np.atleast_2d(np.asarray(states))
        self._fit(grid.shape, (0, 0), "the lamps")
        self._sketch.lights, self._sketch.grid = marks.Lamps(grid, modulus, first, effects), "boxes"
        return self

    def caption(self, *lines: str, terminal_only: bool = False) -> Self:
        """Add lines of text under the board. Those that are `terminal_only` tell what characters cannot show."""
        (self._sketch.terminal_captions if terminal_only else self._sketch.captions).extend(lines)
        return self

    def fleet(self, shapes: Iterable[str]) -> Self:
        """Show under the board the ships that are to be placed, each drawn as in "###" or "#./##"."""
        self._sketch.fleet += map(cells_in, shapes)
        return self

    # General marks. A point is (row, col), where whole numbers are the middle of a cell and halves lie between cells.

    def tints(self, cells: Cells, colour: str = "grey") -> Self:
        """Colour the background of cells."""
        found = points_on(self._shape, marks.cell_mask(self._shape, cells))
        self._sketch.tint_colours |= dict.fromkeys(found, _one_of(colour, _COLOURS, "colour"))
        return self

    def shapes(self, points: Points, look: str, *, scale: float = 1, colour: str | None = None) -> Self:
        """Draw a look, such as "tree" or "black", at each point. At a `scale` of 1 it fits a cell."""
        mark = ShapeMark(_one_of(look, _FIGURES, "shape"), _size(scale, "scale"), _colour(colour))
        for point in points_on(self._shape, points):
            self._sketch.shape_marks.setdefault(point, []).append(mark)
        return self

    def labels(self, texts: Mapping[Any, Any] | Iterable[Sequence[Any]]) -> Self:
        """Write what `clues` takes at any points, given as a mapping or as pairs. Text fits into a shape there."""
        for at, text in texts.items() if isinstance(texts, Mapping) else texts:
            point = point_on(self._shape, at)
            if cell := self._sketch.cell_at(point):
                self.clues({cell: text})
            elif text is not None:
                self._sketch.label_texts[point] = _text(text)
        return self

    def lines(
        self,
        lines: Iterable[Points],
        *,
        width: float = 0.06,
        colour: str | None = None,
        arrow: bool = False,
        fine: bool = False,
    ) -> Self:
        """Draw a line through each list of points. `width` is a fraction of a cell, and an `arrow` has a head.

        A `fine` line is a detail within a cell, which a terminal leaves out.
        """
        style = _size(width, "width"), _colour(colour), arrow, fine
        for line in lines:
            points = [point for point, _ in groupby(point_on(self._shape, point) for point in line)]
            if len(points) < 2:
                raise ModelError(f"cannot draw a line through {line!r:.40}: it needs two different points")
            self._sketch.line_marks.append(LineMark(points, *style))
        return self

    # The answer.

    def digits(self, answer: Answer, array: str = "cells", *, looks: Mapping[int, str] | None = None) -> Self:
        """Show numbers that a player types. `looks` spells any that are not written as themselves: {10: "A"}."""
        return self._fill(answer, array, "type", looks or {})

    def symbols(self, answer: Answer, looks: str | Mapping[int, str], array: str = "cells") -> Self:
        """Show a symbol for each value: {0: "white", 1: "black"}. One name, such as "star", is the look of 1."""
        return self._fill(answer, array, "cycle", {1: looks, 0: "empty"} if isinstance(looks, str) else looks)

    def shading(self, answer: Answer, array: str = "cells") -> Self:
        """Shade the cells that hold 1."""
        return self._fill(answer, array, "drag", {1: "shade", 0: "empty"})

    def presses(self, answer: Answer, array: str = "presses", *, at: tuple[int, int] = (0, 0)) -> Self:
        """Show how often each button is pressed. The array starts at the cell `at`; a 1-D one lies along a row."""
        values = marks.values_of(answer, array)
        self._fit((1, 1, *values.shape)[-2:], at, repr(array))
        self._sketch.layers.append(Layer(array, values, "cells", "press", {0: "", 1: "press"}, origin=at))
        return self

    def queens(self, answer: Answer, array: str = "columns", *, look: str = "queen", first: int = 0) -> Self:
        """Show a piece in each row, in the column that a 1-D array counts from `first`."""
        values = marks.values_of(answer, array, (self.rows,))
        self._sketch.layers.append(Layer(array, values, "columns", "cycle", {1: look}, first=first))
        return self

    def edges(self, answer: Answer, horizontal: str = "horizontal", vertical: str = "vertical") -> Self:
        """Show lines along the sides of cells, from arrays of rows+1 by cols and of rows by cols+1."""
        across = marks.values_of(answer, horizontal, (self.rows + 1, self.cols))
        down = marks.values_of(answer, vertical, (self.rows, self.cols + 1))
        self._sketch.layers.append(Layer(horizontal, across, "horizontal", "drag", {1: "line", 0: "empty"}))
        self._sketch.layers.append(Layer(vertical, down, "vertical", "drag", {1: "line", 0: "empty"}))
        return self

    def borders(self, answer: Answer, right: str = "right", below: str = "below") -> Self:
        """Show borders between neighbouring cells, from arrays of rows by cols-1 and of rows-1 by cols."""
        upright = marks.values_of(answer, right, (self.rows, self.cols - 1))
        level = marks.values_of(answer, below, (self.rows - 1, self.cols))
        self._sketch.layers.append(Layer(right, upright, "right", "drag", {1: "line", 0: "empty"}))
        self._sketch.layers.append(Layer(below, level, "below", "drag", {1: "line", 0: "empty"}))
        return self

    def paths(self, answer: Answer, horizontal: str = "horizontal", vertical: str = "vertical") -> Self:
        """Show lines between the middles of neighbouring cells, from arrays of rows by cols-1 and of rows-1 by cols."""
        for array, down, right in ((horizontal, 0, 1), (vertical, 1, 0)):
            values = marks.values_of(answer, array, (self.rows - down, self.cols - right))
            steps: dict[Index, list[Place]] = {
                (row, col): [Place("step", Cell(row, col), Cell(row + down, col + right))]
                for row, col in np.ndindex(values.shape)
            }
            self._sketch.layers.append(Layer(array, values, "listed", "drag", {1: "line", 0: "empty"}, listed=steps))
        return self

    def bridges(self, answer: Answer, right: str = "right", down: str = "down", *, most: int = 2) -> Self:
        """Show up to `most` bridges from each island to the next on its right and the next below it."""
        looks = dict.fromkeys(range(1, most + 1), "line") | {0: "empty"}
        islands = [Cell(int(row), int(col)) for row, col in self._sketch.circled]
        for array, axis in ((right, 0), (down, 1)):
            ordered = sorted(islands, key=lambda cell: (cell[axis], cell))
            spans: dict[Index, list[Place]] = {
                start: [Place("bridge", start, end)] for start, end in pairwise(ordered) if start[axis] == end[axis]
            }
            self._sketch.layers.append(
                Layer(array, marks.values_of(answer, array, self._shape), "listed", "drag", looks, listed=spans)
            )
        return self

    @classmethod
    def column_sum(cls, answer: Answer, lines: Iterable[Line], *, looks: Mapping[int, str] | None = None) -> Self:
        """A sum in columns. A line is text and slots, set flush right, or "---" for a rule; spaces shift it left."""
        return cls._of(sketched(answer, set_sum(lines), "sum", looks or {}))

    @classmethod
    def equations(cls, answer: Answer, lines: Iterable[Line], *, looks: Mapping[int, str] | None = None) -> Self:
        """Equations, each a line of text and slots. A long one is broken before an operator."""
        return cls._of(sketched(answer, set_equations(lines), "equations", looks or {}))

    # What stands out.

    def highlight(self, variables: Iterable[Any] | Mapping[str, Any], kind: Emphasis) -> Self:
        """Single out facts, (array, index) pairs, (array, index, value) triples or cells, or a mask for each array."""
        _one_of(kind, get_args(Emphasis), "highlight")
        items: Iterable[Any] = variables
        if isinstance(variables, Mapping):
            items = [(array, at) for array, mask in variables.items() for at in np.argwhere(mask).tolist()]
        for item in items:
            if isinstance(item, Fact):
                places = self._sketch.locate(
                    item.array, item.index, None if isinstance(item.value, str) else item.value
                )
            elif isinstance(item[0], str):
                places = self._sketch.locate(*item)
            else:
                places = [Place.of(*marks.cell_on(self._shape, item))]
            self._sketch.highlights |= dict.fromkeys(places, kind)
        return self

    @classmethod
    def _of(cls, sketch: Sketch) -> Self:
        scene = cls(*sketch.shape)
        scene._sketch = sketch
        return scene

    def _fit(self, shape: tuple[int, ...], at: tuple[int, int], what: str) -> None:
        if len(shape) != 2 or min(at) < 0 or at[0] + shape[0] > self.rows or at[1] + shape[1] > self.cols:
            raise ModelError(f"cannot draw {what}: shape {shape} at {at} does not fit a scene of {self._shape}")

    def _label(self, labels: NDArray[np.int64], texts: Texts) -> Self:
        named = dict(texts if isinstance(texts, Mapping) else enumerate(texts))
        found, firsts = np.unique(labels, return_index=True)
        pairs = zip(found.tolist(), firsts.tolist(), strict=True)
        return self.corners({divmod(first, self.cols): named.get(label) for label, first in pairs})

    def _fill(
        self, answer: Answer, array: str, entry: Literal["type", "cycle", "drag"], looks: Mapping[int, str]
    ) -> Self:
        self._sketch.layers.append(Layer(array, marks.values_of(answer, array, self._shape), "cells", entry, looks))
        return self


def sketch_of(scene: Scene) -> Sketch:
    if not isinstance(scene, Scene):
        raise InputError(f"only a Scene can be drawn, not {scene!r:.60}; puzzlekit.scene_of(puzzle, answer) makes one")
    scene._sketch.check_hexagons()
    return scene._sketch


def _text(clue: object) -> str:
    return " ".join(map(str, clue)) if isinstance(clue, tuple | list) else str(clue)


def _colour(name: str | None) -> str | None:
    return None if name is None else str(_one_of(name, _COLOURS, "colour"))


def _size(cells: float, what: str) -> float:
    if not 0 < cells <= REACH:
        raise ModelError(f"a mark's {what} is measured in cells, so it is above 0 and at most {REACH}, not {cells}")
    return float(cells)


def _one_of(name: Any, known: tuple[str, ...], what: str) -> Any:
    if name not in known:
        raise ModelError(f"a scene has no {what} {name!r}; {nearest(str(name), known)}")
    return name
