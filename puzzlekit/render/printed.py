"""The shapes of what is printed on a board before it is solved: its lines, walls, lamps and clues."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.scene import Scene
from puzzlekit.render.board import Weight, borders, decided
from puzzlekit.render.characters import harmless
from puzzlekit.render.figures import ISLAND, box_of, pitch
from puzzlekit.render.shapes import Box, Disc, Label, Path, Rect, Shape, fitted, moved, outline, text_width

_LIT = ("lit", "lit-2", "lit-3")


def cell_box(scene: Scene, cell: tuple[int, int]) -> Box:
    return box_of(scene, Place.of(*cell))


def lamps(scene: Scene) -> Iterator[Shape]:
    if scene.lights is None:
        return
    pressed = any(layer.origin == (0, 0) for layer in decided(scene))
    for (row, col), state in np.ndenumerate(scene.lights.states):
        if scene.has(row, col):
            box = cell_box(scene, (row, col)).inset(2)
            yield Rect(_LIT[(int(state) - 1) % len(_LIT)] if state else "unlit", box, 6)
            if state and scene.lights.modulus > 2:
                corner = fitted("on-lamp", (box.left + 2.5, box.top + 6.5), str(state), 11, 30, "start")
                yield corner if pressed else fitted("on-lamp", box.centre, str(state), 22, 30)


def walls(scene: Scene) -> Iterator[Shape]:
    if scene.wall_mask is not None:
        yield from (Rect("wall", cell_box(scene, (row, col))) for row, col in np.argwhere(scene.wall_mask).tolist())
    for cell, (across, down) in scene.split_cells.items():
        left, top, right, bottom = cell_box(scene, cell)
        yield Path("split", [[(left, top), (right, bottom)]])
        yield fitted("reversed", (right - 11, top + 11), across, 14, 18)
        yield fitted("reversed", (left + 11, bottom - 11), down, 14, 18)


def grid(scene: Scene) -> Iterator[Shape]:
    wide, high = pitch(scene)
    right, bottom = scene.cols * wide, scene.rows * high
    if scene.has_diagonals:
        yield Path("diagonal", [[(0, 0), (right, bottom)], [(right, 0), (0, bottom)]])
    if scene.ruled_rows:
        yield Path("sign", [[(0, row * high), (right, row * high)] for row in scene.ruled_rows])
    if scene.grid == "dots":
        for row, col in product(range(scene.rows + 1), range(scene.cols + 1)):
            yield Disc("plain", (col * wide, row * high), 2.4)
    if scene.grid == "boxes":
        lamp_rows, lamp_cols = (0, 0) if scene.lights is None else scene.lights.states.shape
        for row, col in product(range(scene.rows), range(scene.cols)):
            if scene.has(row, col) and (row >= lamp_rows or col >= lamp_cols):
                box = cell_box(scene, (row, col))
                yield Rect("box", box) if scene.lights is None else Rect("box", box.inset(3), 6)
        if scene.region_labels is None:
            return
    across, down = borders(scene)
    for weight in (Weight.BOLD,) if scene.grid == "boxes" else (Weight.THIN, Weight.HEAVY, Weight.BOLD):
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


def cages(scene: Scene) -> Iterator[Shape]:
    if scene.cage_labels is not None:
        cages: dict[int, set[tuple[int, int]]] = defaultdict(set)
        for (row, col), label in np.ndenumerate(scene.cage_labels):
            cages[int(label)].add((row, col))
        yield from (outline("cage", cells, pitch(scene), 4) for label, cells in cages.items() if label >= 0)


def corners(scene: Scene, shaded: list[Binding]) -> Iterator[Shape]:
    dark = {bound.place.start for bound in shaded}
    for cell, text in scene.corner_texts.items():
        left, top, _, _ = cell_box(scene, cell)
        on_dark = cell in dark or scene.is_wall(cell)
        label = fitted("reversed" if on_dark else "clue", (left + 3.5, top + 8), text, 11.5, 34, "start")
        if not on_dark:
            # Break any cage outline or highlight that would run through the text.
            yield Rect("paper", Box(left + 1.6, top + 1.6, left + 4.5 + text_width(label.text, label.size), top + 13))
        yield label


def clues(scene: Scene, shaded: list[Binding]) -> Iterator[Shape]:
    dark = {bound.place.start for bound in shaded}
    yield from (Disc("island", cell_box(scene, cell).centre, ISLAND) for cell in sorted(scene.circled))
    for cell, text in scene.texts.items():
        box = cell_box(scene, cell)
        style = "reversed" if cell in dark or scene.is_wall(cell) else "clue"
        size, room = (21, 24) if cell in scene.circled else (24 if scene.grid == "dots" else 27, 32)
        yield fitted(style, box.centre, text, size, room)


def slots(scene: Scene, answers: list[Binding]) -> Iterator[Shape]:
    filled = {bound.place.start for bound in answers}
    for cell, label in scene.slot_labels.items():
        box = cell_box(scene, cell)
        x, y = box.centre
        if not label:
            yield Rect("box", Box(x - 13.5, y - 16, x + 13.5, y + 16), 2)
        elif cell in filled:
            yield fitted("plain", (x, y + 16.5), label, 10, 28)
        else:
            yield fitted("clue", (x, y), label, 27, 28)


def signs(scene: Scene) -> Iterator[Shape]:
    for first, second, look in scene.sign_marks:
        (x, y), (to_x, to_y) = cell_box(scene, first).centre, cell_box(scene, second).centre
        middle = ((x + to_x) / 2, (y + to_y) / 2)
        down, right = second.row - first.row, second.col - first.col
        if look in ("black", "white"):
            yield Disc(look, middle, 4.5)
        elif look == "bar":
            yield Path("bold", [moved([(-9 * down, -9 * right), (9 * down, 9 * right)], middle)])
        else:
            if scene.grid != "boxes":
                yield Disc("paper", middle, 7.5)
            chevron = [(3 * right - 6 * down, 3 * down - 6 * right), (-3 * right, -3 * down)]
            chevron.append((3 * right + 6 * down, 3 * down + 6 * right))
            yield Path("sign", [moved(chevron, middle)]) if look == "<" else fitted("clue", middle, look, 15, 14)


def margins(scene: Scene) -> Iterator[Label]:
    wide, high = pitch(scene)
    size = 20 if any(len(stack) > 1 for stacks in scene.margins.values() for stack in stacks) else 23
    for side, stacks in scene.margins.items():
        outward = -1 if side in ("left", "top") else 1
        for at, stack in enumerate(stacks):
            reach = 5.0
            for clue in map(harmless, stack[::outward]):
                room = 25 if side in ("top", "bottom") else max(28, text_width(clue, size) + 5)
                offset = outward * (reach + room / 2)
                if side in ("top", "bottom"):
                    y = offset + (outward > 0) * scene.rows * high
                    yield fitted("clue", ((at + 0.5) * wide, y), clue, size, wide - 4)
                else:
                    yield Label("clue", (offset + (outward > 0) * scene.cols * wide, (at + 0.5) * high), clue, size)
                reach += room
