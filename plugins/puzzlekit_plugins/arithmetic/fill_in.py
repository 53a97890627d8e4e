"""Arithmetic with blanks to fill in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from puzzlekit import Answer, Chance, Model, Puzzle, Scene, Slot, hookimpl
from puzzlekit_plugins.arithmetic.digits import generate_divisions as divisions
from puzzlekit_plugins.arithmetic.digits import generate_sums as sums
from puzzlekit_plugins.arithmetic.digits import lookalikes
from puzzlekit_plugins.arithmetic.digits.answers import read_digits_filled
from puzzlekit_plugins.arithmetic.digits.candidates import with_candidates
from puzzlekit_plugins.arithmetic.digits.characters import BLANK
from puzzlekit_plugins.arithmetic.digits.drawing import draw_working
from puzzlekit_plugins.arithmetic.digits.generate_divisions import Layout
from puzzlekit_plugins.arithmetic.digits.puzzle import DigitPuzzle
from puzzlekit_plugins.arithmetic.digits.settings import write_digits


@dataclass(frozen=True)
class FillIn(DigitPuzzle):
    """Put a different digit from 1 to 9 in each blank so that the arithmetic is right."""

    known_as = ("Fill-in",)
    lowest = 1
    bands = (1.5, 3)
    without_lookalikes = staticmethod(lookalikes.in_fill_in)

    def declare(self, model: Model) -> None:
        count = len(self.working.unknowns)
        digits = model.answer("digits", count, self.domain)
        self.declare_rules(model, digits, range(count), "no digit is used twice")

    def relaxations(self) -> Iterator[tuple[str, Self]]:
        """Many worksheets let a digit be used twice, or be 0, without saying so."""
        with_zero = write_digits([0, *self.domain])
        if not self.repeats:
            yield "There is a solution if a digit may be used twice; give --repeats.", replace(self, repeats=True)
        if 0 not in self.domain:
            yield (
                f"There is a solution if a digit may be 0; give --digits {with_zero}.",
                replace(self, digits=with_zero),
            )
        if 0 not in self.domain and not self.repeats:
            yield (
                f"There is a solution if digits may repeat and may be 0; give --repeats --digits {with_zero}.",
                replace(self, repeats=True, digits=with_zero),
            )

    @classmethod
    def example(cls) -> Self:
        return cls(("  □□", "×  □", "----", "  □□", "+ □□", "----", "  □□"))

    def read_answer(self, text: str) -> dict[str, Any]:
        return {"digits": read_digits_filled(text, self.working)}

    def draw(self, answer: Answer) -> Scene:
        slots = [Slot("digits", (at,), name.strip(BLANK)) for at, name in enumerate(self.working.unknowns)]
        return draw_working(self.working, answer, slots).caption(*self.own_rules())

    @classmethod
    def propose(
        cls, chance: Chance, *, layout: Layout = "sum", difficulty: str = "medium", **options: Any
    ) -> Self | None:
        from puzzlekit import check

        blank = cls(("□ = □",), **options)
        if layout == "long-division":  # a digit that is brought down is written twice, so it must be able to repeat
            usual: dict[str, Any] = {"repeats": True, "digits": f"0-{blank.base - 1}"}
            blank = replace(blank, **usual | options)
        if layout == "sum":
            lines = sums.random_layout(chance, sums.PLANS[difficulty], blank.domain, blank.base)
        else:
            plan = divisions.PLANS[difficulty]
            text = divisions.random_division(chance, layout, plan, blank.base)
            hidden = divisions.with_blanks(chance, text, plan.hidden, blank.domain, blank.repeats)
            lines = tuple(hidden.splitlines()) if hidden else None
        puzzle = replace(blank, lines=lines) if lines else None
        while puzzle and len(found := check(puzzle, "backtracking").solutions) > 1:
            puzzle = puzzle._with_given_digit(chance, *(each["digits"].tolist() for each in found))
        return puzzle

    def place(self, array: str, index: tuple[int, ...]) -> str:
        return self.unknown_name(index[0])

    def written_out(self, values: Mapping[tuple[str, tuple[int, ...]], tuple[int, ...]]) -> str | None:
        left = {index[0]: digits for (_, index), digits in values.items()}
        return with_candidates(self.working, left, self.domain)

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
