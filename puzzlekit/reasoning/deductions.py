"""Divide a proof into the deductions that a player is told.

Some moves are never told by themselves: those that change no answer, and those that only strike a placed value from its
row. Each is remembered with the variables that it changed, and becomes part of every later deduction that reads them.
"""

import typing
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from puzzlekit.errors import InternalFault

from . import probing_layout as on
from .findings import Candidate, Finding, Literal, Supposition, assuming
from .moves import WHOLE_BOARD, Move, Propagation, Refutation, Split, Use
from .reasons import Reason, groups, islands, reason_for, with_working
from .reasons.working import Values
from .state import State
from .wording import Change

Untold = dict[int, dict[Propagation, Reason | None]]
"""For each variable, the untold moves that narrowed it, in order, each with its reason if one was looked for."""


@dataclass
class Deduction:
    form: typing.Literal["rule", "only place", "last value", "piece", "finding", "trial", "split", "search", "rest"]
    technique: str
    changes: list[Change]
    """There are none in the contradiction that ends a chain."""
    members: list[int] = field(default_factory=list)
    """The rule members that the changes follow from."""
    reason: Reason | None = None
    behind: list[int] = field(default_factory=list)
    """Those of the members that act through helper variables, and that a player must bear in mind."""
    involved: set[int] = field(default_factory=set)
    reads: set[int] = field(default_factory=set)
    """All the answers that it may rest on."""
    causes: list[Candidate] = field(default_factory=list)
    """The values that leave a last value, or only one piece."""
    unit: Collection[int] = ()
    """The variables of the all-different in which a value has only one place."""
    piece: int = -1
    """The helper that stands for the piece, if it places one."""
    finding: Finding | None = None
    chain: list["Deduction"] = field(default_factory=list)
    """For a trial, what follows from supposing the value that is gone, ending in the contradiction."""
    candidates: list[Candidate] = field(default_factory=list)
    cases: list[tuple[Supposition, list["Deduction"]]] = field(default_factory=list)
    """For a split, what each case supposes and what follows from that."""


def deductions(state: State, moves: Sequence[Move], piece: int = -1) -> list[Deduction]:
    """Play the moves on the state. A placement is told only if it is the `piece`."""
    return _Telling(state, {}, lambda flag: flag == piece).told(moves)


def last_value(state: State, variable: int) -> Deduction:
    """A variable has one value left, because of the values that are placed in its groups."""
    members = _struck_by(state, [variable])
    peers = {each for group in state.engine.groups(variable) for each in group.scope if each in state.placed}
    change = Change(variable, tuple(state.values(variable)), ())
    if group := groups.completed_by(state, variable):
        reason, others = Reason("hidden-single", (group.member,)), set(group.scope)
        return Deduction("only place", reason.technique, [change], members, reason, involved=others, unit=group.scope)
    return Deduction("last value", "naked-single", [change], members, involved=peers)


