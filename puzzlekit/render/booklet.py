"""The scenes that a command gathers for a picture or for printable pages, and the file that they make."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from puzzlekit import limits, registry

if TYPE_CHECKING:
    from puzzlekit.puzzle.base import Puzzle
    from puzzlekit.puzzle.scene import Scene


@dataclass
class _Chapter:
    puzzles: list[tuple[str, Scene]] = field(default_factory=list)
    answers: list[tuple[str, Scene]] = field(default_factory=list)
    steps: list[tuple[str, Scene]] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)


class Booklet:
    """It has a chapter for each kind of puzzle, in the order in which the kinds first came."""

    def __init__(self) -> None:
        self._chapters: dict[type[Puzzle] | None, _Chapter] = defaultdict(_Chapter)
        self._kind: type[Puzzle] | None = None
        self._puzzles = self._steps = 0
        self.left_out = 0
        """The puzzles that came once the pages were full."""

    @property
    def scenes(self) -> list[Scene]:
        return [scene for each in self._chapters.values() for _, scene in (*each.steps, *each.answers, *each.puzzles)]

    @property
    def is_full(self) -> bool:
        return self._puzzles == limits.PRINTED_PUZZLES

    def turn_to(self, kind: type[Puzzle]) -> None:
        """Say of which kind the next puzzles are, where the kinds are mixed."""
        self._kind = kind

    def add(self, puzzle: Scene, answers: Sequence[Scene], about: str) -> None:
        if self.is_full:
            self.left_out += 1
            return
        chapter = self._chapters[self._kind]
        number = self._puzzles = self._puzzles + 1
        chapter.puzzles.append((f"{number} · {about}" if about else str(number), puzzle))
        chapter.answers += [
            (f"{number}.{at}" if answers[1:] else str(number), each) for at, each in enumerate(answers, 1)
        ]

    def add_steps(self, steps: Sequence[tuple[str, Scene]], closing: Iterable[str]) -> None:
        if self.left_out or self._steps + len(steps) > limits.PICTURED_STEPS:
            self.left_out += 1
        else:
            self._steps += len(steps)
            self._chapters[self._kind].steps += steps
            self._chapters[self._kind].closing += closing

    def drawn(self, ending: str, kind: type[Puzzle]) -> bytes:
        """`kind` is that of the puzzles for which no other was given."""
        from puzzlekit import render

        if ending != "html":
            title = registry.title(self._kind or kind)
            return render.png(self.scenes[0]) if ending == "png" else render.svg(self.scenes[0], title).encode()
        from puzzlekit.render import pages

        front, back = [], []
        for own, chapter in self._chapters.items():
            title, rules = registry.title(own or kind), " ".join(registry.paragraphs(own or kind))
            if chapter.steps:
                front += pages.step_list(title, rules, chapter.steps, chapter.closing)
            else:
                front += pages.puzzle_sheets(title, rules, chapter.puzzles)
                back += pages.answer_sheets(
                    f"Answers: {title}" if len(self._chapters) > 1 else "Answers", chapter.answers
                )
        return pages.page(title if len(self._chapters) == 1 else "Puzzles", front + back).encode()
