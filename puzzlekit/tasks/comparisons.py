"""What `compare` found: how each backend did, and whether they agree."""

from dataclasses import dataclass, field
from typing import Any

from puzzlekit.numerals import json_count, spoken_seconds
from puzzlekit.puzzle.base import name_of
from puzzlekit.puzzle.shown import Shown
from puzzlekit.tasks.results import Subject
from puzzlekit.tasks.timed_run import Task


@dataclass(frozen=True)
class Entry:
    """How one backend did."""

    backend: str
    status: str
    """As for the task, or `skipped` if it cannot take the model, or `error` if it gave a wrong answer."""
    reason: str | None = None
    count: int | None = None
    objective: int | None = None
    optimal: bool = False
    stats: dict[str, Any] = field(default_factory=dict)
    """If it finished: the medians `setup_seconds`, `solve_seconds` and `seconds`, the `spread` of that from least to
    most, `runs`, `peak_bytes`, the `ratio` to the fastest, and the backend's own, such as `nodes`."""
    _digest: str | None = field(default=None, repr=False)

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {"backend": self.backend, "status": self.status, "reason": self.reason}
        if self.objective is not None:
            record |= {"objective": json_count(self.objective), "optimal": self.optimal}
        return record | {"count": None if self.count is None else json_count(self.count), "stats": self.stats}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Shown):
    """What `compare` found. A backend that is undecided does not disagree."""

    puzzle: Subject
    task: Task
    agree: bool
    results: list[Entry]

    @property
    def status(self) -> str:
        """That of the first backend that decided."""
        decided = (each.status for each in self.results if each.status not in ("skipped", "unknown", "error"))
        return next(decided, "unknown")

    def to_json(self) -> dict[str, Any]:
        """The record that `--json` prints."""
        record = {"puzzle": name_of(self.puzzle), "status": self.status, "task": self.task, "agree": self.agree}
        return record | {"results": [each.to_json() for each in self.results]}

    def __repr__(self) -> str:
        times = (
            f"{each.backend} {each.status if each.reason else spoken_seconds(each.stats['seconds'])}"
            for each in self.results
        )
        outcome = "agree" if self.agree else "DISAGREE"
        return f"<Comparison on {name_of(self.puzzle) or 'a model'}: {self.task}, {outcome}; {', '.join(times)}>"


def in_agreement(entries: list[Entry], maximise: bool) -> bool:
    """No two make different claims, and none has reached an objective past one that another proved best."""
    proven = {each.objective for each in entries if each.optimal}
    reached = [each.objective for each in entries if each.objective is not None]
    claims: list[set[Any]] = [
        {each.status for each in entries} - {"skipped", "unknown"},
        {each.count for each in entries} - {None},
        {each._digest for each in entries} - {None},
        proven | {(max if maximise else min)(reached)} if proven else set(),
    ]
    return "error" not in claims[0] and all(len(claim) <= 1 for claim in claims)
