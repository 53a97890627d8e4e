"""The runs of true flags at the starts of four arms add up to a total: Σ over arms of the leading trues == total."""

import numpy as np

from puzzlekit.model.constraints.base import Global, Workspace
from puzzlekit.model.expr import Expr
from puzzlekit.model.functions import stack
from puzzlekit.model.nodes import as_expr

ARMS = 4


class RunsTotal(Global):
    """A row is the arms, which have one length because short ones end in false flags, and then the fixed total."""

    name = "sees()"

    def decompose_rows(self, rows: Expr, new: Workspace) -> Expr:
        arms = rows[:, :-1].reshape(rows.shape[0], ARMS, -1)
        unbroken, steps = as_expr(1), []
        for step in range(arms.shape[2]):
            unbroken = new.define(unbroken + arms[:, :, step] >= 2)
            steps.append(unbroken)
        seen, far = stack(steps, axis=-1), np.arange(len(steps))
        lengths = new.define(seen.sum(axis=-1))
        # The sum bounds each arm's length. These hold anyway, but pass such a bound on to the flags.
        is_tied = (lengths[..., None] >= (far + 1) * seen) & (lengths[..., None] <= far + len(steps) * seen)
        return (lengths.sum(axis=1) == rows[:, -1]) & is_tied.all(axis=(1, 2))
