"""Judge a player's answer by the rules, never by a stored solution."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.errors import Undecided
from puzzlekit.model import evaluator
from puzzlekit.model.blocks import describe
from puzzlekit.model.model import Model
from puzzlekit.model.rules import Rule
from puzzlekit.puzzle.answers import decided_in
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.shown import Shown
from puzzlekit.tasks.attempt import Choice, parse_backend
from puzzlekit.tasks.results import Subject, Written, name_of
from puzzlekit.tasks.solving import solve

NAMED_PLACES = 9
"""A broken rule with more places than this is named by its sentence alone."""


@dataclass(frozen=True, eq=False, repr=False)
class Verdict(Shown):
    """What `check` says of an answer. An `incomplete` one breaks no rule yet, but may still be a dead end."""

    puzzle: Subject
    status: Literal["correct", "incomplete", "wrong", "unknown"]
    broken: list[str] = field(default_factory=list)
    """The sentence of each broken rule, with its cells."""
    _decided: dict[int, int] = field(default_factory=dict)
    _culprits: list[list[int]] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        """The record that `--json` prints."""
        return {"puzzle": name_of(self.puzzle), "status": self.status, "broken": self.broken}

    def __repr__(self) -> str:
        more = f" (and {len(self.broken) - 1:,} more)" if self.broken[1:] else ""
        why = f"; broken: {self.broken[0]}{more}" if self.broken else ""
        return f"<Verdict on {name_of(self.puzzle) or 'a model'}: {self.status}{why}>"


def judge(subject: Subject, answer: Written, backend: Choice = "auto", timeout: float | None = None) -> Verdict:
    deadline, model = Deadline(timeout), model_of(subject)
    parse_backend(backend)
    decided, faults = dict(model._givens), []
    for variable, value in decided_in(subject, model, answer).items():
        allowed = model._block_of(variable).values(variable)
        if value not in allowed:
            takes = "no answer" if allowed == range(1) else describe(allowed)
            faults.append((f"{place(subject, model, variable)} takes {takes}, but is {value}", [variable]))
        elif (given := decided.setdefault(variable, value)) != value:
            faults.append((f"{place(subject, model, variable)} is given as {given}, but is {value}", [variable]))
    complete = all(
        variable in decided or len(block.values(variable)) == 1
        for block in model._blocks
        if block.is_answer
        for variable in range(block.start, block.stop)
    )
    try:
        for member in evaluator.broken_members(model, decided):
            deadline.check()
            faults.append(_fault(subject, model, member, decided))
        if complete:
            faults += [_fault(subject, model, each, decided) for each in _unmendable(model, decided, backend, deadline)]
    except Undecided:
        if not faults:
            return Verdict(subject, "unknown", [], decided)
    status: Literal["correct", "incomplete", "wrong"] = "wrong" if faults else "correct" if complete else "incomplete"
    return Verdict(subject, status, [sentence for sentence, _ in faults], decided, [where for _, where in faults])


def place(subject: Subject, model: Model, variable: int) -> str:
    """What a player calls a variable."""
    block = model._block_of(variable)
    if isinstance(subject, Puzzle) and (named := subject.place(block.name, block.index(variable))):
        return named
    boards = sum(len(each.shape) == 2 for each in model._blocks if each.is_answer)
    ambiguous = len(block.shape) == 2 and (boards > 1 or not block.is_answer)
    return f"{block.name} {block.place(variable)}" if ambiguous else block.place(variable)


def _fault(subject: Subject, model: Model, member: int, decided: dict[int, int]) -> tuple[str, list[int]]:
    sentence = model._rule_of(member).sentence(member)
    culprits = [each for each in evaluator.culprits(model, member, decided) if model._block_of(each).is_answer]
    if len(culprits) > NAMED_PLACES:
        return sentence, culprits
    names = [place(subject, model, each) for each in culprits]
    return (sentence if all(name in sentence for name in names) else f"{sentence}: see {', '.join(names)}"), culprits


def _unmendable(model: Model, decided: dict[int, int], backend: Choice, deadline: Deadline) -> list[int]:
    """With every answer decided: the first rule member that the helpers cannot meet along with those before it."""
    members = evaluator.open_members(model, decided)

    def fails(last: int) -> bool:
        result = solve(_only(model, members[: last + 1], decided), backend, deadline.remaining)
        if result.stopped:
            raise Undecided("time ran out")
        return result.status == "unsolvable"

    if not members or not fails(len(members) - 1):
        return []
    return [members[bisect_left(range(len(members) - 1), True, key=fails)]]


def _only(model: Model, members: Iterable[int], givens: dict[int, int]) -> Model:
    part, chosen = model._with_givens(givens), np.array(list(members))
    part._rules, part._objective, part._cache = [], None, {}
    for rule in model._rules:
        if len(mine := chosen[(chosen >= rule.start) & (chosen < rule.stop)]):
            start = part._rules[-1].stop if part._rules else 0
            part._rules.append(Rule("a rule", rule.condition.ravel()[mine - rule.start], start))
    return part
