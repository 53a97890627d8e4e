"""What a puzzle must not inherit from a parent whose rules it changes."""

from inspect import getattr_static
from typing import Any

_RULES = ("declare", "rules", "answer")
_EXPORTS = {"to_tatham": "tatham", "to_puzzlink": "puzzlink"}
"""Each method that writes a puzzle for another program, and the attribute that names its kind there."""


def definer(kind: type, *names: str) -> type:
    """The nearest class in whose body one of the names stands."""
    return next(each for each in kind.__mro__ if not vars(each).keys().isdisjoint(names))


def withhold_from_other_rules(kind: Any, base: type) -> None:
    """A link or a game ID stands for its parent's rules, so a class with other rules writes none unless it names one.

    The parent's promise about its givens ends too, and its patterns may not hold.
    """
    if _has_other_rules(kind, definer(kind, "rules_ignore_givens")):
        kind.rules_ignore_givens = False
    if hasattr(kind, "_typed_fields") and _has_other_rules(kind, definer(kind, "patterns")):
        kind.patterns = lambda *_: None
    if _has_other_rules(kind, definer(kind, "exports")):
        kind.exports = {}
    for writer, site in _EXPORTS.items():
        refusal = vars(base)[writer]
        if site in vars(kind) and getattr(kind, writer) is refusal:
            written = (vars(each)[writer] for each in kind.__mro__ if vars(each).get(writer, refusal) is not refusal)
            setattr(kind, writer, next(written, refusal))
        elif _has_other_rules(kind, definer(kind, writer, site)):
            setattr(kind, writer, refusal)


def _has_other_rules(kind: type, parent: Any) -> bool:
    """A parent with no rules at all is a base that is meant to be filled in."""
    if parent is kind or not (hasattr(parent, "_has_rules") and parent._has_rules()):
        return False
    return any(getattr_static(kind, name, None) is not getattr_static(parent, name, None) for name in _RULES)
