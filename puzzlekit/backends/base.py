"""What a backend is: something that, given a program, lists its solutions."""

import copy
import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from puzzlekit import limits
from puzzlekit.backends.options import Options, settings_of
from puzzlekit.deadline import NEVER, Deadline
from puzzlekit.errors import Undecided, Unsupported
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.families import Global
from puzzlekit.model.lowering.program import Program

UNLIMITED = 2**62
UNPROVEN_STEPS = 20_000
"""The work spent on improving a solution when no proof is asked for."""
RELOAD_STEPS = 500


class OutOfSteps(Undecided):
    """A job's allowance of work is used up."""


@dataclass
class Job:
    """One question put to a loaded backend, and what the backend learns on the way to its answer."""

    givens: Mapping[int, int] = field(default_factory=dict)
    """Values by variable, each within its domain."""
    deadline: Deadline = NEVER
    wanted: int | None = None
    """How many solutions will be read at most, if that is known."""
    steps: int = UNLIMITED
    """The work left to spend. A step is about one search node, and never depends on the clock."""

    stats: dict[str, Any] = field(default_factory=dict)
    """Figures for the result, such as `nodes`."""
    found: int = 0
    """The solutions counted so far, which stand if time runs out."""
    count: int | None = None
    """The exact number of solutions, if the backend comes to know it for nothing."""

    _certificate: Ints | None = field(default=None, init=False, repr=False)
    """For unsolvable linear rules, a weight for each rule member under which they contradict each other."""
    _backend: str = field(default="", init=False, repr=False)
    """The name of the backend that is answering."""
    _paused: dict[str, Any] | None = field(default=None, init=False, repr=False)
    """If the job may be taken up again after its steps run out, where each backend keeps its search, by name."""
    _incumbent: Ints | None = field(default=None, init=False, repr=False)
    """The best solution that earlier turns at this job found, which `optimise` may take as the one to beat."""
    _leader: str = field(default="", init=False, repr=False)
    """The name of the backend that found the best solution so far."""

    @property
    def _is_rationed(self) -> bool:
        """Whether the steps can run out. Ticks come off UNLIMITED too, but never half of it."""
        return self.steps < UNLIMITED // 2

    def tick(self, steps: int = 1, progress: str = "") -> None:
        """Account for work done. Call this at least ten times a second: it raises when the job must stop."""
        self.steps -= steps
        if self.steps <= 0:
            raise OutOfSteps("the allowance of work ran out")
        self.deadline.check(progress)


class Backend(ABC):
    """An instance is one program, loaded.

    It serves many jobs, which may overlap, so each keeps its own search state, and no job's answer may depend on
    the jobs before it.
    """

    name: ClassVar[str]
    takes: ClassVar[Collection[type] | None] = None
    """The types of family that it takes as they are. The others are rewritten. None stands for every public type."""
    bits: ClassVar[int] = 62
    """A constraint whose numbers can outgrow this many bits comes as a predicate or a table."""
    options: ClassVar[Options] = {}
    _in_process: ClassVar[bool] = True
    """Whether it searches in the calling process, where `compare` can measure its memory."""

    def __init__(self, program: Program, deadline: Deadline = NEVER, **settings: str | int) -> None:
        self.settings = settings_of(self.name, self.options, settings)
        self._source = program
        self.program = self._fitted(program, deadline)
        self.load(deadline)

    @classmethod
    def unavailable(cls) -> str | None:
        """Why it cannot run on this machine and how to mend that, or None if it can."""
        return None

    @classmethod
    def _warm_up(cls, deadline: Deadline) -> None:
        """Do what any job would have to wait for, so that `compare` does not hold it against the time limit."""
        return

    def load(self, deadline: Deadline) -> None:  # noqa: B027
        """Prepare `self.program` for the jobs to come, or raise `Unsupported` with the reason."""

    @abstractmethod
    def solutions(self, job: Job) -> Iterator[Ints]:
        """Yield one solution for each different answer, ignoring the objective.

        A solution is an integer array that starts with the values of the declared variables. Several may come at
        once, as the rows of a matrix. The arrays are the caller's to keep.
        """

    def count(self, job: Job) -> int:
        """Count the different answers, keeping `job.found` up to date."""
        with mentioned_only(self.program, job) as part:
            for found in self.solutions(part):
                part.found += len(found) if found.ndim == 2 else 1
                job.deadline.check(f"{part.found:,} solutions so far")
        return job.found

    def optimise(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        """Yield ever better solutions, each with whether it is now proven best, or none if there is none.

        Without `prove`, stop after a small fixed amount of work once there is a solution.
        """
        from puzzlekit.model.lowering.costs import cheaper_than

        solver, best = self, None
        job.wanted, job._paused = 1, None  # each program needs a search of its own
        while (found := next(solver.solutions(job), None)) is not None:
            job.steps = job.steps if prove or best is not None else min(job.steps, UNPROVEN_STEPS)
            best = found[0] if found.ndim == 2 else found
            yield best, False
            solver = copy.copy(self)
            solver.program = self._fitted(cheaper_than(self._source, best), job.deadline)
            solver.load(job.deadline)
            job.tick(RELOAD_STEPS)
        if best is not None:
            yield best, True

    def _fitted(self, program: Program, deadline: Deadline) -> Program:
        if self.takes is None:
            if not any(isinstance(family, Global) for family in program.constraints):
                return program
            from puzzlekit.model.lowering.decomposition import decomposed

            return decomposed(program, lambda family: isinstance(family, Global))
        from puzzlekit.model.lowering.fitting import fit

        if program.size > limits.GENERAL_VARIABLES:
            raise Unsupported(f"its limit is {limits.GENERAL_VARIABLES:,} variables, and this has {program.size:,}")
        return fit(program, self.takes, self.bits, deadline)


@contextmanager
def mentioned_only(program: Program, job: Job) -> Iterator[Job]:
    """A count with each answer that no rule mentions held at one value. At its end the others are multiplied in."""
    free = {variable: program.values(variable) for variable in program._unmentioned if variable not in job.givens}
    if not free:
        yield job
        return
    part = replace(job, givens={**job.givens, **{variable: values[0] for variable, values in free.items()}}, found=0)
    part._paused = job._paused
    try:
        yield part
    finally:
        ways = math.prod(size**times for size, times in Counter(map(len, free.values())).items())
        job.found, job.steps = job.found + ways * part.found, part.steps
