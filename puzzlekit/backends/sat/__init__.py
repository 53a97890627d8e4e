"""The sat backend: the program as clauses, solved by CaDiCaL. docs/algorithms/sat.md describes the encodings."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from puzzlekit.backends.base import Backend, Job, mentioned_only
from puzzlekit.deadline import Deadline
from puzzlekit.hooks import hookimpl
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.piece_rules import OneEach, PieceSizes, PieceTotals, Together
from puzzlekit.model.constraints.runs_total import RunsTotal
from puzzlekit.model.lowering import families as f

if TYPE_CHECKING:
    from puzzlekit.backends.sat.encoding import Encoding
    from puzzlekit.backends.sat.search import Search


class Sat(Backend):
    """Clause learning with CaDiCaL, for puzzles that search finds hard."""

    name = "sat"
    takes = frozenset(
        {f.Sum, f.Reified, f.Operation, f.Element}
        | {f.Linear, f.AllDifferent, f.Table, f.Predicate, f.Automaton, f.Connected, f.Congruence}
        | {PieceSizes, PieceTotals, OneEach, Together, RunsTotal}
    )
    bits = 256

    def load(self, deadline: Deadline) -> None:
        from puzzlekit.backends.sat.encoding import Encoding

        self._plain = Encoding(replace(self.program, objective=None), deadline)
        self._with_cost: Encoding | None = None

    def solutions(self, job: Job) -> Iterator[Ints]:
        with self._search(self._plain, job) as search:
            yield from search.solutions(job)

    def count(self, job: Job) -> int:
        with mentioned_only(self.program, job) as part, self._search(self._plain, part) as search:
            part.found = search.listed
            for _ in search.solutions(part):
                part.found = search.listed
                job.deadline.check(f"{part.found:,} solutions so far")
        return job.found

    def optimise(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        from puzzlekit.backends.sat.encoding import Encoding

        if self.program.objective is None:  # its numbers outgrow `bits`
            yield from super().optimise(job, prove)
            return
        self._with_cost = self._with_cost or Encoding(self.program, job.deadline)
        with self._search(self._with_cost, job) as search:
            yield from search.descend(job, prove)

    def _search(self, encoding: "Encoding", job: Job) -> "AbstractContextManager[Search]":
        """A solver that is freed when the block ends, or one that the job keeps, with its learnt clauses."""
        if job._paused is None:
            return self._new_search(encoding, job)
        if self.name not in job._paused:
            job._paused[self.name] = self._new_search(encoding, job)
        return nullcontext(job._paused[self.name])

    def _new_search(self, encoding: "Encoding", job: Job) -> "Search":
        from puzzlekit.backends.sat.search import Search
        from puzzlekit.backends.sat.taut_paths import Board, TautSearch

        if not job.givens and (board := Board.of(self._source)):
            return TautSearch(encoding, board, job.deadline)
        return Search(encoding, job.givens, job.deadline)


@hookimpl
def puzzlekit_backends() -> list[type[Backend]]:
    return [Sat]
