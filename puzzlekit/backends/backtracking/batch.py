"""Solve a batch of jobs that differ only in their givens, without a return to Python between them."""

from dataclasses import dataclass

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints

from . import layout as at
from .runs import UNBOUNDED, Run
from .search import DECIDED, NODES, REPORT, SOLUTIONS


@dataclass(frozen=True, eq=False)
class BatchResult:
    """For each job, what it would have given alone."""

    counts: Ints
    nodes: Ints
    decided: Flags
    """False where the steps ran out, and the count is only of the solutions found by then."""
    solutions: Ints
    """A row for each solution, job after job: `counts[k]` of them are job k's."""


def solve_batch(run: Run, steps: int, deadline: Deadline) -> BatchResult:
    """Take every job of a run to its end, or as far as `steps` for each allows."""
    batches = [np.zeros((0, run.declared), np.int64)]
    run.store[at.ALLOWANCE] = min(steps * at.STEP, UNBOUNDED)
    outcome = at.PAUSED if len(run.reports) else at.FINISHED
    while outcome != at.FINISHED:
        deadline.check()
        outcome = run.advance(deadline)
        if run.store[at.STORED]:
            batches.append(run.collect())
    reports = run.reports.reshape(-1, REPORT)
    return BatchResult(reports[:, SOLUTIONS], reports[:, NODES], reports[:, DECIDED] == 1, np.concatenate(batches))
