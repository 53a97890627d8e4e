"""Every variant rule by name: the bundled ones, and those that other packages give through the hook."""

from functools import cache

from puzzlekit import InputError, ModelError, extensions
from puzzlekit_plugins.numbers.sudoku.variants import drawings
from puzzlekit_plugins.numbers.sudoku.variants.rule import Rule
from puzzlekit_plugins.numbers.sudoku.variants.rules import areas, cells, outside, pairs, sequences, sums, whole_board

HOOK = "puzzlekit_sudoku_rules"
"""A function of this name, marked with `@puzzlekit.hookimpl`, returns subclasses of `Rule`."""
_BASES = (drawings.Words, drawings.Drawing, pairs.Negative)


@cache
def rules() -> dict[str, type[Rule]]:
    """In the order in which marks are written and drawn. An installed rule replaces a bundled one of its name."""
    bundled: list[type[Rule]] = [
        each
        for module in (drawings, whole_board, sequences, sums, areas, cells, pairs, outside)
        for name, each in vars(module).items()
        if isinstance(each, type) and each.__module__ == module.__name__ and name[0] != "_" and each not in _BASES
    ]
    installed: dict[str, type[Rule]] = {}
    for each in extensions(HOOK):
        if not (isinstance(each, type) and issubclass(each, Rule)):
            raise ModelError(f"{HOOK}() must return subclasses of Rule, not {each!r:.60}")
        if (rival := installed.setdefault(each.name, each)) is not each:
            raise ModelError(f"{rival.__module__} and {each.__module__} both give the sudoku rule {each.name}")
    return {each.name: each for each in bundled} | installed


def find(name: str) -> type[Rule] | None:
    """The rule that a person means, by its name, its f-puzzles key or another name, with or without hyphens."""
    return _spellings().get(_bare(name))


def rule_named(name: str) -> type[Rule]:
    if rule := rules().get(name) or find(name):
        return rule
    from difflib import get_close_matches

    close = get_close_matches(name[:40], rules(), n=1, cutoff=0.7)
    advice = f"did you mean {close[0]}?" if close else "install the package that adds it, or see docs/variant-sudoku.md"
    raise InputError(f"sudoku has no rule called {name[:40]!r}; {advice}")


@cache
def _spellings() -> dict[str, type[Rule]]:
    binding = [rule for rule in rules().values() if rule.is_binding]
    keys = [rule.key for rule in binding]
    others = {_bare(rule.key): rule for rule in binding if rule.key and keys.count(rule.key) == 1}
    others |= {_bare(name): rule for rule in binding for name in rule.other_names}
    return others | {_bare(name): rule for name, rule in rules().items()}


def _bare(name: str) -> str:
    """The keys diagonal+ and diagonal- keep their signs."""
    return "".join(filter(str.isalnum, name.lower())) + name[-1:] * name.endswith(("+", "-"))
