"""A linter for plugins: it finds mistakes that raise no error, but make a plugin do less than its author meant."""

import dataclasses
import inspect
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from difflib import get_close_matches
from typing import NoReturn

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError, Undecided, nearest
from puzzlekit.generating.chance import Chance
from puzzlekit.generating.proposals import Proposer, generating_options, has_hook, is_made_from_fields
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared
from puzzlekit.puzzle.options import fields, options_of

MEMBERS = sorted(name for name in {*vars(Puzzle), *Puzzle.__annotations__} if not name.startswith("_"))
FLAGS = "all answer backend best cluster count difficulty help host jobs json limit no_open output port quiet_patterns"
FLAGS += " resume seed task timeout to"
"""The commands' own, each of which hides a puzzle's option of the same name."""
PROPOSALS, PROPOSING_SECONDS = 3, 10
ENOUGH_TRIES, MOST_TRIES = 200, 30_000
"""Until it proposes, a generator gets all its seconds or the most tries. Fewer than enough tries prove nothing."""
LEVELS = ("medium", "easy", "hard")


def in_class(kind: type[Puzzle]) -> Iterator[str]:
    if not (dataclasses.is_dataclass(kind) and kind.__dataclass_params__.frozen):
        yield "it must be a @dataclass(frozen=True), so that no task can change a puzzle"
    if not kind.__doc__ or kind.__doc__.startswith(f"{kind.__name__}("):
        yield "it needs a docstring with its rules, which players are shown"
    for field in fields(kind):
        if field.name in MEMBERS:
            yield f"its field {field.name} hides Puzzle.{field.name}; rename it, or give it the type ClassVar"
    for name in vars(kind):
        for meant in [] if name in MEMBERS else get_close_matches(name, MEMBERS, n=1, cutoff=0.75):
            if _takes(kind, name) == _takes(Puzzle, meant) != [] and not has_hook(kind, meant):
                yield f"nothing calls its method {name}; did you mean {meant}?"
    for option in options_of(kind).keys() | generating_options(kind).keys():
        if option in FLAGS.split():
            yield f"its option {option} is hidden by a command's own --{option.replace('_', '-')}; rename it"
    for option in kind.menu:
        if option not in (known := generating_options(kind)):
            yield f"its menu has {option!r}, which is no option of generate; {nearest(option, known)}"


def in_declaring(puzzle: Puzzle) -> Iterator[str]:
    for rule in declared(puzzle)._rules:
        if rule.start < rule.stop and "{}" in (sentence := rule.sentence(rule.start)):
            yield f"nothing fills the {{}} in {sentence!r}; pass each= to model.rule()"
    for name in puzzle.droppable:
        if getattr(puzzle, name, None) and _ignores(puzzle, name):
            yield f"declare() never uses its {name}; pass them as given= to model.answer(), or make rules of them"


def in_proposing(kind: type[Puzzle]) -> Iterator[str]:
    if is_made_from_fields(kind):
        with suppress(InputError, Undecided):  # a fault in its rules on a board with few clues still shows
            Proposer(kind, {})(Chance(0, Deadline(PROPOSING_SECONDS)), "easy")
    if not has_hook(kind, "propose"):
        return
    proposed = tries = 0
    with suppress(InputError, Undecided):  # it needs options, or its time is up
        propose, deadline = Proposer(kind, {}), Deadline(PROPOSING_SECONDS)
        while proposed < PROPOSALS and tries < (ENOUGH_TRIES if proposed else MOST_TRIES):
            deadline.check()
            level = LEVELS[tries % len(LEVELS)]
            if first := propose(Chance(tries, deadline), level):
                proposed += 1
                second = propose(Chance(tries, deadline), level)
                if second is None or second.puzzle != first.puzzle:
                    yield "propose() gives different puzzles for one seed; draw only on `chance`"
            tries += 1
    if not proposed and tries >= ENOUGH_TRIES:
        yield f"propose() gave None in all of {tries:,} tries, so nothing can be generated"


def _takes(owner: type, name: str) -> list[str]:
    """The parameters that a method must be given, or none if it is no method."""
    method = inspect.getattr_static(owner, name, None)
    if not inspect.isfunction(method := getattr(method, "__func__", method)):
        return []
    return [each.name for each in inspect.signature(method).parameters.values() if each.default is each.empty][:2]


class _Tripwire:
    """Takes the place of a field's value, and raises as soon as anything looks at it."""

    def _trip(self, *_: object) -> NoReturn:
        raise LookupError

    __iter__ = __len__ = __bool__ = __getitem__ = __contains__ = __eq__ = __hash__ = __repr__ = __getattr__ = _trip


def _ignores(puzzle: Puzzle, name: str) -> bool:
    wired = copy(puzzle)
    object.__setattr__(wired, name, _Tripwire())
    try:
        model = declared(wired)
    except Exception:  # it looked
        return False
    return not any(rule.condition._calls_python for rule in model._rules)
