"""A tally of the generator's attempts at one puzzle: when to be less strict, when to give up, and what to say then."""

import math
from contextlib import suppress

from puzzlekit.deadline import Deadline
from puzzlekit.generating.controls import Controls
from puzzlekit.generating.position import SEARCH_STEPS, Position
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of

ATTEMPTS, STRICT_ATTEMPTS = 300, 60
"""Proposals for one puzzle. After the second number a kind's own symmetry is given up, and hard may need guessing."""
CONTROLLED = 120
"""The most sound attempts where a technique or a number of clues is asked for."""
STRICT_FOR_CLUES, STRICT_FOR_TECHNIQUE = 3, 24
"""The sound attempts that are strict in those two cases."""
BUILDING_EVERY = 6
"""After that, one attempt in so many builds a puzzle round its technique, which costs far more than thinning."""
FIRST_TRIES = 6
"""Attempts that miss only the number of clues, before it can be called out of reach."""
PATIENCE = 0.8
"""After those, attempts go on until this is passed by their number times the least share by which the clues missed."""
MENDS_FOR_SYMMETRY = 150
"""If these give no symmetric puzzle with one solution, the kind's clues are too scattered for it."""
TINY, TRIES_A_TINY_CELL = 9, 12
"""A board of so few cells has few puzzles, so after this many proposals and changes for each cell it is given up."""
REPEATS = 60
"""Where proposals are offered as they are, so many old ones in a row show that there are no others."""


class Attempts:
    def __init__(self, controls: Controls) -> None:
        self._controls, self._is_controlled = controls, bool(controls.technique or controls.clues)
        self.made = 0
        self.last: Puzzle | None = None
        """The latest proposal."""
        self.lopsided: str | None = None
        """A field of it that lacks the symmetry that was asked for, and cannot be thinned."""
        self._offered: set[Puzzle] = set()
        self._repeats = 0
        self._sound = 0
        """The attempts that came to a puzzle with one solution that was not too hard."""
        self._hardest = -math.inf
        """The highest score of those."""
        self._counted = 0
        """The attempts that were right but for their number of clues."""
        self._nearest: tuple[int, int] | None = None
        """The least by which one of those missed the number of clues, and the number that it had."""

    def is_new(self, puzzle: Puzzle) -> bool:
        """Whether a finished puzzle is offered for the first time. One that cannot be hashed always counts as new."""
        with suppress(TypeError):
            self._repeats = self._repeats + 1 if puzzle in self._offered else 0
            self._offered.add(puzzle)
        return not self._repeats

    def note_sound(self, score: float) -> None:
        self._sound, self._hardest = self._sound + 1, max(self._hardest, score)

    def note_count(self, count: int) -> None:
        """Of the clues of a puzzle that is right in every other way."""
        missed = self._controls.missed_by(count), count
        self._counted, self._nearest = self._counted + 1, min(missed, self._nearest or missed)

    @property
    def is_strict(self) -> bool:
        """Whether to keep to the kind's own symmetry, and to the level that is aimed for if none was asked for."""
        most = STRICT_FOR_TECHNIQUE if self._controls.technique else STRICT_FOR_CLUES
        return self.made <= STRICT_ATTEMPTS and not (self._is_controlled and self._sound >= most)

    @property
    def may_build(self) -> bool:
        return self._sound >= STRICT_FOR_TECHNIQUE and not self._sound % BUILDING_EVERY

    @property
    def may_guess(self) -> bool:
        """Whether a hard puzzle may need deeper reasoning than is fair to a player."""
        return self.made > STRICT_ATTEMPTS or (self._is_controlled and self._sound >= STRICT_FOR_TECHNIQUE)

    def are_spent(self, changes: int) -> bool:
        """`changes` are those that mending has made."""
        cells = self.last.grid.rows * self.last.grid.cols if isinstance(self.last, PencilPuzzle) else math.inf
        if self.made >= ATTEMPTS or self._repeats >= REPEATS:
            return True
        if cells <= TINY and self.made + changes > TRIES_A_TINY_CELL * cells:
            return True
        if self._controls.is_symmetric and not self._sound:
            return changes > MENDS_FOR_SYMMETRY or self.made >= STRICT_ATTEMPTS
        miss, count = self._nearest or (0, 0)
        is_far = self._counted >= FIRST_TRIES and self._counted * miss > PATIENCE * count
        return is_far or (self._is_controlled and self._sound >= CONTROLLED)

    def shortfall(self, floor: float | None, deadline: Deadline) -> str:
        """Why they came to nothing, and what to try. `floor` is the least score of the level, if one was asked for."""
        if self.last is None:
            return "none had a solution to start from, so try another size"
        if self._controls.is_symmetric and not self._sound:
            why = f"its {self.lopsided} are laid out without it" if self.lopsided else "too few clues have an image"
            return f"{why}, so try another symmetry or none"
        if self._nearest and self._nearest[0]:
            return f"the nearest had {self._nearest[1]}, so try another number"
        if not self._sound and self.last.unique:
            found, complete = Position.of(model_of(self.last), deadline).search(2, SEARCH_STEPS)
            if len(found) == 2 or (complete and not found):
                had = "several solutions, even with all its clues" if found else "no solution"
                return f"the last one proposed had {had}, so try another size"
        if self._controls.technique:
            return "it is seldom the hardest step of such a puzzle, so try another seed, size or technique"
        if floor is None:
            return "try another size"
        short = f"the nearest scored {self._hardest:g}, short of {floor:g}, so " if 0 <= self._hardest < floor else ""
        return f"{short}try another size or level"
