"""Almost locked sets: cells of one house with one digit more than they can hold, and a cell that takes one away.

With three cells in the set, this is the WXYZ-wing, and with four the VWXYZ-wing.
"""

from collections.abc import Iterator

from .bit_sets import members, narrow_choices, only
from .layout import House
from .pattern import Claim, Pattern, chained
from .pencil_marks import PencilMarks
from .words import Words

LARGEST_HOUSE = 16
"""With more open cells than this, a house has too many sets to try."""


def almost_locked_sets(size: int, marks: PencilMarks) -> Iterator[Pattern]:
    for house in marks.layout.houses:
        if size <= len(open_cells := marks.open_in(house)) <= LARGEST_HOUSE:
            for cells, digits in narrow_choices(open_cells, size, size + 1):
                yield from _with_wings(marks, house, cells, digits)


def _with_wings(marks: PencilMarks, house: House, cells: int, digits: int) -> Iterator[Pattern]:
    layout, places = marks.layout, marks.places
    seeing = {digit: layout.seeing(cells & places[digit]) & places[digit] & ~cells for digit in members(digits)}
    for taken, rivals in seeing.items():
        for wing in members(rivals & marks.bivalue & ~house.cells):
            if (kept := only(marks.digits[wing] ^ 1 << taken)) not in seeing:
                continue
            if targets := seeing[kept] & layout.peers[wing]:
                yield _wing(marks, house, cells, digits, Claim(wing, taken), targets)
            if taken < kept and seeing[kept] >> wing & 1:
                for digit in members(digits & ~marks.digits[wing]):
                    if seeing[digit]:
                        yield _locking_wing(marks, house, cells, digits, wing, digit)


def _opening(w: Words, house: House, cells: int, digits: int, wing: int) -> str:
    return (
        f"In {w.house(house)}, {w.cells(cells)} can only be {w.digits(digits, 'or')}, so they hold all but one of "
        f"those. {w.choice(wing)}."
    )


def _wing(marks: PencilMarks, house: House, cells: int, digits: int, supposed: Claim, targets: int) -> Pattern:
    """The wing has the one digit, or else it takes the other from the set, which then has the one."""
    wing, taken, _ = supposed
    kept = only(marks.digits[wing] ^ 1 << taken)
    losers, holders = cells & marks.places[taken], cells & marks.places[kept]

    def say(w: Words) -> str:
        return (
            f"{_opening(w, house, cells, digits, wing)} If it is {w.digit(taken)}, then {w.cells(losers)} cannot be, "
            f"so those {w.count(members(cells))} cells hold the {w.digit(kept)}. "
            f"So {w.cells(holders | 1 << wing, 'or')} is {w.digit(kept)}. "
            f"{w.seen_by(targets, holders | 1 << wing, kept)}"
        )

    return Pattern(
        marks.among(targets, 1 << kept),
        say,
        cells=cells | 1 << wing,
        houses=[house],
        rivals=[(1 << wing, losers), (targets, holders | 1 << wing)],
        links=[link for cell in members(losers) for link in chained(supposed, Claim(cell, taken, False))],
    )


def _locking_wing(marks: PencilMarks, house: House, cells: int, digits: int, wing: int, digit: int) -> Pattern:
    """Whichever digit the wing has, it takes that one from the set, which then has all the others."""
    holders = cells & marks.places[digit]
    targets = marks.layout.seeing(holders) & marks.places[digit] & ~cells
    losers = marks.among(cells, marks.digits[wing])

    def say(w: Words) -> str:
        return (
            f"{_opening(w, house, cells, digits, wing)} Either way it takes that one from them, so "
            f"{w.cells(holders, 'or')} is {w.digit(digit)}. {w.seen_by(targets, holders, digit)}"
        )

    return Pattern(
        marks.among(targets, 1 << digit),
        say,
        cells=cells | 1 << wing,
        houses=[house],
        rivals=[(1 << wing, sum(1 << cell for cell in losers)), (targets, holders)],
        links=[(Claim(wing, each), Claim(cell, each, False)) for cell in losers for each in members(losers[cell])],
    )
