"""What a screen reader says of a place: what it holds, and the clues that a sighted player sees round it."""

from collections import defaultdict
from collections.abc import Iterator

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.sketch import Sketch

_WORDS = {"shade": "shaded", "empty": "ruled out", "": "empty"}


def spoken(bound: Binding) -> str:
    if bound.place.kind == "bridge" and bound.look == "line":
        return f"{bound.value} bridge{'s' * (bound.value != 1)}"
    return _WORDS.get(bound.look, bound.look)


class Labels:
    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self._signs: dict[Cell, list[str]] = defaultdict(list)
        for first, second, look in sketch.sign_marks:
            self._signs[first].append(f"less than {second}" if look == "<" else f"{look} towards {second}")
            self._signs[second].append(f"more than {first}" if look == "<" else f"{look} towards {first}")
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
        texts, circled = self._sketch.texts, self._sketch.circled
        return f"clue {texts[cell]}" if cell in texts else f"a {circled[cell]} circle" if cell in circled else ""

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
        for beside in (Cell(row - 1, col), Cell(row, col - 1), Cell(row, col + 1), Cell(row + 1, col)):
            if sketch.has(*beside) and sketch.is_wall(beside) and not sketch.split_cells:
                yield f"wall at {beside}" + (f" with clue {sketch.texts[beside]}" if beside in sketch.texts else "")
        leftward, upward = [Cell(row, at) for at in range(col)], [Cell(at, col) for at in range(row)]
        for way, line in (("across", leftward), ("down", upward)):
            wall = next(filter(sketch.is_wall, reversed(line)), None)
            if wall in sketch.split_cells and (clue := getattr(sketch.split_cells[wall], way)):
                yield f"{way} {clue}"
