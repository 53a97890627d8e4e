"""Arithmetic in which letters stand for digits, such as SEND + MORE = MONEY."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Annotated, Any, Self, TextIO

from puzzlekit import Answer, Chance, Model, Puzzle, Scene, Slot, hookimpl, stack
from puzzlekit_plugins.arithmetic.digits.answers import read_digits_filled
from puzzlekit_plugins.arithmetic.digits.characters import BLANK
from puzzlekit_plugins.arithmetic.digits.drawing import draw_working
from puzzlekit_plugins.arithmetic.digits.puzzle import DigitPuzzle

WordList = Annotated[str, 'The words to make a sum of, such as "SEND MORE MONEY", or a file of them.', TextIO]


@dataclass(frozen=True)
class Alphametic(DigitPuzzle):
    """Give each letter a digit of its own so that the arithmetic is right. No number starts with 0."""

    known_as = ("Cryptarithm",)
    lowest = 0

    def declare(self, model: Model) -> None:
        names, domain = self.working.unknowns, self.domain
        letters = {name: model.answer(name, (), domain) for name in names if name != BLANK}
        blanks = iter(model.answer("blanks", names.count(BLANK), domain) if BLANK in names else ())
        digits = stack(next(blanks) if name == BLANK else letters[name] for name in names)
        lettered = [at for at, name in enumerate(names) if name != BLANK]
        self.declare_rules(model, digits, lettered, "different letters stand for different digits")

    @classmethod
    def example(cls) -> Self:
        return cls(("SEND + MORE = MONEY",))

    def read_answer(self, text: str) -> dict[str, Any]:
        filled = list(zip(self.working.unknowns, read_digits_filled(text, self.working), strict=True))
        blanks = [digit for name, digit in filled if name == BLANK]
        return {name: digit for name, digit in filled if name != BLANK} | ({"blanks": blanks} if blanks else {})

    def draw(self, answer: Answer) -> Scene:
        blanks = (Slot("blanks", (at,)) for at in count())
        slots = [next(blanks) if name == BLANK else Slot(name, label=name) for name in self.working.unknowns]
        scene = draw_working(self.working, answer, slots).caption(*self.own_rules())
        return scene.caption("A blank is any digit, even a letter's.") if BLANK in self.working.unknowns else scene

    @classmethod
    def propose(cls, chance: Chance, *, words: WordList = "", difficulty: str = "medium", **options: Any) -> Self:
        from puzzlekit_plugins.arithmetic.digits.wordlists import read_words, sums

        blank = cls(("A = A",), **options)
        drawn = (replace(blank, lines=(line,)) for line in sums(read_words(words), chance, blank, difficulty))
        return next(filter(_has_one_answer, drawn))

    def place(self, array: str, index: tuple[int, ...]) -> str | None:
        blanks = [at for at, name in enumerate(self.working.unknowns) if name == BLANK]
        return self.unknown_name(blanks[index[0]]) if index else None


@lru_cache(maxsize=4096)  # a short list offers the same sums at every attempt
def _has_one_answer(puzzle: Alphametic) -> bool:
    from puzzlekit import check

    return check(puzzle, "backtracking").status == "unique"


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [Alphametic]
