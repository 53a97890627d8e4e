"""The seeded source of randomness that a plugin's hooks draw on."""

import dataclasses
import random
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

import numpy as np

from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import ModelError
from puzzlekit.model import evaluator
from puzzlekit.model.blocks import Ints, arrays_of
from puzzlekit.model.model import Model
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import givens_block, model_of

if TYPE_CHECKING:
    from puzzlekit.fields import Arrow, Clues
    from puzzlekit.pencil.puzzle import PencilPuzzle

T = TypeVar("T")
P = TypeVar("P", bound=Puzzle)
Made: TypeAlias = tuple[P, Mapping[str, Ints]] | None


class Chance:
    """Every draw comes from `random.Random.random`, the one stream that Python promises never to change.

    Draws also watch the time limit, so a hook that loops on them can be stopped.
    """

    def __init__(self, seed: int | str, deadline: Deadline = NEVER) -> None:
        self._source, self._deadline = random.Random(str(seed)), deadline

    def fraction(self) -> float:
        """A number from 0 up to, but never, 1."""
        self._deadline.check()
        return self._source.random()

    def pick(self, items: Sequence[T], weights: Iterable[float] | None = None) -> T:
        """One of the items: any as likely as another, or in proportion to its weight."""
        if not len(items):
            raise ModelError("chance.pick() needs at least one item")
        if weights is None:
            return items[int(self.fraction() * len(items))]
        totals = list(accumulate(weights))
        return items[bisect_right(totals, self.fraction() * totals[-1], hi=len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order. Sort a set first, since its own order may change between runs."""
        return sorted(items, key=lambda _: self.fraction())

    def nearest_first(self, cells: Iterable[Cell], to: Sequence[int]) -> list[Cell]:
        """The cells in order of their steps from one cell, and in a random order where they are equally far."""
        return sorted(self.shuffled(cells), key=lambda cell: abs(cell[0] - to[0]) + abs(cell[1] - to[1]))

    def arrows(
        self,
        cells: Iterable[Cell],
        solution: Mapping[str, Any],
        like: "Iterable[tuple[Cell, Arrow]]" = (),
        rival: Mapping[str, Any] | None = None,
    ) -> "Clues[Arrow]":
        """For each cell, an arrow that counts the solution's `cells` ahead of it or, with no such array, its lines.

        Those in `like` keep their directions, except that one is turned to where the `rival` has another count.
        """
        from puzzlekit.generating.arrows import aimed

        return aimed(self, cells, solution, dict(like), rival)

    def pieces_in_doubt(self, solution: Mapping[str, Ints], rival: Mapping[str, Ints]) -> list[tuple[Cell, ...]]:
        """The pieces into which a solution's borders cut the board, from an edge where the rival differs outwards."""
        from puzzlekit.generating.refilling import pieces_in_doubt

        return pieces_in_doubt(self, solution, rival)

    def solution(self, puzzle: Puzzle | Model) -> dict[str, Ints] | None:
        """A random solution, or None if a fixed amount of work finds none."""
        from puzzlekit.generating.sampling import random_solution

        model = model_of(puzzle)
        if (values := random_solution(model, self, self._deadline)) is None:
            return None
        evaluator.verify(model, values[None])
        return arrays_of(model._blocks, values)

    def filled(self, puzzle: P) -> P | None:
        """The puzzle with the whole of a random solution as its `givens`."""
        model = model_of(puzzle)
        taker = givens_block(puzzle, model)
        blocks = [taker] if taker else [block for block in model._blocks if block.is_answer]
        if len(blocks) != 1 or not hasattr(puzzle, "givens"):
            raise ModelError(f"{type(puzzle).__name__} needs a field `givens` that it passes to one model.answer()")
        if (solution := self.solution(model)) is None:
            return None
        (block,), givens = blocks, []
        for flat, value in enumerate(solution[block.name].ravel().tolist()):
            if block.where is None or block.where[flat]:
                givens.append((_as_written(block.index(block.start + flat)), block.shown(value)))
        return dataclasses.replace(puzzle, givens=tuple(givens))  # type: ignore[type-var]

    def clued(self, puzzle: P, solution: Mapping[str, Any] | None = None) -> "Made[P]":
        """A `PencilPuzzle` with every clue that a solution agrees with, and that solution: by default a random one.

        If a field has question marks, only those are filled in.
        """
        from puzzlekit.generating import from_fields

        arrays = solution and {name: np.array(values, np.int64) for name, values in solution.items()}
        return cast("Made[P]", from_fields.clued(_with_typed_fields(puzzle), arrays, self))

    def mended(self, puzzle: P, solution: Mapping[str, Ints], rival: Mapping[str, Ints]) -> "Made[P]":
        """A `PencilPuzzle` that is changed near a place where the rival differs, with its solution."""
        from puzzlekit.generating import from_fields

        return cast("Made[P]", from_fields.mended(_with_typed_fields(puzzle), solution, rival, self))


def _with_typed_fields(puzzle: Puzzle) -> "PencilPuzzle":
    from puzzlekit.pencil.puzzle import PencilPuzzle  # only now, since every plugin imports this module

    if not isinstance(puzzle, PencilPuzzle):
        raise ModelError(f"clues can be read off only for a PencilPuzzle, and {type(puzzle).__name__} is none")
    return puzzle


def _as_written(index: tuple[int, ...]) -> int | tuple[int, ...]:
    """As a plugin has it among its givens."""
    return index[0] if len(index) == 1 else Cell(*index) if len(index) == 2 else index
