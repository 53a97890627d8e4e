"""From a scene to simple shapes, back to front. Every picture is made of these."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from textwrap import wrap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit.errors import InputError
from puzzlekit.limits import DRAWN_CELLS
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.scene import Scene
from puzzlekit.render.board import MEANINGS, Weight, borders, decided, shown
from puzzlekit.render.characters import harmless
from puzzlekit.render.figures import ISLAND, answer_shapes, box_of, frame, highlight_shapes, pitch
from puzzlekit.render.shapes import Box, Disc, Label, Path, Rect, Shape, fitted, moved, outline, text_width

_PADDING = 14
_CAPTION = 15
_LIT = ("lit", "lit-2", "lit-3")


class Picture(NamedTuple):
    view: Box
    shapes: list[Shape]


def picture(scene: Scene) -> Picture:
    """Lay out a scene, unless it has too many cells for a shape each."""
    if scene.rows * scene.cols > DRAWN_CELLS:
        raise InputError(
            f"a board of {scene.rows:,}×{scene.cols:,} is too large to draw mark by mark (the limit is "
            f"{DRAWN_CELLS:,} cells); lights and shading of any size can be written as PNG, and any answer as JSON"
        )
    answers = shown(scene)
    shaded = [bound for bound in answers if bound.look == "shade"]
    margins = list(_margins(scene))
    shapes = [
        *_lamps(scene),
        *(shape for bound in shaded for shape in answer_shapes(scene, bound)),
        *_walls(scene),
        *_grid(scene),
        *_cages(scene),
        *(shape for bound in answers if bound.look != "shade" for shape in answer_shapes(scene, bound)),
        *_clues(scene, shaded),
        *_slots(scene, answers),
        *_signs(scene),
        *margins,
    ]
    for kind in MEANINGS:
        if places := [place for place, marked in scene.highlights.items() if marked == kind]:
            shapes += highlight_shapes(scene, places, kind)
    shapes += _corners(scene, shaded)
    wide, high = pitch(scene)
    right = scene.cols * wide
    if scene.grid == "equations":
        right = max((_cell(scene, cell).right for cell in (*scene.texts, *scene.slot_labels)), default=0)
    board = _around(Box(0, 0, right, scene.rows * high), margins)
    notes = list(_notes(scene, board))
    view = _around(board, [note for note in notes if isinstance(note, Label)]).inset(-_PADDING)
    return Picture(view, [Rect("paper", view), *shapes, *notes])


def _cell(scene: Scene, cell: tuple[int, int]) -> Box:
    return box_of(scene, Place.of(*cell))


def _lamps(scene: Scene) -> Iterator[Shape]:
    if scene.lights is None:
        return
    pressed = any(layer.origin == (0, 0) for layer in decided(scene))
    for (row, col), state in np.ndenumerate(scene.lights.states):
        if scene.has(row, col):
            box = _cell(scene, (row, col)).inset(2)
            yield Rect(_LIT[(int(state) - 1) % len(_LIT)] if state else "unlit", box, 6)
            if state and scene.lights.modulus > 2:
                corner = fitted("on-lamp", (box.left + 2.5, box.top + 6.5), str(state), 11, 30, "start")
                yield corner if pressed else fitted("on-lamp", box.centre, str(state), 22, 30)


def _walls(scene: Scene) -> Iterator[Shape]:
    if scene.wall_mask is not None:
        yield from (Rect("wall", _cell(scene, (row, col))) for row, col in np.argwhere(scene.wall_mask).tolist())
    for cell, (across, down) in scene.split_cells.items():
        left, top, right, bottom = _cell(scene, cell)
        yield Path("split", [[(left, top), (right, bottom)]])
        yield fitted("reversed", (right - 11, top + 11), across, 14, 18)
        yield fitted("reversed", (left + 11, bottom - 11), down, 14, 18)


def _grid(scene: Scene) -> Iterator[Shape]:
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
                box = _cell(scene, (row, col))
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


def _cages(scene: Scene) -> Iterator[Shape]:
    if scene.cage_labels is not None:
        cages: dict[int, set[tuple[int, int]]] = defaultdict(set)
        for (row, col), label in np.ndenumerate(scene.cage_labels):
            cages[int(label)].add((row, col))
        yield from (outline("cage", cells, pitch(scene), 4) for label, cells in cages.items() if label >= 0)


def _corners(scene: Scene, shaded: list[Binding]) -> Iterator[Shape]:
    dark = {bound.place.start for bound in shaded}
    for cell, text in scene.corner_texts.items():
        left, top, _, _ = _cell(scene, cell)
        on_dark = cell in dark or scene.is_wall(cell)
        label = fitted("reversed" if on_dark else "clue", (left + 3.5, top + 8), text, 11.5, 34, "start")
        if not on_dark:
            # Break any cage outline or highlight that would run through the text.
            yield Rect("paper", Box(left + 1.6, top + 1.6, left + 4.5 + text_width(label.text, label.size), top + 13))
        yield label


def _clues(scene: Scene, shaded: list[Binding]) -> Iterator[Shape]:
    dark = {bound.place.start for bound in shaded}
    yield from (Disc("island", _cell(scene, cell).centre, ISLAND) for cell in sorted(scene.circled))
    for cell, text in scene.texts.items():
        box = _cell(scene, cell)
        style = "reversed" if cell in dark or scene.is_wall(cell) else "clue"
        size, room = (21, 24) if cell in scene.circled else (24 if scene.grid == "dots" else 27, 32)
        yield fitted(style, box.centre, text, size, room)


def _slots(scene: Scene, answers: list[Binding]) -> Iterator[Shape]:
    filled = {bound.place.start for bound in answers}
    for cell, label in scene.slot_labels.items():
        box = _cell(scene, cell)
        x, y = box.centre
        if not label:
            yield Rect("box", Box(x - 13.5, y - 16, x + 13.5, y + 16), 2)
        elif cell in filled:
            yield fitted("plain", (x, y + 16.5), label, 10, 28)
        else:
            yield fitted("clue", (x, y), label, 27, 28)


def _signs(scene: Scene) -> Iterator[Shape]:
    for first, second, look in scene.sign_marks:
        (x, y), (to_x, to_y) = _cell(scene, first).centre, _cell(scene, second).centre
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


def _margins(scene: Scene) -> Iterator[Label]:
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


def _notes(scene: Scene, board: Box) -> Iterator[Shape]:
    """Captions, then a key to the highlights."""
    width = max(board.right - board.left, 300)
    y = board.bottom + 2
    for caption in map(harmless, scene.captions):
        for line in wrap(caption, max(1, int(len(caption) * width / max(1, text_width(caption, _CAPTION))))):
            y += 22
            yield Label("plain", (board.left, y), line, _CAPTION, "start")
    x = board.left
    for kind, meaning in MEANINGS.items():
        if kind in scene.highlights.values():
            if x > board.left and x + 27 + text_width(meaning, 14) > max(board.right, board.left + 220):
                x, y = board.left, y + 28
            yield from frame(Box(x, y + 16, x + 18, y + 34), kind)
            yield Label("plain", (x + 27, y + 25), meaning, 14, "start")
            x += 36 + text_width(meaning, 14)


def _around(box: Box, labels: list[Label]) -> Box:
    """Grow a box until it holds some labels."""
    left, top, right, bottom = box
    for label in labels:
        width = text_width(label.text, label.size)
        start = label.at[0] - (width / 2 if label.anchor == "middle" else 0)
        left, right = min(left, start), max(right, start + width)
        top, bottom = min(top, label.at[1] - label.size / 2), max(bottom, label.at[1] + label.size / 2)
    return Box(left, top, right, bottom)
