"""A picture as PNG: the SVG rasterised, or for a large board of lights or shading a square of pixels for each cell."""

from importlib.resources import files
from io import BytesIO
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from puzzlekit.errors import InputError
from puzzlekit.limits import DRAWN_CELLS
from puzzlekit.puzzle.scene import Scene, sketch_of
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.render.board import as_bitmap, decided
from puzzlekit.render.picture import Picture, picture
from puzzlekit.render.shapes import COLOURS, Box, extent
from puzzlekit.render.vector import document

PACKAGED_SIGNS = "×÷−≠☐"
"""The signs beyond ASCII that we write ourselves, all of which the packaged font has."""
_DETAILED_CELLS = 50 * 50
"""Past this, a pattern is easier to see without the lines and rings of its cells."""
_PIXELS = 6_000_000
_LEGIBLE = 0.3
"""A large picture is scaled down to `_PIXELS`, but not below the scale at which its digits can be read."""
_STRIP_SHAPES = 2000
_BITMAP_SIDE = 1000
"""Pixels that a smaller bitmap is enlarged towards."""
_BAND_CELLS = 1 << 20
_MOST_TONES = 254
"""What a palette holds besides the tone for 0 and the grey of holes and undecided cells."""


def png(scene: Scene, *, scale: float = 2) -> bytes:
    """Draw a scene at `scale` pixels for each unit of its SVG, or fewer if the image would be enormous."""
    if not scale > 0:
        raise InputError(f"a scale is a number above 0, not {scale}")
    sketch = sketch_of(scene)
    cells = sketch.rows * sketch.cols
    marks = (sketch.texts, sketch.corner_texts, sketch.margins, sketch.sign_marks, sketch.circled, sketch.highlights)
    areas = (sketch.wall_mask, sketch.region_labels, sketch.cage_labels)
    has_clues = any(marks) or sketch.has_marks or any(area is not None for area in areas)
    if cells > (DRAWN_CELLS if has_clues else _DETAILED_CELLS) and (bitmap := as_bitmap(sketch)) is not None:
        return _pixels(sketch, bitmap)

    drawn = picture(sketch)
    left, top, right, bottom = drawn.view
    zoom = min(scale, max(_LEGIBLE, (_PIXELS / (right - left) / (bottom - top)) ** 0.5))
    if len(drawn.shapes) <= _STRIP_SHAPES:
        return _rasterised(drawn, zoom)
    return _in_strips(drawn, max(0.1, round(zoom, 1)))


def _rasterised(drawn: Picture, zoom: float) -> bytes:
    return from_svg(document(drawn, "Puzzle"), zoom)


def from_svg(markup: str, zoom: float) -> bytes:
    from resvg_py import svg_to_bytes

    fonts = files("font_source_sans_pro") / "files"
    # The packaged font has no □, but it has the ballot box.
    markup = markup.replace("□", "☐")
    return svg_to_bytes(
        markup,
        zoom=zoom,
        background=COLOURS["paper"],  # for the last row and column, which the picture may only partly cover
        font_files=[str(fonts / f"SourceSansPro-{weight}.ttf") for weight in ("Regular", "Bold")],
        # Scanning the system's fonts can be slow, so it is left out where the packaged font is sure to be enough.
        skip_system_fonts=all(char.isascii() or char in PACKAGED_SIGNS for char in set(markup)),
    )


def _in_strips(drawn: Picture, zoom: float) -> bytes:
    """resvg ignores Ctrl-C until it returns, so it gets a busy picture a strip at a time."""
    left, top, right, bottom = map(round, drawn.view)
    # A zoom in tenths and a height in tens of units make each strip a whole number of pixels.
    height = 10 * ceil((bottom - top) * _STRIP_SHAPES / len(drawn.shapes) / 10)
    highest, lowest = np.array([extent(shape) for shape in drawn.shapes]).T
    image = Image.new("RGB", (round((right - left) * zoom), round((bottom - top) * zoom)), COLOURS["paper"])
    for start in range(top, bottom, height):
        within = np.flatnonzero((lowest >= start) & (highest <= start + height))
        strip = Picture(Box(left, start, right, start + height), [drawn.shapes[at] for at in within])
        pixels = Image.open(BytesIO(_rasterised(strip, zoom))).convert("RGBA")
        image.paste(pixels, (0, round((start - top) * zoom)), pixels)
    return _encoded(image)


def _encoded(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _pixels(sketch: Sketch, bitmap: NDArray[Any]) -> bytes:
    rows, cols = bitmap.shape
    values, unknown = np.ma.getdata(bitmap), np.ma.getmask(bitmap)
    holes = np.ma.nomask if sketch.hole_mask is None or sketch.shape != bitmap.shape else sketch.hole_mask
    gaps = [np.asarray(mask) for mask in (unknown, holes) if mask.any()]
    # Working in bands keeps temporary arrays small next to the image itself.
    step = max(1, _BAND_CELLS // cols)
    bands = [slice(top, top + step) for top in range(0, rows, step)]
    highest = max(1, *(int(np.ma.filled(bitmap[band], 0).max()) for band in bands))
    tones = min(highest, _MOST_TONES)
    pixels = np.empty((rows, cols), dtype=np.uint8)
    for band in bands:
        pixels[band] = values[band] if tones == highest else np.ceil(values[band] * (tones / highest))
        for mask in gaps:
            pixels[band][mask[band]] = tones + 1

    ends = ("paper", "ink") if decided(sketch) else ("unlit", "lit")
    low, high, gap = (ImageColor.getrgb(COLOURS[name]) for name in (*ends, "grid"))
    palette = np.linspace(low, high, tones + 1).round().astype(int).ravel().tolist()
    image = Image.fromarray(pixels)
    if (zoom := _BITMAP_SIDE // max(rows, cols)) > 1:
        image = image.resize((cols * zoom, rows * zoom), Image.Resampling.NEAREST)
    # The palette's length sets the bits for a pixel, so two tones are packed eight to a byte.
    image.putpalette([*palette, *(gap if gaps else ())])
    return _encoded(image)
