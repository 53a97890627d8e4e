"""The solving loop that hints, grades and the generator share: always use the easiest technique that makes progress.

Single rules are propagated in the kernel. When they are stuck, the rungs of the program's ladder are tried in order. A
rung is a technique's finder, or probing to some depth.
"""

from collections.abc import Iterator
from typing import NamedTuple

from . import loop_parity, patterns, ways
from . import probing_layout as on
from .findings import Finder, FinderSource
from .houses.finders import beyond_propagation, has_only_houses, house_finders
from .state import Reasoner
from .techniques import ONE_RULE, SEARCH, TECHNIQUES, rank_of, technique_named

SOURCES: tuple[FinderSource, ...] = (house_finders, patterns.source, loop_parity.source, ways.source)
"""Where the finders come from."""


class Rung(NamedTuple):
    technique: str
    rating: float
    """The least score of a puzzle that needs this rung."""
    finder: Finder | None = None
    depth: int = on.SINGLE
    """How deep to probe, if there is no finder."""


class Ladder:
    """The techniques that apply to one program. `singles` are those under a rating of 1, and `rungs` the rest."""

    def __init__(self, reasoner: Reasoner) -> None:
        finders = {name: finder for source in SOURCES for name, finder in source(reasoner).items()}
        named = [Rung(name, technique_named(name).rating, finders[name]) for name in sorted(finders, key=rank_of)]
        self.singles = [rung for rung in named if rung.rating < ONE_RULE]
        self.unpropagated = beyond_propagation(reasoner)
        """Finders under a rating of 1 that a grade must run too, since the kernel does not find all that they do."""
        named = named[len(self.singles) :]
        probing = list(_probing_rungs(named))
        if has_only_houses(reasoner):  # whatever two houses show together has a name of its own
            probing = [rung for rung in probing if rung.technique != "short-trial"]
        self.rungs = sorted([*named, *probing], key=lambda rung: rank_of(rung.technique))

    def top_of(self, place: int) -> float:
        """The score that a puzzle stays under if this rung is its hardest."""
        above = (*(each.rating for each in self.rungs[place:]), SEARCH, TECHNIQUES["case-split"].rating)
        return min(rating for rating in above if rating > self.rungs[place].rating)


def ladder_of(reasoner: Reasoner) -> Ladder:
    if Ladder not in reasoner.cache:
        reasoner.cache[Ladder] = Ladder(reasoner)
    ladder: Ladder = reasoner.cache[Ladder]
    return ladder


def _probing_rungs(named: list[Rung]) -> Iterator[Rung]:
    """Probing is rated by its depth, except that it always rates above the named techniques that are tried first."""
    yield Rung("short-trial", _rating_after(named, "short-trial", on.PAIR), depth=on.PAIR)
    least, depths = _rating_after(named, "forcing-chain", on.SHORT), (on.SHORT, on.CHAIN, on.LONG)
    for place, depth in enumerate(depths):
        yield Rung("forcing-chain", least + (SEARCH - least) * place / len(depths), depth=depth)


def _rating_after(named: list[Rung], technique: str, least: float) -> float:
    easier = [rung.rating for rung in named if rank_of(rung.technique) < rank_of(technique)]
    return max(least, min(each.rating for each in TECHNIQUES.values() if each.rating > max(easier, default=0)))
