"""Reasons from placements: the only one that fits, a cell that all of them cover, and a cell that none covers."""

from collections.abc import Sequence

import numpy as np

from puzzlekit.backends.engine import Constraint
from puzzlekit.reasoning.state import State
from puzzlekit.reasoning.wording import Wording, listed, sentence

from .reason import Reason, saying

LISTED = 3
EVERY = "Every placement that still fits covers {}."


def reason(state: State, constraint: Constraint, variable: int | None, left: Sequence[int]) -> Reason | None:
    reasoner, member = state.reasoner, constraint.member
    meanings = [each for each in reasoner.model._meanings.values() if member in each.ties]
    if not (flags := constraint.scope & reasoner.pieces) and not meanings:
        return None
    chosen = [flag for flag in sorted(flags) if state.value(flag) == 1]
    if variable is None:
        return Reason("only-placement", (member,), saying("" if chosen else "No placement still fits."))
    if variable in flags:
        return Reason("only-placement", (member,), witness=variable)
    if chosen:
        return Reason("only-placement", (member,), lambda wording, _: _chosen(wording, chosen[0]), witness=chosen[0])
    if not meanings or variable not in reasoner.answers:
        return None
    if lack := meanings[0].lack(member, left[0]):
        technique = "common-cell" if left[0] else "out-of-reach"
        return Reason(technique, (), saying(sentence(lack), sentence(lack.replace(" it", " them"))), witness=lack)
    if not flags:
        return Reason("common-cell", (member,), saying(EVERY.format("it"), EVERY.format("them")))
    return _common_cell(state, member, flags)


def _chosen(wording: Wording, flag: int) -> str:
    return sentence(f"{wording.piece(flag)} is settled")


def _common_cell(state: State, member: int, missing: frozenset[int]) -> Reason:
    """The placements that miss the cell are all ruled out, so those that are left all cover it."""
    model = state.reasoner.model
    block = model._block_of(min(missing))
    owners = model._meanings[block.name].owners
    rivals = (block.start + np.flatnonzero(owners == owners[min(missing) - block.start])).tolist()
    fitting = [flag for flag in rivals if state.value(flag) != 0]

    def detail(wording: Wording, several: bool) -> str:
        them = "them" if several else "it"
        if 1 < len(fitting) <= LISTED:
            return f"Only {listed(map(wording.piece, fitting))} still fit, and each covers {them}."
        return EVERY.format(them)

    return Reason("common-cell", (member,), detail, witness=rivals[0])
