"""Choose a backend from the structure of the model, and hand a search that turns out hard to clause learning.

Work is counted in steps and never in seconds, so the choice is repeatable.
"""

import itertools
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from puzzlekit.backends.base import UNLIMITED, Backend, Job, OutOfSteps
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.hooks import hookimpl
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.joins_alike import JoinsAlike
from puzzlekit.model.constraints.piece_rules import OnPieces
from puzzlekit.model.constraints.runs_total import RunsTotal
from puzzlekit.model.lowering.costs import cost
from puzzlekit.model.lowering.families import Congruence, Connected, Global, Linear, Loop
from puzzlekit.model.lowering.program import Program

FIRST_STEPS = 12_000
"""About what it costs to load the SAT solver, in steps of backtracking."""
TERMS_A_STEP = 4
"""And what each further term of a large program adds to that."""
FEW_VARIABLES, FEW_VARIABLES_STEPS = 40, 2_000_000
"""A few variables with many values are arithmetic or an arrangement, which clauses say badly."""
STEPS_A_SOLUTION = 400
"""The least that the SAT solver spends on each solution. A search that finds them faster keeps its job."""
STEPS_A_CONFLICT = 8
"""The SAT solver gets one conflict for so many steps of backtracking, which gives it most of the time."""
BEHIND = 64
"""It gets so many times fewer on a model of few variables, or while backtracking has the best solution."""
STEPS_A_NODE = 100
"""A search that spends more than this on each node is only moving bounds, perhaps by one at a time."""
LONG_LOOP = 2_000
MANY_DOTS = 49
"""Plain search seldom joins the pairs on a larger board within its first turn."""
PROBING_STEPS = 1_000_000
"""The most that is spent on probing a model with pieces, before any search."""
WIDE_SHADING, WIDE_SHARE = 250, 16
"""If so many cells must be connected, every node of a search walks them all, so its first turn is that much shorter."""
REMEMBERED = 20_000
"""Solutions that are kept so that the next backend does not repeat them. Past that, a listing is not handed over."""


@dataclass
class _Turn(Job):
    """One backend's go at a job. Each solution that it finds earns it `reward` more steps."""

    reward: int = 0
    rewarded: int = 0

    def tick(self, steps: int = 1, progress: str = "") -> None:
        if self.steps <= steps:
            self.steps += (self.found - self.rewarded) * self.reward
            self.rewarded = self.found
        super().tick(steps, progress)


