"""Fish: some rows can take a digit only in as many columns, which uses it up there. Rows and columns may be swapped."""

from collections.abc import Iterator

from .bit_sets import members, narrow_choices
from .layout import House
from .pattern import Pattern
from .pencil_marks import PencilMarks
from .words import Words


def fish(size: int, marks: PencilMarks) -> Iterator[Pattern]:
    """An X-wing has two rows, a swordfish three and a jellyfish four."""
    for bases, covers in marks.layout.crossings:
        cover_of = {cell: 1 << number for number, cover in enumerate(covers) for cell in cover.listed}
        covered = sum(cover.cells for cover in covers)
        for digit, places in enumerate(marks.places):
            lines = [
                (number, sum(map(cover_of.__getitem__, members(here))))
                for number, base in enumerate(bases)
                if 0 < (here := places & base.cells).bit_count() <= size and not here & ~covered
            ]
            for chosen, crossing in narrow_choices(lines, size, size):
                rows, columns = [bases[at] for at in members(chosen)], [covers[at] for at in members(crossing)]
                targets = sum(each.cells for each in columns) & ~sum(each.cells for each in rows)
                if targets & places:
                    yield _fish(digit, rows, columns, marks.among(targets, 1 << digit))


def _fish(digit: int, rows: list[House], columns: list[House], removed: dict[int, int]) -> Pattern:
    def say(w: Words) -> str:
        return (
            f"Each of {w.houses(rows)} needs {w.one(digit)}, and can only have it in {w.houses(columns, 'or')}. "
            f"That uses up the {w.digit(digit)} of {w.all_of((1 << len(columns)) - 1)} of those. {w.so_not(removed)}"
        )

    return Pattern(removed, say, places=[(row, digit) for row in rows], houses=columns)
