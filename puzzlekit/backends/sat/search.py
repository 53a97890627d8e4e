"""Search an encoding with one SAT solver: add lazy cuts, block the solutions found, and tighten the objective."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

import numpy as np

from puzzlekit.backends.base import Job, OutOfSteps
from puzzlekit.backends.sat.cadical import Solver
from puzzlekit.backends.sat.encoding import Encoding
from puzzlekit.deadline import Deadline
from puzzlekit.model.blocks import Flags, Ints

_UNPROVEN_WORK = 3_000_000
_UNPROVEN_STEPS = range(200, 5_000)
"""With no proof asked for, the conflicts spent on improving a solution: that work over the number of variables."""
_STEPS_A_BOUND = 20


class Search:
    def __init__(self, encoding: Encoding, givens: Mapping[int, int], deadline: Deadline) -> None:
        self.encoding, formula = encoding, encoding.formula
        if givens:
            places, values = np.array(sorted(givens.items()), np.int64).T
            formula = formula.given(encoding.decoder.literals_for(places, values), deadline)
        self._known = formula.truth
        self.solver = Solver(formula, deadline)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.solver.close()

    def find(self, job: Job, assumptions: Sequence[int] = ()) -> Flags | list[int]:
        """A model that meets the lazy constraints too, or else those of the assumptions that cannot all hold."""
        while not isinstance(model := self.solver.solve(assumptions, job), list):
            clauses = [each for lazy in self.encoding.lazy for each in lazy.cuts(model, self._known, job.deadline)]
            if not clauses:
                break
            self.solver.add(clauses)
        return model

    def exclude(self, solution: Ints) -> None:
        """From now on, some answer variable must differ from this solution."""
        answers = self.encoding.answers
        same = self.encoding.decoder.literals_for(answers, solution[answers])
        self.solver.add([(-same[self._known[same] <= 0]).tolist()])

    def solutions(self, job: Job) -> Iterator[Ints]:
        while not isinstance(model := self.find(job), list):
            solution = self.encoding.decoder.values(model)
            yield solution.copy()
            self.exclude(solution)

    def descend(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        """Ask for ever cheaper solutions, in strides that double while they succeed."""
        cost, best = self.encoding.cost, self.find(job)
        assert cost is not None
        if isinstance(best, list):
            return
        yield self.encoding.decoder.values(best), False
        ration = _UNPROVEN_WORK // self.encoding.formula.variables
        ration = min(max(ration, _UNPROVEN_STEPS.start), _UNPROVEN_STEPS.stop)
        withheld = 0 if prove else max(job.steps - ration, 0)
        job.steps -= withheld
        floor, stride = 0, 1  # no level below the floor can be reached
        try:
            while floor < (level := cost.level(best)):
                job.tick(_STEPS_A_BOUND)
                goal, trying = max(level - stride, (floor + level - 1) // 2), self.solver.variable()
                self.solver.add([-trying, *clause] for clause in cost.at_most(goal))
                found = self.find(job, [trying])
                if isinstance(found, list):
                    self.solver.add([[-trying]])
                    floor = goal + 1
                else:
                    self.solver.add([[trying]])
                    best, stride = found, 2 * max(stride, (level - cost.level(found)) // 4)
                    yield self.encoding.decoder.values(best), False
        except OutOfSteps:
            if not withheld:
                raise
            return
        finally:
            job.steps += withheld
        yield self.encoding.decoder.values(best), True
