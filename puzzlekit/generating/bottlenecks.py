"""Build a puzzle round one use of a technique that thinning would seldom come upon.

A bottleneck is a position in which the easier techniques are stuck and the wanted one makes progress. It need not have
one solution, so random sets of clues can be tried by the thousand. From there a local search adds and drops clues, so
that ever more of the board lies behind the bottleneck, until the technique and the easier ones finish the puzzle.
"""

from collections.abc import Iterator
from typing import NamedTuple

from puzzlekit.generating.chance import Chance
from puzzlekit.generating.clues import Bundle, Clues
from puzzlekit.generating.position import Position, next_easier
from puzzlekit.reasoning.findings import Finder
from puzzlekit.reasoning.grading import rate_state
from puzzlekit.reasoning.ladder import ladder_of
from puzzlekit.reasoning.state import State

Kept = frozenset[Bundle]

EFFORT = 6000
"""For one proposal. A glance for the technique counts as one."""
REASONING, DECLARING = 4, 30
"""The effort of going through the easier techniques, and of declaring a puzzle whose clues cannot be switched off."""
IDLE = 100
"""Changes that may pass without a new best. There are three times as many once the technique places an answer."""
TOLERANCE = 0.3
"""A change that loses this much merit is kept half the time."""
SPREAD = 0.3
"""A sample has up to this share more clues than a thinned puzzle."""
HELD_OUT = 0.7
"""The share of samples with no clue of some one value, which leaves room for a large pattern in that value."""


class _Bottleneck(NamedTuple):
    kept: Kept
    state: State
    """As far as the technique and the easier ones get."""
    gained: int
    """The answers that only the technique gives a way to."""
    still_open: int

    @property
    def merit(self) -> float:
        """Until something is gained, more clues would only leave less room for that."""
        return self.gained - self.still_open / 10 if self.gained else -len(self.state.reasoner.answers)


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
            if (found := self._bottleneck(self._sample(size))) and not (found := self._widened(found)).still_open:
                yield found.kept

    def _sample(self, size: int) -> Kept:
        bundles = self._chance.shuffled(self._clues.bundles)
        if self._chance.fraction() < HELD_OUT:
            values = self._clues.values
            held_out = values(bundles[0])[0]
            bundles.sort(key=lambda bundle: held_out in values(bundle))
        return frozenset(bundles[: round(size * (1 + SPREAD * self._chance.fraction()))])

    def _bottleneck(self, kept: Kept) -> _Bottleneck | None:
        """Most positions do not show the technique even where single rules are stuck, which is quick to see."""
        self._left -= 1 + DECLARING * (not self._clues.are_switched)
        (state := (position := self._clues.position(kept)).state()).settle()
        finder = finder_of(self._technique, position)
        if not (finder and len(state.open_answers()) and next(iter(finder(state)), None)):
            return None
        self._left -= REASONING
        rate_state(state, hardest=next_easier(self._technique) or self._technique)
        before = len(state.open_answers())
        if not before or rate_state(state, hardest=self._technique).technique != self._technique:
            return None
        return _Bottleneck(kept, state, before - (after := len(state.open_answers())), after)

    def _widened(self, found: _Bottleneck) -> _Bottleneck:
        best, idle = found.merit, 0
        while found.still_open and idle < IDLE * (3 if found.gained else 1):
            changed = self._bottleneck(self._changed(found))
            if changed and self._chance.fraction() < 0.5 ** (max(found.merit - changed.merit, 0) / TOLERANCE):
                found = changed
            best, idle = (found.merit, 0) if found.merit > best else (best, idle + 1)
        return found

    def _changed(self, found: _Bottleneck) -> Kept:
        """Add a clue, drop one, or both."""
        adds, drops = self._chance.pick([(True, False), (False, True), (True, True)], (5, 2, 3))
        present = [each for each in self._clues.bundles if drops and each in found.kept]
        absent = [each for each in self._clues.bundles if adds and each not in found.kept and self._tells(each, found)]
        return found.kept.symmetric_difference(self._chance.pick(some) for some in (present, absent) if some)

    def _tells(self, bundle: Bundle, found: _Bottleneck) -> bool:
        """A given that has been worked out already could only open a way round the bottleneck."""
        variables = self._clues.placed_by(bundle)
        return not variables or not all(map(found.state.is_fixed, variables))
