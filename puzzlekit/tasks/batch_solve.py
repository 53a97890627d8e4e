"""Answer many puzzles that differ only in givens with one search and one verification.

Each result is what the puzzle would get alone. One that needs much work or has any fault gets None, to be done alone.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from puzzlekit.backends.auto import FIRST_STEPS, Auto
from puzzlekit.backends.backtracking import Backtracking
from puzzlekit.backends.backtracking.batch import BatchResult
from puzzlekit.deadline import Deadline, within
from puzzlekit.errors import InputError, InternalFault, ModelError, Undecided, Unsupported
from puzzlekit.model import evaluator
from puzzlekit.model.blocks import Block, Flags, Ints
from puzzlekit.model.model import Model, place_givens
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import frame_key, frame_of
from puzzlekit.tasks.attempt import Attempt, Choice
from puzzlekit.tasks.results import VERDICTS, Result, Status
from puzzlekit.tasks.solving import check, count, solve

Task: TypeAlias = Literal["solve", "count", "check"]

WANTED: dict[Task, int] = {"solve": 1, "check": 2, "count": 16}
"""The solutions at which each search stops. A count that gets there is done alone."""
_VERBS: dict[Task, Callable[..., Any]] = {"solve": solve, "count": count, "check": check}
STEPS = FIRST_STEPS // 2
"""Well short of where `auto` would hand a search over."""
FEWEST = 3
MOST_VALUES = 2**20
"""Puzzles times variables in one search, which bounds its memory."""


@dataclass(frozen=True, eq=False)
class Found:
    """What one search found for many puzzles, with a row for each. Every solution in it has been verified."""

    task: Task
    backend: str
    stats: dict[str, Any]
    """Those that all the puzzles share."""
    answered: Flags
    """False for a puzzle that must be done alone."""
    counts: Ints
    nodes: Ints
    firsts: Ints
    """Where each puzzle's solutions start in `arrays`."""
    arrays: dict[str, Ints]
    """The answer arrays, each with one more axis in front for the solutions."""

    def result(self, row: int, puzzle: Puzzle) -> Result:
        task, found, first = self.task, int(self.counts[row]), int(self.firsts[row])
        listed = () if task == "count" else range(first, first + found)
        solutions = [{name: array[each, ...] for name, array in self.arrays.items()} for each in listed]
        status: Status = VERDICTS[found] if task == "check" else "solved" if found else "unsolvable"
        total = found if found < WANTED[task] else None
        complete, stats = task != "count" and total is not None, self.stats | {"nodes": int(self.nodes[row])}
        return Result(task, puzzle, status, self.backend, solutions, complete, total, found, stats=stats)

    def answers_of(self, rows: Ints) -> Ints:
        """For puzzles with equally many solutions, a row of all the numbers in them, in the order of their JSON."""
        picked = self.firsts[rows, None] + np.arange(self.counts[rows[0]])
        parts = [array[picked].reshape(*picked.shape, -1) for array in self.arrays.values()]
        return np.concatenate(parts, axis=2).reshape(len(rows), -1)


class SharedSearch(NamedTuple):
    """A call of `solve`, `count` or `check` that is to be made for many puzzles."""

    task: Task
    backend: Choice = "auto"
    timeout: float | None = None

    @classmethod
    def for_call(cls, function: Callable[..., Any], arguments: Mapping[str, Any]) -> "SharedSearch | None":
        """None if the call asks for something that only a search of its own can give."""
        task = next((task for task, verb in _VERBS.items() if verb is function), None)
        return cls(task, **arguments) if task and arguments.keys() <= {"backend", "timeout"} else None

    def results(self, puzzles: Sequence[Any]) -> list[Result | None]:
        try:
            return within(Deadline(self.timeout), partial(solve_together, *self, puzzles))
        except Undecided:
            return [None] * len(puzzles)

    def on_arrays(self, frame: Model, block: Block, values: Ints, given: Flags) -> Found | None:
        """Search a model once for each row of givens to one of its arrays, or return None if that cannot be done.

        The time limit of one puzzle is the limit for all, so none is answered that it would have stopped.
        """
        if frame._objective is not None or not 0 < len(values) * frame._size <= MOST_VALUES:
            return None
        try:
            return _search(self.task, Attempt(frame, self.backend, self.timeout), block, values, given)
        except (InputError, Undecided, Unsupported):
            return None


