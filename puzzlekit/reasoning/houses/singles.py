"""Singles: a digit with one place left in a house, and a cell with one digit left. The easiest come first."""

from collections.abc import Iterator

from puzzlekit.reasoning.wording import listed, sentence

from .bit_sets import members, only, set_of
from .grounds import gone_from, grounds_for
from .layout import House
from .pattern import Claim, Pattern
from .pencil_marks import PencilMarks
from .words import Words, together

NAMED_HOUSES, NAMED_VALUES, NAMED_CELLS = 4, 3, 8
"""The most that a reason lists one by one."""


def hidden_singles(marks: PencilMarks) -> Iterator[Pattern]:
    """A house with fewer open cells is easier to look through."""
    houses = [(size, house) for house in marks.layout.houses if (size := (house.cells & marks.open).bit_count())]
    placed = 0
    for size, house in sorted(houses, key=lambda each: (not each[1].is_full, each[0])):
        places = [(digit, here) for digit, all_over in enumerate(marks.places) if (here := all_over & house.cells)]
        # A house with a digit to spare need not take any one of them.
        for digit, here in places if len(places) == size else ():
            if (
                here.bit_count() == 1
                and not here & placed
                and (house.is_full or marks.digits[only(here)] != 1 << digit)
            ):
                placed |= here
                yield _hidden(marks, house, Claim(only(here), digit), set_of(each for each, _ in places))


def naked_singles(marks: PencilMarks) -> Iterator[Pattern]:
    for cell in members(marks.open):
        if marks.digits[cell].bit_count() == 1:
            yield _naked(marks, cell)


def _hidden(marks: PencilMarks, house: House, claim: Claim, left: int) -> Pattern:
    cell, digit, _ = claim
    others = house.cells & marks.open ^ 1 << cell

    def say(w: Words) -> str:
        name, rule = w.name_of(house), w.wording.rule(house.rules[0])
        if w.wording.phrase(cell, (digit + marks.layout.base,), False):
            return sentence(f"{w.has(cell, digit)}: nothing else can take that choice, and {rule}")
        if name or house.rules[1:]:
            why = f"it is the only place for {w.one(digit)} in {w.house(house)}"
        elif w.wording.is_on_board(cell):
            why = f"it is the only place for {w.one(digit)} under the rule that {rule}"
        else:
            why = f"nothing else can be {w.digit(digit)}, and {rule}"
        text = sentence(f"{w.has(cell, digit)}: {why}")
        if not house.is_full and w.wording.is_on_board(cell):
            return f"{text} Its open cells have only {w.digits(left)} to share, so each of those is needed."
        if not house.is_full:
            return f"{text} Those that are still open have only {w.digits(left)} to share, so each is needed."
        if earlier := grounds_for(marks, gone_from(marks, 0, [(house, digit)])).earlier:
            is_brief = w.wording.is_on_board(cell) and len(earlier) <= NAMED_CELLS
            losers = w.cells(set_of(each for each, _ in earlier)) if is_brief else "the other places"
            return f"{text} It was ruled out of {losers} earlier."
        return text

    read = 0 if house.is_full else others | 1 << cell
    return Pattern({}, say, read, [(house, digit)], placed=claim, marked=house.cells, size=others.bit_count())


def _naked(marks: PencilMarks, cell: int) -> Pattern:
    digit = only(marks.digits[cell])

    def say(w: Words) -> str:
        houses, placed, earlier = grounds_for(marks, gone_from(marks, 1 << cell, ()))
        names = [w.name_of(house) or "" for house in sorted(houses, key=lambda house: house.rules)]
        if all(names) and len(names) <= NAMED_HOUSES:
            taken = f"in {together(names, 'or')}" if names else ""
        elif len(houses) == 1 and not houses[0].rules[1:]:
            taken = f"taken ({w.wording.rule(houses[0].rules[0])})"
        else:
            taken = f"in {w.cells(placed, 'or')}, from which it must differ"
        reasons = []
        if len(earlier) > NAMED_VALUES:
            fate = f"is already {taken}, or was" if houses else "was"
            reasons.append(f"every other value that it could take {fate} ruled out earlier")
        elif earlier:
            struck = set_of(each for _, each in earlier)
            reasons.append(f"{w.digits(struck)} {'was' if len(earlier) == 1 else 'were'} ruled out earlier")
        if houses and len(earlier) <= NAMED_VALUES:
            reasons.append(f"every other value that it could take is already {taken}")
        if w.wording.phrase(cell, (digit + marks.layout.base,), False) or not reasons:
            rules = listed(dict.fromkeys(w.wording.rule(house.rules[0]) for house in houses)) if houses else ""
            reasons = [f"that is the only choice left{rules and ', since '}{rules}"]
        return sentence(f"{w.has(cell, digit)}: {', and '.join(reasons)}")

    return Pattern({}, say, cells=1 << cell, placed=Claim(cell, digit))
