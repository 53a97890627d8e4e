"""Draw a scene as terminal text, SVG, PNG or a printable page. Each renderer is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from puzzlekit.render.pages import html
    from puzzlekit.render.raster import png
    from puzzlekit.render.terminal import text
    from puzzlekit.render.vector import svg

__all__ = ["html", "png", "svg", "text"]

_HOMES = {"html": "pages", "png": "raster", "svg": "vector", "text": "terminal"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
