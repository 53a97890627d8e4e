"""Many jobs that differ only in givens, solved without a return to Python between them."""

from dataclasses import dataclass

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints

from . import layout as at
from .network import Network
from .runs import UNBOUNDED, PropagatingRun
from .search import DECIDED, NODES, SOLUTIONS, TALLY


@dataclass(frozen=True, eq=False)
class Sweep:
    """For each job, what it would have given alone."""

    counts: Ints
    nodes: Ints
    decided: Flags
    """False where the steps ran out, and the count is only of the solutions found by then."""
    solutions: Ints
    """A row for each solution, job after job: `counts[k]` of them are job k's."""


def sweep(network: Network, start: Ints, givens: Ints, wanted: int | None, steps: int, deadline: Deadline) -> Sweep:
    batches, tallies = [np.zeros((0, network.declared), np.int64)], np.zeros((0, TALLY), np.int64)
    if len(givens):
        run = PropagatingRun(network, start, givens, at.LIST, wanted)
        run.store[at.ALLOWANCE] = min(steps * at.STEP, UNBOUNDED)
        outcome = at.PAUSED
        while outcome != at.FINISHED:
            deadline.check()
            outcome = run.advance(deadline)
            if run.store[at.STORED]:
                batches.append(run.collect())
        tallies = run.tallies.reshape(-1, TALLY)
    return Sweep(tallies[:, SOLUTIONS], tallies[:, NODES], tallies[:, DECIDED] == 1, np.concatenate(batches))