class Auto(Backend):
    """Picks one of the others from the structure of the model, and says why."""

    name = "auto"

    def load(self, deadline: Deadline) -> None:
        self._loaded: dict[str, Backend | Unsupported] = {}
        self._get(next(self._plan(Job()))[0], deadline)

    def solutions(self, job: Job) -> Iterator[Ints]:
        listed: list[Ints] = []
        for backend, turn in self._turns(job):
            seen = {row.tobytes() for batch in listed for row in self._answers(batch)}
            with _accounted(job, turn):
                for found in backend.solutions(turn):
                    batch = np.atleast_2d(found)
                    turn.found += len(batch)
                    job.count = turn.count
                    if seen:
                        batch = batch[[row.tobytes() not in seen for row in self._answers(batch)]]
                    if len(seen) + turn.found > REMEMBERED:
                        turn.steps = UNLIMITED
                    elif turn._is_rationed:
                        listed.append(batch.copy())
                    if len(batch):
                        yield batch
                return

    def count(self, job: Job) -> int:
        counted: dict[Backend, int] = {}
        for backend, turn in self._turns(job):
            turn.rewarded = counted.get(backend, 0)  # a count goes on from its earlier total
            with _accounted(job, turn):
                return backend.count(turn)
            counted[backend] = turn.found
        raise AssertionError("the turns end only in an error")

    def optimise(self, job: Job, prove: bool) -> Iterator[tuple[Ints, bool]]:
        best: Ints | None = None
        for backend, turn in self._turns(job):
            to_beat = None if best is None else cost(self.program, best)
            turn._incumbent = best
            with _accounted(job, turn):
                for found, proven in backend.optimise(turn, prove):
                    if to_beat is None or proven or cost(self.program, found) < to_beat:
                        best, to_beat, job._leader = found, None, backend.name
                        yield found, proven
                return
            if best is not None and not prove:
                return

    def opening(self, job: Job) -> tuple[Backend, str]:
        """The backend that has the first go at any job, and why."""
        trial = Job(deadline=job.deadline)
        return next(self._turns(trial))[0], trial.stats["why"]

    def _fitted(self, program: Program, deadline: Deadline) -> Program:
        """Each backend that it tries fits the program to itself."""
        return program

    def _plan(self, job: Job) -> Iterator[tuple[str, int, str]]:
        """The backends to try in turn, each with its allowance of steps and the reason."""
        program = self.program
        if program.constraints and all(isinstance(each, Congruence) for each in program.constraints):
            yield "elimination", UNLIMITED, "every rule is linear"
        if any(isinstance(each, Loop) and each.variables.shape[1] > LONG_LOOP for each in program.constraints):
            yield "sat", UNLIMITED, "a long loop needs clause learning"
        if any(map(_joins_many_dots, program.constraints)):
            yield "sat", UNLIMITED, "joining pairs on a large board needs clause learning"
        two_valued = all(len(block.domain) <= 2 for block in program._blocks if block.is_answer)
        terms = sum(each.variables.size for each in program.constraints if not isinstance(each, Congruence))
        is_wide = any(map(self._is_wide_shading, program.constraints))
        if is_wide and any(map(_is_count, program.constraints)):
            yield "sat", UNLIMITED, "a large connected shading with counts needs clause learning"
        steps = FIRST_STEPS // (WIDE_SHARE if is_wide else 1)
        yield "backtracking", steps + program.size + terms // TERMS_A_STEP, "plain search is tried first"
        is_small = program.declared <= FEW_VARIABLES and not two_valued
        if is_small := is_small and job.stats.get("nodes", 0) * STEPS_A_NODE >= steps:
            steps = FEW_VARIABLES_STEPS
            yield "backtracking", steps, "plain search is tried first"
        if two_valued:
            yield "sat", UNLIMITED, "the search turned out hard"
        # With more values either may be the far better one, so they take turns, each twice as long as its last.
        for turn in itertools.count():
            is_behind = is_small or job._leader == "backtracking"
            conflicts = steps * 2**turn // STEPS_A_CONFLICT // (BEHIND if is_behind else 1)
            yield "sat", min(conflicts + 2, UNLIMITED), "the search turned out hard"
            yield "backtracking", min(steps * 2 ** (turn + 1), UNLIMITED), "clause learning did no better"

    def _is_wide_shading(self, family: object) -> bool:
        if not isinstance(family, Connected) or (nodes := family.variables.shape[1] - len(family.edges)) < WIDE_SHADING:
            return False
        return bool(self.program.bounds[0, family.variables[:, nodes:]].all())

    def _turns(self, job: Job) -> Iterator[tuple[Backend, _Turn]]:
        """Each backend goes on from where its last turn ended, with the weights or the clauses that it learnt."""
        paused: dict[str, Any] = {}
        refusals: dict[str, Unsupported] = {}
        givens = self._presolved(job)
        for name, steps, why in self._plan(job):
            if isinstance(backend := self._get(name, job.deadline), Unsupported):
                refusals[name] = backend
                if refusals.keys() >= {"backtracking", "sat"}:
                    raise refusals.get("elimination", refusals["backtracking"])
                continue
            if refusals.keys() & {"backtracking", "sat"}:
                steps, why = UNLIMITED, "no other can take the model"
            job.stats.clear()
            job._backend, job.stats["why"] = name, why
            limit, reward = min(steps, job.steps), STEPS_A_SOLUTION if name == "backtracking" else 1
            turn = _Turn(givens, job.deadline, job.wanted, limit, job.stats, reward=reward)
            turn._paused = paused
            yield backend, turn
            job.tick(limit if job._is_rationed else 0)

    def _presolved(self, job: Job) -> Mapping[int, int]:
        """Clauses say little about pieces until their cells are known, so probing first decides all that it can."""
        if not any(isinstance(each, Global) and isinstance(each.node, OnPieces) for each in self.program.constraints):
            return job.givens
        forced = getattr(self._get("backtracking", job.deadline), "forced", None)
        return forced(job, min(PROBING_STEPS, job.steps)) if forced else job.givens

    def _get(self, name: str, deadline: Deadline) -> Backend | Unsupported:
        if name not in self._loaded:
            backend = getattr(import_module(f"puzzlekit.backends.{name}"), name.capitalize())
            try:
                self._loaded[name] = backend(self.program, deadline)
            except Unsupported as refusal:
                self._loaded[name] = refusal
        return self._loaded[name]

    def _answers(self, batch: Ints) -> Ints:
        return batch[:, self.program.answers].astype(np.int64, order="C")


def _joins_many_dots(family: object) -> bool:
    return isinstance(family, Global) and isinstance(node := family.node, JoinsAlike) and node.labels.size > MANY_DOTS


def _is_count(family: object) -> bool:
    if isinstance(family, Global):
        return isinstance(family.node, RunsTotal)
    return isinstance(family, Linear) and family.relation == "==" and bool((abs(family.bounds) > 1).any())


@contextmanager
def _accounted(job: Job, turn: _Turn) -> Iterator[None]:
    """Pass on what a turn learnt, and end it quietly if its steps run out."""
    try:
        yield
    except OutOfSteps:
        pass
    finally:
        job.found, job.count, job._certificate = max(job.found, turn.found), turn.count, turn._certificate


@hookimpl
def puzzlekit_backends() -> list[type[Backend]]:
    return [Auto]
