"""The note that quotes what was skipped as a title, so that no line of an input is dropped in silence.

A reader calls `note_title`. The titles count once the `Reading` round it has succeeded, and then go to the innermost
open `Skipped`, which makes one note of them. If none is open they are logged as a warning.
"""

import re
from collections.abc import Iterable
from contextvars import ContextVar
from typing import Self

from puzzlekit.cleaning.characters import quoted

_ALWAYS_QUOTED, _MOST_QUOTED, _LONGEST = 3, 20, 100
_reading: ContextVar[list[str] | None] = ContextVar("reading", default=None)
_listener: ContextVar["Skipped | None"] = ContextVar("listener", default=None)


def note_title(title: str) -> None:
    if (titles := _reading.get()) is not None:
        titles.append(title)


class Reading:
    """A block that reads one text. If it fails, its error says more than its titles would, and they are forgotten."""

    def __enter__(self) -> None:
        self._titles: list[str] = []
        self._token = _reading.set(self._titles)

    def __exit__(self, failure: object, *_: object) -> None:
        _reading.reset(self._token)
        if self._titles and not failure:
            Skipped(self._titles).pass_on()


class Skipped:
    """The titles of an input, in bounded memory. As a context manager, it collects those skipped within the block."""

    def __init__(self, titles: Iterable[str] = ()) -> None:
        self.titles: list[str] = []
        self.more = False
        for title in titles:
            self._add(title)

    def __enter__(self) -> Self:
        self._token = _listener.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _listener.reset(self._token)
        del self._token  # it cannot be pickled, and a worker sends its titles back

    def _add(self, title: str) -> None:
        """After the first few, a title that differs from a quoted one only in its numbers makes way for others."""
        if (title := title[: _LONGEST + 1]) in self.titles:
            return
        alike = len(self.titles) >= _ALWAYS_QUOTED and _pattern(title) in map(_pattern, self.titles)
        if alike or len(self.titles) == _MOST_QUOTED:
            self.more = True
        else:
            self.titles.append(title)

    def update(self, other: "Skipped") -> None:
        self.more |= other.more
        for title in other.titles:
            self._add(title)

    def pass_on(self) -> None:
        """Hand the titles to the `Skipped` that is open, or else log the note."""
        if listener := _listener.get():
            listener.update(self)
        elif self.titles:
            import logging

            logging.getLogger("puzzlekit").warning(self.note)

    @property
    def note(self) -> str:
        """Empty if nothing was skipped."""
        listed = ", ".join(quoted(title, _LONGEST) for title in self.titles) + " and more" * self.more
        if len(self.titles) > 1:
            return f"Skipped as titles: {listed}. No rule is taken from a title."
        return listed and f"Skipped as a title: {listed}. No rule is taken from a title."


def _pattern(title: str) -> str:
    return re.sub(r"\d+", "0", title)
