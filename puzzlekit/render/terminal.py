"""A scene as terminal text, in the clearest form that fits."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import zip_longest

import numpy as np

from puzzlekit.limits import DRAWN_CELLS
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.marks import Place
from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.board import MEANINGS, WRITTEN, as_bitmap, decided, is_finished, shown
from puzzlekit.render.box_drawing import BRACKETS, BoxDrawing
from puzzlekit.render.bricks import Bricks
from puzzlekit.render.characters import columns, harmless
from puzzlekit.render.headings import table_lines
from puzzlekit.render.pencil_marks import STRUCK, shortened
from puzzlekit.render.ships import fleet_lines
from puzzlekit.render.text_canvas import Canvas
from puzzlekit.render.text_grid import TextGrid

_GAP = 4
_PENCIL_ROOM = 16
_ROOMY_ROWS = 12
"""Rows up to which a board is worth a line between every two."""


def text(scene: Scene, *, width: int = 120, height: int = 250, colour: bool = False) -> str:
    """Draw a scene in at most so many columns and lines, captions aside, or say in one line that it is too large."""
    sketch = sketch_of(scene)
    return "\n".join([*_board(sketch, width, height).lines(colour), *_notes([sketch])])


def side_by_side(
    scenes: Sequence[Scene], titles: Sequence[str], *, width: int, height: int, colour: bool = False, advice: str = ""
) -> str:
    """Draw scenes next to each other, or else one under another. `advice` is for one that is too large even alone."""
    sketches = list(map(sketch_of, scenes))
    boards = [_board(sketch, width, height, advice) for sketch in sketches]
    return "\n".join([*_arrange(boards, titles, width).lines(colour), *_notes(sketches)])


def _notes(sketches: Sequence[Sketch]) -> list[str]:
    used = {kind for sketch in sketches for kind in sketch.highlights.values()}
    key = "   ".join(f"{' '.join(BRACKETS[kind])} {meaning}" for kind, meaning in MEANINGS.items() if kind in used)
    if any(spot.place.kind == "cell" for sketch in sketches for spot in sketch.working.struck):
        key += f"   {STRUCK} ruled out"
    captions = dict.fromkeys((*fleet_lines(each), *each.captions, *each.terminal_captions) for each in sketches)
    tables = [line for sketch in sketches for line in table_lines(sketch.table)]
    return [*tables, *(harmless(line) for lines in captions for line in lines), *([key] if key else [])]


def _arrange(boards: Sequence[Canvas], titles: Sequence[str], width: int) -> Canvas:
    panels = [(board, harmless(title or "")) for board, title in zip_longest(boards, titles[: len(boards)])]
    widths = [max(board.size[1], columns(title)) for board, title in panels]
    across = sum(widths) + _GAP * (len(panels) - 1) <= width
    canvas, y, x = Canvas(), 0, 0
    for (board, title), used in zip(panels, widths, strict=True):
        canvas.put(y, x, title)
        canvas.paste(board, y + bool(titles), x)
        y, x = (y, x + used + _GAP) if across else (y + bool(titles) + board.size[0] + 1, x)
    return canvas


def _board(sketch: Sketch, width: int, height: int, advice: str = "") -> Canvas:
    # No form holds more than two cells in a character, so a huge board is turned away before any cell is looked at.
    if sketch.cols <= width and sketch.rows <= 2 * height and sketch.rows * sketch.cols <= DRAWN_CELLS:
        for canvas in _forms(sketch, width, height):
            if canvas.size[0] <= height and canvas.size[1] <= width:
                return canvas
    canvas = Canvas()
    canvas.put(0, 0, f"{sketch.rows:,}×{sketch.cols:,} is too large to show here{advice and '; '}{advice}.")
    return canvas


def _forms(sketch: Sketch, width: int, height: int) -> Iterator[Canvas]:
    """Ever denser drawings."""
    if sketch.grid in WRITTEN:
        yield from _written_forms(sketch, width)
    elif sketch.lights is not None and (sketch.pencil_marks or any(each.origin == (0, 0) for each in decided(sketch))):
        # A character cannot show a press over a lamp.
        lamps, presses = copy(sketch), copy(sketch)
        lamps.layers, lamps.pencil_marks, presses.lights = [], {}, None
        names = ["lights", " ".join(layer.array for layer in sketch.layers)]
        half = (width - _GAP) // 2
        for boards in zip(_grid_forms(lamps, half, height), _grid_forms(presses, half, height), strict=False):
            yield _arrange(boards, names, width)
        yield from (_arrange([board], names[1:], width) for board in _forms(presses, width, height))
    else:
        yield from _grid_forms(sketch, width, height)
        yield from _fewer_pencil_marks(sketch, width, height)
        yield from _half_blocks(sketch)
        yield from _cramped(sketch)
        yield from _answer_alone(sketch, width, height)


def _grid_forms(sketch: Sketch, width: int, height: int) -> Iterator[Canvas]:
    grid = TextGrid(sketch)
    if sketch.has_hexagons:
        yield Bricks(grid).draw()
        return
    narrowest = max(grid.content_width, grid.label_width)
    padded = max(grid.content_width + (0 if sketch.split_cells else 2), grid.label_width)
    plain = sketch.grid == "lines" and not sketch.heavy and sketch.region_labels is None
    forms = [(padded, True)] if grid.needs_lines or (plain and sketch.rows <= _ROOMY_ROWS) else []
    if grid.needs_lines:
        spare = bool(sketch.highlights or sketch.tint_colours)  # these show beside a cell's contents
        forms += [(size, True) for size in range(padded - 1, narrowest - 1 + spare, -1)]
    else:
        forms += [(padded, False), (padded - 1, False)]
    for size, all_lines in forms:
        drawing = BoxDrawing(grid, size, all_lines)
        if drawing.xs[-1] <= width and drawing.ys[-1] <= height:
            yield drawing.draw()


def _fewer_pencil_marks(sketch: Sketch, width: int, height: int) -> Iterator[Canvas]:
    for room in range(min(width // sketch.cols, _PENCIL_ROOM), 0, -1) if sketch.pencil_marks else ():
        fewer = copy(sketch)
        fewer.pencil_marks = {place: shortened(marks, room) for place, marks in sketch.pencil_marks.items()}
        yield from _grid_forms(fewer, width, height)


def _cramped(sketch: Sketch) -> Iterator[Canvas]:
    """A character for each cell, with no gap between them."""
    grid = TextGrid(sketch)
    if grid.content_width == 1 and not grid.needs_lines and not sketch.highlights:
        yield BoxDrawing(grid, 1, all_lines=False).draw()


def _answer_alone(sketch: Sketch, width: int, height: int) -> Iterator[Canvas]:
    """A whole answer is worth showing without the clues that take the room."""
    roomy = sketch.split_cells or sketch.corner_texts or sketch.margins or sketch.sign_marks or sketch.has_marks
    if roomy and sketch.layers and not sketch.highlights and is_finished(sketch):
        bare = copy(sketch)
        bare.split_cells, bare.corner_texts, bare.margins, bare.sign_marks = {}, {}, {}, []
        bare.tint_colours, bare.line_marks, bare.shape_marks, bare.label_texts = {}, [], {}, {}
        bare.region_labels = bare.cage_labels = None
        yield from (_arrange([board], ["without clues"], width) for board in _forms(bare, width, height))


def _half_blocks(sketch: Sketch) -> Iterator[Canvas]:
    """Two rows of a black and white picture in each line."""
    bitmap = as_bitmap(sketch)
    if bitmap is None or np.ma.is_masked(bitmap) or (bitmap > 1).any() or sketch.highlights or sketch.has_marks:
        return
    dark = np.asarray(bitmap) == 1
    if sketch.hole_mask is not None and bitmap.shape == sketch.shape:
        dark &= ~sketch.hole_mask
    dark = np.pad(dark, ((0, len(dark) % 2), (0, 0)))
    canvas = Canvas()
    for y, row in enumerate((dark[::2] + 2 * dark[1::2]).tolist()):
        canvas.put(y, 0, "".join(" ▀▄█"[pair] for pair in row))
    yield canvas


def _written_forms(sketch: Sketch, width: int) -> Iterator[Canvas]:
    """Letters are shown beside the digits that they stand for."""
    clues = {cell: (token, "") for cell, token in sketch.texts.items()}
    unknowns = {cell: (label or "□", "") for cell, label in sketch.slot_labels.items()}
    values = {bound.place.start: (bound.look, "clue" if bound.given else "entry") for bound in shown(sketch)}
    worked = _written(sketch, clues | unknowns | values)
    if any(sketch.slot_labels[cell] for cell in values):
        yield _arrange([_written(sketch, clues | unknowns), worked], (), width if sketch.grid == "sum" else 0)
    yield worked


def _written(sketch: Sketch, tokens: dict[Cell, tuple[str, str]]) -> Canvas:
    canvas = Canvas()
    pitch = max((columns(harmless(token)) for token, _ in tokens.values()), default=1) + 1 + bool(sketch.highlights)
    ends: dict[int, int] = {}
    for cell, (token, style) in sorted(tokens.items()):
        token = harmless(token)
        kind = sketch.highlights.get(Place.of(*cell))
        if kind:
            token = token.join(BRACKETS[kind])
        if sketch.grid == "sum":
            x = (cell.col + 1) * pitch - columns(token) + bool(kind)
        else:
            token = f" {token} " if token in tuple("+-−×÷*/=") else token
            x = ends.get(cell.row, cell.col)
            ends[cell.row] = x + columns(token)
        canvas.put(cell.row + sum(rule <= cell.row for rule in sketch.ruled_rows), x, token, kind or style)
    for above, rule in enumerate(sketch.ruled_rows):
        cols = sketch.short_rules.get(rule, range(sketch.cols))
        canvas.put(rule + above, (cols.start + 1) * pitch - 1, "─" * ((len(cols) - 1) * pitch + 1))
    return canvas
