"""Search among taut paths first, for a model that only joins pairs of dots on a grid, as Numberlink does.

Two moves turn a solution into another. A line that takes three sides of a square can take the fourth instead. A
corner that has a line going up can flip across its square, if the dot opposite is empty. Each move shortens a line or
lifts it, so moving must end, at a solution that is called taut. Every move also leaves a dot empty, so no move leads
to a solution that fills the grid. Hence, if all the taut solutions fill the grid, there are no others.

In a taut solution the dot opposite such a corner is an end or a corner of the same shape. Those diagonal chains of
corners are what makes the search short.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import Self

import numpy as np

from puzzlekit.backends.base import Job
from puzzlekit.backends.sat.cnf import FALSE, TRUE
from puzzlekit.backends.sat.encoding import Encoding
from puzzlekit.backends.sat.search import Search
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.joins_alike import JoinsAlike
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program


@dataclass(frozen=True)
class Board:
    """`links` are the variables of the horizontal and then the vertical lines."""

    links: Ints
    is_end: Flags

    @classmethod
    def of(cls, program: Program) -> Self | None:
        """None unless joining pairs is all that the program asks, since any further rule might forbid a move."""
        for family in program.constraints:
            if isinstance(family, f.Global) and isinstance(node := family.node, JoinsAlike):
                links, members = family.variables[0], [np.asarray(each.members) for each in program.constraints]
                alone = np.array_equal(np.unique(np.concatenate(members)), node.with_members)
                if alone and np.array_equal(links, program.answers) and np.ptp(program.bounds[:, links], axis=0).all():
                    return cls(links, node.labels >= 0)
        return None


class TautSearch(Search):
    """Lists the taut solutions that fill the grid, and then any others."""

    def __init__(self, encoding: Encoding, board: Board, deadline: Deadline) -> None:
        super().__init__(encoding, {}, deadline)
        rows, cols = board.is_end.shape
        literals = encoding.decoder.literals_for(board.links, np.ones_like(board.links))
        across, down = np.split(literals, [rows * (cols - 1)])
        across = np.pad(across.reshape(rows, cols - 1), ((0, 0), (1, 1)), constant_values=FALSE)
        down = np.pad(down.reshape(rows - 1, cols), ((1, 1), (0, 0)), constant_values=FALSE)
        lines = across[:, :-1], across[:, 1:], down[:-1], down[1:]  # left, right, up and down from each dot
        taut, full = self.solver.variable(), self.solver.variable()
        self._stages = [[taut, full], [taut], []]
        for three in combinations((across[:-1, 1:-1], across[1:, 1:-1], down[1:-1, :-1], down[1:-1, 1:]), 3):
            self._add(-taut, *(-side for side in three))
        for three in combinations(lines, 3):
            self._add(-full, np.where(board.is_end, TRUE, FALSE), *three)
        # When no dot is empty, the corners that have a line going down form chains too.
        for (when, step_down), step_right in product([(taut, -1), (full, 1)], (-1, 1)):
            sideways = lines[step_right > 0][::step_down, ::step_right]
            upright = lines[2 + (step_down > 0)][::step_down, ::step_right]
            excused = np.where(board.is_end[::step_down, ::step_right][1:, 1:], TRUE, FALSE)
            for line in sideways, upright:
                self._add(-when, -sideways[:-1, :-1], -upright[:-1, :-1], excused, line[1:, 1:])

    def solutions(self, job: Job) -> Iterator[Ints]:
        while self._stages:
            if isinstance(model := self.find(job, self._stages[0]), list):
                # If the second stage finds nothing, every taut solution fills the grid, and all have been listed.
                del self._stages[: 1 if len(self._stages) == 3 else None]
                continue
            if len(self._stages) == 2:
                del self._stages[0]
            solution = self.encoding.decoder.values(model)
            self.listed += 1
            self.exclude(solution)
            yield solution

    def _add(self, *literals: Ints | int) -> None:
        """A clause for each entry of the arrays."""
        self.solver.add(np.stack(np.broadcast_arrays(*literals), axis=-1).reshape(-1, len(literals)).tolist())
