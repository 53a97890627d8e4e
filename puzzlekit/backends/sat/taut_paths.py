"""Search among taut paths first, for a model that only joins pairs of dots on a grid, as Numberlink does.

Two moves turn a solution into another. A line that makes a U-turn can turn one step sooner, if the dots there are
empty. A corner that has a line going up can flip across its square, if the dot opposite is empty. Each move shortens a
line or lifts it, so moving must end, at a solution that is called taut. Every move also leaves slack: a square in which
the line could go round the other way. Hence, if no taut solution has slack, there are no others.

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

WINDOW = 10
"""A second solution often differs from the first in one small part, so squares of this side are searched first."""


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
    """Lists the taut solutions, and goes on to the others only if one of those has slack."""

    def __init__(self, encoding: Encoding, board: Board, deadline: Deadline) -> None:
        super().__init__(encoding, {}, deadline)
        rows, cols = board.is_end.shape
        literals = encoding.decoder.literals_for(board.links, np.ones_like(board.links))
        across, down = np.split(literals, [rows * (cols - 1)])
        across = np.pad(across.reshape(rows, cols - 1), ((0, 0), (1, 1)), constant_values=FALSE)
        down = np.pad(down.reshape(rows - 1, cols), ((1, 1), (0, 0)), constant_values=FALSE)
        lines = across[:, :-1], across[:, 1:], down[:-1], down[1:]  # left, right, up and down from each dot
        ends = np.where(board.is_end, TRUE, FALSE)
        taut, chained, full = (self.solver.variable() for _ in range(3))
        self._stages = [[taut, chained, full], [taut, chained], [taut]]
        for three in combinations(lines, 3):
            self._add(-full, ends, *three)
        top, bottom, left, right = sides = across[:-1, 1:-1], across[1:, 1:-1], down[1:-1, :-1], down[1:-1, 1:]
        self._lines, self._sides = np.stack(lines), np.stack(sides)
        for three in combinations(sides, 3):
            self._add(-taut, *(-side for side in three))
        # A wider U-turn with a corner that has a line going up holds a chain, so only arches need a rule. For each
        # square, `hollow` says that a line has come up and run along its top, over nothing but empty dots.
        hollow = np.array([self.solver.variable() for _ in top.flat], int).reshape(top.shape)
        self._add(-left, -top, hollow)
        self._add(-hollow[:, :-1], -top[:, 1:], ends[1:, 1:-1], bottom[:, :-1], bottom[:, 1:], hollow[:, 1:])
        self._add(-taut, -hollow, -right)
        # In the first stages the corners that have a line going down form chains too, as they do when no dot is empty.
        for (when, step_down), step_right in product([(taut, -1), (chained, 1)], (-1, 1)):
            sideways = lines[step_right > 0][::step_down, ::step_right]
            upright = lines[2 + (step_down > 0)][::step_down, ::step_right]
            excused = ends[::step_down, ::step_right][1:, 1:]
            for line in sideways, upright:
                self._add(-when, -sideways[:-1, :-1], -upright[:-1, :-1], excused, line[1:, 1:])

    def solutions(self, job: Job) -> Iterator[Ints]:
        while self._stages:
            if isinstance(model := self.find(job, self._stages[0]), list):
                del self._stages[0]
                continue
            if self._stages[-1] and (rerouted := self._rerouted(model)):
                self._stages = [rerouted, []]
            elif not self.listed:
                self._stages[-1:-1] = [[*self._stages[-1], *kept] for kept in self._outside_windows(model)]
            solution = self.encoding.decoder.values(model)
            self.listed += 1
            self.exclude(solution)
            yield solution

    def _rerouted(self, model: Flags) -> list[int]:
        """The lines of a solution that differs from this one in a square with slack, or none if there is no slack."""
        is_empty = ~model[self._lines].any(axis=0)
        empties = np.sum([is_empty[:-1, :-1], is_empty[:-1, 1:], is_empty[1:, :-1], is_empty[1:, 1:]], axis=0)
        drawn = model[self._sides].sum(axis=0)
        squares = self._sides[:, (drawn > 0) & (empties > 0) & (drawn + empties == 3)]
        return np.setxor1d(self._lines[model[self._lines]], squares[:, 0]).tolist() if squares.size else []

    def _outside_windows(self, model: Flags) -> Iterator[list[int]]:
        """For each of some overlapping windows on a large board, the lines that are drawn outside it."""
        rows, cols = self._lines.shape[1:]
        if rows * cols > 2 * WINDOW**2:
            for row, col in product(*(range(0, max(side - WINDOW // 2, 1), WINDOW // 2) for side in (rows, cols))):
                kept = model[self._lines]
                kept[:, row : row + WINDOW, col : col + WINDOW] = False
                yield np.unique(self._lines[kept]).tolist()

    def _add(self, *literals: Ints | int) -> None:
        """A clause for each entry of the arrays."""
        self.solver.add(np.stack(np.broadcast_arrays(*literals), axis=-1).reshape(-1, len(literals)).tolist())
