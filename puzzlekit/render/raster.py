"""A picture as PNG: the SVG rasterised, or for a large board of lights or shading a square of pixels for each cell."""

from importlib.resources import files
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit.limits import DRAWN_CELLS
from puzzlekit.puzzle.scene import Scene
from puzzlekit.render.board import as_bitmap, decided
from puzzlekit.render.geometry import picture
from puzzlekit.render.shapes import COLOURS
from puzzlekit.render.vector import document

_DETAILED_CELLS = 100 * 100
"""Past this, a pattern is easier to see without the lines and rings of its cells."""
_MOST_PIXELS = 25_000_000
_BITMAP_SIDE = 1000
"""Pixels that a smaller bitmap is enlarged towards."""
_BAND_CELLS = 1 << 20
_MOST_TONES = 254
"""What a palette holds besides the tone for 0 and the grey of holes and undecided cells."""


def png(scene: Scene, *, scale: float = 2) -> bytes:
    """Draw a scene at `scale` pixels for each unit of its SVG, or fewer if the image would be enormous."""
    cells = scene.rows * scene.cols
    has_clues = scene.texts or scene.margins or scene.highlights
    if cells > (DRAWN_CELLS if has_clues else _DETAILED_CELLS) and (bitmap := as_bitmap(scene)) is not None:
        return _pixels(scene, bitmap)

    from resvg_py import svg_to_bytes

    drawn = picture(scene)
    left, top, right, bottom = drawn.view
    fonts = files("font_source_sans_pro") / "files"
    # The packaged font has no □, but it has the ballot box.
    markup = document(drawn, "Puzzle").replace("□", "☐")
    return svg_to_bytes(
        markup,
        zoom=min(scale, (_MOST_PIXELS / (right - left) / (bottom - top)) ** 0.5),
        font_files=[str(fonts / f"SourceSansPro-{weight}.ttf") for weight in ("Regular", "Bold")],
        # Scanning the system's fonts is slow, and only scripts past Latin, Greek and Cyrillic need them.
        skip_system_fonts=all(char < "\u0460" or char in "−≠☐" for char in set(markup)),
    )


def _pixels(scene: Scene, bitmap: NDArray[Any]) -> bytes:
    from PIL import Image, ImageColor

    rows, cols = bitmap.shape
    values, unknown = np.ma.getdata(bitmap), np.ma.getmask(bitmap)
    holes = np.ma.nomask if scene.hole_mask is None or scene.shape != bitmap.shape else scene.hole_mask
    gaps = [mask for mask in (unknown, holes) if mask.any()]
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

    ends = ("paper", "ink") if decided(scene) else ("unlit", "lit")
    low, high, gap = (ImageColor.getrgb(COLOURS[name]) for name in (*ends, "grid"))
    palette = np.linspace(low, high, tones + 1).round().astype(int).ravel().tolist()
    image = Image.fromarray(pixels)
    if (zoom := _BITMAP_SIDE // max(rows, cols)) > 1:
        image = image.resize((cols * zoom, rows * zoom), Image.Resampling.NEAREST)
    # The palette's length sets the bits for a pixel, so two tones are packed eight to a byte.
    image.putpalette([*palette, *(gap if gaps else ())])
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
