"""The generator's loop: propose, mend, thin, and offer what seems to be the puzzle that is wanted."""

import math
from collections.abc import Iterator
from dataclasses import replace

from puzzlekit.deadline import Deadline
from puzzlekit.generating.attempts import Attempts
from puzzlekit.generating.bottlenecks import Bottlenecks, finder_of
from puzzlekit.generating.chance import Chance
from puzzlekit.generating.clues import Clues, SwitchedClues, droppable_fields, fixed_count, has_droppable
from puzzlekit.generating.controls import Controls
from puzzlekit.generating.feasibility import aim_for, check_clues
from puzzlekit.generating.mending import MENDS, Mender, Sound
from puzzlekit.generating.position import Position
from puzzlekit.generating.proposals import Proposal, Proposer, has_hook, mends
from puzzlekit.generating.symmetry import lopsided_layout, trimmed
from puzzlekit.generating.target import Target, scores_of_levels
from puzzlekit.generating.thinning import Draft, Thinner
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.steps import Difficulty
from puzzlekit.reasoning.grading import band
from puzzlekit.reasoning.techniques import SEARCH

HARD_DEPTHS = 2
"""The depths of reasoning that a hard puzzle may use, from the one on which its band begins."""
SPARE = {"easy": 2 / 5, "medium": 1 / 6, "hard": 0}
"""The clues that a puzzle gets beyond those that it needs, as a share of them.

A board with no more clues than it needs looks hard and has few places to start, whatever its score.
"""


class PuzzleSearch:
    """Yields puzzles that are still to be checked and graded. With no level it aims for medium, and takes any."""

    def __init__(
        self, propose: Proposer, level: Difficulty | None, controls: Controls, seed: int, deadline: Deadline
    ) -> None:
        self._propose, self._kind, self._level, self._deadline = propose, propose.kind, level, deadline
        self._controls, self._takes_any = controls, not (level or controls.technique)
        self._aim = aim_for(propose, level, controls.technique, deadline)
        self._chance = Chance(f"{seed} {self._aim}", deadline)
        self._clues: type[Clues] = SwitchedClues
        self._mender = Mender(self._chance, deadline, self._shown)
        self.attempts = Attempts(controls)

    def __iter__(self) -> Iterator[Puzzle]:
        attempts = self.attempts
        while self._mender.left > 0 and not attempts.are_spent(MENDS - self._mender.left):
            self._deadline.check(f"{attempts.made} attempts so far" if attempts.made else "")
            attempts.made += 1
            if proposal := self._propose(self._chance, self._aim):
                if attempts.last is None:
                    check_clues(proposal.puzzle, self._controls, self._deadline)
                attempts.last = proposal.puzzle
                if self._kind.unique:
                    if (puzzle := self._shaped(proposal)) is not None:
                        yield puzzle
                elif attempts.is_new(proposal.puzzle):
                    yield proposal.puzzle

    def distrust_switches(self) -> None:
        """A candidate was not unique, so its clues do more than the rule members that are tagged with them."""
        self._clues = Clues

    def shortfall(self) -> str:
        """Why the attempts came to nothing, and what to try."""
        floor = self._target(self.attempts.last).floor if self._level and self.attempts.last else None
        return self.attempts.shortfall(floor, self._deadline)

    def _shaped(self, proposal: Proposal) -> Puzzle | None:
        target = self._target(proposal.puzzle)
        if self._is_lopsided(proposal.puzzle) or (sound := self._sound(proposal, target)) is None:
            return None
        if self._is_lopsided(puzzle := self._shown(sound.proposal.puzzle)):
            return None
        if has_droppable(puzzle):
            clues = self._clues(puzzle, self._symmetry_for(puzzle), self._deadline)
            kept, merit = self._with_spares(puzzle, clues, self._thinned(clues, target, sound))
            puzzle, count = clues.puzzle(kept), clues.count(kept)
        else:
            merit, count = sound.merit, fixed_count(puzzle)
        self.attempts.note_sound(merit.score)
        if not (merit.is_wanted or self._takes_any):
            return None
        self.attempts.note_count(count)
        return None if self._controls.missed_by(count) else puzzle

    def _target(self, proposal: Puzzle) -> Target:
        levels, technique = scores_of_levels(proposal), self._controls.technique
        if has_hook(self._kind, "grade"):  # its scale is not that of reasoning
            return Target()
        if technique:
            return Target(*levels[self._level], technique) if self._level else Target(technique=technique)
        if (aim := self._aim if self.attempts.is_strict else self._level) in ("easy", "medium"):
            return Target(*levels[aim])
        hard = levels["hard"][0]
        fair = min(math.floor(hard) + HARD_DEPTHS, SEARCH)
        return Target(hard if self._level else 0, math.inf if self.attempts.may_guess or fair <= hard else fair)

    def _sound(self, proposal: Proposal, target: Target) -> Sound | None:
        if mends(self._kind):
            return self._mender.mended(proposal, target, may_be_easy=self._takes_any or has_droppable(proposal.puzzle))
        if self._level in (None, "hard") and "hard" in self._kind.generated_levels:
            target = replace(target, ceiling=math.inf)  # no change could make the proposal easier
        merit = target.merit(Position.of(model_of(self._shown(proposal.puzzle)), self._deadline))
        return merit and Sound(proposal, merit)

    def _thinned(self, clues: Clues, target: Target, sound: Sound) -> Draft:
        thinner = Thinner(clues, target, self._controls, self._chance)
        draft = thinner.thinned(Draft(whole := frozenset(clues.bundles), sound.merit))
        if draft.merit.is_wanted or not (target.technique and self.attempts.may_build):
            return draft
        if finder_of(target.technique, clues.position(whole)):
            for kept in Bottlenecks(clues, target.technique, self._chance).finished(len(draft.kept)):
                if (merit := target.merit(clues.position(kept))) and merit.is_wanted:
                    return thinner.thinned(Draft(kept, merit))
        return draft

    def _with_spares(self, puzzle: Puzzle, clues: Clues, draft: Draft) -> Draft:
        if not (clues.have_spots and (draft.merit.is_wanted or self._takes_any)) or has_hook(self._kind, "grade"):
            return draft
        scores = scores_of_levels(puzzle)[band(draft.merit.score, puzzle.bands)]
        thinner = Thinner(clues, Target(*scores, self._controls.technique), self._controls, self._chance)
        return thinner.with_spares(draft, SPARE[self._aim])

    def _symmetry_for(self, puzzle: Puzzle) -> str:
        """A kind's own symmetry gives way to a number of clues that it cannot have."""
        counts = self._controls.clues
        if self._controls.symmetry or not (puzzle.symmetric and self.attempts.is_strict):
            return self._controls.symmetry or "none"
        return "half-turn" if not counts or Clues(puzzle, "half-turn", self._deadline).can_number(counts) else "none"

    def _shown(self, puzzle: Puzzle) -> Puzzle:
        """A symmetry that was asked for is strict, so a clue goes if the proposal has none at one of its images."""
        symmetry = self._controls.symmetry
        return trimmed(puzzle, droppable_fields(self._kind), symmetry) if symmetry else puzzle

    def _is_lopsided(self, puzzle: Puzzle) -> bool:
        symmetry = self._controls.symmetry
        self.attempts.lopsided = symmetry and lopsided_layout(puzzle, droppable_fields(self._kind), symmetry)
        return bool(self.attempts.lopsided)
