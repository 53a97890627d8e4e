"""The python-constraint library: a plain backtracking search with forward checking."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from puzzlekit import limits
from puzzlekit.backends.base import Backend, Job
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.hooks import hookimpl
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.families import AllDifferent, Predicate, unknown, with_rows


class PythonConstraint(Backend):
    """The python-constraint library's search, in pure Python."""

    name = "python-constraint"
    # Its own sum and product constraints go wrong on zeros, negatives and repeats, so the rest come as functions.
    takes = (Predicate, AllDifferent)

    def load(self, deadline: Deadline) -> None:
        program = self.program
        if sum(len(program.values(each)) for each in range(program.declared)) > limits.LISTED_VALUES:
            raise Unsupported(f"it lists every value of every variable, and there are over {limits.LISTED_VALUES:,}")
        self._tests: list[tuple[list[int], Callable[..., Any]]] = []
        self._distinct: list[list[int]] = []
        for family in with_rows(program.constraints, "the python-constraint backend"):
            for row in range(len(family)):
                deadline.check()
                if isinstance(family, AllDifferent):
                    self._all_different(family.inputs(row), family.offsets[row].tolist())
                elif isinstance(family, Predicate):
                    self._test(family.inputs(row), family.holds)
                else:
                    raise unknown(family, "the python-constraint backend")

    def solutions(self, job: Job) -> Iterator[Ints]:
        program, seen = self.program, set[bytes]()
        if not all(holds() for scope, holds in self._tests if not scope):
            return
        for found in self._problem(job).getSolutionIter() if program.declared else [{}]:
            solution = np.array([found[variable] for variable in range(program.declared)], dtype=np.int64)
            if program.has_helpers:
                if (answer := solution[program.answers].tobytes()) in seen:
                    continue
                seen.add(answer)
            yield solution

    def _problem(self, job: Job) -> Any:
        """A new one for each job, since a Problem that is used twice loses solutions."""
        import constraint

        class Watch(constraint.Constraint):  # type: ignore[misc]
            """The library has no time limit, and built-in constraints alone do not even notice Ctrl-C."""

            def __call__(self, *_: object, **__: object) -> bool:
                job.stats["nodes"] += 1
                job.tick(20)
                return True

            def preProcess(self, *_: object) -> None:
                pass

        job.stats.setdefault("nodes", 0)
        problem = constraint.Problem(constraint.BacktrackingSolver())
        for variable in range(self.program.declared):
            values = [job.givens[variable]] if variable in job.givens else self.program.values(variable)
            problem.addVariable(variable, list(values)[::-1])  # it tries the last value first
        problem.addConstraint(Watch())
        for scope in self._distinct:
            problem.addConstraint(constraint.AllDifferentConstraint(), scope)
        for scope, holds in self._tests:
            if scope:  # to the library, an empty scope means every variable
                problem.addConstraint(constraint.FunctionConstraint(holds), scope)
        return problem

    def _all_different(self, scope: list[int], offsets: list[int]) -> None:
        if not any(offsets) and len(set(scope)) == len(scope) > 1 and max(scope) < self.program.declared:
            self._distinct.append(scope)
            return
        for second in range(len(scope)):
            for first in range(second):
                self._test([scope[first], scope[second]], _apart(offsets[second] - offsets[first]))

    def _test(self, inputs: Sequence[int], holds: Callable[..., Any]) -> None:
        """Add a function of `inputs`, among which may be repeats and constants."""
        scope = [variable for variable in dict.fromkeys(inputs) if variable < self.program.declared]
        if len(scope) == len(inputs):
            self._tests.append((scope, holds))
            return
        known = dict(zip(inputs, self.program.bounds[0, inputs].tolist(), strict=True))

        def spread(*values: int) -> Any:
            return holds(*map((known | dict(zip(scope, values, strict=True))).get, inputs))

        self._tests.append((scope, spread))


def _apart(gap: int) -> Callable[[int, int], bool]:
    return lambda first, second: first != second + gap


@hookimpl
def puzzlekit_backends() -> list[type[Backend]]:
    return [PythonConstraint]
