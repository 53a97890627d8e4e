"""One job on one backend, from a puzzle to verified solutions."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from types import MappingProxyType
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np

from puzzlekit import registry
from puzzlekit.backends.base import Backend, Job
from puzzlekit.backends.options import settings_of
from puzzlekit.deadline import Deadline, each_within, within
from puzzlekit.errors import InputError, InternalFault, Undecided, Unsupported
from puzzlekit.model import evaluator
from puzzlekit.model.blocks import Ints, arrays_of
from puzzlekit.model.lowering.rules import lower
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import name_of
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.tasks.results import Result, Solution, Status, Subject

Choice: TypeAlias = str | type[Backend]
"""A backend's class, or `NAME[:key=value,...]`."""

T = TypeVar("T")

WIDE_VARIABLES = 10_000_000
"""Up to this many, solutions are 64-bit, so that a user's sums on them do not wrap. Past it, memory comes first."""


class Attempt:
    """Inside `running()`, time running out ends the block and sets `stopped`.

    If it runs out while the puzzle is being declared, the attempt starts out stopped, with an empty model.
    """

    def __init__(self, subject: Subject, backend: Choice, timeout: float | None) -> None:
        self._start = time.perf_counter()
        deadline = Deadline(timeout)
        self._class, self._settings = parse_backend(backend)
        self.subject, self.stopped = subject, False
        try:
            self.model = subject if isinstance(subject, Model) else within(deadline, lambda: model_of(subject))
        except Undecided:
            self.model, self.stopped = Model(), True
        self.job = Job(MappingProxyType(self.model._givens), deadline)
        self.job._backend = self._class.name

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            yield
        except Undecided:
            self.stopped = True
        except Unsupported as error:
            what = f"this {name_of(self.subject) or 'model'}"
            fix = "" if self._class.name == "auto" else "; leave out the backend, and one that can is chosen"
            raise Unsupported(
                f"the {self.job._backend} backend cannot take {what}: {error}{fix}", error.reason
            ) from None

    def backend(self) -> Backend:
        if self.stopped:
            raise Undecided("time ran out")
        key = (self._class, *self._settings.items())
        if key not in self.model._cache:
            self.model._cache[key] = self._class(lower(self.model), self.job.deadline, **self._settings)
        loaded: Backend = self.model._cache[key]
        return loaded

    def search(self, start: Callable[[Backend], Iterator[T]]) -> "closing[Generator[T, None, None]]":
        """Load the backend and run one of its searches, within the time limit.

        Leaving the `with` block closes the search, so that it frees its solver and settles its statistics.
        """

        def found() -> Generator[T, None, None]:
            yield from start(self.backend())

        return closing(each_within(self.job.deadline, found()))

    def verified(self, found: Ints) -> Ints:
        """The declared variables of one solution or of many, as rows, once the evaluator has passed them."""
        rows = np.atleast_2d(found)[:, : self.model._size]
        evaluator.verify(self.model, rows)
        return rows

    def counted(self, count: Callable[[], int]) -> Result:
        """The result of a way of counting, or of how far it got if time runs out."""
        with self.running():
            total = within(self.job.deadline, count)
            return self.result("count", "solved" if total else "unsolvable", count=total)
        return self.result("count", "unknown", at_least=self.job.found)

    def result(self, task: Literal["solve", "count", "check"], status: Status, **facts: Any) -> Result:
        certificate = None
        if status == "unsolvable" and self.job._certificate is not None:
            certificate = evaluator.verify_certificate(self.model, self.job._certificate)
        if status == "unsolvable" and self.job.count:
            raise InternalFault(f"the {self.job._backend} backend counted solutions and then gave none")
        stats = {"seconds": round(time.perf_counter() - self._start, 6), **self.job.stats}
        facts.setdefault("at_least", facts.get("count") or len(facts.get("solutions", ())))
        name = self.job._backend
        return Result(
            task, self.subject, status, name, certificate=certificate, stopped=self.stopped, stats=stats, **facts
        )


def answers(model: Model, values: Ints) -> Solution:
    """The answer arrays in a row of values. Named values are given by name."""
    arrays = arrays_of(model._blocks, values.astype(np.int64) if len(values) <= WIDE_VARIABLES else values)
    return {each.name: each.shown_array(arrays[each.name]) for each in model._blocks if each.is_answer}


def parse_backend(choice: Choice) -> tuple[type[Backend], dict[str, str | int]]:
    if isinstance(choice, type) and issubclass(choice, Backend) and hasattr(choice, "name"):
        return choice, settings_of(choice.name, choice.options, {})
    if not isinstance(choice, str):
        raise InputError(f'a backend is a name, such as "auto", or a named subclass of Backend, not {choice!r:.40}')
    name, _, listed = choice.partition(":")
    backend, given = registry.backend_class(name.strip()), {}
    for item in filter(str.strip, listed.split(",")):
        key, equals, value = (part.strip().lower() for part in item.partition("="))
        if not equals:
            shown = [f"{name}:{each}={key}" for each, spec in backend.options.items() if key in str(spec)]
            raise InputError(f"a backend's option is written key=value{f', as in {shown[0]}' if shown else ''}")
        given[key] = value
    return backend, settings_of(backend.name, backend.options, given)
