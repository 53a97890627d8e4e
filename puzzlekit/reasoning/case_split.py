"""Where no technique makes progress, find a value that all solutions share by trying cases."""

from collections.abc import Iterator, Sequence

from puzzlekit.model.blocks import Ints

from . import probing_layout as on
from .deductions import Deduction
from .findings import Candidate
from .mus import shrink
from .oracle import Oracle
from .state import State
from .wording import Change

FEW_MEMBERS = 40
"""With no more rule members than this, a split names only those that it needs."""
TRIED = 8
"""The variables that are tried for a split whose every case fails by single rules."""
LISTED_CASES = 6

Case = tuple[list[Candidate], int | None]


class CaseSplits:
    """`solution` is any one that the positions have."""

    def __init__(self, oracle: Oracle, solution: Ints) -> None:
        self._oracle, self._solution = oracle, solution
        self._free: set[int] = set()
        """Answers on which two solutions are known to differ."""

    def easiest(self, state: State, wanted: Sequence[int]) -> Deduction | None:
        """Place one of the `wanted` variables, if any is forced. The state must be a new one."""
        state.settle()
        wanted = sorted((each for each in wanted if each not in self._free), key=lambda each: len(state.values(each)))
        best: tuple[int, list[Case]] | None = None
        for tried, variable in enumerate(self._forced(state, wanted), 1):
            cases = self._cases(state, variable)
            if best is None or _weight(cases) < _weight(best[1]):
                best = variable, cases
            if tried == TRIED or all(member is not None for _, member in cases):
                break
        if best is None:
            return None
        variable, cases = best
        unlike, members = (variable, int(self._solution[variable])), self._oracle.members
        if len(members) <= FEW_MEMBERS:
            members = shrink(members, lambda fewer: self._oracle.refutes_quickly(state.placed, fewer, unlike))
        change, involved = Change(variable, unlike[1:], ()), {each for case, _ in cases for each, _ in case}
        return Deduction("split", "case-split", [change], members, involved=involved, cases=cases)

    def _forced(self, state: State, variables: Sequence[int]) -> Iterator[int]:
        for variable in variables:
            if variable not in self._free:
                other = self._oracle.solution(state.placed, unlike=(variable, int(self._solution[variable])))
                if other is None:
                    yield variable
                else:
                    self._free.update((other != self._solution).nonzero()[0].tolist())

    def _cases(self, state: State, variable: int) -> list[Case]:
        """Each other value, split again on a second variable if every value of that one then fails."""
        cases: list[Case] = []
        values = state.values(variable)
        for value in (each for each in values[: LISTED_CASES + 2] if each != self._solution[variable]):
            mark = state.checkpoint()
            state.assume(variable, value)
            if state.settle() == on.BROKEN:
                cases.append(([(variable, value)], state.culprit))
            else:
                cases += [([(variable, value), *inner], member) for inner, member in _second_split(state)]
            state.undo(mark)
        return cases if len(values) <= LISTED_CASES + 1 else []


def _second_split(state: State) -> list[Case]:
    refuted: dict[int, list[int]] = {}
    for variable, value, _ in state.refutations(on.LONG, on.MOST_ROUNDS[on.LONG])[1].tolist():
        refuted.setdefault(variable, []).append(value)
    hopeless = [(len(values), each) for each, values in refuted.items() if len(values) == len(state.values(each))]
    if not hopeless or min(hopeless)[0] > LISTED_CASES:
        return [([], None)]
    cases: list[Case] = []
    for value in refuted[variable := min(hopeless)[1]]:
        mark = state.checkpoint()
        state.assume(variable, value)
        cases.append(([(variable, value)], state.culprit if state.settle() == on.BROKEN else None))
        state.undo(mark)
    return cases


def _weight(cases: list[Case]) -> tuple[bool, int, int]:
    return not cases, sum(member is None for _, member in cases), len(cases)
