"""The named ways of reasoning, in the order in which they are tried. docs/reasoning.md describes each."""

from typing import NamedTuple


class Technique(NamedTuple):
    name: str
    """It is stable, and scripts rely on it."""
    title: str
    rating: float
    """From 1 up, the least score of a puzzle that needs it. Those under 1 apply one rule at a time."""


# A technique under 1 must find nothing that propagating single rules would not.
_LADDER = (
    Technique("hidden-single", "Hidden single", 0.1),
    Technique("naked-single", "Naked single", 0.15),
    Technique("cage-combination", "Cage combination", 0.18),
    Technique("full-clue", "Full clue", 0.2),
    Technique("dead-end", "Dead end", 0.22),
    Technique("all-needed", "All are needed", 0.25),
    Technique("only-way-out", "Only way out", 0.3),
    Technique("overlap", "Overlapping runs", 0.35),
    Technique("single-rule", "One rule", 0.4),
    Technique("kept-apart", "Kept apart", 0.45),
    Technique("early-loop", "Early loop", 0.5),
    Technique("only-placement", "Only placement", 0.55),
    Technique("out-of-reach", "Out of reach", 0.6),
    Technique("common-cell", "Common cell", 0.65),
    Technique("bottleneck", "Bottleneck", 0.7),
    Technique("pattern", "Pattern", 1.0),
    Technique("locked-candidates", "Locked candidates", 1.0),
    Technique("locked-combination", "Locked combination", 1.2),
    Technique("line-combination", "Line combination", 1.3),
    Technique("implied-sum", "Implied sum", 1.5),
    Technique("naked-pair", "Naked pair", 1.6),
    Technique("hidden-pair", "Hidden pair", 1.65),
    Technique("short-trial", "Short trial", 1.7),
    Technique("loop-parity", "Loop parity", 1.85),
    Technique("naked-triple", "Naked triple", 2.0),
    Technique("hidden-triple", "Hidden triple", 2.2),
    Technique("naked-quad", "Naked quad", 2.4),
    Technique("hidden-quad", "Hidden quad", 2.45),
    Technique("x-wing", "X-wing", 2.5),
    Technique("swordfish", "Swordfish", 2.6),
    Technique("skyscraper", "Skyscraper", 2.65),
    Technique("two-string-kite", "Two-string kite", 2.7),
    Technique("turbot-fish", "Turbot fish", 2.73),
    Technique("xy-wing", "XY-wing", 2.75),
    Technique("grouped-turbot-fish", "Grouped turbot fish", 2.78),
    Technique("xyz-wing", "XYZ-wing", 2.85),
    Technique("wxyz-wing", "WXYZ-wing", 2.9),
    Technique("w-wing", "W-wing", 3.0),
    Technique("jellyfish", "Jellyfish", 3.0),
    Technique("vwxyz-wing", "VWXYZ-wing", 3.0),
    Technique("x-chain", "X-chain", 3.0),
    Technique("xy-chain", "XY-chain", 3.3),
    Technique("alternating-chain", "Alternating chain", 3.3),
    Technique("forcing-chain", "Forcing chain", 4.0),
    Technique("every-way", "Every way", 5.0),
    Technique("case-split", "Case split", 5.5),
)

TECHNIQUES = {technique.name: technique for technique in _LADDER}
RANKS = {name: rank for rank, name in enumerate(TECHNIQUES)}
ONE_RULE, SEARCH = 1, 5
"""A score under the first needs only single rules, and one from the second up needs several cases at once."""


def technique_named(name: str) -> Technique:
    """Any name that is not listed is that of a puzzle's own pattern."""
    return TECHNIQUES.get(name) or Technique(name, name.replace("-", " ").capitalize(), TECHNIQUES["pattern"].rating)


def rank_of(name: str) -> int:
    """A technique's place in the order. A puzzle's own patterns all share one."""
    return RANKS.get(name, RANKS["pattern"])
