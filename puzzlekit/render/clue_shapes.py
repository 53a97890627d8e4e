"""The shapes of what is printed on a board before it is solved: its lines, walls, lamps and clues."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import product
from math import dist

import numpy as np
from numpy.typing import NDArray

from puzzlekit.model.places import Cell
from puzzlekit.puzzle import points
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.board import Weight, borders, decided
from puzzlekit.render.characters import harmless
from puzzlekit.render.geometry import ISLAND, cell_box, pitch, position
from puzzlekit.render.hexagon_shapes import hexagon_grid, whole_cell
from puzzlekit.render.shapes import Box, Disc, Label, Path, Rect, Shape, fitted, moved, outline, text_width
from puzzlekit.render.text_shapes import backdrop, is_ringed, style_on, text_shapes

_LIT = ("lit", "lit-2", "lit-3")


def lamps(sketch: Sketch) -> Iterator[Shape]:
    if sketch.lights is None:
        return
    pressed = any(layer.origin == (0, 0) for layer in decided(sketch))
    for (row, col), state in np.ndenumerate(sketch.lights.states):
        if sketch.has(row, col):
            box = cell_box(sketch, (row, col)).inset(2)
            yield Rect(_LIT[(int(state) - 1) % len(_LIT)] if state else "unlit", box, 6)
            if sketch.lights.first or (state and sketch.lights.modulus > 2):
                number, style = str(int(state) + sketch.lights.first), "on-lamp" if state else "on-unlit"
                corner = fitted(style, (box.left + 2.5, box.top + 6.5), number, 11, 30, "start")
                yield corner if pressed else fitted(style, box.centre, number, 22, 30)


def walls(sketch: Sketch) -> Iterator[Shape]:
    if sketch.wall_mask is not None:
        yield from (whole_cell(sketch, "wall", (row, col)) for row, col in np.argwhere(sketch.wall_mask).tolist())
    for cell, (across, down) in sketch.split_cells.items():
        left, top, right, bottom = cell_box(sketch, cell)
        yield Path("split", [[(left, top), (right, bottom)]])
        yield fitted("reversed", (right - 11, top + 11), across, 14, 18)
        yield fitted("reversed", (left + 11, bottom - 11), down, 14, 18)


def grid(sketch: Sketch) -> Iterator[Shape]:
    if sketch.has_hexagons:
        yield from hexagon_grid(sketch)
        return
    wide, high = pitch(sketch)
    right, bottom = sketch.cols * wide, sketch.rows * high
    if sketch.has_diagonals:
        yield Path("diagonal", [[(0, 0), (right, bottom)], [(right, 0), (0, bottom)]])
    if sketch.ruled_rows:
        rules = [(row * high, sketch.short_rules.get(row, range(sketch.cols))) for row in sketch.ruled_rows]
        yield Path("sign", [[(cols.start * wide, y), (cols.stop * wide, y)] for y, cols in rules])
    if sketch.grid == "dots":
        for row, col in product(range(sketch.rows + 1), range(sketch.cols + 1)):
            yield Disc("plain", (col * wide, row * high), 2.4)
    if sketch.grid == "boxes":
        lamp_rows, lamp_cols = (0, 0) if sketch.lights is None else sketch.lights.states.shape
        for row, col in product(range(sketch.rows), range(sketch.cols)):
            if sketch.has(row, col) and (row >= lamp_rows or col >= lamp_cols):
                box = cell_box(sketch, (row, col))
                yield Rect("box", box) if sketch.lights is None else Rect("box", box.inset(3), 6)
        if sketch.region_labels is None:
            return
    across, down = borders(sketch)
    for weight in (Weight.BOLD,) if sketch.grid == "boxes" else (Weight.THIN, Weight.HEAVY, Weight.BOLD):
        runs = [[(start * wide, at * high), (stop * wide, at * high)] for at, start, stop in _runs(across == weight)]
        runs += [
            [(at * wide, start * high), (at * wide, stop * high)]
            for at, start, stop in _runs(down.transpose() == weight)
        ]
        yield Path(weight.name.lower(), runs)


def _runs(marked: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """The row, start and stop of each stretch of true values."""
    changes = np.argwhere(np.diff(marked, axis=1, prepend=False, append=False)).tolist()
    return ((row, start, stop) for (row, start), (_, stop) in zip(changes[::2], changes[1::2], strict=True))


def cages(sketch: Sketch) -> Iterator[Shape]:
    if sketch.cage_labels is not None:
        cages: dict[int, set[tuple[int, int]]] = defaultdict(set)
        for (row, col), label in np.ndenumerate(sketch.cage_labels):
            cages[int(label)].add((row, col))
        yield from (outline("cage", cells, pitch(sketch), 4) for label, cells in cages.items() if label >= 0)
    yield from (outline("cage", set(cells), pitch(sketch), 7) for cells in sketch.inner_cages)


def corners(sketch: Sketch, shaded: Set[points.Point]) -> Iterator[Shape]:
    for cell, text in sketch.corner_texts.items():
        left, top, _, _ = cell_box(sketch, cell)
        tint = sketch.tint_colours.get(cell, "")
        paint = "black" if cell in shaded or sketch.is_wall(cell) else tint
        label = fitted(style_on(paint), (left + 3.5, top + 8), text, 11.5, 34, "start")
        if paint != "black":
            # Break any cage outline or highlight that would run through the text.
            box = Box(left + 1.6, top + 1.6, left + 4.5 + text_width(label.text, label.size), top + 13)
            yield Rect("paper", box)
            if tint:
                yield Rect(f"{tint}-tint", box)
        yield label


def circles(sketch: Sketch) -> Iterator[Shape]:
    for point, look in sorted(sketch.circled.items()):
        yield Disc("island" if look == "white" and sketch.has_islands else look, position(sketch, point), ISLAND)


def clues(sketch: Sketch, shaded: Set[points.Point]) -> Iterator[Shape]:
    for cell in sketch.texts:
        yield from clue(sketch, cell, backdrop(sketch, cell, shaded))


def clue(sketch: Sketch, cell: Cell, paint: str) -> Iterator[Shape]:
    """The text in one cell, on a backdrop of this paint."""
    size, room = (21, 24) if is_ringed(sketch, cell) else (24 if sketch.grid == "dots" else 27, 32)
    yield from text_shapes(style_on(paint), cell_box(sketch, cell).centre, sketch.texts[cell], size, room)


def slots(sketch: Sketch, answers: Sequence[Binding]) -> Iterator[Shape]:
    filled = {bound.place.start for bound in answers}
    for cell, label in sketch.slot_labels.items():
        box = cell_box(sketch, cell)
        x, y = box.centre
        if not label:
            yield Rect("box", Box(x - 13.5, y - 16, x + 13.5, y + 16), 2)
        elif cell in filled:
            yield fitted("plain", (x, y + 16.5), label, 10, 28)
        else:
            yield fitted("clue", (x, y), label, 27, 28)


def signs(sketch: Sketch) -> Iterator[Shape]:
    for first, second, look in sketch.sign_marks:
        (x, y), (to_x, to_y) = cell_box(sketch, first).centre, cell_box(sketch, second).centre
        middle = ((x + to_x) / 2, (y + to_y) / 2)
        length = dist((x, y), (to_x, to_y))
        down, right = (to_y - y) / length, (to_x - x) / length
        if look in ("black", "white"):
            yield Disc(look, middle, 4.5)
        elif look == "bar":
            yield Path("bold", [moved([(9 * down, -9 * right), (-9 * down, 9 * right)], middle)])
        else:
            if sketch.grid != "boxes":
                yield Disc("paper", middle, 7.5)
            chevron = [(3 * right + 6 * down, 3 * down - 6 * right), (-3 * right, -3 * down)]
            chevron.append((3 * right - 6 * down, 3 * down + 6 * right))
            yield Path("sign", [moved(chevron, middle)]) if look == "<" else fitted("clue", middle, look, 15, 14)


def margins(sketch: Sketch) -> Iterator[Label]:
    wide, high = pitch(sketch)
    size = 20 if any(len(stack) > 1 for stacks in sketch.margins.values() for stack in stacks) else 23
    for side, stacks in sketch.margins.items():
        outward = -1 if side in ("left", "top") else 1
        for at, stack in enumerate(stacks):
            reach = 5.0
            for clue in map(harmless, stack[::outward]):
                room = 25 if side in ("top", "bottom") else max(28, text_width(clue, size) + 5)
                offset = outward * (reach + room / 2)
                if side in ("top", "bottom"):
                    y = offset + (outward > 0) * sketch.rows * high
                    yield fitted("clue", ((at + 0.5) * wide, y), clue, size, wide - 4)
                else:
                    yield Label("clue", (offset + (outward > 0) * sketch.cols * wide, (at + 0.5) * high), clue, size)
                reach += room
