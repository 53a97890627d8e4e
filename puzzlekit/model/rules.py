"""A rule: a family of conditions, each with a sentence that is made only when someone asks for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from puzzlekit.model.expr import Expr
from puzzlekit.model.places import Cell, Groups


@dataclass(frozen=True, eq=False)
class Rule:
    """The members of all of a model's rules are numbered in one sequence, and this rule's begin at `start`."""

    wording: str | Callable[..., str]
    condition: Expr
    start: int
    each: Sequence[Any] | Groups | None = None
    """What the members along the first axis are about, such as their clues."""
    subject: str | Callable[..., str] | None = None
    """What a player calls the variables of one member, such as "row {}". It is filled in as the wording is."""

    @property
    def stop(self) -> int:
        return self.start + self.condition.size

    def sentence(self, member: int) -> str:
        return self._filled(self.wording, member)

    def subject_of(self, member: int) -> str | None:
        return None if self.subject is None else self._filled(self.subject, member)

    def _filled(self, template: str | Callable[..., str], member: int) -> str:
        index = [int(step) for step in np.unravel_index(member - self.start, self.condition.shape)]
        about: list[Any] = [step + 1 for step in index]
        if self.each is not None:
            item = self.each[index[0] if index else 0]
            about[:1] = item if type(item) is tuple else getattr(item, "_in_a_sentence", [item])
        if not isinstance(template, str):
            return template(*about)
        # Not str.format, which would trip over other braces in a user's text.
        pieces = template.split("{}", len(about)) if about else [template]
        if self.each is None and len(index) == 2 and len(pieces) == 2:
            about = [Cell(*index)]
        return pieces[0] + "".join(f"{word}{piece}" for word, piece in zip(about, pieces[1:], strict=False))
