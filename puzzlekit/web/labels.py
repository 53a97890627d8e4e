"""What a screen reader says of a place: what it holds, and the clues that a sighted player sees round it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import ceil, floor

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.points import Point
from puzzlekit.puzzle.sketch import Sketch

_WORDS = {"shade": "shaded", "empty": "ruled out", "": "empty"}


def spoken(bound: Binding) -> str:
    if bound.place.kind == "bridge" and bound.look == "line":
        return f"{bound.value} bridge{'s' * (bound.value != 1)}"
    return _WORDS.get(bound.look, bound.look)


def _marks(sketch: Sketch) -> Iterator[tuple[Point, str]]:
    for point, shapes in sketch.shape_marks.items():
        for look, _, colour in shapes:
            name = f"{look} circle" if look in ("black", "white") else look.replace("-", " ")
            yield point, f"{colour} {name}" if colour else name
    yield from ((point, f"clue {text}") for point, text in sketch.label_texts.items())
    for number, line in enumerate(sketch.plain_lines, 1):
        for count, point in enumerate(line.points, 1):
            yield point, f"point {count} of {'arrow' if line.arrow else 'line'} {number}"


def _touching(point: Point) -> Iterator[tuple[Cell, str]]:
    """The cells that a point lies in or on the edge of, each with its side or corner there."""
    row, col = point
    for cell in map(Cell._make, product({floor(row), ceil(row)}, {floor(col), ceil(col)})):
        sides = {"top": row < cell.row, "bottom": row > cell.row, "left": col < cell.col, "right": col > cell.col}
        yield cell, " ".join(side for side, there in sides.items() if there)


class Labels:
    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self._signs: dict[Cell, list[str]] = defaultdict(list)
        for first, second, look in sketch.sign_marks:
            self._signs[first].append(f"less than {second}" if look == "<" else f"{look} towards {second}")
            self._signs[second].append(f"more than {first}" if look == "<" else f"{look} towards {first}")
        self._marks: dict[Point, list[str]] = defaultdict(list)
        for point, words in _marks(sketch):
            # A mark outside the board is told with the nearest cell.
            near = min(max(point[0], -0.5), sketch.rows - 0.5), min(max(point[1], -0.5), sketch.cols - 0.5)
            for cell, side in _touching(near):
                self._marks[cell].append(words + (f" at its {side}" if side else ""))
        self._areas = [
            (word, labels, {int(labels[cell]): text for cell, text in sketch.corner_texts.items()} if titled else {})
            for word, labels, titled in (
                ("region", sketch.region_labels, sketch.cage_labels is None),
                ("cage", sketch.cage_labels, True),
            )
            if labels is not None
        ]

    def clues(self, place: Place) -> str:
        if place.kind == "cell":
            return ", ".join(self._in_cell(place.start))
        return ", ".join(f"{cell} has {clue}" for cell in place.cells if (clue := self._clue(cell)))

    def _clue(self, cell: Cell) -> str:
        sketch = self._sketch
        words = [f"clue {sketch.texts[cell]}"] if cell in sketch.texts else []
        if cell in sketch.circled and not (words and sketch.has_islands):
            words.append(f"a {sketch.circled[cell]} circle")
        if cell in sketch.tint_colours:
            words.append(f"a {sketch.tint_colours[cell]} tint")
        return ", ".join([*words, *self._marks.get(cell, ())])

    def _in_cell(self, cell: Cell) -> Iterator[str]:
        sketch = self._sketch
        if clue := self._clue(cell):
            yield clue
        for word, labels, titles in self._areas:
            if (label := int(labels[cell])) >= 0:
                yield f"{word} {label + 1}" + (f" marked {titles[label]}" if label in titles else "")
        yield from self._signs.get(cell, ())
        for side, stacks in sketch.margins.items():
            if stack := stacks[cell.row if side in ("left", "right") else cell.col]:
                yield f"{side} clue {' '.join(stack)}"
        if sketch.wall_mask is not None:
            yield from self._walls(cell)

    def _walls(self, cell: Cell) -> Iterator[str]:
        sketch, (row, col) = self._sketch, cell
        for beside in map(Cell._make, sketch.beside(cell)):
            if sketch.has(*beside) and sketch.is_wall(beside) and not sketch.split_cells:
                yield f"wall at {beside}" + (f" with clue {sketch.texts[beside]}" if beside in sketch.texts else "")
        leftward, upward = [Cell(row, at) for at in range(col)], [Cell(at, col) for at in range(row)]
        for way, line in (("across", leftward), ("down", upward)):
            wall = next(filter(sketch.is_wall, reversed(line)), None)
            if wall in sketch.split_cells and (clue := getattr(sketch.split_cells[wall], way)):
                yield f"{way} {clue}"
