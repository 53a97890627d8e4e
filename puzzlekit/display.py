"""The slot through which an object asks to be drawn in a notebook.

Jupyter calls methods on the object itself, but drawing needs the layers above those that define the objects. So the
objects call `represent`, and the package's `__init__` says who answers.
"""

from collections.abc import Callable
from typing import Any

Renderer = Callable[[str, object], Any]
"""Given a format (`svg`, `png` or `html`) and an object, returns it in that format, or None if it has none."""

_renderer: Renderer


def install(renderer: Renderer) -> None:
    global _renderer
    _renderer = renderer


def represent(form: str, thing: object) -> Any:
    return _renderer(form, thing)
