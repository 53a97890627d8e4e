"""Named values. An array of them holds the numbers 1, 2 and so on, and a name becomes its number where it is used."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from puzzlekit.errors import ModelError, nearest

Names: TypeAlias = tuple[str, ...] | None
"""None for an expression that holds plain numbers."""
MIXED: Names = ()
"""For a list of expressions whose names differ, so that equal numbers need not be equal names."""


def shared(names: Iterable[Names]) -> Names:
    """The names of a list of expressions, of which some may be plain numbers."""
    different = {each for each in names if each is not None}
    return MIXED if len(different) > 1 else different.pop() if different else None


def comparable(names: Iterable[Names], user: str) -> Names:
    """The same, where the values are to be compared with each other."""
    if (common := shared(names)) == MIXED:
        raise ModelError(f"{user} compares values with different names; give the arrays one list of names")
    return common


def refuse(names: Names, user: str) -> None:
    """Where a number is wanted, the one that a name happens to be held as would give a wrong rule in silence."""
    if names is not None:
        name = repr(names[0]) if names else "name"
        raise ModelError(f"{user} takes numbers, not named values; write x == {name}, or where(x == {name}, 5, 0)")


def numbered(values: Any, names: Names) -> Any:
    """A name, or nested lists of names and other values, with each name replaced by its number."""
    if not names:
        return values
    if isinstance(values, str):
        if values not in names:
            raise ModelError(f"there is no value {values!r} to compare with; {nearest(values, names)}")
        return names.index(values) + 1
    if isinstance(values, np.ndarray):
        return numbered(values.tolist(), names) if values.dtype.kind in "UO" else values
    if hasattr(values, "_names") or isinstance(values, Mapping | range) or not isinstance(values, Iterable):
        return values
    return [numbered(each, names) for each in values]
