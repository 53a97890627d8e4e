"""Find the clues that a puzzle with one solution could do without."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError, Undecided
from puzzlekit.generating.clues import Bundle, Clues
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.tasks.attempt import Choice
from puzzlekit.tasks.results import Result
from puzzlekit.tasks.solving import check


class NeedlessClue(NamedTuple):
    field: str
    index: int  # type: ignore[assignment]
    """Where it stands among the clues of that field."""
    text: str
    together: bool
    """Whether it is in a set of needless clues that can all go at once, and to which no other can be added."""


@dataclass(frozen=True, eq=False, repr=False)
class Needless:
    """The outcome of `needless`. Only a puzzle whose `result` is unique has needless clues."""

    result: Result
    """What `check` says of the whole puzzle."""
    clues: tuple[NeedlessClue, ...] = ()
    tried: int = 0
    """How many clues were taken out in turn."""
    complete: bool = True
    """False if time ran out. The clues listed are then still needless, but there may be more."""

    def to_json(self) -> dict[str, Any]:
        """The record that `check --needless --json` prints."""
        clues = [clue._asdict() for clue in self.clues]
        return self.result.to_json() | {"needless": {"clues": clues, "tried": self.tried, "complete": self.complete}}

    def __repr__(self) -> str:
        return f"<Needless: {len(self.clues):,} of {self.tried:,} clues; the puzzle is {self.result.status}>"


def needless(puzzle: Puzzle, backend: Choice = "auto", timeout: float | None = None) -> Needless:
    """The clues without any one of which the puzzle still has the same single solution.

    It tries those that a generator may drop, which are the fields that the puzzle names as `droppable`.
    """
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"only a puzzle has clues that may be needless, not {puzzle!r:.60}")
    deadline = Deadline(timeout)
    result = check(puzzle, backend, timeout)
    if result.status != "unique":
        return Needless(result, complete=not result.stopped)
    clues = Clues(puzzle, "none", deadline)

    def can_go(gone: Collection[Bundle]) -> bool:
        try:
            fewer = clues.puzzle({bundle for bundle in clues.bundles if bundle not in gone})
        except InputError:  # the kind does not allow a puzzle without them
            return False
        other = check(fewer, backend, deadline._timeout)
        if other.stopped:
            raise Undecided("time ran out")
        return other.status == "unique" and _agree(result, other)

    found: list[NeedlessClue] = []
    gone: set[Bundle] = set()
    for tried, bundle in enumerate(clues.bundles):
        try:
            deadline.check(f"{tried:,} of {len(clues.bundles):,} clues tried")
            if can_go({bundle}):
                together = not gone or can_go(gone | {bundle})
                gone |= {bundle} if together else set()
                text = _said(bundle.field, bundle.places[0], clues.fields[bundle.field][bundle.places[0]])
                found.append(NeedlessClue(bundle.field, bundle.places[0], text, together))
        except Undecided:
            return Needless(result, tuple(found), tried, complete=False)
    return Needless(result, tuple(found), len(clues.bundles))


def _agree(first: Result, second: Result) -> bool:
    """Taking a clue out may open its cell, and so lead to another solution that is just as unique."""
    ours, theirs = first.solutions[0], second.solutions[0]
    return ours.keys() == theirs.keys() and all(np.array_equal(ours[name], theirs[name]) for name in ours)


def _said(field: str, index: int, clue: object) -> str:
    name = field.replace("_", " ").removesuffix("s")
    match clue:
        case str() if re.match(r"\d+\. ", clue):  # it has a number of its own
            return f"{name} {clue.replace('.', ':', 1)}"
        case str():
            return f"{name} {index + 1}: {clue}"
        case (Cell() as cell, value) if not isinstance(value, Cell):
            return f"{name} {' '.join(_parts(value))} at {cell}"
        case (str(side), int(line), value):
            return f"{name} {' '.join(_parts(value))} at {side} {line + 1}"
    return f"{name} {' '.join(_parts(clue))}"


def _parts(clue: object) -> Iterator[str]:
    if isinstance(clue, tuple) and not isinstance(clue, Cell):
        for part in clue:
            yield from _parts(part)
    else:
        yield str(clue)
