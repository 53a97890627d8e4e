"""Build a puzzle round one use of a technique that thinning would seldom come upon.

A bottleneck is a position in which the easier techniques are stuck and the wanted one makes progress. It need not have
one solution, so random sets of clues can be tried by the thousand. Once one is found, clues are added for as long as
the bottleneck stays, until the technique and the easier ones finish the puzzle.
"""

from collections.abc import Iterator
from typing import NamedTuple

from puzzlekit.generating.chance import Chance
from puzzlekit.generating.clues import Bundle, Clues
from puzzlekit.generating.position import Position
from puzzlekit.reasoning.findings import Finder
from puzzlekit.reasoning.grading import rate_state
from puzzlekit.reasoning.ladder import ladder_of
from puzzlekit.reasoning.state import State

Kept = frozenset[Bundle]

EFFORT = 3000
"""For one proposal. A glance for the technique counts as one."""
REASONING = 8
"""What it counts for to go through all the easier techniques."""
DECLARING = 30
"""What it counts for to declare the puzzle again, if its clues cannot be switched off."""
PASSES = 4
"""Over the clues that could be added. Between two, a few are dropped to make room."""
LOOSENED = 6
SPREAD = 0.3
"""A sample has up to this share more clues than a thinned puzzle."""
HELD_OUT = 0.7
"""The share of samples with no clue of some one value, which leaves room for a large pattern in that value."""


class _Bottleneck(NamedTuple):
    kept: Kept
    state: State
    """As far as the technique and the easier ones get."""
    is_finished: bool


def finder_of(technique: str, position: Position) -> Finder | None:
    """Only techniques past single rules that look for a pattern have one."""
    return next((rung.finder for rung in ladder_of(position.reasoner).rungs if rung.technique == technique), None)


class Bottlenecks:
    def __init__(self, clues: Clues, technique: str, chance: Chance) -> None:
        self._clues, self._technique, self._chance = clues, technique, chance
        self._left = EFFORT

    def finished(self, size: int) -> Iterator[Kept]:
        """Sets of clues that need the technique and no harder one. A thinned puzzle has `size` bundles."""
        while self._left > 0:
            kept = self._sample(size)
            if self._shows(kept) and (found := self._bottleneck(kept)) and (whole := self._completed(found)):
                yield whole

    def _sample(self, size: int) -> Kept:
        bundles = self._chance.shuffled(self._clues.bundles)
        if self._chance.fraction() < HELD_OUT:
            values = self._clues.values
            held_out = values(bundles[0])[0]
            bundles.sort(key=lambda bundle: held_out in values(bundle))
        return frozenset(bundles[: round(size * (1 + SPREAD * self._chance.fraction()))])

    def _shows(self, kept: Kept) -> bool:
        """Whether the technique applies once single rules are stuck, which is far quicker to see than a bottleneck."""
        position = self._position(kept, 1)
        (state := position.state()).settle()
        finder = finder_of(self._technique, position)
        return bool(finder and len(state.open_answers()) and next(iter(finder(state)), None))

    def _bottleneck(self, kept: Kept) -> _Bottleneck | None:
        state = self._position(kept, REASONING).state()
        rating = rate_state(state, hardest=self._technique)
        return _Bottleneck(kept, state, rating.solved) if rating.technique == self._technique else None

    def _position(self, kept: Kept, effort: int) -> Position:
        self._left -= effort + DECLARING * (not self._clues.are_switched)
        return self._clues.position(kept)

    def _completed(self, found: _Bottleneck) -> Kept | None:
        for _ in range(PASSES):
            for bundle in self._chance.shuffled(self._clues.bundles):
                if not found.is_finished and bundle not in found.kept and self._adds_to(found.state, bundle):
                    found = self._bottleneck(found.kept | {bundle}) or found
            if found.is_finished:
                return found.kept
            for bundle in self._chance.shuffled(each for each in self._clues.bundles if each in found.kept)[:LOOSENED]:
                found = self._bottleneck(found.kept - {bundle}) or found
        return None

    def _adds_to(self, state: State, bundle: Bundle) -> bool:
        """A given that has been worked out already could only open a way round the bottleneck."""
        variables = self._clues.placed_by(bundle)
        return not variables or not all(map(state.is_fixed, variables))
