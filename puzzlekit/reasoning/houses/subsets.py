"""Naked and hidden subsets: in one house, so many cells and as many digits belong to each other."""

from collections.abc import Iterator

from .bit_sets import members, narrow_choices
from .layout import House
from .pattern import Pattern
from .pencil_marks import PencilMarks
from .words import Words


def naked_subsets(size: int, marks: PencilMarks) -> Iterator[Pattern]:
    """Cells that have only as many digits between them use those up."""
    for house in marks.layout.houses:
        # The rest of a full house is a hidden subset that removes the same, and the smaller of the two is easier.
        if (house.cells & marks.open).bit_count() >= (2 * size if house.is_full else size + 1):
            for cells, digits in narrow_choices(marks.open_in(house), size, size):
                if removed := marks.among(house.cells & ~cells, digits):
                    yield _naked(house, cells, digits, removed)


def hidden_subsets(size: int, marks: PencilMarks) -> Iterator[Pattern]:
    """Digits that have only as many places between them fill those."""
    for house in marks.layout.full:
        if (house.cells & marks.open).bit_count() > 2 * size:
            places = [(digit, here) for digit, all_over in enumerate(marks.places) if (here := all_over & house.cells)]
            for digits, cells in narrow_choices(places, size, size):
                if removed := marks.among(cells, ~digits):
                    yield _hidden(house, cells, digits, removed)


def _naked(house: House, cells: int, digits: int, removed: dict[int, int]) -> Pattern:
    def say(w: Words) -> str:
        return (
            f"In {w.house(house)}, {w.cells(cells)} can only be {w.digits(digits, 'or')}, so between them they use up "
            f"{w.all_of(digits)}. {w.so_no_other(removed, digits)}"
        )

    return Pattern(removed, say, cells=cells, houses=[house])


def _hidden(house: House, cells: int, digits: int, removed: dict[int, int]) -> Pattern:
    def say(w: Words) -> str:
        return (
            f"In {w.house(house)}, {w.digits(digits)} can only go in {w.cells(cells)}, so they fill {w.all_of(cells)}. "
            f"{w.so_not(removed)}"
        )

    return Pattern(removed, say, places=[(house, digit) for digit in members(digits)])
