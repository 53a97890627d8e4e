"""Drop clues while the puzzle keeps one solution and is not too hard, and put some back where more are wanted."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from puzzlekit.generating.chance import Chance
from puzzlekit.generating.clues import Bundle, Clues
from puzzlekit.generating.controls import Controls
from puzzlekit.generating.target import Merit, Target

ROUNDS = 12
"""Times that one proposal is thinned again without coming nearer to its number of clues, before another is tried."""
RESTORED = 3
FAR = 1.4
"""Thinning again never helps a puzzle that has this many times the clues that it may."""
MOST_RESTORED = 1 / 5
"""The share of the dropped clues that may come back as spare ones."""


class Draft(NamedTuple):
    kept: frozenset[Bundle]
    merit: Merit


class Thinner:
    """It looks for a draft that meets the target, with a number of clues that the controls allow."""

    def __init__(self, clues: Clues, target: Target, controls: Controls, chance: Chance) -> None:
        self._clues, self._target, self._controls, self._chance = clues, target, controls, chance
        self._counts = controls.counts

    def thinned(self, start: Draft) -> Draft:
        """While that ends too easy, or with too many clues, put a few back and drop others."""
        clues, idle = self._clues, 0
        best = self._enough(self._dropped(start, [bundle for bundle in clues.bundles if bundle in start.kept]))
        while idle < min(ROUNDS, len(clues.bundles) // RESTORED):
            gone, miss = self._gone(best), self._miss(best)
            is_far = clues.count(best.kept) > FAR * self._counts.stop
            if (best.merit.is_wanted and not miss) or is_far or not gone or not best.kept:
                break
            # Earlier fields are the ones to be rid of, so none of theirs comes back.
            restored = self._chance.shuffled(bundle for bundle in gone if bundle.field == gone[-1].field)[:RESTORED]
            others = [bundle for bundle in clues.bundles if bundle in best.kept]
            draft = self._dropped(Draft(best.kept.union(restored), Merit(False, 0)), others)
            draft = self._enough(self._dropped(draft, restored))
            best = max(draft, best, key=self._standing)
            idle = 0 if best.merit.is_wanted and self._miss(best) < miss else idle + 1
        return best

    def with_spares(self, draft: Draft, share: float) -> Draft:
        """Put back clues that are not needed, up to this share of those that are."""
        count, gone = self._clues.count(draft.kept), [bundle for bundle in self._gone(draft) if bundle.count]
        restorable = sum(bundle.count for bundle in gone if bundle.field == gone[-1].field)
        return self._padded(draft, count + int(min(share * count, MOST_RESTORED * restorable)))

    def _padded(self, draft: Draft, goal: int) -> Draft:
        """Put clues back, the last field's first, until there are `goal`. None may spoil the target or the count."""
        clues, rank = self._clues, list(self._clues.fields).index
        gone = (bundle for bundle in self._gone(draft) if bundle.count)
        waiting = sorted(self._chance.shuffled(gone), key=lambda bundle: -rank(bundle.field))
        stride = len(waiting)  # more clues seldom spoil an easy puzzle, so at first all that are wanted go together
        while waiting and (count := clues.count(draft.kept)) < goal:
            totals = list(accumulate((bundle.count for bundle in waiting[:stride]), initial=count))
            tried = waiting[: min(bisect_left(totals, goal), stride)]
            fits = totals[len(tried)] < self._counts.stop
            merit = self._target.merit(clues.position(draft.kept.union(tried))) if fits else None
            if merit and merit.is_wanted:
                draft = Draft(draft.kept.union(tried), merit)
            if tried[0] in draft.kept or len(tried) == 1:
                del waiting[: len(tried)]
            stride = max(len(tried) // 2, 1)
        return draft

    def _miss(self, draft: Draft) -> int:
        return self._controls.missed_by(self._clues.count(draft.kept))

    def _standing(self, draft: Draft) -> tuple[bool, int, float]:
        """Among drafts that are wanted the score has no say, so that the search for fewer clues can wander."""
        is_wanted, score = draft.merit
        return (True, -self._miss(draft), 0) if is_wanted else (False, 0, score)

    def _gone(self, draft: Draft) -> list[Bundle]:
        return [bundle for bundle in self._clues.bundles if bundle not in draft.kept]

    def _enough(self, draft: Draft) -> Draft:
        is_short = draft.merit.is_wanted and self._clues.count(draft.kept) < self._counts.start
        return self._padded(draft, self._counts.start) if is_short else draft

    def _dropped(self, draft: Draft, bundles: Iterable[Bundle]) -> Draft:
        """Try each bundle once, a field at a time. While they go easily, ever more are tried together."""
        rank = list(self._clues.fields).index
        waiting, stride = sorted(self._chance.shuffled(bundles), key=lambda bundle: rank(bundle.field)), 1.0
        while waiting:
            if waiting[0].count and draft.merit.is_wanted and self._clues.count(draft.kept) <= self._counts.start:
                del waiting[0]
                continue
            tried = waiting[: int(stride)]
            fewer = draft.kept.difference(tried)
            if merit := self._target.merit(self._clues.position(fewer)):
                draft = Draft(fewer, merit)
            if merit or len(tried) == 1:
                del waiting[: len(tried)]
            stride = stride * 1.3 if merit else max(stride / 4, 1)
        return draft
