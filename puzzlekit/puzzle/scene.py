"""What a puzzle looks like, as marks on a board. A plugin describes a scene and the renderers draw it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import ModelError, nearest
from puzzlekit.model.places import Cell
from puzzlekit.puzzle import marks
from puzzlekit.puzzle.layers import Binding, Index, Layer, Slot
from puzzlekit.puzzle.marks import Answer, Areas, Cells, CellValues, Emphasis, Grid, Masked, Place, Side
from puzzlekit.puzzle.shown import Shown
from puzzlekit.puzzle.writing import Line, Writing, set_equations, set_sum

__all__ = ["Scene", "Slot", "plain_scene"]

Texts = Sequence[object] | Mapping[int, object]


class Scene(Shown):
    """A board and the marks on it. Each method adds marks and returns the scene, so calls can be chained.

    `grid` is `lines`, `boxes` (with gaps for signs), `dots` or `none`. With `heavy=5` every fifth line is heavier.
    """

    def __init__(self, rows: int, cols: int, grid: Grid = "lines", *, heavy: int = 0) -> None:
        self.rows, self.cols, self.heavy = int(rows), int(cols), heavy
        self.shape = (self.rows, self.cols)
        self.grid: Grid = _one_of(grid, get_args(Grid), "grid")
        self.texts: dict[Cell, str] = {}
        self.corner_texts: dict[Cell, str] = {}
        self.circled: set[Cell] = set()
        self.split_cells: dict[Cell, marks.Split] = {}
        self.wall_mask: NDArray[np.bool_] | None = None
        self.hole_mask: NDArray[np.bool_] | None = None
        self.region_labels: NDArray[np.int64] | None = None
        self.cage_labels: NDArray[np.int64] | None = None
        self.sign_marks: list[marks.Sign] = []
        self.margins: dict[Side, list[tuple[str, ...]]] = {}
        self.has_diagonals = False
        self.lights: marks.Lamps | None = None
        self.ruled_rows: list[int] = []
        self.slot_labels: dict[Cell, str] = {}
        self.layers: list[Layer] = []
        self.highlights: dict[Place, Emphasis] = {}
        self.captions: list[str] = []

    def __repr__(self) -> str:
        return f"<Scene: {self.rows}×{self.cols}>"

    # The puzzle as it is printed.

    def clues(self, clues: CellValues) -> Self:
        """Write a number or a short text in cells; it is white on a wall."""
        self.texts |= {cell: str(clue) for cell, clue in marks.cell_values(self.shape, clues).items()}
        return self

    def corners(self, texts: CellValues) -> Self:
        """Write a small text in the top left corner of cells."""
        self.corner_texts |= {cell: str(text) for cell, text in marks.cell_values(self.shape, texts).items()}
        return self

    def islands(self, clues: CellValues) -> Self:
        """Write clues in circles, which `bridges` then joins."""
        found = marks.cell_values(self.shape, clues)
        self.circled |= set(found)
        return self.clues(found)

    def walls(self, cells: Cells) -> Self:
        """Fill cells with black. They take no answer."""
        mask = marks.cell_mask(self.shape, cells)
        self.wall_mask = mask if self.wall_mask is None else mask | self.wall_mask
        return self

    def holes(self, cells: Cells) -> Self:
        """Leave cells out of the board."""
        mask = marks.cell_mask(self.shape, cells)
        self.hole_mask = mask if self.hole_mask is None else mask | self.hole_mask
        return self

    def splits(self, across: CellValues, down: CellValues) -> Self:
        """Make walls that are cut by a diagonal, with clues for the runs to their right and below them."""
        rights, belows = marks.cell_values(self.shape, across), marks.cell_values(self.shape, down)
        for cell in sorted(rights | belows):
            self.split_cells[cell] = marks.Split(str(rights.get(cell, "")), str(belows.get(cell, "")))
        return self.walls(self.split_cells)

    def regions(self, areas: Areas, texts: Texts = ()) -> Self:
        """Draw bold borders round areas, and write `texts[k]` in the corner of area k."""
        self.region_labels = marks.area_labels(self.shape, areas)
        return self._label(self.region_labels, texts)

    def cages(self, areas: Areas, texts: Texts = ()) -> Self:
        """Draw dashed outlines inside areas, and write `texts[k]` in the corner of area k."""
        self.cage_labels = marks.area_labels(self.shape, areas)
        return self._label(self.cage_labels, texts)

    def signs(self, pairs: Iterable[Sequence[Sequence[int]]], look: str = "<") -> Self:
        """Mark pairs of neighbours with `<` (the first is less), a `bar`, a `black` or `white` dot, or a character."""
        for pair in pairs:
            first, second = (marks.cell_on(self.shape, cell) for cell in pair)
            if abs(first.row - second.row) + abs(first.col - second.col) != 1:
                raise ModelError(f"cannot draw a sign between {first} and {second}: they are not neighbours")
            self.sign_marks.append(marks.Sign(second, first, "<") if look == ">" else marks.Sign(first, second, look))
        return self

    def margin(self, side: Side, clues: Iterable[Any]) -> Self:
        """Write beside each row or column a clue, a sequence of clues in reading order, or None."""
        _one_of(side, get_args(Side), "side")
        listed = clues.tolist() if isinstance(clues, np.ndarray) else clues
        stacks = [() if clue is None else (clue,) if np.isscalar(clue) else clue for clue in listed]
        if len(stacks) != (needed := self.rows if side in ("left", "right") else self.cols):
            raise ModelError(f"the {side} margin needs {needed} clues, not {len(stacks)}; None leaves a gap")
        self.margins[side] = [tuple(map(str, stack)) for stack in stacks]
        return self

    def diagonals(self) -> Self:
        """Mark both long diagonals."""
        self.has_diagonals = True
        return self

    def lamps(self, states: Any, modulus: int = 2) -> Self:
        """Show a grid of lights, each from 0 (dark) to `modulus` - 1. It may leave rows and columns after it free."""
        grid = np.atleast_2d(np.asarray(states))
        self._fit(grid.shape, (0, 0), "the lamps")
        self.lights, self.grid = marks.Lamps(grid, modulus), "boxes"
        return self

    def caption(self, *lines: str) -> Self:
        """Add lines of text under the board."""
        self.captions += lines
        return self

    # The answer.

    def digits(
        self, answer: Answer, array: str = "cells", *, given: CellValues = (), looks: Mapping[int, str] | None = None
    ) -> Self:
        """Show numbers that a player types. `looks` spells any that are not written as themselves: {10: "A"}."""
        return self._fill(answer, array, "type", looks or {}, given)

    def symbols(
        self, answer: Answer, looks: str | Mapping[int, str], array: str = "cells", *, given: CellValues = ()
    ) -> Self:
        """Show a symbol for each value: {0: "white", 1: "black"}. One name, such as "star", is the look of 1."""
        return self._fill(answer, array, "cycle", {1: looks, 0: "empty"} if isinstance(looks, str) else looks, given)

    def shading(self, answer: Answer, array: str = "cells", *, given: CellValues = ()) -> Self:
        """Shade the cells that hold 1."""
        return self._fill(answer, array, "drag", {1: "shade", 0: "empty"}, given)

    def presses(self, answer: Answer, array: str = "presses", *, at: tuple[int, int] = (0, 0)) -> Self:
        """Show how often each button is pressed. The array starts at the cell `at`; a 1-D one lies along a row."""
        values = _values(answer, array)
        self._fit((1, 1, *values.shape)[-2:], at, repr(array))
        self.layers.append(Layer(array, values, "cells", "press", {0: "", 1: "press"}, origin=at))
        return self

    def queens(
        self, answer: Answer, array: str = "columns", *, given: Iterable[int] = (), look: str = "queen", first: int = 0
    ) -> Self:
        """Show a piece in each row, in the column that a 1-D array counts from `first`. `given` lists fixed rows."""
        fixed = np.isin(np.arange(self.rows), list(given))
        values = _values(answer, array, (self.rows,))
        self.layers.append(Layer(array, values, "columns", "cycle", {1: look}, fixed, first=first))
        return self

    def edges(self, answer: Answer, horizontal: str = "horizontal", vertical: str = "vertical") -> Self:
        """Show lines along the sides of cells, from arrays of rows+1 by cols and of rows by cols+1."""
        across = _values(answer, horizontal, (self.rows + 1, self.cols))
        down = _values(answer, vertical, (self.rows, self.cols + 1))
        self.layers.append(Layer(horizontal, across, "horizontal", "drag", {1: "line", 0: "empty"}))
        self.layers.append(Layer(vertical, down, "vertical", "drag", {1: "line", 0: "empty"}))
        return self

    def bridges(self, answer: Answer, right: str = "right", down: str = "down", *, most: int = 2) -> Self:
        """Show up to `most` bridges from each island to the next on its right and the next below it."""
        looks = dict.fromkeys(range(1, most + 1), "line") | {0: "empty"}
        for array, axis in ((right, 0), (down, 1)):
            ordered = sorted(self.circled, key=lambda cell: (cell[axis], cell))
            spans: dict[Index, list[Place]] = {
                start: [Place("bridge", start, end)] for start, end in pairwise(ordered) if start[axis] == end[axis]
            }
            self.layers.append(Layer(array, _values(answer, array, self.shape), "listed", "drag", looks, listed=spans))
        return self

    @classmethod
    def column_sum(cls, answer: Answer, lines: Iterable[Line], *, looks: Mapping[int, str] | None = None) -> Self:
        """A sum in columns. A line is text and slots, set flush right, or "---" for a rule; spaces shift it left."""
        return cls._written(answer, set_sum(lines), "sum", looks or {})

    @classmethod
    def equations(cls, answer: Answer, lines: Iterable[Line], *, looks: Mapping[int, str] | None = None) -> Self:
        """Equations, each a line of text and slots. A long one is broken before an operator."""
        return cls._written(answer, set_equations(lines), "equations", looks or {})

    # For the core and the front ends.

    def mark_givens(self, givens: Answer) -> Self:
        """Draw as clues the variables that are not masked in `givens`."""
        for layer in self.layers:
            if layer.array in givens and not np.ma.getmask(givens[layer.array]).all():
                fixed = ~np.ma.getmaskarray(givens[layer.array])
                layer.given = fixed if layer.given is None else fixed | layer.given
        return self

    def bindings(self) -> Iterator[Binding]:
        """Every place that shows a variable."""
        for layer in self.layers:
            yield from (bound for bound in layer.bindings(self.cols) if self._takes_answer(bound.place))

    def locate(self, array: str, index: int | Sequence[int] = (), value: int | None = None) -> list[Place]:
        """The places that show a variable. Of a queen's row, the cell for `value`, or else the one it stands on."""
        at = _index(index)
        found: list[Place] = []
        for layer in self.layers:
            if layer.array == array:
                places = layer.places(at, self.cols)
                chosen = layer.values[at] if value is None else value
                if layer.on == "columns" and chosen is not np.ma.masked:
                    places = [place for place in places if place.start.col + layer.first == chosen] or places
                found += filter(self._takes_answer, places)
        return found

    def highlight(self, variables: Iterable[Any] | Mapping[str, Any], kind: Emphasis) -> Self:
        """Single out (array, index) pairs, (array, index, value) triples or cells; or give a mask for each array."""
        _one_of(kind, get_args(Emphasis), "highlight")
        items: Iterable[Any] = variables
        if isinstance(variables, Mapping):
            items = [(array, at) for array, mask in variables.items() for at in np.argwhere(mask).tolist()]
        for item in items:
            named = isinstance(item[0], str)
            places = self.locate(*item) if named else [Place.of(*marks.cell_on(self.shape, item))]
            self.highlights |= dict.fromkeys(places, kind)
        return self

    def is_wall(self, cell: tuple[int, int]) -> bool:
        return self.wall_mask is not None and bool(self.wall_mask[cell])

    def has(self, row: int, col: int) -> bool:
        """Is this a cell of the board, and not a hole?"""
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return inside and (self.hole_mask is None or not self.hole_mask[row, col])

    def _takes_answer(self, place: Place) -> bool:
        return place.kind != "cell" or (self.has(*place.start) and not self.is_wall(place.start))

    def _fit(self, shape: tuple[int, ...], at: tuple[int, int], what: str) -> None:
        if len(shape) != 2 or min(at) < 0 or at[0] + shape[0] > self.rows or at[1] + shape[1] > self.cols:
            raise ModelError(f"cannot draw {what}: shape {shape} at {at} does not fit a scene of {self.shape}")

    def _label(self, labels: NDArray[np.int64], texts: Texts) -> Self:
        named = dict(texts if isinstance(texts, Mapping) else enumerate(texts))
        found, firsts = np.unique(labels, return_index=True)
        pairs = zip(found.tolist(), firsts.tolist(), strict=True)
        return self.corners({divmod(first, self.cols): named.get(label) for label, first in pairs})

    def _fill(
        self,
        answer: Answer,
        array: str,
        entry: Literal["type", "cycle", "drag"],
        looks: Mapping[int, str],
        given: CellValues,
    ) -> Self:
        fixed = marks.cell_values(self.shape, given)
        mask = marks.cell_mask(self.shape, fixed) if fixed else None
        self.layers.append(Layer(array, _values(answer, array, self.shape), "cells", entry, looks, mask))
        return self

    @classmethod
    def _written(cls, answer: Answer, writing: Writing, grid: Grid, looks: Mapping[int, str]) -> Self:
        scene = cls(writing.rows, writing.cols, grid)
        scene.ruled_rows = writing.rules
        layers: dict[str, Layer] = {}
        for cell, token in writing.tokens.items():
            if isinstance(token, str):
                scene.texts[cell] = token
                continue
            if token.array not in layers:
                layers[token.array] = Layer(token.array, _values(answer, token.array), "listed", "type", looks)
            layer, index = layers[token.array], _index(token.index)
            shape = layer.values.shape
            if len(index) != len(shape) or not all(0 <= at < size for at, size in zip(index, shape, strict=True)):
                raise ModelError(f"cannot draw {token}: {token.array!r} has shape {shape}")
            layer.listed.setdefault(index, []).append(Place.of(*cell))
            scene.slot_labels[cell] = token.label
        scene.layers += layers.values()
        return scene


