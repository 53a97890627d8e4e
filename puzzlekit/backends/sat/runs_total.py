"""Clauses for runs that add up to a total. "The first t flags are true" is already the run's length in unary."""

import numpy as np

from puzzlekit.backends.sat import counters
from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.backends.sat.integers import Integers
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.runs_total import ARMS


def require(integers: Integers, rows: Ints, when: Ints) -> None:
    cnf, totals = integers.cnf, integers.low[rows[:, -1]].astype(np.int64)
    flags = integers.truths(rows[:, :-1]).reshape(len(rows) * ARMS, -1)
    lengths = np.full((len(flags), flags.shape[1] + 2), FALSE, np.int32)
    lengths[:, 0] = TRUE
    for step, flag in enumerate(flags.T):
        before = lengths[:, step]
        after = np.where(flag == FALSE, FALSE, np.where(before == TRUE, flag, before))
        new = (abs(before) != TRUE) & (abs(flag) != TRUE)
        after[new] = both = cnf.fresh(int(new.sum()))
        cnf.add(-both, before[new])
        cnf.add(-both, flag[new])
        cnf.add(both, -before[new], -flag[new])
        lengths[:, step + 1] = after
    counters.four_add_up(cnf, lengths, totals, when)
