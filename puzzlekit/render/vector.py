"""A picture as SVG."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.render.characters import harmless
from puzzlekit.render.picture import Picture, picture
from puzzlekit.render.shapes import COLOURS, STYLES, Disc, Label, Path, Rect, Shape

_FONTS = "'Source Sans Pro', 'Source Sans 3', 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"
HALF_CAPITAL = 0.34
"""From the middle of a digit down to its baseline, in ems. Viewers disagree on `dominant-baseline`."""


def svg(scene: Scene, title: str = "Puzzle") -> str:
    """Draw a scene as one self-contained element, which is also a whole SVG file."""
    return document(picture(sketch_of(scene)), title)


def document(drawn: Picture, title: str) -> str:
    left, top, right, bottom = drawn.view
    width, height, name = _number(right - left), _number(bottom - top), escaped(title)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="pk" role="img" aria-label="{name}" width="{width}" '
        f'height="{height}" viewBox="{_number(left)} {_number(top)} {width} {height}" font-family="{_FONTS}" '
        f'text-anchor="middle">\n<title>{name}</title>\n'
        f"<style>{stylesheet({shape.style for shape in drawn.shapes})}</style>\n{elements(drawn.shapes)}\n</svg>\n"
    )


def escaped(text: str) -> str:
    return escape(harmless(text))


def stylesheet(styles: Iterable[str] = STYLES) -> str:
    """Rules that take the colours from CSS variables. A viewer without variables skips them and uses the attributes."""
    rules = []
    for name in sorted(styles):
        paints = zip(("fill", "stroke"), STYLES[name][:2], strict=True)
        body = ";".join(f"{part}:var(--pk-{colour},{COLOURS[colour]})" for part, colour in paints if colour)
        rules.append(f".pk-{name}{{{body}}}")
    return f"@supports (fill:var(--pk-ink)){{{''.join(rules)}}}"


def elements(shapes: Iterable[Shape]) -> str:
    """Shapes as SVG elements, with a group for each run of one style."""
    groups = []
    for name, run in groupby(shapes, key=lambda shape: shape.style):
        fill, stroke, width, more = STYLES[name]
        paint = f'fill="{COLOURS.get(fill, "none")}"'
        if stroke:
            paint += f' stroke="{COLOURS[stroke]}" stroke-width="{width}"'
        if body := "".join(map(_element, run)):
            groups.append(f'<g class="pk-{name}" {f"{paint} {more}".strip()}>{body}</g>')
    return "\n".join(groups)


def _element(shape: Shape) -> str:
    match shape:
        case Rect(_, (left, top, right, bottom), radius):
            rounded = _attributes(rx=radius) if radius else ""
            return f"<rect{_attributes(x=left, y=top, width=right - left, height=bottom - top)}{rounded}/>"
        case Disc(_, (x, y), radius):
            return f"<circle{_attributes(cx=x, cy=y, r=radius)}/>"
        case Path(_, runs, closed, width) if runs:
            moves = ("M" + "L".join(f"{_number(x)} {_number(y)}" for x, y in run) + "Z" * closed for run in runs)
            stroke = f' stroke-width="{_number(width)}"' if width else ""
            return f'<path d="{"".join(moves)}"{stroke}/>'
        case Label(_, (x, y), text, size, anchor, turned) if text:
            anchored = "" if anchor == "middle" else f' text-anchor="{anchor}"'
            place = _attributes(x=x, y=y + HALF_CAPITAL * size)
            place += f' transform="rotate(-90 {_number(x)} {_number(y)})"' if turned else ""
            return f'<text{place} font-size="{_number(size)}"{anchored}>{escaped(text)}</text>'
    return ""


def _attributes(**numbers: float) -> str:
    return "".join(f' {name}="{_number(value)}"' for name, value in numbers.items())


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
