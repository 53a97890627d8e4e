"""Reasons from the size of a small island: a cell that all its shapes cover, one that none does, or a plain count."""

from collections.abc import Sequence

from puzzlekit.backends.engine import Constraint
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import spoken

from .reason import Reason, saying


def reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    """For the table of an island's shapes."""
    if not (cells := _size_in_words(state, constraint)):
        return None
    is_covered = variable is not None and left[0]
    fits = "still fits" if variable is None else "that still fits reaches there"
    said = f"It must have {cells}, and {'every' if is_covered else 'no'} such piece {fits}."
    return Reason("common-cell" if is_covered else "out-of-reach", (constraint.member,), saying(said), witness=cells)


def with_size(state: State, constraint: Constraint, found: Reason) -> Reason:
    """Where other rules have narrowed a size, and the constraint only counts the cells, the reason gives that size."""
    if constraint.member >= 0 or not (cells := _size_in_words(state, constraint)):
        return found
    return found._replace(detail=saying(f"The piece there must have {cells}."), witness=constraint)


def _size_in_words(state: State, constraint: Constraint) -> str | None:
    if len(found := constraint.scope & state.reasoner.island_sizes) != 1:
        return None
    sizes = tuple(state.values(*found))
    return f"{spoken(sizes).removeprefix('any of ')} cell{'s' * (sizes != (1,))}"
