"""A whole backend: try the variables in order, and test each constraint once its last variable has a value."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlekit import Unsupported, hookimpl
from puzzlekit.backends import Backend, Deadline, Job, Predicate


class OrderedSearch(Backend):
    """The textbook backtracking search, in plain Python."""

    name = "ordered-search"
    takes = (Predicate,)  # so every rule arrives as a function of a few variables

    def load(self, deadline: Deadline) -> None:
        size = self.program.declared
        if size > 500:
            raise Unsupported("it recurses once for each variable, so it takes at most 500")
        # due[k] has the tests that can be made once k variables have values.
        self.due: list[list[tuple[list[int], Callable[..., bool]]]] = [[] for _ in range(size + 1)]
        for family in self.program.constraints:
            assert isinstance(family, Predicate)
            for row in range(len(family)):
                scope = family.inputs(row)
                self.due[max((each + 1 for each in scope if each < size), default=0)].append((scope, family.holds))

    def solutions(self, job: Job) -> Iterator[NDArray[Any]]:
        program, seen = self.program, set()
        values = program.bounds[0].tolist()  # which is right already for the constants among the variables
        job.stats["nodes"] = 0

        def extend(placed: int) -> Iterator[NDArray[Any]]:
            job.tick()
            if not all(holds(*(values[each] for each in scope)) for scope, holds in self.due[placed]):
                return
            if placed == program.declared:
                yield np.array(values, dtype=np.int64)
                return
            for value in [job.givens[placed]] if placed in job.givens else program.values(placed):
                values[placed] = value
                job.stats["nodes"] += 1
                yield from extend(placed + 1)

        for solution in extend(0):
            # Solutions that differ only in helpers are one solution.
            if (answer := solution[program.answers].tobytes()) not in seen:
                seen.add(answer)
                yield solution


@hookimpl
def puzzlekit_backends() -> list[type[Backend]]:
    return [OrderedSearch]
