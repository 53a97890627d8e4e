"""Cut a list down to a part that still does the job, and from which no one item can be spared."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def shrink(items: Iterable[T], suffices: Callable[[list[T]], bool]) -> list[T]:
    """Try dropping halves, then quarters and so on. The earliest items are the first to go."""
    kept = list(items)
    length = len(kept)
    while kept:
        length, start = (min(length, len(kept)) + 1) // 2, 0
        while start < len(kept):
            if suffices(fewer := kept[:start] + kept[start + length :]):
                kept = fewer
            else:
                start += length
        if length == 1:
            break
    return kept
