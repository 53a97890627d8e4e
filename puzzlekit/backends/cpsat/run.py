"""One call of CP-SAT, on a thread of its own, so that the caller stays free to stop it."""

import atexit
import queue
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

import numpy as np
from ortools.sat.python import cp_model

from puzzlekit.backends.base import Job
from puzzlekit.errors import InternalFault
from puzzlekit.model.blocks import Ints

_POLL_SECONDS = 0.05
_AHEAD = 64
"""Solutions that the solver may find before they are read."""


class Run(cp_model.CpSolverSolutionCallback):
    """Iterate over it, inside a `with`, for the values of all variables in each solution."""

    def __init__(self, model: cp_model.CpModel, job: Job, **parameters: Any) -> None:
        super().__init__()
        self.finished = False
        """Whether the search was seen to its end, with no limit reached."""
        self._job, self._solver = job, cp_model.CpSolver()
        # More workers would lose and repeat solutions, and its own SIGINT handler would replace Python's.
        parameters |= {"num_workers": 1, "catch_sigint_signal": False}
        if job._is_rationed:
            parameters["max_number_of_conflicts"] = max(job.steps, 1)
        for name, value in parameters.items():
            setattr(self._solver.parameters, name, value)
        self._found: queue.Queue[Ints | Exception | None] = queue.Queue(_AHEAD)
        self._stopping = False
        self._status: object = None
        self._thread = threading.Thread(target=self._solve, args=[model], name="cpsat", daemon=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        if self._status is not None:
            spent = {"conflicts": self._solver.num_conflicts, "decisions": self._solver.num_branches}
            self._job.stats.update({name: self._job.stats.get(name, 0) + each for name, each in spent.items()})
            self._job.steps -= spent["conflicts"]

    def __iter__(self) -> Iterator[Ints]:
        self._job.tick()
        atexit.register(self._stop)  # a thread that is still in the solver when Python exits aborts the process
        self._thread.start()
        while (found := self._next()) is not None:
            if isinstance(found, Exception):
                raise found
            self._job.tick()
            yield found
        if self._status == cp_model.MODEL_INVALID:
            raise InternalFault(f"CP-SAT refused a model: {self._solver.solution_info()}")
        self.finished = self._status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)

    @property
    def work(self) -> float:
        """What a search that has ended took, in CP-SAT's own repeatable unit."""
        return float(self._solver.response_proto.deterministic_time)

    def on_solution_callback(self) -> None:
        if not self._stopping:
            self._found.put(np.array(list(self.response_proto.solution), np.int64))

    def _solve(self, model: cp_model.CpModel) -> None:
        try:
            self._status = self._solver.solve(model, self)
        except Exception as error:
            self._found.put(error)
        self._found.put(None)

    def _next(self) -> Ints | Exception | None:
        while True:
            with suppress(queue.Empty):
                return self._found.get(timeout=_POLL_SECONDS)
            self._job.deadline.check()

    def _stop(self) -> None:
        self._stopping = True
        while self._thread.is_alive():
            self._solver.stop_search()  # again and again, since one that comes before the search starts is lost
            with suppress(queue.Empty):
                while True:
                    self._found.get_nowait()
            if self._thread is threading.current_thread():  # the garbage collector closed an abandoned search here
                return
            self._thread.join(_POLL_SECONDS / 10)
        atexit.unregister(self._stop)
