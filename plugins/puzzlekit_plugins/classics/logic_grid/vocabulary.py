"""The words of one puzzle: how a clue may name each value, each category and each verb."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from .categories import Category, Item
from .words import ARTICLES, Words, without_article, words_of

T = TypeVar("T")

_COMMON_VERBS = ("is", "was", "has", "owns", "goes with", "lives in", "is in", "is at", "is on", "is with")
_COMPARING_VERBS = ("is", "was", "has", "lives", "sits", "stands")


class Link(NamedTuple):
    """What a verb says: whether it denies, and which categories may follow it."""

    negated: bool
    categories: frozenset[int]


class Vocabulary:
    def __init__(self, categories: tuple[Category, ...]) -> None:
        self.categories = categories
        self.names = {words_of(category.name): at for at, category in enumerate(categories)}
        spelt: dict[Words, set[Item]] = defaultdict(set)
        for at, category in enumerate(categories):
            name = words_of(category.name)
            for number, value in enumerate(map(words_of, category.values)):
                bare = without_article(value)
                for spelling in (value, bare, name + value, bare + name):
                    spelt[spelling].add(Item(at, number))
        self.values = {spelling: frozenset(items) for spelling, items in spelt.items()}
        """For each spelling, with or without a category's name, every value that it may mean."""
        own = [(_verb(category.verb), at) for at, category in enumerate(categories) if category.verb]
        self.links = self._links(_COMMON_VERBS, own)
        """The verbs that join two values, such as "is", "does not drink" and the "'s pet is" of "Ann's pet is"."""
        for name, at in self.names.items():
            self.links |= {
                ("s", *name, "is", *["not"] * denies): Link(denies, frozenset([at])) for denies in (False, True)
            }
        measuring = [(verb[:length], at) for verb, at in own for length in (1, len(verb))]
        self.comparing = self._links(
            _COMPARING_VERBS, [each for each in measuring if categories[each[1]].is_comparable]
        )
        """The verbs that lead to a comparison, such as "is" and the "pays" of "pays more than"."""
        self.longest = max(map(len, (*self.values, *self.links, *self.names)))

    def found(self, table: Mapping[Words, T], words: Words, start: int) -> Iterator[tuple[int, T]]:
        """Each entry of a table that the words go on with, and where it ends."""
        for stop in range(start + 1, min(start + self.longest, len(words)) + 1):
            if words[start:stop] in table:
                yield stop, table[words[start:stop]]

    def name(self, item: Item) -> str:
        """A value as a sentence has it, with its category's name if it is a bare number or occurs twice."""
        category = self.categories[item.category]
        value = category.values[item.value]
        is_clear = len(self.values[words_of(value)]) == 1 and not value.isdecimal()
        return value if is_clear else f"{category.name} {value}"

    def _links(self, common: tuple[str, ...], own: list[tuple[Words, int]]) -> dict[Words, Link]:
        """A category's own verb leads only to that category, unless it is a plain "is"."""
        every = frozenset(range(len(self.categories)))
        leads = dict.fromkeys(map(words_of, common), every)
        leads |= {verb: frozenset(at for other, at in own if other == verb) for verb, _ in own}
        leads |= {("is",): every, ("was",): every}
        denials = {words_of(text): Link(True, to) for verb, to in leads.items() if (text := denial(" ".join(verb)))}
        return denials | {verb: Link(False, to) for verb, to in leads.items()}


@lru_cache(maxsize=16)
def vocabulary_of(categories: tuple[Category, ...]) -> Vocabulary:
    return Vocabulary(categories)


def denial(verb: str) -> str | None:
    """The negative of a verb, such as "does not drink" for "drinks". None unless it is in the present tense."""
    first, *rest = verb.split()
    if first in ("is", "was"):
        return " ".join([first, "not", *rest])
    if not first.endswith("s"):
        return None
    stem = first[:-2] if first.endswith(("ches", "shes", "sses", "xes", "oes")) else first[:-1]
    stem = "have" if first == "has" else f"{first[:-3]}y" if first.endswith("ies") and first[4:] else stem
    return " ".join(["does not", stem, *rest])


def _verb(text: str) -> Words:
    """An article at its end is for writing clues. In reading them, any article may come before a value."""
    words = words_of(text)
    return words[:-1] if words[1:] and words[-1] in ARTICLES else words
