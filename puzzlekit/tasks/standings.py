"""How each backend did over a whole collection of puzzles."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from puzzlekit.puzzle.base import name_of
from puzzlekit.puzzle.shown import Shown
from puzzlekit.tasks.comparisons import Comparison, Entry
from puzzlekit.tasks.timed_run import Task

PENALTY = 2
"""As in the SAT Competition's PAR-2 score, a puzzle that was not solved counts as this many time limits."""


@dataclass(frozen=True)
class Standing:
    """One backend's line in the table."""

    backend: str
    solved: int
    """The puzzles on which it finished the task, which may be by proving that there is no solution."""
    undecided: int
    """Those on which it ran out of time or crashed."""
    skipped: int
    wrong: int
    """Those on which its answer failed verification."""
    seconds: float
    """The total for the puzzles that it solved."""
    median_seconds: float | None
    par2_seconds: float
    """`seconds`, and twice the time limit for each other puzzle."""
    wins: int
    """The puzzles on which no other backend was faster."""
    reason: str | None
    """Why it did not solve the first of those that it did not."""


@dataclass(frozen=True, eq=False, repr=False)
class Standings(Shown):
    """What `compare_all` found."""

    task: Task
    timeout: float
    comparisons: list[Comparison]
    """One for each puzzle, in order."""
    _origins: Sequence[Mapping[str, Any]] = field(default=())
    """The `file` and `line` of each puzzle, or its `n`, if they are known."""

    @cached_property
    def results(self) -> list[Standing]:
        """One for each backend, in the order in which they were given."""
        columns = zip(*(comparison.results for comparison in self.comparisons), strict=True)
        fastest = [min(map(seconds_of, each.results), default=None, key=_or_never) for each in self.comparisons]
        return [self._standing(entries, fastest) for entries in columns]

    @property
    def disagreements(self) -> list[int]:
        """The indexes in `comparisons` of the puzzles on which the backends disagree."""
        return [index for index, comparison in enumerate(self.comparisons) if not comparison.agree]

    @property
    def agree(self) -> bool:
        return not self.disagreements

    @property
    def status(self) -> str:
        """`solved` if every puzzle was decided by some backend, and otherwise `unknown`."""
        return "unknown" if any(each.status == "unknown" for each in self.comparisons) else "solved"

    def to_json(self) -> dict[str, Any]:
        """The record that `--summary --json` prints."""
        disagreements = [
            {"index": index, **self._origin(index), "results": self.comparisons[index].to_json()["results"]}
            for index in self.disagreements
        ]
        return {
            "puzzle": self._kind,
            "status": self.status,
            "task": self.task,
            "timeout": self.timeout if self.timeout < float("inf") else None,
            "puzzles": len(self.comparisons),
            "agree": self.agree,
            "results": list(map(asdict, self.results)),
            "disagreements": disagreements,
        }

    def __repr__(self) -> str:
        solved = ", ".join(f"{each.backend} {each.solved}" for each in self._ranked)
        outcome = "agree" if self.agree else "DISAGREE"
        return f"<Standings on {len(self.comparisons):,} puzzles: {self.task}, {outcome}; solved by {solved}>"

    @property
    def _kind(self) -> str | None:
        """The name of the puzzles, if they are all of one kind."""
        first, *others = {name_of(each.puzzle) for each in self.comparisons}
        return None if others else first

    @property
    def _ranked(self) -> list[Standing]:
        return sorted(self.results, key=lambda each: (not each.solved, each.par2_seconds, each.skipped))

    def _origin(self, index: int) -> Mapping[str, Any]:
        return self._origins[index] if self._origins else {}

    def _label(self, index: int) -> str:
        """What a person calls one of the puzzles."""
        match self._origin(index):
            case {"n": n}:
                return f"n = {n}"
            case {"file": str(file), "line": line}:
                return f"{'standard input' if file == '-' else file}, line {line}"
        return f"puzzle {index + 1}"

    def _standing(self, entries: Sequence[Entry], fastest: Sequence[float | None]) -> Standing:
        every = list(map(seconds_of, entries))
        times, statuses = [each for each in every if each is not None], [each.status for each in entries]
        # Without a time limit there is nothing to count in the place of a time.
        penalty = PENALTY * self.timeout * (len(entries) - len(times)) if self.timeout < float("inf") else 0
        return Standing(
            backend=entries[0].backend,
            solved=len(times),
            undecided=statuses.count("unknown"),
            skipped=statuses.count("skipped"),
            wrong=statuses.count("error"),
            seconds=round(sum(times, 0.0), 6),
            median_seconds=round(statistics.median(times), 6) if times else None,
            par2_seconds=round(sum(times, 0.0) + penalty, 6),
            wins=sum(own is not None and own == best for own, best in zip(every, fastest, strict=True)),
            reason=next((each.reason for each in entries if each.reason), None),
        )


def seconds_of(entry: Entry) -> float | None:
    """None if it did not finish."""
    return None if entry.reason else entry.stats["seconds"]


def _or_never(seconds: float | None) -> float:
    return float("inf") if seconds is None else seconds