def plain_scene(answer: Answer, givens: Answer | None = None) -> Scene:
    """Draw an answer with no help from its puzzle: each array as a grid, and named unless one grid is all there is."""
    arrays = {name: _values(answer, name) for name in answer if np.size(answer[name])}
    widths = [(1, *values.shape)[-1] for values in arrays.values()]
    heights = [values.size // width for values, width in zip(arrays.values(), widths, strict=True)]
    scene = Scene(max(sum(heights) + len(arrays) - 1, 0), max(widths, default=0))
    tops = [sum(heights[:count]) + count for count in range(len(arrays))]
    for (name, values), top in zip(arrays.items(), tops, strict=True):
        # Only a finished grid shows that its values are 0 and 1, rather than digits of which few are known yet.
        shaded = values.ndim == 2 and not np.ma.is_masked(values) and values.min() >= 0 and values.max() == 1
        looks = {1: "shade", 0: "empty"} if shaded else {}
        scene.layers.append(Layer(name, values, "cells", "drag" if shaded else "type", looks, origin=(top, 0)))
    if [values.ndim for values in arrays.values()] != [2]:
        gaps = np.ones(scene.shape, dtype=bool)
        for top, height, width in zip(tops, heights, widths, strict=True):
            gaps[top : top + height, :width] = False
        names = dict(zip(tops, arrays, strict=True))
        scene.holes(gaps).margin("left", map(names.get, range(scene.rows)))
    return scene.mark_givens(givens or {})


def _values(answer: Answer, array: str, shape: tuple[int, ...] | None = None) -> Masked:
    if array not in answer:
        raise ModelError(f"cannot draw {array!r}: no answer array has that name; {nearest(array, answer)}")
    values: Masked = np.ma.asarray(answer[array])
    marks.grid_on(values.shape if shape is None else shape, values, repr(array))
    return values


def _index(index: Any) -> Index:
    return tuple(map(int, index)) if isinstance(index, Iterable) else (int(index),)


def _one_of(name: Any, known: tuple[str, ...], what: str) -> Any:
    if name not in known:
        raise ModelError(f"a scene has no {what} {name!r}; {nearest(str(name), known)}")
    return name
