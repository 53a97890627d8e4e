"""What a technique finds, and the interface by which a finder joins the solving loop."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from . import probing_layout as on

if TYPE_CHECKING:
    from .state import Reasoner, State
    from .wording import Wording

Candidate: TypeAlias = tuple[int, int]
"""A variable and one of its values."""


class Literal(NamedTuple):
    """A variable has a value, or has not."""

    variable: int
    value: int
    holds: bool


Supposition: TypeAlias = tuple[Literal, ...]


def assuming(supposed: Supposition) -> list[int]:
    """The script that makes the literals true."""
    return [word for each, value, holds in supposed for word in (on.ASSUME if holds else on.REMOVE, each, value)]


@dataclass(frozen=True, eq=False)
class Finding:
    """One use of a technique. All that it places or removes must be new to the state in which it was found."""

    technique: str
    words: Callable[["Wording", str], str | Sequence[str]]
    """Given the conclusion as a clause ("r1c1 is not 4"), the text of the step. Several texts make several steps."""
    placed: Sequence[Candidate] = ()
    removed: Sequence[Candidate] = ()
    absent: Collection[Candidate] = ()
    """The candidates that it needs to be gone. A hint tells the earlier findings that removed any of them."""
    members: Sequence[int] = ()
    """The rule members that it uses."""
    involved: Collection[int] = ()
    """The variables to point at."""
    candidates: Collection[Candidate] = ()
    """Those that a picture pencils in."""
    links: Sequence[tuple[Literal, Literal]] = ()
    """A chain, for a picture's arrows: in each pair the second follows from the first."""
    grounds: Callable[[], Sequence[int]] | None = None
    """More members that it uses, if those take work to find."""
    size: int = 0
    """How much a player must take in, such as the links of a chain. A hint prefers less, and a score grows with it."""
    ways: Sequence[Supposition] = ()
    """If it is shown by cases, those. `words` then says what they are ways to do."""


Finder: TypeAlias = Callable[["State"], Iterable[Finding]]
"""It gives the uses of one technique in a state, which it must leave as it is. It may stop after the easiest few.

It is called only when all easier techniques are stuck. A finder that is rated under 1 is called only to name and tell
steps. Each value of `state.placed` has then been struck from its all-different groups, and nothing has followed from
that, so a variable with one candidate may be still to place.
"""

FinderSource: TypeAlias = Callable[["Reasoner"], Mapping[str, Finder]]
"""It is called once for a program, and gives a finder for each of its techniques that can apply to that program."""
