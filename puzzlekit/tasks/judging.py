"""Judge a player's answer by the rules, never by a stored solution."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from puzzlekit.deadline import Deadline
from puzzlekit.errors import Undecided
from puzzlekit.model import evaluator
from puzzlekit.model.model import Model
from puzzlekit.model.rules import Rule
from puzzlekit.puzzle.base import Puzzle, name_of
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.puzzle.shown import Shown
from puzzlekit.reasoning.wording import Change, Wording
from puzzlekit.tasks.attempt import Choice, parse_backend
from puzzlekit.tasks.demands import demand
from puzzlekit.tasks.entries import Entries, entries_in, place, refused
from puzzlekit.tasks.results import Subject, Written
from puzzlekit.tasks.solving import solve
from puzzlekit.tasks.time_limit import time_limited

NAMED_PLACES = 9
"""A broken rule with more places than this is named by its sentence alone."""
TOLD_VALUES = 4
"""With no more entries than this, what is wrong can be told as their values."""


@dataclass(frozen=True, eq=False, repr=False)
class Verdict(Shown):
    """What `check` says of an answer. An `incomplete` one breaks no rule yet, but may still be a dead end."""

    puzzle: Subject
    status: Literal["correct", "incomplete", "wrong", "unknown"]
    broken: list[str] = field(default_factory=list)
    """The sentence of each broken rule, with its cells."""
    _entries: Entries = field(default_factory=dict)
    _culprits: list[list[int]] = field(default_factory=list)
    """The variables to point at, for each sentence."""
    faults: list[str] = field(default_factory=list, kw_only=True)
    """For people: each broken rule as a demand, with what is wrong."""

    def to_json(self) -> dict[str, Any]:
        """The record that `--json` prints."""
        return {"puzzle": name_of(self.puzzle), "status": self.status, "broken": self.broken, "faults": self.faults}

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        more = f" (and {len(self.broken) - 1:,} more)" if self.broken[1:] else ""
        why = f"; broken: {self.broken[0]}{more}" if self.broken else ""
        return f"<Verdict on {name_of(self.puzzle) or 'a model'}: {self.status}{why}>"


class _Fault(NamedTuple):
    sentence: str
    demand: str
    culprits: list[int]


@time_limited(lambda subject: Verdict(subject, "unknown"))
def judge(subject: Subject, answer: Written, backend: Choice = "auto", timeout: float | None = None) -> Verdict:
    deadline, model = Deadline(timeout), model_of(subject)
    parse_backend(backend)
    return verdict_on(subject, model, entries_in(subject, model, answer), backend, deadline)


def verdict_on(
    subject: Subject,
    model: Model,
    entries: Entries,
    backend: Choice,
    deadline: Deadline,
    at_least: Collection[int] = (),
) -> Verdict:
    """The entries that are in `at_least` are only lower bounds, as the first of two bridges is."""
    left_out = refused(model, entries)
    faults = [_refusal(subject, model, *entry) for entry in left_out.items()]
    decided = model._givens | {each: value for each, value in entries.items() if each not in left_out}
    complete, standing = not at_least and _is_complete(model, decided), evaluator.Standing(model, decided, at_least)
    try:
        for member in standing.broken():
            deadline.check()
            faults.append(_fault(subject, model, member, standing, decided))
        for member in _unmendable(model, decided, standing.open(), backend, deadline) if complete else ():
            faults.append(_fault(subject, model, member, standing, decided))
    except Undecided:
        if not faults:
            return Verdict(subject, "unknown", [], entries)
    if not faults:
        return Verdict(subject, "correct" if complete else "incomplete", [], entries)
    sentences, demands, culprits = map(list, zip(*faults, strict=True))
    return Verdict(subject, "wrong", sentences, entries, culprits, faults=demands)


def is_correct(model: Model, entries: Entries, backend: Choice, deadline: Deadline) -> bool:
    """Whether the verdict would be `correct`, without the work of saying why not."""
    decided = model._givens | (entries := model._as_meant(entries))
    if not _is_complete(model, decided) or refused(model, entries):
        return False
    standing = evaluator.Standing(model, decided)
    return not standing.broken() and _can_meet(model, decided, standing.open(), backend, deadline)


def _is_complete(model: Model, decided: Entries) -> bool:
    return all(
        variable in decided or len(block.values(variable)) == 1
        for block in model._blocks
        if block.is_answer
        for variable in range(block.start, block.stop)
    )


def _refusal(subject: Subject, model: Model, variable: int, value: int) -> _Fault:
    block = model._block_of(variable)
    if value in (allowed := block.values(variable)):
        wanted = f"is given as {block.shown(model._givens[variable])}"
    else:
        wanted = f"takes {'no answer' if allowed == range(1) else block.describe(allowed)}"
    said = f"{place(subject, model, variable)} {wanted}, but is {block.shown(value)}"
    return _Fault(said, said, [variable])


def _fault(subject: Subject, model: Model, member: int, standing: evaluator.Standing, decided: Entries) -> _Fault:
    sentence = model._rule_of(member).sentence(member)
    culprits = [each for each in standing.culprits(member) if model._block_of(each).is_answer]
    names = [place(subject, model, each) for each in culprits] if len(culprits) <= NAMED_PLACES else []
    where = "" if all(name in sentence for name in names) else f": see {', '.join(names)}"
    entered = [Change(each, (decided[each],), ()) for each in culprits if each in decided]
    if wrong := standing.diagnosis(member):
        wrong = f", but {wrong}{where}"
    elif names[1:] and not where and re.search(" not (both|all) be ", demand(sentence)):
        wrong = ", but they are"
    elif 0 < len(entered) <= TOLD_VALUES:
        wording = Wording(subject if isinstance(subject, Puzzle) else None, model, partial(place, subject, model))
        wrong = f", but {wording.claim(entered)}"
    return _Fault(sentence + where, demand(sentence) + (wrong or where), culprits)


def _unmendable(model: Model, decided: Entries, members: list[int], backend: Choice, deadline: Deadline) -> list[int]:
    """With every answer decided: the first of the members that the helpers cannot meet along with those before it."""

    def fails(last: int) -> bool:
        return not _can_meet(model, decided, members[: last + 1], backend, deadline)

    return [members[bisect_left(range(len(members) - 1), True, key=fails)]] if fails(len(members) - 1) else []


def _can_meet(model: Model, decided: Entries, members: list[int], backend: Choice, deadline: Deadline) -> bool:
    if not members:
        return True
    result = solve(_only(model, members, decided), backend, deadline.remaining)
    if result.stopped:
        raise Undecided("time ran out")
    return result.status == "solved"


def _only(model: Model, members: Iterable[int], givens: dict[int, int]) -> Model:
    part, chosen = model._with_givens(givens), np.array(list(members))
    part._rules, part._objective, part._cache = [], None, {}
    for rule in model._rules:
        if len(mine := chosen[(chosen >= rule.start) & (chosen < rule.stop)]):
            start = part._rules[-1].stop if part._rules else 0
            part._rules.append(Rule("a rule", rule.condition.ravel()[mine - rule.start], start))
    return part