class _Telling:
    def __init__(self, state: State, untold: Untold, tells_piece: Callable[[int], bool]) -> None:
        self._state, self._untold, self._tells_piece = state, dict(untold), tells_piece

    def told(self, moves: Sequence[Move], read_last: Iterable[int] = ()) -> list[Deduction]:
        told: list[Deduction] = []
        last_read = {variable: place for place, move in enumerate(moves) for variable in move.reads}
        last_read |= dict.fromkeys(read_last, len(moves))
        for place, move in enumerate(moves):
            if isinstance(move, Refutation):
                told.append(self._trial(move))
            elif isinstance(move, Split):
                told.append(self._split(move))
            elif isinstance(move, Use):
                told.append(self._use(move))
            else:
                told += self._propagation(move, {each for each, last in last_read.items() if last > place})
        return told

    def _use(self, move: Use) -> Deduction:
        state, finding = self._state, move.finding
        changes = [Change(variable, (value,), ()) for variable, value in finding.placed]
        for variable in dict.fromkeys(variable for variable, _ in finding.removed):
            before = state.values(variable)
            if gone := tuple(value for value in before if (variable, value) in finding.removed):
                left = tuple(value for value in before if value not in gone)
                changes.append(Change(variable, () if state.engine.groups(variable) and not left[1:] else left, gone))
        state.play(move.script)
        members = [*finding.members, *(finding.grounds() if finding.grounds else ())]
        members += _members(state, self._behind(move.reads))
        return Deduction("finding", finding.technique, changes, _once(members), finding=finding)

    def _trial(self, move: Refutation) -> Deduction:
        state, narrow = self._state, move.reads & self._state.reasoner.answers - self._state.engine.wide
        before = {variable: state.values(variable) for variable in narrow - state.reasoner.flags}
        chain = self._chain((Literal(move.variable, move.value, True),), move.chain, move.variable)
        if not chain or chain[-1].changes:
            raise InternalFault("a chain that was traced does not end in a contradiction")
        change, members = self._removal(move, chain)
        involved = set[int]().union(*(link.involved for link in chain))
        named = [move.variable, *(each.variable for link in chain for each in link.changes)]
        named += sorted(chain[-1].involved)
        candidates = [(each, value) for each in dict.fromkeys(named) for value in before.get(each, ())]
        return Deduction(
            "trial", move.technique, [change], members, involved=involved, chain=chain, candidates=candidates
        )

    def _split(self, move: Split) -> Deduction:
        """A way that itself gives the variable another value need not be told."""
        rivals = {
            Literal(move.variable, each, True) for each in self._state.values(move.variable) if each != move.value
        }
        needed = (case for case in move.cases if rivals.isdisjoint(case.supposed))
        cases = [(supposed, self._chain(supposed, chain, move.variable)) for supposed, chain in needed]
        change, members = self._removal(move, [link for _, chain in cases for link in chain])
        involved = {each.variable for supposed, _ in cases for each in supposed}
        for supposed, chain in cases:  # a picture cannot suppose a placement, so it marks its cells
            for link, each in product(chain, supposed):
                if each.variable in self._state.reasoner.pieces and each.value:
                    link.involved |= self._shown_by(each.variable)
        members += [*_members(self._state, self._behind(move.reads)), *_struck_by(self._state, involved)]
        members = _once([*(move.finding.members if move.finding else ()), *members])
        involved = set[int]().union(*map(self._shown_by, involved))
        return Deduction(
            "split", move.technique, [change], members, involved=involved, finding=move.finding, cases=cases
        )

    def _shown_by(self, variable: int) -> frozenset[int]:
        reasoner = self._state.reasoner
        return reasoner.decided_by(variable) if variable in reasoner.pieces else reasoner.answers_behind(variable)

    def _chain(self, supposed: Supposition, moves: Sequence[Propagation], goal: int) -> list[Deduction]:
        """What follows from a supposition, up to the contradiction if there is one, or else to the `goal`."""
        state, mark = self._state, self._state.checkpoint()
        state.play(assuming(supposed))
        length = _moves_before_failing(state, moves)
        state.play([on.REWIND, mark, 0, *assuming(supposed)])
        inner = _Telling(state, self._untold, lambda _: True)
        chain = inner.told(moves[:length], moves[length].reads if moves[length:] else [goal])
        chain += map(inner._contradiction, moves[length : length + 1])
        state.undo(mark)
        return chain

    def _removal(self, move: Refutation | Split, links: list[Deduction]) -> tuple[Change, list[int]]:
        """Remove the move's value, and give that change with the members that it follows from."""
        state = self._state
        state.remove([(move.variable, move.value)])
        left = state.values(move.variable)
        is_long = move.variable in state.engine.wide and len(left) > 1
        members = [member for link in links for member in link.members]
        members += [*_members(state, self._behind([move.variable])), *_struck_by(state, [move.variable])]
        return Change(move.variable, () if is_long else tuple(left), (move.value,)), _once(members)

    def _propagation(self, move: Propagation, needed: set[int]) -> list[Deduction]:
        state, reasoner = self._state, self._state.reasoner
        # With less known than when it was first made, a whole move may change more.
        changeable = move.writes if move.is_selective else move.constraint.scope
        before = {each: state.values(each) for each in sorted(changeable & reasoner.answers)}
        flags = [each for each, left in move.left.items() if each in reasoner.pieces and left[0] == 1]
        flags = [each for each in flags if not state.is_fixed(each) and self._tells_piece(each)]
        reason = self._reason(move, flags)
        unseen = {each: state.values(each) for each in changeable - reasoner.answers - move.writes}
        state.play(move.script)
        changes = []
        for variable, values in before.items():
            if len(left := state.values(variable)) == 1 < len(values):
                changes += [Change(variable, tuple(left), ())] * (move.source is None or variable in needed)
            elif move.source is None and variable not in state.engine.wide and len(left) < len(values):
                changes.append(Change(variable, tuple(left), tuple(each for each in values if each not in left)))
        told = [self._deduction(move, reason, changes, flag, before) for flag in flags or [-1] * bool(changes)]
        behind, said = self._behind(move.reads) | {move: reason}, {change.variable for change in changes}
        written = move.writes.union(each for each, values in unseen.items() if state.values(each) != values)
        for variable in written.difference(flags, said):
            self._untold[variable] = self._untold.get(variable, {}) | behind
        for variable in (move.reads | written) - reasoner.answers if said else ():
            if reasoner.mirrored(variable) in said and state.is_fixed(variable):  # it has been told, as its answer
                self._untold.pop(variable, None)
        return told

    def _reason(self, move: Propagation, flags: list[int]) -> Reason | None:
        reasoner = self._state.reasoner
        left = {**self._wide_values(move), **move.left} if move.constraint.member >= 0 else move.left
        shown = [each for each in left if each in reasoner.answers or move.constraint.kind in WHOLE_BOARD]
        shown = [each for each in [*flags, *shown] if not self._state.is_fixed(each)]
        if move.source is not None or move.constraint.member < 0 or not shown:
            return None
        return self._reason_for(move, shown[0], left[shown[0]])

    def _wide_values(self, move: Propagation) -> dict[int, Sequence[int]]:
        """The wide answers that a move is about to decide. Its log has no record of those."""
        state = self._state
        if not (
            wide := [
                each for each in move.writes & state.engine.wide & state.reasoner.answers if not state.is_fixed(each)
            ]
        ):
            return {}
        mark = state.checkpoint()
        state.play(move.script)
        decided: dict[int, Sequence[int]] = {each: (value,) for each, value in _decided(state, sorted(wide))}
        state.undo(mark)
        return decided

    def _reason_for(self, move: Propagation, variable: int | None, left: Sequence[int] = ()) -> Reason:
        """A proof defines only the variables that it needs, but a reason looks at all that the board shows."""
        state = self._state
        if _is_local(move):
            return reason_for(state, move.constraint, variable, left)
        mark = state.checkpoint()
        state.play(state.reasoner.defining)
        reason = reason_for(state, move.constraint, variable, left)
        state.undo(mark)
        return reason

    def _contradiction(self, move: Propagation) -> Deduction:
        reason = None
        if move.source is not None:
            reason = groups.clash(self._state, move.constraint, move.source)
        elif move.constraint.member >= 0:
            reason = self._reason_for(move, None)
        ending = self._deduction(move, reason, [])
        ending.form = "rule"
        return ending

    def _deduction(
        self,
        move: Propagation,
        reason: Reason | None,
        changes: list[Change],
        piece: int = -1,
        before: Values | None = None,
    ) -> Deduction:
        """If the move only defines a variable, the reason is that of the last rule behind it."""
        state, reasoner = self._state, self._state.reasoner
        read = move.reads | {change.variable for change in changes}
        moves = self._behind(read) | {move: reason}
        runs = [each for each in reversed(moves) if each.source not in reasoner.answers and each.constraint.member >= 0]
        main = move if move.source in reasoner.answers or not runs else runs[0]
        if main in runs:
            reason = moves[main] or Reason("single-rule", reasoner.members_of(main.constraint.member))
            reason = islands.with_size(state, move.constraint, reason)
        members = [*(reason.members if reason else ()), *_members(state, (each for each in moves if not moves[each]))]
        members += [member for each, why in moves.items() if why for member in why.members or [each.constraint.member]]
        members += _struck_by(state, set[int]().union(read, *(each.reads for each in runs if _is_local(each))))
        unsettled = (each for each in runs if not _goes_without_saying(state, each, main))
        behind = [
            each for each in _members(state, unsettled) if each not in reasoner.members_of(main.constraint.member)
        ]
        if reason and piece < 0:
            reason = with_working(state, reason, behind, changes, before or {})
        looked_at = reason.involved if reason and reason.involved is not None else _looked_at(moves)
        involved = set[int]().union(*map(reasoner.answers_behind, looked_at))
        found = Deduction("rule", "naked-single", changes, _once(members), reason, behind, involved, piece=piece)
        found.reads = set[int]().union(*(reasoner.answers_behind(each) for one in moves for each in one.reads))
        if piece >= 0:
            found.form, found.technique = "piece", "only-placement"
            found.causes = _decided(state, main.reads)
        elif main not in runs or reason is None:
            found.form = "last value"
            found.causes = _decided(state, (each.source for each in moves if each.source is not None))
        elif reason.technique == "hidden-single" and not any(main.constraint.terms.values()):
            found.form, found.technique, found.unit = "only place", reason.technique, main.constraint.scope
        else:
            found.technique = reason.technique
        return found

    def _behind(self, variables: Iterable[int]) -> dict[Propagation, Reason | None]:
        return {move: why for each in sorted(variables) for move, why in self._untold.get(each, {}).items()}


