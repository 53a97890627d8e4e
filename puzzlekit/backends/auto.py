"""Choose a backend from the structure of the model. Nothing here looks at the clock, so the choice is repeatable."""

from collections.abc import Iterator

from puzzlekit.backends.base import Backend, Job
from puzzlekit.backends.elimination import Elimination
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.hooks import hookimpl
from puzzlekit.model.blocks import Ints


class Auto(Backend):
    """Picks one of the others from the structure of the model."""

    name = "auto"

    def load(self, deadline: Deadline) -> None:
        self._chosen: Backend
        try:
            self._chosen = Elimination(self.program, deadline)
        except Unsupported:
            try:
                from puzzlekit.backends.backtracking import Backtracking as General
            except ImportError:
                from puzzlekit.backends.python_constraint import PythonConstraint as General
            self._chosen = General(self.program, deadline)

    def solutions(self, job: Job) -> Iterator[Ints]:
        job.backend = self._chosen.name
        return self._chosen.solutions(job)

    def count(self, job: Job) -> int:
        job.backend = self._chosen.name
        return self._chosen.count(job)

    def optimise(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        job.backend = self._chosen.name
        return self._chosen.optimise(job, prove)


@hookimpl
def puzzlekit_backends() -> list[type[Backend]]:
    return [Auto]
