"""Unit propagation on whole arrays. Dropping a clause here costs far less than handing it to the solver."""

from dataclasses import dataclass

import numpy as np

from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.backends.sat.grouping import by_count
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Ints

_WORTH_ANOTHER_ROUND = 0.04
_WORTH_A_BLOCK = 50
"""To have paid for itself, a round must drop that share of the clauses, and so many more for each block."""


@dataclass(frozen=True)
class Formula:
    blocks: list[Ints]
    """Each column is a clause."""
    truth: Ints
    """1 for a literal known to be true, -1 if false, else 0. A negative literal indexes from the end."""

    @classmethod
    def of(cls, blocks: list[Ints], variables: int, deadline: Deadline) -> "Formula":
        return cls(blocks, np.zeros(2 * variables + 1, np.int8)).given(np.array([TRUE]), deadline).compact(deadline)

    @property
    def variables(self) -> int:
        return len(self.truth) // 2

    def given(self, literals: Ints, deadline: Deadline) -> "Formula":
        """The same formula with these literals true, less most of the clauses that this satisfies."""
        truth, blocks = self.truth.copy(), self.blocks
        consistent = _assign(truth, literals)
        first, worthwhile = True, True
        while consistent and worthwhile:
            kept, progress = [], False
            for block in blocks:
                deadline.check()
                values = truth.take(block)
                unmet = values.max(axis=0) <= 0
                unit = unmet & (values.sum(axis=0, dtype=np.int32) == 1 - len(block))
                if unit.any():
                    consistent &= _assign(truth, block[:, unit][values[:, unit] == 0])
                    progress = True
                if (stays := unmet ^ unit).any():
                    kept.append(block if stays.all() else block.compress(stays, axis=1))
            before, after = (sum(block.shape[1] for block in each) for each in (blocks, kept))
            paid = before - after > _WORTH_ANOTHER_ROUND * before + _WORTH_A_BLOCK * len(blocks)
            blocks, first, worthwhile = kept, False, progress and (first or paid)
        return Formula(blocks, truth) if consistent else Formula([np.array([[FALSE]], np.int32)], self._blank())

    def compact(self, deadline: Deadline) -> "Formula":
        """The same formula without its false literals."""
        blocks = []
        for block in self.blocks:
            deadline.check()
            alive = self.truth.take(block) >= 0
            if alive.all():
                blocks.append(block)
                continue
            for clauses, places in by_count(alive.T):
                blocks.append(block[places.T, clauses] if places.size else np.array([[FALSE]], np.int32))
        return Formula(blocks, self.truth)

    def _blank(self) -> Ints:
        truth = np.zeros_like(self.truth)
        _assign(truth, np.array([TRUE]))
        return truth


def _assign(truth: Ints, literals: Ints) -> bool:
    """Make the literals true, and say whether that can be."""
    clash = (truth[literals] < 0).any()
    truth[literals] = 1
    truth[-literals] = -1
    return not clash and bool((truth[literals] > 0).all())
