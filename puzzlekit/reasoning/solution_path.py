"""Solve a position step by step: place every value that is forced, one at a time and the easiest first."""

from collections.abc import Iterator, Mapping

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InternalFault
from puzzlekit.model import evaluator
from puzzlekit.model.blocks import Ints
from puzzlekit.model.model import Model

from . import probing_layout as on
from .deductions import Change, Deduction, deduction_of, deductions
from .grading import reasoner_of
from .hint_search import HintSearch
from .ladder import ladder_of
from .moves import has_refutation
from .mus import shrink
from .oracle import Oracle
from .piece_search import PieceSearch
from .state import State
from .techniques import rank_of

FEW_MEMBERS = 40
"""With no more rule members than this, a search names only those that it needs."""


def hardest_single(model: Model, solution: Ints, deadline: Deadline) -> str | None:
    """The hardest technique of a puzzle that single rules finish, or None if there is nothing to do."""
    path = SolutionPath(model, model._givens, solution, deadline)
    return max((each.technique for told in path for each in told), key=rank_of, default=None)


class SolutionPath:
    """The deductions from a position. `solution` is any one that it has, and every deduction is checked against it."""

    def __init__(self, model: Model, position: Mapping[int, int], solution: Ints, deadline: Deadline) -> None:
        self.placed = dict(position)
        self._model, self._solution, self._deadline = model, solution, deadline
        self._reasoner = reasoner_of(model, deadline)
        self._oracle = Oracle(self._reasoner, deadline)
        self._pieces = PieceSearch(model, solution) if model._meanings else None
        self._dropped: dict[int, set[int]] = {}
        self._free: set[int] = set()
        """Answers on which two solutions are known to differ."""

    def __iter__(self) -> Iterator[list[Deduction]]:
        """Each item ends in a placed value, and has before that the eliminations that it needs."""
        waiting: list[Deduction] = []
        before = len(self.placed)
        for told in self._deductions():
            waiting += told
            if len(self.placed) > before:
                yield waiting
                waiting, before = [], len(self.placed)

    def _deductions(self) -> Iterator[list[Deduction]]:
        attempts = self._attempts()
        while self.open_answers():
            self._deadline.check(f"{len(self.placed):,} values placed")
            if single := self._single():
                yield self._record([single])
                continue
            if self._pieces and (piece := self._pieces.easiest(self._state(attempts[0][0]), self.placed)):
                yield self._record([piece])
                continue
            before = len(self.placed)
            for off, deepest in attempts:
                yield from self._easiest(off, deepest)
                if len(self.placed) > before:
                    break
            else:
                if not (forced := self._search()):
                    return
                yield self._record([forced])

    def open_answers(self) -> list[int]:
        low, high = self._reasoner.program.bounds[:, answers := self._reasoner.program.answers]
        return [variable for variable in answers[low != high].tolist() if variable not in self.placed]

    def _attempts(self) -> list[tuple[set[int], int]]:
        """What to try in turn, each as the rule members to ignore and the greatest depth.

        A rule on the whole board makes a poor reason, so each depth is first tried without such rules.
        """
        reasoner = self._reasoner
        joining = set(reasoner.engine.members("connected"))
        whole = set()
        if reasoner.program.has_helpers and len(self._oracle.members) <= FEW_MEMBERS:
            # Where helpers break a sum into columns, the sum itself is the last resort.
            sums = reasoner.engine.members("linear")
            scopes = {member: set(evaluator.scope(self._model, member)) for member in sums}
            whole = {member for member in sums if scopes[member] <= reasoner.answers and len(scopes[member]) > 3}
        depths = (on.SINGLE, on.SHORT, on.CHAIN) if joining else ()
        local_first = [(off, depth) for depth in depths for off in (joining | whole, whole)]
        return [*local_first, (whole, on.LONG), *([(set[int](), on.LONG)] if whole else [])]

    def _state(self, off: set[int]) -> State:
        state = State(self._reasoner, self.placed, off, self._deadline)
        state.remove((each, value) for each, gone in self._dropped.items() for value in sorted(gone))
        return state

    def _single(self) -> Deduction | None:
        """The easiest finding of the techniques that are rated under 1."""
        if singles := ladder_of(self._reasoner).singles:
            (state := self._state(set())).strike_placed()
            for rung in singles:
                if rung.finder and (found := list(rung.finder(state))):
                    return deduction_of(state, min(found, key=lambda finding: finding.size))
        return None

    def _easiest(self, off: set[int], deepest: int) -> Iterator[list[Deduction]]:
        """The deductions of the easiest proof, and of those that are nearly as easy."""
        search = HintSearch(self._state(off))
        proofs = search.proofs(deepest)
        for cost, variable, moves in proofs:
            if cost > 1.5 * proofs[0].cost + 1 or (cost > proofs[0].cost and has_refutation(moves)):
                return
            if variable not in self.placed:
                search.state.rewind(search.start)
                if news := self._record(deductions(search.state, moves, variable)):
                    yield news
                if has_refutation(moves):  # what a trial places often makes the next one needless
                    return

    def _search(self) -> Deduction | None:
        """Find by search a value that all solutions share."""
        state = self._state(set())
        for variable in sorted(self.open_answers(), key=lambda each: len(state.values(each))):
            if variable in self._free:
                continue
            unlike = variable, int(self._solution[variable])
            if (other := self._oracle.solution(self.placed, unlike=unlike)) is not None:
                self._free.update((other != self._solution).nonzero()[0].tolist())
                continue
            members = self._oracle.members
            if len(members) <= FEW_MEMBERS:
                members = shrink(members, lambda fewer: self._oracle.refutes_quickly(self.placed, fewer, unlike))  # noqa: B023
            return Deduction("search", [Change(variable, unlike[1:], ())], members)
        return None

    def _record(self, told: list[Deduction]) -> list[Deduction]:
        """Record what the deductions find, and return only the parts that were not known."""
        for deduction in told:
            changes, deduction.changes = deduction.changes, []
            for variable, left, gone in changes:
                if self._solution[variable] not in left:
                    raise InternalFault("reasoning ruled out a value that a solution has")
                dropped = self._dropped.setdefault(variable, set())
                if variable in self.placed or (len(left) > 1 and dropped.issuperset(gone)):
                    continue
                left = tuple(value for value in left if value not in dropped)
                deduction.changes.append(Change(variable, left, tuple(each for each in gone if each not in dropped)))
                dropped.update(gone)
                if len(left) == 1:
                    self.placed[variable] = left[0]
                    del self._dropped[variable]
        return [deduction for deduction in told if deduction.changes]