def _moves_before_failing(state: State, chain: Sequence[Propagation]) -> int:
    for place, move in enumerate(chain):
        state.play(move.script)
        if state.failed:
            return place
    return len(chain)


def _decided(state: State, variables: Iterable[int]) -> list[Candidate]:
    answers = (each for each in dict.fromkeys(variables) if each in state.reasoner.choices)
    return [(each, value) for each in answers if (value := state.value(each)) is not None]


def _goes_without_saying(state: State, move: Propagation, main: Propagation) -> bool:
    """A player sees on the board that a piece has ruled out its rivals, and where other pieces begin and end."""
    scope = move.constraint.scope
    is_settled = scope <= state.reasoner.pieces and any(state.value(flag) == 1 for flag in scope)
    return is_settled or move.constraint.kind == main.constraint.kind == "pieces"


def _is_local(move: Propagation) -> bool:
    return move.constraint.kind not in WHOLE_BOARD


def _looked_at(moves: Iterable[Propagation]) -> set[int]:
    """A rule that may read the whole board counts only the variables that wake it."""
    return set[int]().union(*(move.reads if _is_local(move) else move.constraint.terms for move in moves))


def _struck_by(state: State, variables: Iterable[int]) -> list[int]:
    """The all-differents that may have narrowed the variables before any move was made."""
    if not state.reasoner.has_groups:
        return []
    found = (group for each in sorted(variables) if each not in state.placed for group in state.engine.groups(each))
    return _once(group.member for group in found if group.member >= 0)


def _members(state: State, moves: Iterable[Propagation]) -> list[int]:
    return _once(member for move in moves for member in state.reasoner.members_of(move.constraint.member))


def _once(members: Iterable[int]) -> list[int]:
    return list(dict.fromkeys(members))
