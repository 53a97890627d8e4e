"""Fish: some rows can take a digit only in as many columns, which uses it up there. Rows and columns may be swapped."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from .bit_sets import members, narrow_choices, set_of
from .layout import House
from .pattern import Pattern
from .pencil_marks import PencilMarks
from .words import Words


def fish(size: int, marks: PencilMarks) -> Iterator[Pattern]:
    """An X-wing has two rows, a swordfish three and a jellyfish four."""
    for bases, covers in marks.layout.crossings:
        crossed = _crossed(tuple(cover.cells for cover in covers))
        for digit, places in enumerate(marks.places):
            lines = [
                (number, met)
                for number, base in enumerate(bases)
                if 0 < (here := places & base.cells).bit_count() <= size and (met := crossed(here))
            ]
            for chosen, crossing in narrow_choices(lines, size, size):
                rows, columns = [bases[at] for at in members(chosen)], [covers[at] for at in members(crossing)]
                targets = sum(each.cells for each in columns) & ~sum(each.cells for each in rows)
                if targets & places:
                    yield _fish(digit, rows, columns, marks.among(targets, 1 << digit))


@lru_cache(maxsize=16)
def _crossed(covers: tuple[int, ...]) -> Callable[[int], int]:
    """From some cells to the numbers of the covers that they lie in, or to none if a cell lies in no cover."""

    @lru_cache(maxsize=2**12)
    def crossed(cells: int) -> int:
        return 0 if cells & ~sum(covers) else set_of(number for number, cover in enumerate(covers) if cover & cells)

    return crossed


def _fish(digit: int, rows: list[House], columns: list[House], removed: dict[int, int]) -> Pattern:
    def say(w: Words) -> str:
        return (
            f"Each of {w.houses(rows)} needs {w.one(digit)}, and can only have it in {w.houses(columns, 'or')}. "
            f"That uses up the {w.digit(digit)} of {w.all_of((1 << len(columns)) - 1)} of those. {w.so_not(removed)}"
        )

    return Pattern(removed, say, places=[(row, digit) for row in rows], houses=columns)
