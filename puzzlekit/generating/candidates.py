"""The generator's loop: propose, mend, thin, and offer what seems to have the level that is wanted."""

import math
from collections.abc import Iterator
from typing import Any

from puzzlekit.deadline import Deadline
from puzzlekit.generating.chance import Chance
from puzzlekit.generating.clues import Clues, SwitchedClues, droppable_fields
from puzzlekit.generating.mending import MENDS, Mender, Sound
from puzzlekit.generating.position import SEARCH_STEPS, Position
from puzzlekit.generating.proposals import Proposal, Proposer, has_hook, mends
from puzzlekit.generating.thinning import thinned
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.steps import Difficulty
from puzzlekit.reasoning.techniques import SEARCH

ATTEMPTS = 300
"""Proposals for one puzzle."""
STRICT_ATTEMPTS = 60
"""After these, symmetry is given up, and a hard puzzle may need guessing."""
TINY, TRIES_A_TINY_CELL = 9, 12
"""A board of so few cells has few puzzles, so after this many proposals and changes for each cell it is given up."""
HARD_DEPTHS = 2
"""The depths of reasoning that a hard puzzle may use, from the one on which its band begins."""


class Candidates:
    """Each is still to be checked and graded. With no level it aims for medium if it can, and offers what it gets."""

    def __init__(self, propose: Proposer, level: Difficulty | None, seed: int, deadline: Deadline) -> None:
        self._propose, self._kind, self._level, self._deadline = propose, propose.kind, level, deadline
        reached = self._kind.generated_levels
        self._aim: Any = level or ("medium" if "medium" in reached else reached[0])
        self._chance = Chance(f"{seed} {self._aim}", deadline)
        self._clues: type[Clues] = SwitchedClues
        self._mender = Mender(self._chance, deadline)
        self.attempts = 0
        self._last: Puzzle | None = None
        self._hardest = -math.inf
        """The highest score of a candidate that had one solution and was not too hard."""

    def __iter__(self) -> Iterator[Puzzle]:
        while self.attempts < ATTEMPTS and self._mender.left > 0 and not self._has_tried_a_tiny_board():
            self._deadline.check(f"{self.attempts} attempts so far" if self.attempts else "")
            self.attempts += 1
            if proposal := self._propose(self._chance, self._aim):
                self._last = proposal.puzzle
                if (puzzle := self._shaped(proposal) if self._kind.unique else proposal.puzzle) is not None:
                    yield puzzle

    def _has_tried_a_tiny_board(self) -> bool:
        cells = self._last.grid.rows * self._last.grid.cols if isinstance(self._last, PencilPuzzle) else math.inf
        return cells <= TINY and self.attempts + MENDS - self._mender.left > TRIES_A_TINY_CELL * cells

    def distrust_switches(self) -> None:
        """A candidate was not unique, so its clues do more than the rule members that are tagged with them."""
        self._clues = Clues

    def shortfall(self) -> str:
        """Why the attempts came to nothing, and what to try."""
        if self._last is None:
            return "none had a solution to start from, so try another size"
        if self._hardest < 0 and self._kind.unique:
            found, complete = Position.of(model_of(self._last), self._deadline).search(2, SEARCH_STEPS)
            if len(found) == 2 or (complete and not found):
                had = "several solutions, even with all its clues" if found else "no solution"
                return f"the last one proposed had {had}, so try another size"
        floor = self._scores(strict=False)[0]
        if 0 <= self._hardest < floor:
            return f"the nearest scored {self._hardest:g}, short of {floor:g}, so try another size or level"
        return "try another size or level" if self._level else "try another size"

    def _shaped(self, proposal: Proposal) -> Puzzle | None:
        strict = self.attempts <= STRICT_ATTEMPTS
        floor, ceiling = self._scores(strict)
        if (sound := self._sound(proposal, floor, ceiling)) is None:
            return None
        puzzle, score = sound.proposal.puzzle, sound.score
        if _has_droppable(puzzle):
            clues = self._clues(puzzle, puzzle.symmetric and strict, self._deadline)
            draft = thinned(clues, score, floor, ceiling, self._chance)
            puzzle, score = clues.puzzle(draft.kept), draft.score
        self._hardest = max(self._hardest, score)
        return puzzle if score >= floor or not self._level else None

    def _scores(self, strict: bool) -> tuple[float, float]:
        """The least score that is wanted, and the least that is too much."""
        medium, hard = self._kind.bands
        if has_hook(self._kind, "grade"):  # its scale is not that of reasoning
            return 0, math.inf
        aim = self._aim if strict else self._level
        if aim == "easy":
            return 0, medium
        if aim == "medium":
            return medium, hard
        fair = min(math.floor(hard) + HARD_DEPTHS, SEARCH)
        return hard if self._level else 0, fair if strict and fair > hard else math.inf

    def _sound(self, proposal: Proposal, floor: float, ceiling: float) -> Sound | None:
        if mends(self._kind):
            thinning_follows = _has_droppable(proposal.puzzle)
            return self._mender.mended(proposal, floor if self._level and not thinning_follows else 0, ceiling)
        position = Position.of(model_of(proposal.puzzle), self._deadline)
        score = position.score(ceiling if self._level in ("easy", "medium") else math.inf)
        return None if score is None else Sound(proposal, score)


def _has_droppable(puzzle: Puzzle) -> bool:
    return any(len(getattr(puzzle, name)) for name in droppable_fields(type(puzzle)))
