"""Propose a logic grid: pick values from a theme, match them at random, and write more true clues than are needed."""

from dataclasses import replace

from puzzlekit import Chance, InputError
from puzzlekit_plugins import limits

from .categories import CLOCK, Category, Item, check_together
from .clues import meaning
from .text import read_categories
from .themes import THEMES
from .vocabulary import denial, vocabulary_of
from .words import listed, shortened

USUAL_SIZE = 4
CLUES_A_TICK = 3
"""Clues that are proposed for each value that must be placed. Most are then dropped."""
MIXES = {
    "easy": {"match": 5, "mismatch": 4, "neither": 2, "order": 3, "beside": 2},
    "medium": {"match": 1, "mismatch": 2, "neither": 2, "either": 3, "order": 4, "beside": 3, "gap": 3, "pairs": 1},
    "hard": {"mismatch": 2, "apart": 1, "either": 4, "order": 4, "beside": 2, "gap": 2, "between": 1, "pairs": 3},
}
"""How often each sort of clue is proposed at each level."""
_OPENERS = ("whoever ", "neither ", "of ")


def chosen_categories(chance: Chance, theme: str | None, size: int | None, count: int | None) -> tuple[Category, ...]:
    """A theme's first two categories and some others, each cut down to `size` values. One's own is used whole."""
    is_built_in = theme is None or theme.strip().lower() in THEMES
    if theme is None:
        roomy = [text for text in THEMES.values() if all(len(each.values) >= (size or 0) for each in _pool(text))]
        pool = _pool(chance.pick(roomy or list(THEMES.values())))
    else:
        pool = _pool(THEMES.get(theme.strip().lower(), theme))
    fewest = min(len(category.values) for category in pool)
    size = (USUAL_SIZE if is_built_in else min(fewest, limits.LOGIC_VALUES)) if size is None else size
    count = (USUAL_SIZE if is_built_in else min(len(pool), limits.LOGIC_CATEGORIES)) if count is None else count
    if not (2 <= size <= fewest and 2 <= count <= len(pool)):
        has = f"n from 2 to {fewest}, and from 2 to {len(pool)} categories"
        raise InputError(f"the theme allows {has}; for more, give a larger theme of your own")
    kept = [0, 1, *sorted(chance.shuffled(range(2, len(pool)))[: count - 2])]
    categories = [_cut(chance, pool[at], size) for at in kept]
    for stop in range(len(categories)):
        check_together(categories[: stop + 1])
    return tuple(categories)


def _pool(theme: str) -> list[Category]:
    categories, others = read_categories(theme)
    if len(categories) < 2:
        raise InputError(f"a theme is {listed(list(THEMES), 'or')}, or two or more lines such as 'pet: cat, dog, fish'")
    for line, text in others:
        if line > categories[0][0]:
            raise InputError(f"a theme has only categories, and {shortened(text)} is not one", line)
    return [category for _, category in categories]


def _cut(chance: Chance, category: Category, size: int) -> Category:
    """Values that have an order stay next to each other, so that "just before" means what it seems to."""
    spare = len(category.values) - size
    if category.is_comparable:
        start = 0 if category.values[0] == "1" else chance.pick(range(spare + 1))
        return replace(category, values=category.values[start : start + size])
    kept = sorted(chance.shuffled(range(len(category.values)))[:size])
    return replace(category, values=tuple(category.values[at] for at in kept))


