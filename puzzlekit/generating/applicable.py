"""Which techniques a puzzle's rules leave room for, and what each would score as its hardest step."""

import math

from puzzlekit.reasoning.ladder import ladder_of
from puzzlekit.reasoning.state import Reasoner
from puzzlekit.reasoning.techniques import ONE_RULE, TECHNIQUES

Span = tuple[float, float]
"""The least score, and the least that is too much."""

_NEEDS = {
    "hidden-single": {"all-different", "many values"},
    "naked-single": {"all-different", "many values"},
    "cage-combination": set(),
    "full-clue": {"linear", "table", "cycles", "pieces"},
    "dead-end": {"table"},
    "all-needed": {"linear"},
    "only-way-out": {"table", "connected", "pieces"},
    "overlap": {"automaton"},
    "kept-apart": {"cycles", "pieces"},
    "early-loop": {"cycles"},
    "only-placement": {"placements"},
    "out-of-reach": {"cycles", "connected", "pieces", "placements"},
    "common-cell": {"placements"},
    "bottleneck": {"connected", "pieces"},
    "single-rule": {"linear", "table", "automaton", "connected", "cycles", "pieces", "other"},
}
"""A technique within single rules needs a finder, or else one of these features, most of them kinds of constraint."""


def scores_of_techniques(reasoner: Reasoner) -> dict[str, Span]:
    """A technique that is left out can never be used. One that is listed may still be rare."""
    ladder, features = ladder_of(reasoner), _features(reasoner)
    singles = [
        name for name, each in TECHNIQUES.items() if each.rating < ONE_RULE and _NEEDS.get(name, features) & features
    ]
    spans: dict[str, Span] = dict.fromkeys([*singles, *(rung.technique for rung in ladder.singles)], (0, ONE_RULE))
    for place, rung in enumerate(ladder.rungs):
        spans[rung.technique] = spans.get(rung.technique, (rung.rating,))[0], ladder.top_of(place)
    return spans | {"case-split": (TECHNIQUES["case-split"].rating, math.inf)}


def _features(reasoner: Reasoner) -> set[str]:
    features: set[str] = {reasoner.engine.constraint(handle).kind for handle in reasoner.engine.handles}
    has_placements = bool(reasoner.model._meanings)
    return features.union(["many values"] * (not reasoner.two_valued), ["placements"] * has_placements)
