"""Pictures and text on the pages of a PDF, as vectors and in embedded fonts. Lengths are in millimetres."""

import logging
import re
import shutil
import subprocess
from contextlib import nullcontext, suppress
from functools import cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path as FilePath
from typing import Any

from fpdf import FPDF
from PIL import ImageColor

from puzzlekit.render.characters import harmless
from puzzlekit.render.picture import Picture
from puzzlekit.render.shapes import COLOURS, STYLES, Box, Disc, Label, Path, Rect, Shape
from puzzlekit.render.vector import HALF_CAPITAL

POINT = 25.4 / 72
MISSING = "☐"
"""Stands for a character that no font has."""
_FONT = "Source Sans Pro"


class Pdf(FPDF):
    def __init__(self, size: tuple[float, float]) -> None:
        super().__init__(unit="mm", format=size)
        logging.getLogger("fontTools").setLevel(logging.ERROR)  # it reports every table of a font that it leaves out
        self.set_auto_page_break(False)
        self.c_margin = 0
        folder = files("font_source_sans_pro") / "files"
        for style, weight in ("", "Regular"), ("B", "Bold"):
            self.add_font(_FONT, style, str(folder / f"SourceSansPro-{weight}.ttf"))
        self.set_font(_FONT)
        self._covered = set(map(chr, self.current_font.cmap))  # type: ignore[union-attr]
        self._borrowed: list[str] = []
        self.lacking: set[str] = set()
        """The characters for which there was no font."""

    def lettered(self, text: str, points: float, bold: bool = False, colour: str = "ink") -> str:
        """Take up a type style, and give the text as it can be written. Other scripts use the system's fonts."""
        text = harmless(text).replace("□", MISSING)
        for character in sorted(set(text) - self._covered - self.lacking):
            if character not in self._covered:
                self._borrow_a_font_for(character)
        self.set_font(_FONT, "B" * bold, points)
        self.set_text_color(_colour(colour))
        return "".join(MISSING if each in self.lacking else each for each in text)

    def _borrow_a_font_for(self, character: str) -> None:
        for path in _fonts_with(character):
            with suppress(Exception):  # fpdf2 refuses some kinds of font, each in its own way
                self.add_font(name := FilePath(path).stem.lower(), "", path)
                self._covered |= set(map(chr, self.fonts[name].cmap))  # type: ignore[union-attr]
                self._borrowed.append(name)
                self.set_fallback_fonts(self._borrowed, exact_match=False)
                break
        if character not in self._covered:
            self.lacking.add(character)

    def picture(self, drawn: Picture, left: float, top: float, scale: float) -> None:
        """Draw a picture with its top left corner there, at so many millimetres to a unit."""
        x, y = left - drawn.view.left * scale, top - drawn.view.top * scale
        for name, run in groupby(drawn.shapes[1:], lambda shape: shape.style):  # the first is the paper
            fill, stroke, width, more = STYLES[name]
            extra = dict(re.findall(r'([\w-]+)="(.*?)"', more))
            dash, gap = (float(each) * scale for each in extra.get("stroke-dasharray", "0 0").split())
            with self.local_context(
                fill_color=_colour(fill or "ink"),
                draw_color=_colour(stroke or "ink"),
                line_width=width * scale,
                dash_pattern={"dash": dash, "gap": gap},
                stroke_cap_style=extra.get("stroke-linecap", "butt"),
                stroke_join_style=extra.get("stroke-linejoin", "miter"),
                fill_opacity=float(extra.get("fill-opacity", 1)),
            ):
                for shape in run:
                    self._shape(shape, x, y, scale, "D" * bool(stroke) + "F" * bool(fill))

    def _shape(self, shape: Shape, x: float, y: float, scale: float, paint: str) -> None:
        match shape:
            case Rect(_, Box(left, top, right, bottom), radius):
                wide, high = (right - left) * scale, (bottom - top) * scale
                self.rect(x + left * scale, y + top * scale, wide, high, paint, bool(radius), radius * scale)
            case Disc(_, (across, down), radius):
                self.circle(x + across * scale, y + down * scale, radius * scale, paint)
            case Path(style, runs, closed, width):
                self.set_line_width((width or STYLES[style].width) * scale)
                for run in runs:
                    points = [(x + across * scale, y + down * scale) for across, down in run]
                    self.polyline(points, polygon=closed, style=paint)
            case Label(style, (across, down), text, size, anchor, turned) if text:
                text = self.lettered(text, size * scale / POINT, "700" in STYLES[style].more, STYLES[style].fill)
                start = x + across * scale - self.get_string_width(text) * {"middle": 0.5, "end": 1}.get(anchor, 0)
                with self.rotation(90, x + across * scale, y + down * scale) if turned else nullcontext():
                    self.write_at(start, y + (down + HALF_CAPITAL * size) * scale, text)

    def write_at(self, left: float, baseline: float, text: str) -> None:
        if text.isascii():
            self.text(left, baseline, text)
        else:  # only a cell looks for its characters in the other fonts
            self.set_xy(left, baseline - 0.8 * self.font_size)
            self.cell(None, self.font_size, text)


@cache
def _colour(name: str) -> Any:
    return ImageColor.getrgb(COLOURS[name])


def _fonts_with(character: str) -> list[str]:
    """The files of the system's fonts that have a character, as far as Fontconfig knows them."""
    if not (program := shutil.which("fc-list")):
        return []
    query = [program, "--format", "%{file}\n", f":charset={ord(character):x}:weight=80:slant=0:color=false"]
    return sorted(subprocess.run(query, capture_output=True, text=True, check=False).stdout.splitlines())