class Writer:
    """Writes true clues about a random solution. An *owner* is one row of that solution."""

    def __init__(self, chance: Chance, categories: tuple[Category, ...]) -> None:
        self._chance, self._categories, self._vocabulary = chance, categories, vocabulary_of(categories)
        self._size = len(categories[0].values)
        self._values = [chance.shuffled(range(self._size)) for _ in categories]
        self._scales = [at for at, category in enumerate(categories) if category.is_in_order]

    def clues(self, level: str) -> tuple[str, ...]:
        """Each goes through the reader, so one that a user's own names make ambiguous is never offered."""
        mix, found = MIXES[level], dict[object, str]()
        wanted = min(CLUES_A_TICK * self._size * (len(self._categories) - 1), limits.LOGIC_CLUES)
        for _ in range(6 * wanted):
            sort = self._chance.pick(list(mix), list(mix.values()))
            text = self._comparison(sort) if sort in ("order", "beside", "gap", "between") else self._statement(sort)
            try:
                if text and (clauses := meaning(self._categories, text)):
                    found.setdefault(clauses, f"{text[0].upper() if text.startswith(_OPENERS) else text[0]}{text[1:]}.")
            except InputError:
                continue
            if len(found) == wanted:
                break
        return tuple(found.values())

    def _statement(self, sort: str) -> str | None:
        chance = self._chance
        owner, other, third = (chance.shuffled(range(self._size)) * 2)[:3]
        order = chance.shuffled(range(len(self._categories)))
        one, two = sorted(order[:2])
        three, four = (chance.pick([at for at in order if at not in barred] or [two]) for barred in ([one], [one, two]))
        subject = self._subject(owner, one)
        if sort in ("match", "mismatch"):
            return f"{subject} {self._predicate(owner if sort == 'match' else other, two, sort == 'mismatch')}"
        if sort == "either":
            options = chance.shuffled([self._predicate(owner, two), self._predicate(other, three)])
            return f"{subject} either {options[0]} or {options[1]}"
        if sort == "pairs":
            left = self._subject(owner, one), self._subject(other, chance.pick([one, four]))
            right = chance.shuffled([self._predicate(owner, two), self._predicate(other, three)])
            is_telling = len({one, four} & {two, three}) == 0
            return f"of {left[0]} and {left[1]}, one {right[0]} and the other {right[1]}" if is_telling else None
        if self._size < 3:
            return None
        if sort == "neither":
            second = self._subject(other, one if four == two else four)
            return f"neither {subject} nor {second} {self._predicate(third, two)}"
        names = [self._subject(*each) for each in zip((owner, other, third), sorted(order[:3]), strict=False)]
        return f"{listed(names)} are all different"

    def _comparison(self, sort: str) -> str | None:
        chance, count = self._chance, 3 if sort == "between" else 2
        if not self._scales or self._size < count:
            return None
        scale = chance.pick(self._scales)
        category, others = self._categories[scale], [at for at in range(len(self._categories)) if at != scale]
        places = sorted(chance.shuffled(range(self._size))[:count])
        if sort == "beside":
            places[1] = places[0] + 1
        names = [self._subject(self._values[scale].index(place), chance.pick(others)) for place in places]
        verb = category.verb.split()[0] if category.verb else "is"
        ending = f" by {category.name}" if self._scales[1:] and verb == "is" else ""
        if sort == "between":
            first, last = chance.shuffled(names[::2])
            return f"{names[1]} {verb} somewhere between {first} and {last}{ending}"
        rising = chance.pick((False, True))
        phrase = self._phrase(sort, category, places, rising)
        return f"{names[rising]} {verb} {phrase} {names[not rising]}{ending}"

    def _phrase(self, sort: str, category: Category, places: list[int], rising: bool) -> str:
        """Numbers from 1 are a row of places, other numbers are amounts, and all else is told as a time."""
        amounts = category.quantities if min(category.steps, default=0) > 0 else None
        is_row = category.values[0] == "1" and category.steps == {1}
        is_amount = bool(amounts) and not is_row and amounts[0].unit != CLOCK  # type: ignore[index]
        words = ("less than", "more than") if is_amount else ("left of", "right of") if is_row else ("before", "after")
        if sort == "order":
            return f"{'somewhere ' * is_row}{words[rising]}"
        if amounts and not is_row and (is_amount or sort == "gap"):
            return f"{category.difference(amounts[places[1]].amount - amounts[places[0]].amount)} {words[rising]}"
        if places[1] - places[0] > 1:
            return f"{places[1] - places[0]} places {words[rising]}"
        return "next to" if is_row and self._chance.pick((False, True)) else f"just {words[rising]}"

    def _subject(self, owner: int, category: int) -> str:
        is_named = not self._categories[category].verb
        return self._name(owner, category) if is_named else f"whoever {self._predicate(owner, category)}"

    def _predicate(self, owner: int, category: int, negated: bool = False) -> str:
        verb = self._categories[category].verb or "is"
        if negated and denial(verb) is None:
            return f"is not {self._subject(owner, category)}"
        return f"{denial(verb) if negated else verb} {self._name(owner, category)}"

    def _name(self, owner: int, category: int) -> str:
        return self._vocabulary.name(Item(category, self._values[category][owner]))
