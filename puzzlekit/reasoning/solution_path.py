"""Solve a position step by step: make every mark that is forced, the easiest first, with only what each one needs."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from functools import partial

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InternalFault
from puzzlekit.model.blocks import Ints
from puzzlekit.model.model import Model

from . import probing_layout as on
from .case_split import CaseSplits
from .deductions import Deduction, deductions, last_value
from .grading import reasoner_of
from .moves import Move, Propagation, Use, cost, fewest, leading_to
from .oracle import Oracle
from .splits import replay
from .state import State
from .trace import Gain, Trace, position
from .wording import Change

COMPARED = 6
"""The number of proofs that are cut down and compared, when only the easiest is wanted."""


class SolutionPath:
    """The deductions from a position. `solution` is any one that it has, and every deduction is checked against it.

    `blanks` has the value that a variable stands for if the player leaves it alone. Any other value is a mark.
    """

    def __init__(
        self, model: Model, placed: Mapping[int, int], solution: Ints, blanks: Mapping[int, int], deadline: Deadline
    ) -> None:
        self._solution, self._deadline = solution, deadline
        self._reasoner = reasoner = reasoner_of(model, deadline)
        self._splits = CaseSplits(Oracle(reasoner, deadline), solution)
        self._dropped: dict[int, set[int]] = {}
        self._board = position(reasoner, placed, deadline=deadline)
        """What the player has been told. Proofs are played on it, and taken back."""
        self._board.play(reasoner.defining)
        is_blank = (each for each, value in blanks.items() if solution[each] == value)
        self.blanks = {each for each in is_blank if not reasoner.engine.groups(each)}
        """The variables that the player need never fill in."""

    def __iter__(self) -> Iterator[list[Deduction]]:
        """Each item ends in a mark, and has before that the deductions that it needs. The last may be of blanks."""
        skipped = self.blanks
        while self.open_answers():
            wanted = [each for each in self.open_answers() if each not in skipped]
            trace = Trace(self._position(), splitting=partial(self._splits.listed, wanted=wanted))
            has_marked = yield from self._marks(trace, skipped)
            if has_marked:
                continue
            wanted = [each for each in self.open_answers() if each not in skipped]
            if split := self._splits.searched(self._position(), wanted) if wanted else None:
                yield self._record([split])
            elif not skipped:
                return
            else:
                yield from filter(None, [] if trace.is_hard else [self._record([self._rest(trace)])])
                skipped = set()

    def open_answers(self) -> list[int]:
        return sorted(self._reasoner.choices.difference(self._board.placed))

    def _position(self) -> State:
        dropped = ((each, value) for each, gone in self._dropped.items() for value in sorted(gone))
        return position(self._reasoner, self._board.placed, dropped, deadline=self._deadline)

    def _marks(self, trace: Trace, skipped: set[int]) -> Generator[list[Deduction], None, bool]:
        """Follow the trace. Return True if it is better to start afresh, and False once it is stuck.

        What a hard technique found and no mark needed is forgotten, since the next mark may not need it either.
        """
        known = len(self._board.placed)
        while (gains := trace.advance()) is not None:
            self._deadline.check(f"{len(self._board.placed):,} values placed")
            gains = [wanted for gain in gains if (wanted := self._wanted(gain, skipped))]
            if not gains:
                continue
            gains.sort(key=lambda gain: (cost(leading_to(trace.log, gain.variables)), gain.variables))
            proofs = [(gain, proof) for gain in gains[:COMPARED] if (proof := self._proof(trace.log, gain)) is not None]
            if not proofs:  # a propagator may do less where more is known, so an old log can cease to be a proof
                return len(self._board.placed) > known
            yield self._told(*min(proofs, key=lambda each: cost(each[1])))
            if trace.is_hard or (not self._reasoner.two_valued and len(trace.log) > len(gains)):
                return True
            for gain in filter(None, (self._wanted(gain, skipped) for gain in gains)):
                if (proof := self._proof(trace.log, gain)) is None:
                    return True
                yield self._told(gain, proof)
            trace.latest = None
            trace.log[:] = [move for move in trace.log if not all(map(self._board.is_fixed, move.writes))]
        if trace.state.failed:
            raise InternalFault("reasoning found a contradiction in a position that has a solution")
        return False

    def _wanted(self, gain: Gain, skipped: set[int]) -> Gain | None:
        """The part of a gain that gives the player a new mark."""
        placed, pieces = self._board.placed, self._reasoner.pieces
        for flag in pieces.intersection(gain.variables):
            if self._reasoner.decided_by(flag).difference(placed, skipped):
                return Gain((flag,))
        marks = tuple(each for each in gain.variables if not (each in pieces or each in placed or each in skipped))
        return gain._replace(variables=marks) if marks else None

    def _proof(self, log: list[Move], gain: Gain) -> list[Move] | None:
        board, ending = self._board, [gain.move] if gain.move else []
        mark = board.checkpoint()

        def proves(moves: list[Move]) -> bool:
            replay(board, [*moves, *ending], (on.REWIND, mark, 0))
            return all(map(board.is_fixed, gain.variables))

        sliced = [move for move in leading_to(log, gain.variables) if move is not gain.move]
        moves = next(filter(proves, (sliced[-len(gain.variables) :], sliced, list(log))), None)
        proof = [*fewest(moves, proves), *ending] if moves is not None else None
        board.undo(mark)
        return proof

    def _told(self, gain: Gain, proof: list[Move]) -> list[Deduction]:
        board, first = self._board, gain.variables[0]
        mark, piece = board.checkpoint(), first if first in self._reasoner.pieces else -1
        told = deductions(board, proof, piece)
        shown = {change.variable for each in told for change in each.changes if len(change.left) == 1}
        for deduction in (each for each in told if each.form == "piece"):
            decided = sorted(self._reasoner.decided_by(piece).difference(board.placed, shown))
            deduction.changes = [Change(each, (int(self._solution[each]),), ()) for each in decided]
            deduction.members += self._reasoner.ties_of(piece)
        told += [last_value(board, each) for each in gain.variables if each not in shown and each != piece]
        board.undo(mark)
        return self._record(told)

    def _rest(self, trace: Trace) -> Deduction:
        """The blanks that single rules imply, once there is no mark left to make."""
        changes = [
            Change(each, (trace.state.placed[each],), ()) for each in self.open_answers() if each in trace.state.placed
        ]
        members = [member for move in trace.log for member in self._members_of(move)]
        return Deduction("rest", trace.latest or "full-clue", changes, list(dict.fromkeys(members)))

    def _members_of(self, move: Move) -> Sequence[int]:
        if isinstance(move, Propagation):
            return self._reasoner.members_of(move.constraint.member)
        return move.finding.members if isinstance(move, Use) else ()

    def _record(self, told: list[Deduction]) -> list[Deduction]:
        """Write what the deductions find on the board, and return those that find anything."""
        for variable, left, gone in (change for deduction in told for change in deduction.changes):
            if self._solution[variable] in gone or (left and self._solution[variable] not in left):
                raise InternalFault("reasoning ruled out a value that a solution has")
            if len(left) == 1:
                self._dropped.pop(variable, None)
                self._board.place({variable: left[0]})
            else:
                self._dropped.setdefault(variable, set()).update(gone)
                self._board.remove((variable, value) for value in gone)
        self._board.play(self._reasoner.defining)
        return [deduction for deduction in told if deduction.changes]
