"""The scenes that a command gathers for a picture or for printable pages, and the file that they make."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from puzzlekit import limits, registry

if TYPE_CHECKING:
    from puzzlekit.puzzle.base import Puzzle
    from puzzlekit.puzzle.scene import Scene


class Booklet:
    def __init__(self) -> None:
        self._puzzles: list[tuple[str, Scene]] = []
        self._answers: list[tuple[str, Scene]] = []
        self._steps: list[tuple[str, Scene]] = []
        self._closing: list[str] = []
        self.left_out = 0
        """The puzzles that came once the pages were full."""

    @property
    def scenes(self) -> list[Scene]:
        return [scene for _, scene in (*self._steps, *self._answers, *self._puzzles)]

    @property
    def is_full(self) -> bool:
        return len(self._puzzles) == limits.PRINTED_PUZZLES

    def add(self, puzzle: Scene, answers: Sequence[Scene], about: str) -> None:
        if self.is_full:
            self.left_out += 1
            return
        number = len(self._puzzles) + 1
        self._puzzles.append((f"{number} · {about}" if about else str(number), puzzle))
        self._answers += [
            (f"{number}.{at}" if answers[1:] else str(number), each) for at, each in enumerate(answers, 1)
        ]

    def add_steps(self, steps: Sequence[tuple[str, Scene]], closing: Iterable[str]) -> None:
        if self.left_out or len(self._steps) + len(steps) > limits.PICTURED_STEPS:
            self.left_out += 1
        else:
            self._steps += steps
            self._closing += closing

    def drawn(self, ending: str, kind: type[Puzzle]) -> bytes:
        from puzzlekit import render

        title = registry.title(kind)
        if ending != "html":
            return render.png(self.scenes[0]) if ending == "png" else render.svg(self.scenes[0], title).encode()
        from puzzlekit.render.pages import steps_html

        rules = " ".join(registry.paragraphs(kind))
        if self._steps:
            return steps_html(self._steps, title=title, rules=rules, closing=self._closing).encode()
        return render.html(self._puzzles, self._answers, title=title, rules=rules).encode()
