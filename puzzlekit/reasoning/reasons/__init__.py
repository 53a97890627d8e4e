"""Why one constraint decides a variable, or fails: the name of that technique, and what to check on the board.

Each function looks at the position just before the constraint runs, and finds there what a player would point at.
"""

from collections.abc import Sequence

from puzzlekit.backends.engine import Constraint
from puzzlekit.reasoning.state import State

from . import connections, counts, groups, islands, paths, pieces, placements, tables
from .reason import Reason
from .working import with_working

__all__ = ["Reason", "groups", "islands", "reason_for", "with_working"]

_TRIED = {
    "linear": (placements.reason, paths.pairs_reason, counts.reason),
    "table": (islands.reason, tables.reason),
    "automaton": (counts.runs_reason,),
    "all-different": (groups.reason,),
    "connected": (connections.reason,),
    "cycles": (paths.reason,),
    "pieces": (pieces.reason,),
}


def reason_for(state: State, constraint: Constraint, variable: int | None, left: Sequence[int] = ()) -> Reason:
    """The constraint is about to leave the variable these values or, if there is no variable, to fail."""
    found = (reason(state, constraint, variable, left) for reason in _TRIED.get(constraint.kind, ()))
    return next(filter(None, found), None) or Reason("single-rule", state.reasoner.members_of(constraint.member))
