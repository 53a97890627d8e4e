"""Arithmetic with blanks to fill in."""

from dataclasses import dataclass, replace
from typing import Any, Self

from puzzlekit import Answer, Chance, Model, Puzzle, Scene, Slot, hookimpl
from puzzlekit_plugins.digits.answers import read_digits_filled
from puzzlekit_plugins.digits.characters import BLANK
from puzzlekit_plugins.digits.drawing import draw_working
from puzzlekit_plugins.digits.puzzle import DigitPuzzle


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

    def draw(self, answer: Answer) -> Scene:
        slots = [Slot("digits", (at,), name.strip(BLANK)) for at, name in enumerate(self.working.unknowns)]
        return draw_working(self.working, answer, slots).caption(*self.own_rules())

    @classmethod
    def propose(cls, chance: Chance, *, difficulty: str = "medium", **options: Any) -> Self | None:
        from puzzlekit import check
        from puzzlekit_plugins.digits.generate import PLANS, random_layout

        blank = cls(("□ = □",), **options)
        lines = random_layout(chance, PLANS[difficulty], blank.domain, blank.base)
        puzzle = replace(blank, lines=lines) if lines else None
        while puzzle and len(found := check(puzzle, "backtracking").solutions) > 1:
            puzzle = puzzle._with_given_digit(chance, *(each["digits"].tolist() for each in found))
        return puzzle

    def place(self, array: str, index: tuple[int, ...]) -> str:
        return self.unknown_name(index[0])

    def _with_given_digit(self, chance: Chance, digits: list[int], rival: list[int]) -> Self | None:
        """With a digit written out in which two answers differ. One past 9 would be read as a letter."""
        differing = [at for at, digit in enumerate(digits) if digit != rival[at] and digit <= 9]
        if not differing or len(digits) == 1:
            return None
        at, pieces = chance.pick(differing), "\n".join(self.lines).split(BLANK)
        pieces[at : at + 2] = [f"{pieces[at]}{digits[at]}{pieces[at + 1]}"]
        return replace(self, lines=tuple(BLANK.join(pieces).splitlines()))


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [FillIn]
