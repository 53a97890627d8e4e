"""A puzzle that is fit to publish: solved, proved unique where its kind asks for that, and graded."""

from collections.abc import Iterable
from dataclasses import dataclass

from puzzlekit.errors import InputError, Undecided
from puzzlekit.publishing.credits import Credits
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared_once
from puzzlekit.tasks.grading import grade
from puzzlekit.tasks.results import Solution
from puzzlekit.tasks.solving import check, solve


@dataclass(frozen=True, eq=False)
class Entry:
    puzzle: Puzzle
    solution: Solution
    credits: Credits

    def heading(self, number: int) -> str:
        return f"{number}. {self.credits.title}" if self.credits.title else str(number)

    @property
    def byline(self) -> str:
        _, author, level = self.credits
        return " · ".join(filter(None, [level, author and f"by {author}"]))


Chapter = tuple[type[Puzzle], list[tuple[int, Entry]]]
"""The puzzles of one kind, each with its number."""


def proved(puzzle: Puzzle, credits: Credits, timeout: float | None) -> Entry:
    """A level that the setter gave is kept, and any other is worked out."""
    with declared_once(puzzle):
        result = (check if puzzle.unique else solve)(puzzle, "auto", timeout)
        if result.status in ("multiple", "unsolvable"):
            has = "more than one solution" if result.status == "multiple" else "no solution"
            raise InputError(f"this {puzzle.name} has {has}, so nothing was published; `puzzlekit check` shows why")
        if result.solution is None or result.status == "unknown":
            raise Undecided(f"time ran out before this {puzzle.name} was proved; give a longer --timeout")
        level = credits.level or grade(puzzle, timeout).difficulty or ""
    return Entry(puzzle, result.solution, credits._replace(level=level))


def chapters(entries: Iterable[Entry]) -> list[Chapter]:
    """The kinds come in the order of their first puzzles, and each keeps its puzzles in their order."""
    by_kind: dict[type[Puzzle], list[Entry]] = {}
    for entry in entries:
        by_kind.setdefault(type(entry.puzzle), []).append(entry)
    numbers = iter(range(1, 1 + sum(map(len, by_kind.values()))))
    return [(kind, [(next(numbers), entry) for entry in found]) for kind, found in by_kind.items()]
