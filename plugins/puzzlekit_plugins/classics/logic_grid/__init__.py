"""Logic grids, such as the zebra puzzle: match the values of several categories by following clues in words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import combinations, groupby, permutations
from operator import and_
from typing import Annotated, Any, Self, TextIO

import numpy as np

from puzzlekit import Answer, Chance, Explanation, Expr, InputError, Model, Puzzle, Scene
from puzzlekit.formats import Record
from puzzlekit_plugins import limits

from .categories import Category, Item, check_together, tidy
from .clashes import clash
from .clauses import Clause
from .clues import meaning
from .explaining import explanation
from .generate import Writer, chosen_categories
from .staircase import Staircase
from .text import check_writable, numbered, read_text, split_puzzles, write_text
from .vocabulary import vocabulary_of

ZEBRA = """
nationality: Englishman, Japanese, Norwegian, Spaniard, Ukrainian
house: 1, 2, 3, 4, 5
colour: blue, green, ivory, red, yellow
pet (keeps): dog, fox, horse, snails, zebra
drink (drinks): coffee, juice, milk, tea, water
hobby (enjoys): chess, dancing, fishing, painting, reading
1. The Englishman has the red colour.
2. The Spaniard keeps the dog.
3. Coffee goes with green.
4. The Ukrainian drinks tea.
5. Green is just right of ivory.
6. Whoever enjoys dancing keeps snails.
7. Painting goes with yellow.
8. Milk is in house 3.
9. The Norwegian is in house 1.
10. Reading is next to the fox.
11. Painting is next to the horse.
12. Whoever enjoys fishing drinks juice.
13. The Japanese enjoys chess.
14. The Norwegian is next to blue.
"""


@dataclass(frozen=True)
class LogicGrid(Puzzle):
    """Each value goes with exactly one value of every other category. Use the clues to find out which.

    Tick the cell where two values that go together meet, and cross out those that do not.
    """

    categories: tuple[Category, ...]
    clues: tuple[str, ...] = ()

    known_as = ("Zebra puzzle", "Einstein's riddle", "Logic puzzle")
    largest = limits.LOGIC_VALUES
    menu = {"n": (4, 5, 6), "categories": (3, 4, 5)}  # noqa: RUF012
    guide = {  # noqa: RUF012
        "The clues": "“Either … or” means one of the two and not both. “Left of”, “before” and “between” leave the "
        "distance open, while “just left of” and “next to” mean side by side. Every block of the grid needs its ticks."
    }

    def __post_init__(self) -> None:
        object.__setattr__(self, "categories", tuple(self.categories))
        if len(self.categories) < 2:
            raise InputError("a logic grid needs at least two categories")
        for count in range(len(self.categories)):
            check_together(self.categories[: count + 1])
            check_writable(self.categories[count])
        if len(self.clues) > limits.LOGIC_CLUES:
            raise InputError(f"there are too many clues: the limit is {limits.LOGIC_CLUES}")
        clues = numbered([tidy(clue) for clue in self.clues])
        for number, clue in clues:
            try:
                meaning(self.categories, clue)
            except InputError as error:
                raise InputError(f"clue {number}: {error.reason}") from None
        in_turn = all(number == at for at, (number, _) in enumerate(clues, 1))
        object.__setattr__(self, "clues", tuple(clue if in_turn else f"{number}. {clue}" for number, clue in clues))

    @property
    def n(self) -> int:
        return len(self.categories[0].values)

    def declare(self, model: Model) -> None:
        stairs, values, count = self._stairs, range(self.n), len(self.categories)
        cells = model.answer("cells", stairs.blocks.shape, where=stairs.blocks >= 0).ravel()
        for stored, (number, clue) in zip(self.clues, numbered(self.clues), strict=True):
            if clauses := meaning(self.categories, clue):
                said = f"clue {number}, “{clue.rstrip('.')}”, must hold"
                model.rule(lambda _, said=said: said, self._all_of(cells, clauses), each=[stored])
        pairs = list(permutations(range(count), 2))
        lines = np.concatenate([stairs.block(*pair) for pair in pairs])
        each = [(Item(one, value), self.categories[other].name) for one, other in pairs for value in values]
        model.rule(self._one_each, cells[lines].sum(axis=1) == 1, each=each)
        for trio in combinations(range(count), 3):
            for middle in trio:
                one, other = (at for at in trio if at != middle)
                near, far = (cells[stairs.block(middle, at)] for at in (one, other))
                closes = near[:, :, None] + far[:, None, :] - cells[stairs.block(one, other)][None] <= 1
                model.rule(self._linking(middle, one, other), closes)

    def table(self, solution: Mapping[str, Any]) -> list[dict[str, str]]:
        """A solution as a row for each value of the first category, with its values by the name of their category."""
        names = [category.name for category in self.categories]
        return [dict(zip(names, row, strict=True)) for row in self._stairs.table(solution["cells"])]

    @classmethod
    def example(cls) -> Self:
        return cls.read(ZEBRA)

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(*read_text(text))

    def write(self) -> str:
        return write_text(self.categories, self.clues)

    @classmethod
    def split(cls, lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
        return split_puzzles(lines)

    def read_answer(self, text: str) -> Mapping[str, Any] | None:
        cells = self._stairs.read_table(text)
        return None if cells is None else {"cells": cells}

    def draw(self, answer: Answer) -> Scene:
        scene = self._stairs.scene().symbols(answer, "tick")
        if np.ma.is_masked(answer["cells"][self._stairs.blocks >= 0]):
            return scene.caption(*(f"{number}. {clue}" for number, clue in numbered(self.clues)))
        return scene.table([category.name for category in self.categories], self._stairs.table(answer["cells"]))

    def place(self, array: str, index: tuple[int, ...]) -> str:
        return "–".join(map(self._name, self._stairs.items(*index)))

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str:
        return "{} [is|are] ticked" if (1 in values) != negated else "{} [is|are] crossed out"

    def hint(self, answer: Answer, timeout: float | None) -> Explanation | None:
        return explanation(self, answer, timeout, whole=False)

    def explain(self, answer: Answer, timeout: float | None) -> Explanation | None:
        return explanation(self, answer, timeout, whole=True)

    def relaxations(self) -> Iterator[tuple[str, Puzzle]]:
        yield clash(self), replace(self, clues=())

    @classmethod
    def propose(
        cls,
        chance: Chance,
        *,
        n: Annotated[int | None, "The number of values in each category. By default 4."] = None,
        categories: Annotated[int | None, "The number of categories. By default 4."] = None,
        theme: Annotated[str | None, "fair, concert, gardens, voyage, or a file of categories.", TextIO] = None,
        difficulty: str = "medium",
    ) -> Self:
        chosen = chosen_categories(chance, theme, n, categories)
        return cls(chosen, Writer(chance, chosen).clues(difficulty))

    @cached_property
    def _stairs(self) -> Staircase:
        return Staircase(self.categories)

    def _name(self, item: Item) -> str:
        return vocabulary_of(self.categories).name(item)

    def _all_of(self, cells: Expr, clauses: tuple[Clause, ...]) -> Expr:
        """One condition for a whole clue. Clauses of one length make one array."""
        stairs, parts = self._stairs, []
        for _, alike in groupby(clauses, len):
            marks = np.array([[(*stairs.cell(one, other), tick) for one, other, tick in each] for each in alike])
            parts.append((cells[marks[..., 0] * stairs.side + marks[..., 1]] == marks[..., 2]).any(axis=1).all())
        return reduce(and_, parts)

    def _one_each(self, item: Item, category: str) -> str:
        return f"{self._name(item)} must go with exactly one {category}"

    def _linking(self, *categories: int) -> Any:
        def sentence(*numbers: int) -> str:
            middle, one, other = (self._name(Item(at, k - 1)) for at, k in zip(categories, numbers, strict=True))
            return f"if {middle} goes with {one} and with {other}, those two must go together"

        return sentence
