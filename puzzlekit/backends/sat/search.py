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
        self.listed = 0
        self._best: Flags | None = None
        self._floor = 0
        """No level of the cost below this can be reached."""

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
            self.listed += 1
            yield solution.copy()
            self.exclude(solution)

    def descend(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        """Ask for ever cheaper solutions, in strides that double while they succeed."""
        cost, best = self.encoding.cost, self._first(job)
        assert cost is not None
        if isinstance(best, list):
            return
        self._best = best
        yield self.encoding.decoder.values(best), False
        ration = _UNPROVEN_WORK // self.encoding.formula.variables
        ration = min(max(ration, _UNPROVEN_STEPS.start), _UNPROVEN_STEPS.stop)
        withheld = 0 if prove else max(job.steps - ration, 0)
        job.steps -= withheld
        stride = 1
        try:
            while self._floor < (level := cost.level(best)):
                job.tick(_STEPS_A_BOUND)
                goal, trying = max(level - stride, (self._floor + level - 1) // 2), self.solver.variable()
                self.solver.add([-trying, *clause] for clause in cost.at_most(goal))
                found = self.find(job, [trying])
                if isinstance(found, list):
                    self.solver.add([[-trying]])
                    self._floor = goal + 1
                else:
                    self.solver.add([[trying]])
                    best, stride = found, 2 * max(stride, (level - cost.level(found)) // 4)
                    self._best = best
                    yield self.encoding.decoder.values(best), False
        except OutOfSteps:
            if not withheld:
                raise
            return
        finally:
            job.steps += withheld
        yield self.encoding.decoder.values(best), True

    def _first(self, job: Job) -> Flags | list[int]:
        """The model to start the descent from: another solver's best, or this one's own from before, or any."""
        if job._incumbent is not None:
            answers = self.encoding.answers
            same = self.encoding.decoder.literals_for(answers, job._incumbent[answers].astype(np.int64))
            if not isinstance(found := self.find(job, same.tolist()), list):
                return found
        return self.find(job) if self._best is None else self._best
