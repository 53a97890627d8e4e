"""The cpmpy backend: any solver that the CPMpy library can drive, which is an extra."""

from collections.abc import Iterator
from contextlib import closing
from importlib.util import find_spec

from puzzlekit.backends.base import Backend, Job
from puzzlekit.backends.cpmpy import solvers
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.hooks import hookimpl
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program


class Cpmpy(Backend):
    """Other people's solvers, such as Z3 and Choco, by way of CPMpy."""

    name = "cpmpy"
    takes = frozenset({f.Sum, f.Reified, f.Operation, f.Element, f.Linear, f.AllDifferent, f.Table, f.Automaton})
    options = {"solver": solvers.choices()}  # noqa: RUF012
    _in_process = False

    @classmethod
    def unavailable(cls) -> str | None:
        if find_spec("cpmpy") is None:
            return 'CPMpy is not installed; run pip install "puzzlekit-framework[cpmpy]"'
        return None

    @classmethod
    def _warm_up(cls, deadline: Deadline) -> None:
        from puzzlekit.backends.cpmpy.processes import borrowed

        with borrowed(deadline):
            pass

    def _fitted(self, program: Program, deadline: Deadline) -> Program:
        self._solver = str(self.settings["solver"])
        if reason := self.unavailable() or solvers.missing(self._solver):
            raise Unsupported(reason)
        self.bits = solvers.traits(self._solver).bits  # type: ignore[misc]
        return super()._fitted(program, deadline)

    def load(self, deadline: Deadline) -> None:
        from puzzlekit import limits
        from puzzlekit.model.lowering.product_tables import product_tables

        self.program = product_tables(self.program, deadline)
        families = f.with_rows([*self.program.definitions, *self.program.constraints], "the cpmpy backend")
        if sum(map(f.terms, families)) > limits.CPMPY_TERMS:
            raise Unsupported(f"its constraints would have more than the limit of {limits.CPMPY_TERMS:,} terms")

    def solutions(self, job: Job) -> Iterator[Ints]:
        return self._search(job, descending=False)

    def optimise(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        """These solvers cannot be given a fixed amount of work, so without `prove` the first solution stands."""
        if prove and self.program.objective is None:  # its numbers outgrow `bits`
            yield from super().optimise(job, prove)
            return
        best, job.wanted = None, 1
        with closing(self._search(job, descending=prove)) as improvements:  # type: ignore[type-var]
            for best in improvements:
                yield best, False
                if not prove:
                    return
        if best is not None:
            yield best, True

    def _search(self, job: Job, descending: bool) -> Iterator[Ints]:
        from puzzlekit.backends.cpmpy.processes import Question, search

        return search(Question(self._solver, self.program, dict(job.givens), job.wanted, descending), job)


@hookimpl
def puzzlekit_backends() -> list[type[Backend]]:
    return [Cpmpy]
