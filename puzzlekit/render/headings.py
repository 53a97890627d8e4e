"""The named rows and columns of a board, and a table under it, as shapes and as terminal text."""

from collections.abc import Iterator, Sequence

from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.characters import columns, harmless
from puzzlekit.render.geometry import pitch
from puzzlekit.render.shapes import Box, Label, Path, Rect, Shape, fitted, text_width
from puzzlekit.render.text_canvas import Canvas, clusters

_SIZE, _LONGEST, _BAND, _GAP = 19.0, 220.0, 30.0, 8.0
"""The size of a name, the most room that one gets, the depth of the band of titles, and the gap round a name."""
_TABLE_SIZE, _TABLE_ROW = 17.0, 28.0
_TEXT_LONGEST = 14
"""The most characters of a name that a terminal shows beside a board."""


def heading_shapes(sketch: Sketch) -> Iterator[Shape]:
    """They are laid out as for the left side. For the top, x and y change places and the names are turned."""
    for side, groups in sketch.headings.items():
        top, start = side == "top", 0.0
        step = pitch(sketch)[not top]
        room = min(max(text_width(harmless(name), _SIZE) for _, names in groups for name in names), _LONGEST)
        depth = room + 2 * _GAP

        def at(out: float, along: float, top: bool = top) -> tuple[float, float]:
            return (along, -out) if top else (-out, along)

        for title, names in groups:
            stop = start + len(names) * step
            yield Path("thin", [[at(0, start + k * step), at(depth, start + k * step)] for k in range(1, len(names))])
            yield Rect("heavy", Box(*at(depth + _BAND, start), *at(depth, stop)))
            yield Rect("heavy", Box(*at(depth, start), *at(0, stop)))
            middle = at(depth + _BAND / 2, (start + stop) / 2)
            yield fitted("clue", middle, title, _SIZE, stop - start - _GAP)._replace(turned=not top)
            for k, name in enumerate(names):
                foot = at(_GAP if top else depth - _GAP, start + (k + 0.5) * step)
                yield fitted("plain", foot, name, _SIZE, room, "start")._replace(turned=top)
            start = stop


def table_shapes(rows: Sequence[Sequence[str]], left: float, top: float) -> Iterator[Shape]:
    """The first row is the heading."""
    x = left
    for column in zip(*rows, strict=True):
        for at, text in enumerate(map(harmless, column)):
            yield Label("plain" if at else "clue", (x, top + (at + 0.5) * _TABLE_ROW), text, _TABLE_SIZE, "start")
        x += max(text_width(harmless(text), _TABLE_SIZE) for text in column) + 2 * _GAP
    if rows:
        yield Path("heavy", [[(left, top + _TABLE_ROW), (x - 2 * _GAP, top + _TABLE_ROW)]])


def put_headings(canvas: Canvas, sketch: Sketch, ys: Sequence[int], xs: Sequence[int]) -> None:
    """`ys` and `xs` are the middles of the rows and columns. A name on top is written downwards."""
    for side, groups in sketch.headings.items():
        names = [_cut(name) for _, each in groups for name in each]
        first = 0
        for title, each in groups:
            if side == "top":
                room = xs[first + len(each) - 1] - xs[first] + 2
                canvas.put(-1 - max(map(len, names)), xs[first], "".join(_cut(title, room)), "clue")
            else:
                text = "".join(_cut(title))
                canvas.put(ys[first] - 1, -1 - columns(text), text, "clue")
            first += len(each)
        for at, name in enumerate(names):
            if side == "top":
                for y, character in enumerate(name, -len(name)):
                    canvas.put(y, xs[at], character)
            else:
                canvas.put(ys[at], -1 - columns("".join(name)), "".join(name))


def table_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    texts = [list(map(harmless, row)) for row in rows]
    widths = [max(map(columns, column)) for column in zip(*texts, strict=True)]
    padded = ([text + " " * (width - columns(text)) for text, width in zip(row, widths, strict=True)] for row in texts)
    lines = [" │ ".join(row).rstrip() for row in padded]
    return ["", lines[0], "─┼─".join("─" * width for width in widths), *lines[1:]] if lines else []


def _cut(name: str, most: int = _TEXT_LONGEST) -> list[str]:
    characters = clusters(harmless(name))
    return characters if len(characters) <= most else [*characters[: most - 1], "…"]
