"""The sums and the given digits, and what each must be like."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from puzzlekit import Cell, InputError
from puzzlekit.formats import checked_clues, checked_number

Way = Literal["across", "down"]

DIGITS = range(1, 10)


class Clue(NamedTuple):
    wall: Cell
    way: Way
    total: int


def checked_sums(clues: Iterable[Clue], runs: Iterable[tuple[Cell, Way, tuple[Cell, ...]]]) -> tuple[Clue, ...]:
    """Each belongs to a run of its own, and no run is too long for its digits to differ."""
    checked = sorted({Clue(Cell(*wall), way, total) for wall, way, total in clues})
    unclued = {(wall, way): run for wall, way, run in runs}
    for (_, way), run in unclued.items():
        if len(run) > len(DIGITS):
            raise InputError(f"the run {way} from {run[0]} has {len(run)} cells, but there are only 9 digits")
    for wall, way, total in checked:
        checked_number(total, range(1, sum(DIGITS) + 1), f"the {way} sum at {wall}")
        if min(wall) < 0 or not unclued.pop((wall, way), None):  # a run at the edge has no wall before it
            raise InputError(f"the {way} sum at {wall} has no run of its own; sums are written down\\across")
    return tuple(checked)


def checked_digits(
    givens: Iterable[tuple[Cell, int]], shape: tuple[int, int], walls: Iterable[Cell]
) -> tuple[tuple[Cell, int], ...]:
    checked = checked_clues(givens, shape, DIGITS, "given")
    if walled := set(walls).intersection(dict(checked)):
        raise InputError(f"{min(walled)} is a wall, and cannot hold a digit")
    return checked
