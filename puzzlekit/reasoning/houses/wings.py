"""Wings: three or four cells of which one must have a certain digit, so a cell that sees them all cannot have it."""

from collections.abc import Iterator
from itertools import combinations

from .bit_sets import members, only
from .layout import House
from .pattern import Claim, Pattern, chained
from .pencil_marks import PencilMarks
from .words import Words


def pivot_wings(size: int, marks: PencilMarks) -> Iterator[Pattern]:
    """The pivot sees a cell that is x or z, and one that is y or z. It is x or y itself or, in an XYZ-wing, z too."""
    peers, digits = marks.layout.peers, marks.digits
    for pivot in members(marks.open):
        if (own := digits[pivot]).bit_count() != size:
            continue
        near = [cell for cell in members(peers[pivot] & marks.bivalue) if (digits[cell] & own).bit_count() == size - 1]
        for one, other in combinations(near, 2):
            shared = digits[one] & digits[other]
            if shared.bit_count() == 1 and digits[one] ^ digits[other] == own & ~shared:
                holders = 1 << one | 1 << other | (1 << pivot if own & shared else 0)
                if targets := marks.layout.seeing(holders) & marks.places[only(shared)]:
                    yield _pivot_wing(marks, pivot, (one, other), holders, targets)


def w_wings(marks: PencilMarks) -> Iterator[Pattern]:
    """Two cells are each x or z. If both were x, some house would have no place for an x."""
    peers, digits = marks.layout.peers, marks.digits
    for one, other in combinations(members(marks.bivalue), 2):
        if digits[one] != digits[other] or peers[one] >> other & 1:
            continue
        for kept in members(digits[one]):
            if targets := peers[one] & peers[other] & marks.places[kept]:
                for house, places in marks.needs[only(digits[one] ^ 1 << kept)]:
                    if not places & ~(peers[one] | peers[other]) and places & peers[one] and places & ~peers[one]:
                        yield _w_wing(marks, (one, other), kept, house, targets)
                        break


def _pivot_wing(marks: PencilMarks, pivot: int, wings: tuple[int, int], holders: int, targets: int) -> Pattern:
    shared = only(marks.digits[wings[0]] & marks.digits[wings[1]])
    cases = [(wing, only(marks.digits[wing] ^ 1 << shared)) for wing in wings]

    def say(w: Words) -> str:
        told = [
            f"If it is {w.digit(digit)}, then {w.cell(wing)}, which is {w.digits(marks.digits[wing], 'or')}, must be "
            f"{w.digit(shared)}."
            for wing, digit in cases
        ]
        return (
            f"{w.choice(pivot)}. {' '.join(told)} So {w.cells(holders, 'or')} is {w.digit(shared)}. "
            f"{w.seen_by(targets, holders, shared)}"
        )

    pair = 1 << wings[0] | 1 << wings[1]
    return Pattern(
        marks.among(targets, 1 << shared),
        say,
        cells=pair | 1 << pivot,
        rivals=[(1 << pivot, pair), (targets, holders)],
        links=[
            link
            for wing, digit in cases
            for link in chained(Claim(pivot, digit), Claim(wing, digit, False), Claim(wing, shared))
        ],
    )


def _w_wing(marks: PencilMarks, wings: tuple[int, int], kept: int, house: House, targets: int) -> Pattern:
    one, other = wings
    pair, digit = 1 << one | 1 << other, only(marks.digits[one] ^ 1 << kept)
    places = marks.places[digit] & house.cells
    ours = places & marks.layout.peers[one]

    def say(w: Words) -> str:
        return (
            f"{w.cells(pair)} are each {w.digits(marks.digits[one], 'or')}. The {w.digit(digit)} of {w.house(house)} "
            f"is in {w.cells(ours, 'or')}, which makes {w.cell(one)} {w.one(kept)}, or in "
            f"{w.cells(places ^ ours, 'or')}, which makes {w.cell(other)} {w.one(kept)}. "
            f"{w.seen_by(targets, pair, kept)}"
        )

    sides = [(1 << one, ours), (1 << other, places ^ ours)]
    return Pattern(
        marks.among(targets, 1 << kept),
        say,
        cells=pair,
        places=[(house, digit)],
        size=3,  # it is a chain of three strong links
        rivals=[*sides, (targets, pair)],
        links=[
            link
            for wing, cells in sides
            for link in chained(Claim(only(cells), digit), Claim(only(wing), digit, False), Claim(only(wing), kept))
        ],
    )
