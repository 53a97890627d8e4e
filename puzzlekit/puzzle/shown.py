"""How puzzles and results show themselves at a prompt and in a notebook."""

import dataclasses
from typing import Any, cast

import numpy as np

from puzzlekit import display

LONGEST_VALUE = 60
"""Characters of one field in a `repr`. A longer one is given by its size."""


class Shown:
    """Jupyter's display protocol."""

    def _repr_svg_(self) -> str | None:
        return cast(str | None, display.represent("svg", self))

    def _repr_png_(self) -> bytes | None:
        return cast(bytes | None, display.represent("png", self))

    def _repr_html_(self) -> str | None:
        return cast(str | None, display.represent("html", self))


def brief_repr(instance: Any) -> str:
    """A dataclass on one short line: without the fields that are at their defaults, and with long ones counted."""
    if not dataclasses.is_dataclass(instance):
        return f"{type(instance).__name__}()"
    shown = []
    for field in dataclasses.fields(instance):
        value = getattr(instance, field.name)
        is_default = isinstance(value, type(field.default)) and value == field.default
        if field.repr and (not is_default or field.name in ("n", "rows", "cols")):
            shown.append(f"{field.name}={_brief(value)}")
    return f"{type(instance).__name__}({', '.join(shown)})"


def _brief(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"<{'×'.join(map(str, value.shape))} array>"
    if isinstance(value, tuple | frozenset) and (len(value) > LONGEST_VALUE or len(repr(value)) > LONGEST_VALUE):
        return f"<{len(value):,} {'item' if len(value) == 1 else 'items'}>"
    text = repr(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}..."
