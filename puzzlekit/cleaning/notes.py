"""The note that quotes what was skipped as a title, so that no line of an input is dropped in silence.

A reader calls `note_title`. The titles count once the `Reading` round it has succeeded, and then go to the `Skipped`
round that, which makes one note of them. If there is none they are logged as a warning.
"""

import re
from contextvars import ContextVar
from typing import Self

from puzzlekit.cleaning.characters import quoted

_ALWAYS_QUOTED, _MOST_QUOTED, _LONGEST = 3, 20, 100
_innermost: ContextVar["Skipped | None"] = ContextVar("innermost", default=None)


def note_title(title: str) -> None:
    if isinstance(reading := _innermost.get(), Reading):
        reading._add(title)


def note_unapplied(sentence: str) -> None:
    """Tell the user of something in the text that is no title, and that gave no rule all the same."""
    if isinstance(reading := _innermost.get(), Reading):
        reading._remark(sentence)


class Skipped:
    """The titles of an input, in bounded memory. As a context manager, it collects those skipped within the block."""

    titles: tuple[str, ...] = ()
    more = False
    remarks: tuple[str, ...] = ()
    """Whole sentences from `note_unapplied`."""

    def __enter__(self) -> Self:
        self._token = _innermost.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _innermost.reset(self._token)
        del self._token  # it cannot be pickled, and a worker sends its titles back

    def _add(self, title: str) -> None:
        """After the first few, a title that differs from a quoted one only in its numbers makes way for others."""
        if (title := title[: _LONGEST + 1]) in self.titles:
            return
        alike = len(self.titles) >= _ALWAYS_QUOTED and _pattern(title) in map(_pattern, self.titles)
        if alike or len(self.titles) == _MOST_QUOTED:
            self.more = True
        else:
            self.titles += (title,)

    def _remark(self, sentence: str) -> None:
        if sentence not in self.remarks and len(self.remarks) < _MOST_QUOTED:
            self.remarks += (sentence,)

    def update(self, other: "Skipped") -> None:
        for sentence in other.remarks:
            self._remark(sentence)
        self.more |= other.more
        for title in other.titles:
            self._add(title)

    def pass_on(self) -> None:
        """Hand the titles to the `Skipped` that is open, or else log the note."""
        if listener := _innermost.get():
            listener.update(self)
        elif self.note:
            import logging

            logging.getLogger("puzzlekit").warning(self.note)

    @property
    def note(self) -> str:
        """Empty if nothing was skipped."""
        return " ".join(filter(None, [self._titles_note(), *self.remarks]))

    def _titles_note(self) -> str:
        listed = ", ".join(quoted(title, _LONGEST) for title in self.titles) + " and more" * self.more
        if len(self.titles) > 1:
            return f"Skipped as titles: {listed}. No rule is taken from a title."
        return listed and f"Skipped as a title: {listed}. No rule is taken from a title."


class Reading(Skipped):
    """A block that reads one text. If it fails, its error says more than its titles would, and they are forgotten."""

    def __exit__(self, failure: object = None, *_: object) -> None:
        _innermost.reset(self._token)
        if (self.titles or self.remarks) and not failure:
            self.pass_on()


def _pattern(title: str) -> str:
    return re.sub(r"\d+", "0", title)
