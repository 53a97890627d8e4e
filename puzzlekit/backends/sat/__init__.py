"""The sat backend: the program as clauses, solved by CaDiCaL. docs/algorithms/sat.md describes the encodings."""

from collections.abc import Iterator
from dataclasses import replace

from puzzlekit.backends.base import Backend, Job
from puzzlekit.deadline import Deadline
from puzzlekit.hooks import hookimpl
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families as f


class Sat(Backend):
    """Clause learning with CaDiCaL, for puzzles that search finds hard."""

    name = "sat"
    takes = frozenset(
        {f.Sum, f.Reified, f.Operation, f.Element}
        | {f.Linear, f.AllDifferent, f.Table, f.Predicate, f.Automaton, f.Connected, f.Congruence}
    )
    bits = 256

    def load(self, deadline: Deadline) -> None:
        from puzzlekit.backends.sat.encoding import Encoding

        self._plain = Encoding(replace(self.program, objective=None), deadline)
        self._with_cost: Encoding | None = None

    def solutions(self, job: Job) -> Iterator[Ints]:
        from puzzlekit.backends.sat.search import Search

        with Search(self._plain, job.givens, job.deadline) as search:
            yield from search.solutions(job)

    def optimise(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        from puzzlekit.backends.sat.encoding import Encoding
        from puzzlekit.backends.sat.search import Search

        if self.program.objective is None:  # its numbers outgrow `bits`
            yield from super().optimise(job, prove)
            return
        self._with_cost = self._with_cost or Encoding(self.program, job.deadline)
        with Search(self._with_cost, job.givens, job.deadline) as search:
            yield from search.descend(job, prove)


@hookimpl
def puzzlekit_backends() -> list[type[Backend]]:
    return [Sat]
