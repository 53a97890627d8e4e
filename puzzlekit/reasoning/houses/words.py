"""A player's words for the cells, digits and houses that a technique speaks of."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from itertools import product

from puzzlekit.model.places import Cell
from puzzlekit.reasoning.wording import Wording, listed, sentence

from .bit_sets import members, only, set_of
from .layout import House
from .pencil_marks import PencilMarks

MOST_WORDS = 80
"""In one step."""
LISTED_CELLS = 4
"""A group with no name is called by its cells if it has no more than this."""
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Words:
    """Digits are named as the values of the cell `example` are."""

    def __init__(self, wording: Wording, marks: PencilMarks, example: int) -> None:
        self.wording, self._marks, self._base = wording, marks, marks.layout.base
        self._block = wording.model._block_of(example)

    # Names.

    def cell(self, cell: int) -> str:
        return self.wording.place(cell)

    def cells(self, cells: int, joint: str = "and") -> str:
        return listed(map(self.cell, members(cells)), joint)

    def digit(self, digit: int) -> str:
        return str(self._block.shown(digit + self._base))

    def digits(self, digits: int, joint: str = "and") -> str:
        """More than three numbers in a row are told by their ends."""
        names = list(map(self.digit, members(digits)))
        if len(names) > 3 and not self._block.names and not digits & digits + (digits & -digits):
            return f"{'any of ' if joint == 'or' else ''}{names[0]} to {names[-1]}"
        return listed(names, joint)

    def one(self, digit: int) -> str:
        """A number with its article, as in "an 8", or a value's name."""
        name = self.digit(digit)
        return name if self._block.names else f"an {name}" if name in ("11", "18") or name[0] == "8" else f"a {name}"

    def name_of(self, house: House) -> str | None:
        """The subject of its rule, or else the row, the column or the block that it fills."""
        if len(house.rules) == 1 and (subject := self.wording.subject(house.rules[0], house.listed)):
            return subject
        block = self.wording.model._block_of(house.listed[0])
        if len(block.shape) != 2 or house.listed[-1] >= block.stop:
            return None
        cells = [Cell(*block.index(cell)) for cell in house.listed]
        if list(map(str, cells)) != list(map(self.cell, house.listed)):
            return None  # the player does not know these by row and column
        rows, cols = (range(first, last + 1) for first, last in zip(cells[0], cells[-1], strict=True))
        if len(cells) < 3 or cells != list(product(rows, cols)):
            return None
        if (len(rows), len(cols)) == (1, block.shape[1]):
            return f"row {rows.stop}"
        if (len(rows), len(cols)) == (block.shape[0], 1):
            return f"column {cols.stop}"
        return f"the block {cells[0]}–{cells[-1]}" if house.rules[1:] else None

    def house(self, house: House) -> str:
        if name := self.name_of(house):
            return name
        if len(house.listed) <= (2 * LISTED_CELLS if house.rules[1:] else LISTED_CELLS):  # no rule names its cells
            return f"the group of {self.cells(house.cells)}"
        return f"the group from {self.cell(house.listed[0])} to {self.cell(house.listed[-1])}"

    def houses(self, houses: Iterable[House], joint: str = "and") -> str:
        return together(list(map(self.house, houses)), joint)

    def count(self, things: Sized) -> str:
        return _COUNTS[len(things)] if len(things) < len(_COUNTS) else str(len(things))

    def all_of(self, bits: int) -> str:
        return "both" if bits.bit_count() == 2 else f"all {self.count(members(bits))}"

    def sharing(self, house: House | None) -> str:
        """Why some cells differ, if there is a short way to say so."""
        return f", being in {name}" if house and (name := self.name_of(house)) else ""

    # Statements.

    def has(self, cell: int, digit: int) -> str:
        return self.wording.has(cell, digit + self._base)

    def lacks(self, cell: int, digit: int) -> str:
        return self.ruled_out({cell: 1 << digit})

    def choice(self, cell: int) -> str:
        return sentence(f"{self.cell(cell)} is {self.digits(self._marks.digits[cell], 'or')}")[:-1]

    def ruled_out(self, removed: Mapping[int, int]) -> str:
        """Cells that lose the same digits are listed together."""
        losers: dict[int, int] = {}
        for cell, digits in sorted(removed.items()):
            losers[digits] = losers.get(digits, 0) | 1 << cell
        clauses = [
            f"{self.cells(cells)} {'is' if cells.bit_count() == 1 else 'are'} not {self.digits(digits, 'or')}"
            for digits, cells in losers.items()
        ]
        return "; ".join(clauses)

    def so_not(self, removed: Mapping[int, int]) -> str:
        return f"So {self.ruled_out(removed)}."

    def so_no_other(self, removed: Mapping[int, int], digits: int) -> str:
        """As `so_not`, but shorter where many cells lose different ones of the same digits."""
        if len(set(removed.values())) <= 2:
            return self.so_not(removed)
        return f"So {self.cells(set_of(removed))} cannot be {self.digits(digits, 'or')}."

    def seen_by(self, targets: int, holders: int, digit: int) -> str:
        """One of the holders has the digit, so the targets have not."""
        rivals = self.cell(only(holders)) if holders.bit_count() == 1 else self.all_of(holders)
        subject = "it is" if targets.bit_count() == 1 else "they are"
        return sentence(f"{self.cells(targets)} must differ from {rivals}, so {subject} not {self.digit(digit)}")


def together(names: Sequence[str], joint: str = "and") -> str:
    """List names, so that "row 1" and "row 4" become "rows 1 and 4"."""
    nouns, _, numbers = zip(*(name.rpartition(" ") for name in names), strict=True)
    if names[1:] and len(set(nouns)) == 1 and nouns[0] in ("row", "column", "box", "region"):
        plural = "boxes" if nouns[0] == "box" else f"{nouns[0]}s"
        return f"{plural if joint == 'and' else nouns[0]} {listed(numbers, joint)}"
    return listed(names, joint)
