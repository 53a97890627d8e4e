"""The candidates of one position, as the bit sets that the techniques read."""

from functools import cached_property

from .bit_sets import members, only, set_of
from .layout import House, Layout


class PencilMarks:
    """`digits` has the candidates of each cell. The digit of each cell in `placed` is struck from its peers here."""

    def __init__(self, layout: Layout, digits: list[int], placed: int) -> None:
        self.layout, self.digits, self.placed = layout, digits, placed
        self.open = layout.all_cells & ~placed
        self.holders = [0] * layout.span
        """For each digit, the cells in which it is placed."""
        self.places = [0] * layout.span
        """For each digit, the open cells that have it as a candidate."""
        barred = [0] * layout.span
        for cell in members(placed):
            digit = only(digits[cell])
            self.holders[digit] |= 1 << cell
            barred[digit] |= layout.peers[cell]
        for cell in members(self.open):
            for digit in members(digits[cell]):
                if barred[digit] >> cell & 1:
                    digits[cell] ^= 1 << digit
                else:
                    self.places[digit] |= 1 << cell

    @cached_property
    def bivalue(self) -> int:
        """The cells with exactly two candidates."""
        return set_of(cell for cell in members(self.open) if self.digits[cell].bit_count() == 2)

    @cached_property
    def needs(self) -> list[list[tuple[House, int]]]:
        """For each digit, the houses that must still take it, each with its places there."""
        full = self.layout.full
        return [[(house, here) for house in full if (here := places & house.cells)] for places in self.places]

    @cached_property
    def conjugates(self) -> list[list[tuple[House, int, int]]]:
        """For each digit, the pairs of cells that are its only two places in a house."""
        found = []
        for needs in self.needs:
            pairs = {places: house for house, places in reversed(needs) if places.bit_count() == 2}
            found.append([(house, only(places & -places), only(places)) for places, house in sorted(pairs.items())])
        return found

    def open_in(self, house: House) -> list[tuple[int, int]]:
        """The house's open cells, each with its candidates."""
        return [(cell, self.digits[cell]) for cell in house.listed if self.open >> cell & 1]

    def among(self, cells: int, digits: int) -> dict[int, int]:
        """For each of the open cells that has any of the digits, which of them it has."""
        return {cell: held for cell in members(cells & self.open) if (held := self.digits[cell] & digits)}
