"""What a technique finds: the candidates that it removes, what it rests on, and how to say why."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from .layout import House
from .pencil_marks import PencilMarks
from .words import Words


class Claim(NamedTuple):
    """That a cell has a digit, or has not."""

    cell: int
    digit: int
    holds: bool = True


@dataclass
class Pattern:
    removed: dict[int, int]
    """The digits that each cell loses."""
    say: Callable[[Words], str]
    """Makes the whole text of the step. A grade needs none, so it is only made on demand."""
    cells: int = 0
    """The cells of which the reason uses that they have no other candidates."""
    places: Sequence[tuple[House, int]] = ()
    """The houses and digits of which the reason uses that the digit has no other places there."""
    houses: Sequence[House] = ()
    """Further houses whose cells the reason needs to differ."""
    rivals: Sequence[tuple[int, int]] = ()
    """Pairs of sets of cells, where the reason needs each cell of one to differ from each of the other."""
    rules: Sequence[int] = ()
    """Further rule members that it rests on."""
    marked: int = 0
    """Further cells to look at."""
    pencilled: Mapping[int, int] = field(default_factory=dict)
    """Further candidates to show."""
    links: Sequence[tuple[Claim, Claim]] = ()
    """A chain, in which each second claim follows from the first."""
    placed: Claim | None = None
    size: int = 0
    """What makes one use of a technique harder than another, such as the number of links."""


Finder: TypeAlias = Callable[[PencilMarks], Iterator[Pattern]]


def chained(*claims: Claim) -> list[tuple[Claim, Claim]]:
    return list(pairwise(claims))
