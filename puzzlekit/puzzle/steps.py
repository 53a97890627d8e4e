"""What `grade`, `hint` and `explain` give. A plugin that reasons in its own way builds these itself."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from puzzlekit.puzzle.base import Puzzle, name_of
from puzzlekit.puzzle.shown import Shown

if TYPE_CHECKING:
    from puzzlekit.model.model import Model
    from puzzlekit.puzzle.scene import Scene

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
Outcome: TypeAlias = Literal["solved", "unsolvable", "unknown"]
Variable: TypeAlias = tuple[str, tuple[int, ...]]
"""The name of an answer array, and an index into it."""

OWN_METHOD = "own-method"
"""The technique of a step or a grade that a plugin builds without naming one."""


class Fact(NamedTuple):
    """An answer variable has a value, or has not."""

    array: str
    index: tuple[int, ...]  # type: ignore[assignment]
    op: Literal["=", "!="]
    value: int | str
    """A name, if the array has named values."""

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"index": list(self.index)}


@dataclass(frozen=True, repr=False)
class Step:
    """One thing to tell a player. A mistake or a clash is a step with no facts."""

    sentence: str
    facts: tuple[Fact, ...] = ()
    rules: tuple[str, ...] = ()
    """The sentences of the rules from which, with the position and the earlier steps, the facts follow."""
    involved: tuple[Variable, ...] = ()
    """Where to look for the reason."""
    scene: Scene | None = field(default=None, repr=False, compare=False)
    """A picture of the step, where the position with these variables marked would not show it."""
    technique: str = field(default=OWN_METHOD, kw_only=True)
    """The stable name of the way of reasoning, in kebab case."""
    title: str = field(default="", kw_only=True)
    """What a player calls the technique, such as "X-wing"."""
    _candidates: tuple[Fact, ...] = field(default=(), compare=False, kw_only=True)
    """The values still possible that the reason speaks of, each with the op `=`. A picture pencils them in."""
    _links: tuple[tuple[Fact, Fact], ...] = field(default=(), compare=False, kw_only=True)
    """A chain, as pairs in which the second fact follows from the first. A picture draws an arrow for each."""

    def __post_init__(self) -> None:
        if not self.title:
            object.__setattr__(self, "title", self.technique.replace("-", " ").capitalize())

    @property
    def _titled(self) -> str:
        """The sentence and its title, for people. A mistake says what it is, and a plugin may have named nothing."""
        return self.sentence if self.title in ("Mistake", "Own method") else f"{self.sentence} [{self.title}]"

    def to_json(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "title": self.title,
            "sentence": self.sentence,
            "facts": [fact.to_json() for fact in self.facts],
            "rules": list(self.rules),
            "involved": [{"array": array, "index": list(index)} for array, index in self.involved],
        }

    def __repr__(self) -> str:
        return f"<Step: {self.sentence}>"


@dataclass(frozen=True, repr=False)
class Explanation(Shown):
    """The outcome of `hint` or `explain`. `status` is the puzzle's own, whatever the player has done to it."""

    status: Outcome
    steps: tuple[Step, ...] = ()
    conflict: tuple[str, ...] = ()
    """For a puzzle with no solution, clues and rules that clash, none of which can be spared."""
    mistakes: tuple[Step, ...] = ()
    """What is wrong with the player's answer. While there is any, there are no steps."""
    summary: str = ""
    """What to say after the steps, such as that the puzzle is finished or that nothing more is forced."""
    method: tuple[str, ...] = ()
    """Lines on a way to solve every puzzle of this kind and size."""
    involved: tuple[Variable, ...] = ()
    """Where the conflict is."""
    scene: Scene | None = field(default=None, repr=False, compare=False)
    """A picture of the conflict, if the plugin draws its own."""
    puzzle: Puzzle | Model | None = field(default=None, compare=False, kw_only=True)
    """What it is about. The core fills this in."""
    _entries: Mapping[int, int] = field(default_factory=dict, compare=False, kw_only=True)

    def to_json(self) -> dict[str, Any]:
        """The record that `--json` prints."""
        return {
            "puzzle": name_of(self.puzzle),
            "status": self.status,
            "steps": [step.to_json() for step in self.steps],
            "conflict": list(self.conflict),
            "mistakes": [mistake.to_json() for mistake in self.mistakes],
            "summary": self.summary,
            "method": list(self.method),
        }

    def __repr__(self) -> str:
        sentences = [step.sentence for step in (*self.mistakes, *self.steps)]
        more = f"And {len(sentences) - 1:,} more." if sentences[1:] else ""
        said = [*sentences[:1], more] if sentences else [self.summary, "; ".join(self.conflict)]
        return f"<Explanation of {name_of(self.puzzle) or 'a model'}: {' '.join(filter(None, said))}>"


@dataclass(frozen=True, repr=False)
class Grade:
    """How hard a puzzle is. It has a difficulty and a score only if its status is `solved`."""

    status: Outcome
    difficulty: Difficulty | None = None
    score: float | None = None
    """Higher is harder."""
    summary: str = ""
    """What the grade rests on."""
    puzzle: Puzzle | Model | None = field(default=None, compare=False, kw_only=True)
    """What it is about. The core fills this in."""
    technique: str | None = field(default=None, kw_only=True)
    """That of the hardest step, if there is one."""

    def to_json(self) -> dict[str, Any]:
        """The record that `--json` prints."""
        facts = {key: getattr(self, key) for key in ("status", "difficulty", "score", "summary", "technique")}
        return {"puzzle": name_of(self.puzzle), **facts}

    def __repr__(self) -> str:
        level = f"{self.difficulty}, with a score of {self.score:g}. " if self.score is not None else ""
        return f"<Grade of {name_of(self.puzzle) or 'a model'}: {level}{self.summary}>"
