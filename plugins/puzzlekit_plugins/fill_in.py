"""Arithmetic with blanks to fill in."""

from dataclasses import dataclass
from typing import Any, Self

from puzzlekit import Answer, Model, Puzzle, Scene, Slot, hookimpl
from puzzlekit_plugins.digits.answers import read_digits_filled
from puzzlekit_plugins.digits.drawing import draw_working
from puzzlekit_plugins.digits.puzzle import DigitPuzzle
from puzzlekit_plugins.digits.spelling import BLANK


@dataclass(frozen=True)
class FillIn(DigitPuzzle):
    """Put a different digit from 1 to 9 in each blank so that the arithmetic is right."""

    lowest = 1

    def declare(self, model: Model) -> None:
        count = len(self.working.unknowns)
        digits = model.answer("digits", count, self.domain)
        self.declare_rules(model, digits, range(count), "no digit is used twice")

    @classmethod
    def example(cls) -> Self:
        return cls(("  □□", "×  □", "----", "  □□", "+ □□", "----", "  □□"))

    def read_answer(self, text: str) -> dict[str, Any]:
        return {"digits": read_digits_filled(text, self.working)}

    def place(self, array: str, index: tuple[int, ...]) -> str:
        return self.unknown_name(index[0])

    def draw(self, answer: Answer) -> Scene:
        slots = [Slot("digits", (at,), name.strip(BLANK)) for at, name in enumerate(self.working.unknowns)]
        return draw_working(self.working, answer, slots)


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [FillIn]
