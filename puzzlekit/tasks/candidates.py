"""Say what is still open in a puzzle: the values that each place takes in some solution."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekit import limits
from puzzlekit.errors import InputError
from puzzlekit.model.blocks import Block, Ints
from puzzlekit.model.model import Model
from puzzlekit.puzzle.base import name_of
from puzzlekit.puzzle.scene import Scene
from puzzlekit.puzzle.shown import Shown
from puzzlekit.puzzle.steps import Variable
from puzzlekit.reasoning.backbone import Backbone
from puzzlekit.reasoning.wording import listed
from puzzlekit.tasks.attempt import Attempt, Choice
from puzzlekit.tasks.candidate_pictures import candidates_scene
from puzzlekit.tasks.entries import place
from puzzlekit.tasks.results import OUT_OF_TIME, Status, Subject

MOST_OPEN = 5
NEAR = 2
"""Of places with equally many values, the more open has more spare values within so many rows and columns."""
_VERIFIED_TOGETHER = 64


class OpenPlace(NamedTuple):
    array: str
    index: tuple[int, ...]  # type: ignore[assignment]
    place: str
    values: tuple[int | str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Candidates(Shown):
    """The outcome of `candidates`. Every value in it was seen in a verified solution."""

    puzzle: Subject
    status: Status
    backend: str
    values: Mapping[str, NDArray[np.object_]]
    """For each answer array, an array of the same shape that has a tuple of values in each place."""
    complete: bool
    """Whether every place is proven to have no further value."""
    unproven: tuple[Variable, ...]
    """The places that may have further values, because time ran out."""
    places: int
    """How many places are to be filled in. Givens do not count."""
    fixed: int
    """How many of those are proven to have only one value."""
    open: int
    """How many have several."""
    most_open: tuple[OpenPlace, ...]
    stats: dict[str, Any] = field(default_factory=dict)

    @property
    def summary(self) -> str:
        """What was found, in a few sentences."""
        if self.status == "unsolvable":
            return "No solution, so no place has a value."
        if self.status == "unique":
            return "Nothing is open: there is exactly one solution."
        if not (self.fixed or self.open):
            return OUT_OF_TIME
        counts = f"{self.fixed:,} of {self.places:,} places {_are(self.fixed)} fixed"
        least = "" if self.complete else "at least "
        said = [f"{least}{counts}, and {least}{self.open:,} {_are(self.open)} open."]
        if not self.complete:
            said.insert(0, f"Time ran out with {len(self.unproven):,} unproven, which may have more values:")
        if self.most_open:
            places = (
                f"{each.place} ({len(each.values)} values)" if self.most_open[0].values[2:] else each.place
                for each in self.most_open
            )
            said.append(f"The most open {_are(len(self.most_open))} {listed(places)}.")
        return " ".join(said)

    def scene(self) -> Scene:
        """The puzzle with its fixed places filled in, and the values of the open ones as pencil marks."""
        return candidates_scene(self)

    def to_json(self) -> dict[str, Any]:
        """The record that `--json` prints."""
        as_lists = np.frompyfunc(list, 1, 1)
        return {
            "puzzle": name_of(self.puzzle),
            "status": self.status,
            "backend": self.backend,
            "values": {name: np.asarray(as_lists(array[None])).tolist()[0] for name, array in self.values.items()},
            "complete": self.complete,
            "unproven": [{"array": array, "index": list(index)} for array, index in self.unproven],
            **{key: getattr(self, key) for key in ("places", "fixed", "open")},
            "most_open": [
                each._asdict() | {"index": list(each.index), "values": list(each.values)} for each in self.most_open
            ],
            "summary": self.summary,
            "stats": self.stats,
        }

    def __repr__(self) -> str:
        return f"<Candidates of {name_of(self.puzzle) or 'a model'}: {self.summary}>"


def candidates(puzzle: Subject, backend: Choice = "auto", timeout: float | None = None) -> Candidates:
    """The values that each place takes in some solution, whatever the objective.

    If time runs out, the values found so far are kept, and the places that may have more are `unproven`.
    """
    attempt = Attempt(puzzle, backend, timeout)
    model = attempt.model
    blocks = [block for block in model._blocks if block.is_answer]
    if (size := sum(block.size for block in blocks)) > limits.CANDIDATE_PLACES:
        raise InputError(f"the puzzle has {size:,} places; the limit for candidates is {limits.CANDIDATE_PLACES:,}")
    backbone = Backbone(model, attempt.job)
    asked = sorted(backbone.unproven)
    solvable = _search(attempt, backbone)
    seen, unproven = backbone.seen, set(backbone.unproven)
    unproven -= {each for each in unproven if len(seen[each]) == len(model._block_of(each).values(each))}
    complete = not attempt.stopped or (solvable and not unproven)
    several = [variable for variable in asked if len(seen[variable]) > 1]
    status: Status = "multiple" if several else "unknown" if not complete else "unique" if solvable else "unsolvable"
    values = {block.name: _values_of(block, seen) for block in blocks}
    most_open = [(place(puzzle, model, each), *_located(model, each)) for each in _most_open(model, seen, several)]
    return Candidates(
        puzzle,
        status,
        attempt.job._backend,
        values,
        complete,
        unproven=tuple(_located(model, variable) for variable in sorted(unproven)),
        places=len(asked),
        fixed=sum(len(seen[variable]) == 1 and variable not in unproven for variable in asked),
        open=len(several),
        most_open=tuple(OpenPlace(array, index, name, values[array][index]) for name, array, index in most_open),
        stats={"seconds": attempt.result("check", "unknown").stats["seconds"], "questions": backbone.questions},
    )


def _search(attempt: Attempt, backbone: Backbone) -> bool:
    """Run the search and verify its witnesses. Says whether there was any."""
    waiting: list[Ints] = []
    with attempt.running(), attempt.search(backbone.witnesses) as witnesses:
        for solution in witnesses:
            if len(waiting) == _VERIFIED_TOGETHER:
                attempt.verified(np.array(waiting))
                waiting.clear()
            waiting.append(solution[: attempt.model._size].astype(np.int64))
    if waiting:
        attempt.verified(np.array(waiting))
    return bool(waiting)


def _values_of(block: Block, seen: Mapping[int, Set[int]]) -> NDArray[np.object_]:
    def shown(variable: int) -> tuple[int | str, ...]:
        return tuple("" if block.names and not value else block.shown(value) for value in sorted(seen[variable]))

    return np.fromiter(map(shown, range(block.start, block.stop)), object, block.size).reshape(block.shape)


def _most_open(model: Model, seen: Mapping[int, Set[int]], several: list[int]) -> list[int]:
    nearby: dict[int, int] = {}
    for block in model._blocks:
        if block.is_answer and len(block.shape) == 2 and block.size:
            variables = range(block.start, block.stop)
            spare = np.reshape([len(seen[variable]) - 1 for variable in variables], block.shape)
            windows = np.lib.stride_tricks.sliding_window_view(np.pad(spare, NEAR), (2 * NEAR + 1,) * 2)
            nearby |= zip(variables, windows.sum(axis=(2, 3)).ravel().tolist(), strict=True)
    return sorted(several, key=lambda variable: (-len(seen[variable]), -nearby.get(variable, 0)))[:MOST_OPEN]


def _located(model: Model, variable: int) -> Variable:
    block = model._block_of(variable)
    return block.name, block.index(variable)


def _are(count: int) -> str:
    return "is" if count == 1 else "are"
