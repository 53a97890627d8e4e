"""What an editor can ask of a new puzzle besides its level and its own options."""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from puzzlekit.errors import InputError, nearest
from puzzlekit.generating.pictures import as_text
from puzzlekit.generating.proposals import generating_options, has_hook
from puzzlekit.generating.symmetry import SYMMETRIES
from puzzlekit.puzzle.base import Puzzle

NAMES = ("technique", "clues", "symmetry", "picture")
_COUNTS = re.compile(r"\s*([0-9]{1,9})\s*(?:(?:[-–—]|\.\.|to)\s*([0-9]{1,9})\s*)?")


@dataclass(frozen=True)
class Controls:
    technique: str | None = None
    clues: range | None = None
    """The numbers of clues that will do."""
    symmetry: str | None = None
    picture: str | None = None
    """The name of a file, or the picture as text."""

    @classmethod
    def split(cls, kind: type[Puzzle], keywords: Mapping[str, Any]) -> tuple[Self, dict[str, Any]]:
        """The controls among some keywords, and the puzzle's options. An option keeps a name that both have."""
        names = set(NAMES).difference(generating_options(kind))
        given = {
            name: _READERS[name](keywords[name]) for name in NAMES if name in names and keywords.get(name) is not None
        }
        _check_kind(kind, given)
        return cls(**given), {name: value for name, value in keywords.items() if name not in names}

    def in_words(self) -> list[str]:
        """Each as it follows "a puzzle with"."""
        words = [f"{self.technique} as its hardest step"] * bool(self.technique)
        if counts := self.clues:
            words.append(f"{counts[0]}{f' to {counts[-1]}' * (len(counts) > 1)} clue{'s' * (counts != range(1, 2))}")
        return words + [f"{self.symmetry} symmetry"] * self.is_symmetric

    def missed_by(self, count: int) -> int:
        """How many clues too many or too few that is."""
        return max(self.counts[0] - count, count - self.counts[-1], 0)

    @property
    def counts(self) -> range:
        return self.clues or range(sys.maxsize)

    @property
    def is_symmetric(self) -> bool:
        return self.symmetry not in (None, "none")


def _check_kind(kind: type[Puzzle], given: Mapping[str, Any]) -> None:
    if "picture" in given and not has_hook(kind, "from_picture"):
        raise InputError(f"{kind.name} cannot be made from a picture")
    if "picture" in given and len(given) > 1:
        raise InputError(f"a picture decides the whole puzzle, so leave out {next(iter(given))}")
    if "technique" in given and (has_hook(kind, "grade") or not kind.unique):
        raise InputError(f"{kind.name} is not graded by techniques, so leave out technique")
    for name in "clues", "symmetry":
        if name in given and not kind.unique:
            raise InputError(f"{kind.name} has no clues that can be dropped, so leave out {name}")


def _name(value: object, noun: str) -> str:
    """A name may be written as its title is, so "Naked pair" is naked-pair."""
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"a {noun} is given by its name, not as {value!r:.40}")
    return re.sub(r"[\s_]+", "-", value.strip().lower())[:80]


def _symmetry(value: object) -> str:
    if (name := _name(value, "symmetry")) not in SYMMETRIES:
        raise InputError(f"there is no symmetry {value!r:.40}; {nearest(name, SYMMETRIES)}")
    return name


def _counts(value: object) -> range:
    ends: tuple[Any, ...] = (value, value)
    if isinstance(value, str) and (found := _COUNTS.fullmatch(value)):
        ends = int(found[1]), int(found[2] or found[1])
    elif isinstance(value, range) and value.step == 1:
        ends = value.start, value.stop - 1
    elif isinstance(value, tuple | list):
        ends = tuple(value)
    if len(ends) != 2 or not all(isinstance(end, int | np.integer) and not isinstance(end, bool) for end in ends):
        raise InputError(f"clues takes a number or a range, such as 26 or 24-28, not {value!r:.40}")
    if not 0 <= ends[0] <= ends[1] < 10**9:
        raise InputError(f"a range of clues goes from the fewest to the most, such as 24-28, not {value!r:.40}")
    return range(ends[0], ends[1] + 1)


def _picture(value: object) -> str:
    if isinstance(value, np.ndarray) and value.ndim == 2 and value.size and np.isin(value, (0, 1)).all():
        return as_text(value == 1) + "\n"
    if not isinstance(value, str | os.PathLike):
        raise InputError(
            f"a picture is the name of a file, rows of # and ., or an array of 0s and 1s, not {value!r:.40}"
        )
    return os.fsdecode(value)


_READERS: dict[str, Any] = {
    "technique": lambda value: _name(value, "technique"),
    "clues": _counts,
    "symmetry": _symmetry,
    "picture": _picture,
}
