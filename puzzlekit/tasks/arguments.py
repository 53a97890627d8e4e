"""Checks on what a script passes to a verb. Each refusal is one line that says what is wanted."""

from collections.abc import Collection

import numpy as np

from puzzlekit.errors import InputError, nearest


def whole_number(value: object, least: int, wanted: str, most: int | None = None) -> int:
    """True is no number here, since it is more likely meant for another parameter."""
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        number = int(value)
        if number >= least and (most is None or number <= most):
            return number
    raise InputError(f"{wanted}, not {value!r:.40}")


def check_choice(value: object, known: Collection[str], noun: str) -> None:
    if not isinstance(value, str) or value not in known:
        raise InputError(f"there is no {noun} {value!r:.40}; {nearest(str(value), known)}")
