"""Where no technique makes progress, find a value that all solutions share by trying cases."""

from collections.abc import Sequence

from puzzlekit.model.blocks import Ints

from . import probing_layout as on
from .deductions import Deduction
from .findings import Candidate, Literal, Supposition, assuming
from .moves import Case, Split, following
from .mus import shrink
from .oracle import Oracle
from .splits import checked
from .state import State
from .wording import Change

FEW_MEMBERS = 40
"""With no more rule members than this, a search names only those that it needs."""
TRIED = 10
"""The wrong values that are tried for a split that is short enough to list."""
COMPARED = 16
"""Under one of those, the refuted values that are compared as the next case."""
MOST_CASES = 6


class CaseSplits:
    """`solution` is any one that the positions have."""

    def __init__(self, oracle: Oracle, solution: Ints) -> None:
        self._oracle, self._solution = oracle, solution
        self._free: set[int] = set()
        """Answers on which two solutions are known to differ."""

    def listed(self, state: State, wanted: Sequence[int]) -> Split | None:
        """Remove a value of a `wanted` variable by a few cases, each of which fails by single rules.

        The state must be stuck. The values from which the most follows are the likeliest to fail.
        """
        narrow = (each for each in wanted if each not in self._free and each not in state.engine.wide)
        wrong = [(each, value) for each in narrow for value in state.values(each) if value != self._solution[each]]
        wrong.sort(key=lambda each: _left_open(state, (Literal(each[0], each[1], True),)))
        best: list[Supposition] = []
        for candidate in wrong[:TRIED]:
            best = _cases(state, candidate, len(best) - 1 if best else MOST_CASES) or best
        if not best:
            return None
        variable, value, _ = best[0][0]
        split = Split(variable, value, tuple(Case(each, tuple(following(state, each)[0])) for each in best))
        return checked(state, split)

    def searched(self, state: State, wanted: Sequence[int]) -> Deduction | None:
        """Place one of the `wanted` variables, if any is forced, on the word of a search. The state must be new."""
        for variable in sorted(wanted, key=lambda each: len(state.values(each))):
            if variable in self._free:
                continue
            unlike, members = (variable, int(self._solution[variable])), self._oracle.members
            if (other := self._oracle.solution(state.placed, unlike=unlike)) is not None:
                self._free.update((other != self._solution).nonzero()[0].tolist())
                continue
            if len(members) <= FEW_MEMBERS:
                members = shrink(members, lambda fewer: self._oracle.refutes_quickly(state.placed, fewer, unlike))  # noqa: B023
            values = state.values(variable)
            others = tuple(each for each in values if each != unlike[1]) if len(values) <= MOST_CASES + 1 else ()
            return Deduction("search", "case-split", [Change(variable, unlike[1:], others)], members)
        return None


def _cases(state: State, wrong: Candidate, most: int) -> list[Supposition]:
    """Each case has the wrong value, and denies what those before it added. All but the last add one more value."""
    denied: list[Literal] = []
    supposed = Literal(*wrong, True)
    while _left_open(state, (supposed, *denied)) >= 0:
        if len(denied) + 2 > most or not (refuted := _refuted(state, (supposed, *denied))):
            return []
        denied.append(min(refuted, key=lambda each: _left_open(state, (supposed, *denied, each))))

    def cases(some: list[Literal]) -> list[Supposition]:
        inner = ((supposed, *some[:at], each._replace(holds=True)) for at, each in enumerate(some))
        return [*inner, (supposed, *some)]

    return cases(shrink(denied, lambda fewer: all(_left_open(state, case) < 0 for case in cases(fewer))))


def _refuted(state: State, supposed: Supposition) -> list[Literal]:
    """The denials of the values that probing refutes most easily under a supposition."""
    mark = state.checkpoint()
    state.play(assuming(supposed))
    state.settle()
    found = sorted(state.refutations(on.LONG, on.MOST_ROUNDS[on.LONG])[1].tolist(), key=lambda row: row[on.EFFORT])
    state.undo(mark)
    return [Literal(each, value, False) for each, value, _ in found[:COMPARED] if each not in state.engine.wide]


def _left_open(state: State, supposed: Supposition) -> int:
    """How many answers single rules leave open under a supposition, or -1 if they refute it."""
    mark = state.checkpoint()
    state.play(assuming(supposed))
    count = -1 if state.settle() == on.BROKEN else len(state.open_answers())
    state.undo(mark)
    return count
