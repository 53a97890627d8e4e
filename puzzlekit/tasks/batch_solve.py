"""Answer many puzzles that differ only in givens with one search and one verification.

Each result is what the puzzle would get alone. One that needs much work or has any fault gets None, to be done alone.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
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
"""Puzzles times variables in one sweep, which bounds its memory."""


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


def solve_together(
    task: Task, backend: Choice, timeout: float | None, puzzles: Sequence[Puzzle]
) -> list[Result | None]:
    results: list[Result | None] = [None] * len(puzzles)
    groups = defaultdict[Hashable, list[int]](list)
    for place, puzzle in enumerate(puzzles):
        groups[frame_key(puzzle)].append(place)
    for key, places in groups.items():
        if key is None or len(places) < FEWEST or not (shared := frame_of(puzzles[places[0]])):
            continue
        frame, block = shared
        size = MOST_VALUES // max(frame._size, 1)
        for start in range(0, len(places), size) if size >= FEWEST and frame._objective is None else ():
            some = places[start : start + size]
            try:
                found = _together(task, Attempt(frame, backend, timeout), block, [puzzles[place] for place in some])
            except (InputError, ModelError, TypeError, Undecided, Unsupported):
                continue
            for place, result in zip(some, found, strict=False):
                results[place] = result
    return results


def _together(task: Task, attempt: Attempt, block: Block, puzzles: list[Any]) -> list[Result | None]:
    """The time limit of one puzzle is the limit for all, so none is answered that it would have stopped."""
    began, frame, engine, reason = time.perf_counter(), attempt.model, attempt.backend(), {}
    if isinstance(engine, Auto):
        engine, why = engine.opening(attempt.job)
        reason = {"why": why}
    if type(engine) is not Backtracking:
        return []
    values, given, sound = _givens(frame, block, [puzzle.givens for puzzle in puzzles])
    sweep = engine.solve_batch(values, given, WANTED[task], steps=STEPS, deadline=attempt.job.deadline)
    rows = _verified(frame, sweep, values, given)
    arrays = {
        each.name: each.shown_array(rows[:, each.start : each.stop].reshape(len(rows), *each.shape))
        for each in frame._blocks
        if each.is_answer
    }
    shared = {"seconds": round((time.perf_counter() - began) / len(puzzles), 6), **reason}
    answered = sound & sweep.decided & ((sweep.counts < WANTED[task]) | (task != "count"))
    results: list[Result | None] = []
    columns = answered, sweep.counts, sweep.counts.cumsum(), sweep.nodes
    for puzzle, fit, found, stop, nodes in zip(puzzles, *(column.tolist() for column in columns), strict=True):
        if not fit:
            results.append(None)
            continue
        listed = () if task == "count" else range(stop - found, stop)
        solutions = [{name: array[row, ...] for name, array in arrays.items()} for row in listed]
        status: Status = VERDICTS[found] if task == "check" else "solved" if found else "unsolvable"
        total = found if found < WANTED[task] else None
        complete, stats = task != "count" and total is not None, shared | {"nodes": nodes}
        results.append(Result(task, puzzle, status, engine.name, solutions, complete, total, found, stats=stats))
    return results


def _givens(frame: Model, block: Block, lists: list[tuple[Any, ...]]) -> tuple[Ints, Flags, Flags]:
    """A row of values for each puzzle, which of them are given, and whether the puzzle gives no variable twice."""
    pairs = list(chain.from_iterable(lists))
    numbers = {pair: number for number, pair in enumerate(set(pairs))}  # few, so each is checked only once
    placed = np.array([place_givens(block, [pair]).popitem() for pair in numbers], np.int64).reshape(-1, 2)
    variables, fixed = placed[np.fromiter(map(numbers.__getitem__, pairs), np.intp, len(pairs))].T
    lengths = np.array(list(map(len, lists)))
    owners = np.repeat(np.arange(len(lists)), lengths)
    values, given = np.zeros((len(lists), frame._size), np.int64), np.zeros((len(lists), frame._size), bool)
    values[:, list(frame._givens)], given[:, list(frame._givens)] = list(frame._givens.values()), True
    values[owners, variables], given[owners, variables] = fixed, True
    return values, given, given.sum(axis=1) == lengths + len(frame._givens)


def _verified(frame: Model, sweep: BatchResult, values: Ints, given: Flags) -> Ints:
    """The solutions, once each has kept the rules and its own puzzle's givens, and differs from the one before."""
    rows, owners = sweep.solutions[:, : frame._size], np.repeat(np.arange(len(values)), sweep.counts)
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
