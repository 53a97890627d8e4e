"""The cpsat backend: CP-SAT from Google's OR-Tools, which is an extra."""

import re
from collections.abc import Iterator
from importlib.util import find_spec

from puzzlekit.backends.base import Backend, Job
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.hooks import hookimpl
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families as f

OLDEST = (9, 15)
"""The first release of OR-Tools that has every call made here. The `cpsat` extra asks for the same."""


class CpSat(Backend):
    """CP-SAT from OR-Tools, which joins clause learning to integer programming."""

    name = "cpsat"
    takes = frozenset(
        {f.Sum, f.Reified, f.Operation, f.Element}
        | {f.Linear, f.AllDifferent, f.Table, f.Predicate, f.Automaton, f.Connected, f.Loop}
    )
    bits = 52  # its bounds on the objective pass through floats, and the sum of all its domains must fit in 63 bits

    @classmethod
    def unavailable(cls) -> str | None:
        fix = 'run pip install "puzzlekit-framework[cpsat]"'
        if find_spec("ortools") is None:
            return f"OR-Tools is not installed; {fix}"
        from importlib import metadata  # slow to import, and seldom needed

        try:
            version = metadata.version("ortools")
        except metadata.PackageNotFoundError:
            return f"OR-Tools is there without a record of its version; {fix}"
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST:
            return f"OR-Tools {version} is too old, as {OLDEST[0]}.{OLDEST[1]} or later is needed; {fix}"
        return None

    def load(self, deadline: Deadline) -> None:
        if reason := self.unavailable():
            raise Unsupported(reason)
        from puzzlekit.backends.cpsat.translation import Translation

        self._translation = Translation(self.program, deadline)

    def solutions(self, job: Job) -> Iterator[Ints]:
        from puzzlekit.backends.cpsat.search import Search

        for values in Search(self._translation, job).solutions(job.wanted):
            yield values[: self.program.declared].copy()

    def optimise(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        from puzzlekit.backends.cpsat.search import Search

        if self._translation.program.objective is None:  # its numbers outgrow `bits`
            return super().optimise(job, prove)
        return Search(self._translation, job).descend(prove)


@hookimpl
def puzzlekit_backends() -> list[type[Backend]]:
    return [CpSat]