def solve_together(
    task: Task, backend: Choice, timeout: float | None, puzzles: Sequence[Puzzle]
) -> list[Result | None]:
    results: list[Result | None] = [None] * len(puzzles)
    groups = defaultdict[Hashable, list[int]](list)
    for place, puzzle in enumerate(puzzles):
        groups[frame_key(puzzle) if isinstance(puzzle, Puzzle) else None].append(place)
    for key, places in groups.items():
        if key is None or len(places) < FEWEST or not (shared := frame_of(puzzles[places[0]])):
            continue
        frame, block = shared
        size = MOST_VALUES // max(frame._size, 1)
        for start in range(0, len(places), size) if size >= FEWEST else ():
            some = places[start : start + size]
            try:
                values, given, sound = _givens(block, [puzzles[place] for place in some])
            except (InputError, ModelError, TypeError):
                continue
            if found := SharedSearch(task, backend, timeout).on_arrays(frame, block, values, given):
                for row in np.flatnonzero(sound & found.answered).tolist():
                    results[some[row]] = found.result(row, puzzles[some[row]])
    return results


def _search(task: Task, attempt: Attempt, block: Block, block_values: Ints, block_given: Flags) -> Found | None:
    began, frame, engine, reason = time.perf_counter(), attempt.model, attempt.backend(), {}
    if isinstance(engine, Auto):
        engine, why = engine.opening(attempt.job)
        reason = {"why": why}
    if type(engine) is not Backtracking:
        return None
    shape, fixed = (len(block_values), frame._size), list(frame._givens)
    values, given = np.zeros(shape, np.int64), np.zeros(shape, bool)
    values[:, block.start : block.stop], given[:, block.start : block.stop] = block_values, block_given
    clashes = given[:, fixed].any(axis=1)
    values[:, fixed], given[:, fixed] = list(frame._givens.values()), True
    batch = engine.solve_batch(values, given, WANTED[task], steps=STEPS, deadline=attempt.job.deadline)
    rows = _verified(frame, batch, values, given)
    arrays = {
        each.name: each.shown_array(rows[:, each.start : each.stop].reshape(len(rows), *each.shape))
        for each in frame._blocks
        if each.is_answer
    }
    stats = {"seconds": round((time.perf_counter() - began) / len(values), 6), **reason}
    answered = ~clashes & batch.decided & ((batch.counts < WANTED[task]) | (task != "count"))
    return Found(
        task, engine.name, stats, answered, batch.counts, batch.nodes, batch.counts.cumsum() - batch.counts, arrays
    )


def _givens(block: Block, puzzles: list[Any]) -> tuple[Ints, Flags, Flags]:
    """A row of the block's values for each puzzle, which of them are given, and whether none is given twice."""
    lists = [puzzle.givens for puzzle in puzzles]
    pairs = list(chain.from_iterable(lists))
    numbers = {pair: number for number, pair in enumerate(set(pairs))}  # few, so each is checked only once
    placed = np.array([place_givens(block, [pair]).popitem() for pair in numbers], np.int64).reshape(-1, 2)
    variables, fixed = placed[np.fromiter(map(numbers.__getitem__, pairs), np.intp, len(pairs))].T
    lengths = np.array(list(map(len, lists)))
    cells = np.repeat(np.arange(len(lists)), lengths), variables - block.start
    values, given = np.zeros((len(lists), block.size), np.int64), np.zeros((len(lists), block.size), bool)
    values[cells], given[cells] = fixed, True
    return values, given, given.sum(axis=1) == lengths


def _verified(frame: Model, batch: BatchResult, values: Ints, given: Flags) -> Ints:
    """The solutions, once each has kept the rules and its own puzzle's givens, and differs from the one before."""
    rows, owners = batch.solutions[:, : frame._size], np.repeat(np.arange(len(values)), batch.counts)
    if not len(rows):
        return rows
    evaluator.verify(frame, rows)
    if ((rows != values[owners]) & given[owners]).any():
        raise InternalFault("a backend changed a given")
    later = np.flatnonzero(owners[1:] == owners[:-1]) + 1
    answers = np.concatenate([np.arange(each.start, each.stop) for each in frame._blocks if each.is_answer])
    if (rows[later] == rows[later - 1])[:, answers].all(axis=1).any():
        raise InternalFault("a backend gave one solution twice")
    return rows
