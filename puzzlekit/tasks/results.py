"""What a search found, and its JSON form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from puzzlekit.model.blocks import Ints
from puzzlekit.model.model import Model
from puzzlekit.numerals import json_count, spoken_count
from puzzlekit.puzzle.base import Puzzle, name_of
from puzzlekit.puzzle.shown import Shown

Solution: TypeAlias = dict[str, Ints]
Status: TypeAlias = Literal["solved", "unsolvable", "unknown", "unique", "multiple"]
Subject: TypeAlias = Puzzle | Model
Written: TypeAlias = str | Mapping[str, Any] | Sequence[Any] | Ints
"""A player's answer: text, or shaped like a solution or like its only array, with None for undecided."""

VERDICTS: tuple[Status, ...] = ("unsolvable", "unique", "multiple")
"""What `check` says, by the number of solutions that it found."""
OUT_OF_TIME = "Undecided: time ran out."


@dataclass(frozen=True, eq=False, repr=False)
class Result(Shown):
    """The outcome of `solve`, `count` or `check`. Every solution and certificate in it has been verified."""

    task: Literal["solve", "count", "check"]
    puzzle: Subject
    status: Status
    backend: str
    """The one that answered, which is never `auto`."""
    solutions: list[Solution] = field(default_factory=list)
    complete: bool = False
    """Whether those are all the solutions."""
    count: int | None = None
    """The exact number of solutions, if it is known."""
    at_least: int = 0
    objective: int | None = None
    optimal: bool = False
    """True only if it is proven."""
    certificate: Ints | None = None
    """For an unsolvable linear puzzle, y with yA ≡ 0 and yb ≢ 0."""
    stopped: bool = False
    """Whether time ran out before the task was done."""
    stats: dict[str, Any] = field(default_factory=dict)

    @property
    def solution(self) -> Solution | None:
        """The first solution: an array for each name that the puzzle declared as an answer."""
        return self.solutions[0] if self.solutions else None

    def to_json(self) -> dict[str, Any]:
        """The record that `--json` prints."""
        record: dict[str, Any] = {"puzzle": name_of(self.puzzle), "status": self.status, "backend": self.backend}
        if self.task != "count":
            record |= {"solutions": list(map(solution_json, self.solutions)), "complete": self.complete}
        record["count"] = None if self.count is None else json_count(self.count)
        if self.stopped:
            record["at_least"] = json_count(self.at_least)
        if self.objective is not None:
            record |= {"objective": json_count(self.objective), "optimal": self.optimal}
        if self.certificate is not None:
            record["certificate"] = self.certificate.tolist()
        return record | {"stats": self.stats}

    def __bool__(self) -> bool:
        """So that `if check(puzzle):` means what it says."""
        return self.status in ("solved", "unique")

    def __repr__(self) -> str:
        return f"<Result of {name_of(self.puzzle) or 'a model'}: {self._summary}>"

    @property
    def _summary(self) -> str:
        facts = [str(self.status)]
        if self.count is not None:
            facts.append(f"count {spoken_count(self.count)}")
        elif self.stopped:
            facts.append(f"stopped with at least {spoken_count(self.at_least)}")
        if self.objective is not None:
            facts.append(f"objective {self.objective}, {'optimal' if self.optimal else 'not proven optimal'}")
        return "; ".join([*facts, f"by {self.backend}"])


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what had been found by then."""

    def __init__(self, result: Result) -> None:
        self.result = result


def solution_json(solution: Solution) -> dict[str, Any]:
    return {name: values.tolist() for name, values in solution.items()}
