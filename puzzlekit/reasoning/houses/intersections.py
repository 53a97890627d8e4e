"""Locked candidates: a house must take a digit, so a cell that sees all of its places there cannot have it."""

from collections.abc import Iterator

from .bit_sets import members
from .layout import House
from .pattern import Pattern
from .pencil_marks import PencilMarks
from .words import Words


def locked_candidates(marks: PencilMarks) -> Iterator[Pattern]:
    layout = marks.layout
    for digit, needs in enumerate(marks.needs):
        for house, places in needs:
            if not (targets := layout.seeing(places) & marks.places[digit]):
                continue
            for other in layout.houses_of[members(places)[0]]:
                if not places & ~other.cells and targets & other.cells:
                    yield _locked(marks, digit, house, targets & other.cells, other)
                    targets &= ~other.cells
            if targets:
                yield _locked(marks, digit, house, targets, None)


def _locked(marks: PencilMarks, digit: int, house: House, targets: int, other: House | None) -> Pattern:
    places, removed = marks.places[digit] & house.cells, marks.among(targets, 1 << digit)

    def say(w: Words) -> str:
        opening = f"The {w.digit(digit)} of {w.house(house)} can only go in {w.cells(places, 'or')}"
        if other is None:
            return f"{opening}. {w.seen_by(targets, places, digit)}"
        return f"{opening}, {w.all_of(places)} of which are in {w.house(other)} too. {w.so_not(removed)}"

    return Pattern(
        removed,
        say,
        places=[(house, digit)],
        houses=[other] if other else (),
        rivals=() if other else [(targets, places)],
    )
