"""Drop clues for as long as the puzzle keeps one solution and stays below a ceiling of difficulty."""

from collections.abc import Iterable
from typing import NamedTuple

from puzzlekit.generating.chance import Chance
from puzzlekit.generating.clues import Bundle, Clues

ROUNDS = 12
"""Times that one proposal is thinned again, before another is asked for."""
RESTORED = 3


class Draft(NamedTuple):
    kept: frozenset[Bundle]
    score: float


def thinned(clues: Clues, score: float, floor: float, ceiling: float, chance: Chance) -> Draft:
    """Start from all the clues, which have `score`. While that ends too easy, put a few back and drop others."""
    best = _dropped(clues, Draft(frozenset(clues.bundles), score), clues.bundles, ceiling, chance)
    for _ in range(min(ROUNDS, len(clues.bundles) // RESTORED)):
        gone = [bundle for bundle in clues.bundles if bundle not in best.kept]
        if best.score >= floor or not gone or not best.kept:
            break
        # Earlier fields are the ones to be rid of, so none of theirs comes back.
        restored = chance.shuffled(bundle for bundle in gone if bundle.field == gone[-1].field)[:RESTORED]
        others = [bundle for bundle in clues.bundles if bundle in best.kept]
        draft = _dropped(clues, Draft(best.kept.union(restored), 0), others, ceiling, chance)
        draft = _dropped(clues, draft, restored, ceiling, chance)
        best = draft if draft.score >= best.score else best
    return best


def _dropped(clues: Clues, draft: Draft, bundles: Iterable[Bundle], ceiling: float, chance: Chance) -> Draft:
    """Try each bundle once, a field at a time. While they go easily, ever more are tried together."""
    rank = list(clues.fields).index
    waiting, stride = sorted(chance.shuffled(bundles), key=lambda bundle: rank(bundle.field)), 1.0
    while waiting:
        tried = waiting[: int(stride)]
        fewer = draft.kept.difference(tried)
        score = clues.position(fewer).score(ceiling)
        if score is not None:
            draft = Draft(fewer, score)
        if score is not None or len(tried) == 1:
            del waiting[: len(tried)]
        stride = max(stride / 4, 1) if score is None else stride * 1.3
    return draft
