"""Read a user's picture, as an image or as rows of # and ., and scale it to a board of shaded and empty cells."""

import os
import re
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import limits
from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import SIZES, Option, checked

Tones = NDArray[np.uint8]
"""From 0 for black to 255 for white."""

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
DARK, LIGHT = "#Xx1*@█■", ".-_0·□"
USUAL_SIDE = 20
"""The longer side of a board, if no size is given and the picture is too large to keep its own."""
_DRAFT = (1000, 1000)
"""A larger JPEG is decoded at a fraction of its size."""


def shaded_cells(kind: type[Puzzle], picture: str, options: Mapping[str, Any]) -> NDArray[np.bool_]:
    """The picture keeps its proportions, in the middle of a board of the size that the options give."""
    from PIL import Image

    sizes = checked(kind, options, dict.fromkeys(SIZES, Option(int)))
    rows, cols = (sizes.get(side, sizes.get("n")) for side in ("rows", "cols"))
    if max(sizes.values(), default=0) > limits.PICTURE_SIDE:
        raise _too_large()
    height, width = (tones := _read(picture)).shape
    scales = [wanted / own for wanted, own in ((rows, height), (cols, width)) if wanted]
    scale = min(scales, default=1 if max(height, width) <= limits.PICTURE_SIDE else USUAL_SIDE / max(height, width))
    height, width = max(round(height * scale), 1), max(round(width * scale), 1)
    if max(height, width) > limits.PICTURE_SIDE:
        raise _too_large()
    shaded = _darker_part(np.asarray(Image.fromarray(tones).resize((width, height), Image.Resampling.BOX)))
    spare = (rows or height) - height, (cols or width) - width
    return np.pad(shaded, [(each // 2, each - each // 2) for each in spare])


def as_text(shaded: NDArray[np.bool_]) -> str:
    return "\n".join("".join(".#"[cell] for cell in row) for row in shaded.tolist())


def _too_large() -> InputError:
    return InputError(f"that is past the limit: a puzzle from a picture has at most {limits.PICTURE_SIDE} cells a side")


def _read(picture: str) -> Tones:
    from PIL import UnidentifiedImageError

    if not os.path.isfile(picture):
        if "#" in picture and ("\n" in picture or not picture.strip(f"{DARK}{LIGHT}/ ")):
            return _from_text(picture.replace("/", "\n"), "the picture")
        raise InputError(f"there is no file {picture[:120]!r}")
    try:
        return _from_image(picture)
    except UnidentifiedImageError:
        with open(picture, encoding="utf-8-sig", errors="replace") as file:
            text = file.read(limits.PICTURE_CHARACTERS + 1)
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises each of these for a damaged file
        if isinstance(error, InputError):
            raise
        raise InputError(f"cannot read the picture {picture}: {getattr(error, 'strerror', None) or error}") from None
    if re.search("[\0\ufffd]", text):
        raise InputError(f"{picture} is not a PNG, JPEG, GIF, BMP or WebP image, nor text saved as UTF-8")
    return _from_text(text, picture)


def _from_image(path: str) -> Tones:
    from PIL import Image, ImageOps

    too_many = InputError(f"{path} is past the limit of {limits.PICTURE_PIXELS:,} pixels; save it smaller")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as opened:
            opened.draft("L", _DRAFT)
            if opened.width * opened.height > limits.PICTURE_PIXELS:
                raise too_many
            image = ImageOps.exif_transpose(opened) or opened
            if image.mode.startswith("I"):  # sixteen bits, which a conversion would clip
                return np.asarray(np.asarray(image) >> 8, np.uint8)
            grey, alpha = image.convert("RGBA").convert("LA").split()
    except Image.DecompressionBombError:
        raise too_many from None
    except MemoryError:  # the pixels are within the limit, so a part of the file has claimed a length of gigabytes
        raise InputError(f"cannot read the picture {path}: the file is damaged") from None
    on_white = np.asarray(Image.composite(grey, Image.new("L", grey.size, 255), alpha))
    # A white shape on a clear ground shows only in its opacity.
    return on_white if np.ptp(on_white) else 255 - np.asarray(alpha) if np.ptp(np.asarray(alpha)) else on_white


def _from_text(text: str, name: str) -> Tones:
    """Where no mark stands for an empty cell, a space does. Otherwise spaces only set the cells apart."""
    if len(text) > limits.PICTURE_CHARACTERS:
        raise InputError(f"{name} is past the limit of {limits.PICTURE_CHARACTERS:,} characters")
    is_dotted = any(mark in text for mark in LIGHT)
    lines = [re.sub(r"[\s,;]", "", line) for line in text.splitlines()] if is_dotted else _spaced_rows(text)
    if not (used := [(number, line) for number, line in enumerate(lines, 1) if line]):
        raise InputError(f"{name} is empty")
    for number, line in used:
        if stray := line.strip(f"{DARK}{LIGHT} \xa0"):
            raise InputError(f"{name}, line {number}: {stray[0]!r} is no cell; write # for shaded and . for empty")
        if is_dotted and len(line) != len(used[0][1]):
            raise InputError(
                f"{name}, line {number}: this row has {len(line)} cells, but the first has {len(used[0][1])}"
            )
    rows = [line for _, line in used] if is_dotted else lines[used[0][0] - 1 : used[-1][0]]
    if (width := max(map(len, rows))) * len(rows) > limits.PICTURE_CHARACTERS:
        raise InputError(f"{name} is past the limit of {limits.PICTURE_CHARACTERS:,} characters")
    return np.array([[0 if mark in DARK else 255 for mark in row.ljust(width)] for row in rows], np.uint8)


def _spaced_rows(text: str) -> list[str]:
    """If every line has as many fields as the others, they are a spreadsheet's, and an empty one is an empty cell."""
    table = [re.split("[\t,;]", line) for line in text.splitlines() if line]
    if len(set(map(len, table))) == 1 and table[0][1:] and all(len(cell) < 2 for row in table for cell in row):
        return ["".join(cell or " " for cell in row) for row in table]
    return [line.rstrip().expandtabs() for line in text.splitlines()]


def _darker_part(tones: Tones) -> NDArray[np.bool_]:
    """Split the tones halfway between the means of the two parts, which is the isodata threshold."""
    if not np.ptp(tones):
        raise InputError("at this size the picture is all one shade, so it makes no puzzle")
    dark = tones < (int(tones.min()) + int(tones.max())) / 2
    while ((darker := tones < (tones[dark].mean() + tones[~dark].mean()) / 2) != dark).any():
        dark = darker
    return dark
