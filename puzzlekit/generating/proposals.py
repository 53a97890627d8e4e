"""From a plugin and the user's options to one proposal after another."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from puzzlekit.errors import InputError, ModelError
from puzzlekit.fields import Setting
from puzzlekit.generating import from_fields, refilling
from puzzlekit.generating.chance import Chance
from puzzlekit.model.blocks import Ints
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.making import make
from puzzlekit.puzzle.options import SIZES, Option, checked, field_options, fields, options_of, parameters, remembered


class Proposal(NamedTuple):
    puzzle: Puzzle
    solution: Mapping[str, Ints] | None = None
    """The one that the plugin had in mind, if it said."""


def has_hook(kind: type[Puzzle], name: str) -> bool:
    return inspect.getattr_static(kind, name) is not inspect.getattr_static(Puzzle, name)


def is_made_from_fields(kind: type[Puzzle]) -> bool:
    """Whether it has no `propose`, and typed fields of clues other than givens."""
    if not issubclass(kind, PencilPuzzle) or has_hook(kind, "propose"):
        return False
    return any(name != "givens" and not isinstance(field, Setting) for name, field in kind._typed_fields.items())


def mends(kind: type[Puzzle]) -> bool:
    return has_hook(kind, "mend") or is_made_from_fields(kind)


def mended(puzzle: Puzzle, solution: Mapping[str, Ints], rival: Mapping[str, Ints], chance: Chance) -> Proposal | None:
    kind = type(puzzle)
    if has_hook(kind, "mend"):
        return unpacked(kind, "mend", puzzle.mend(chance, solution, rival))
    if refilling.refills(kind):
        return unpacked(kind, "refill", refilling.mended(puzzle, solution, rival, chance))
    turned = isinstance(puzzle, PencilPuzzle) and from_fields.with_turned_arrow(puzzle, solution, rival, chance)
    return unpacked(kind, "mend", turned or chance.mended(puzzle, solution, rival))


@remembered
def generating_options(kind: type[Puzzle]) -> dict[str, Option]:
    """Those of the puzzle that can shape a new one, and those of its `propose`."""
    own, hook = options_of(kind), parameters(kind.propose)
    if has_hook(kind, "propose") and not _takes_the_rest(kind):
        own = {name: option for name, option in own.items() if name in hook or name in field_options(kind)}
    found = own | {name: each for name, each in hook.items() if each.help or name not in own}
    if "rows" in found and "cols" in found:
        found.setdefault("n", Option(int, SIZES["n"]))
    return {name: found[name] for name in (*SIZES, *found) if name in found and name != "difficulty"}


class Proposer:
    """Deals the options out: to the hook those that it takes, and the rest to the fields of what it returns."""

    def __init__(self, kind: type[Puzzle], given: Mapping[str, Any]) -> None:
        self.kind, options = kind, checked(kind, given, generating_options(kind))
        self._blank: Puzzle | None = None
        self._from_fields: Callable[[Chance], object] | None = None
        if is_made_from_fields(kind):
            self._from_fields = _from_fields(kind, options)
            return
        if not has_hook(kind, "propose"):
            if "givens" not in (field.name for field in fields(kind)):
                raise InputError(f"{kind.name} cannot be generated: it has no `givens`, and no propose() to make clues")
            self._blank = dataclasses.replace(make(kind, None, options), givens=())  # type: ignore[type-var]
            return
        self._named = named = inspect.signature(kind.propose).parameters
        if SIZES.keys() & named.keys() == {"rows", "cols"} and SIZES.keys() & options.keys():
            sizes = {name: options.pop(name) for name in SIZES if name in options}
            options |= {side: sizes.get(side) or next(iter(sizes.values())) for side in ("rows", "cols")}
        self._taken = {name: options.pop(name) for name in list(options) if name in named or _takes_the_rest(kind)}
        if stray := sorted(options.keys() & SIZES.keys()):
            raise InputError(f"{kind.name} is generated at one size only; leave out {stray[0]}")
        self._changes = options

    def __call__(self, chance: Chance, level: str) -> Proposal | None:
        if self._from_fields is not None:
            return unpacked(self.kind, "propose", self._from_fields(chance))
        if self._blank is not None:
            return unpacked(self.kind, "propose", chance.filled(self._blank))
        aim = {"difficulty": level} if "difficulty" in self._named else {}
        proposal = unpacked(self.kind, "propose", self.kind.propose(chance, **self._taken, **aim))
        if proposal and self._changes:
            proposal = proposal._replace(puzzle=dataclasses.replace(proposal.puzzle, **self._changes))  # type: ignore[type-var]
        if proposal and isinstance(puzzle := proposal.puzzle, PencilPuzzle) and from_fields.added_fields(type(puzzle)):
            return unpacked(self.kind, "propose", from_fields.with_added_clues(puzzle, proposal.solution, chance))
        return proposal


def _from_fields(kind: Any, options: dict[str, Any]) -> Callable[[Chance], object]:
    """Without a size, a new puzzle has that of the example."""
    if not refilling.refills(kind) and (why := from_fields.lacking(kind)):
        raise InputError(f"{kind.name} cannot be generated: {why}, and it has no propose()")
    sizes = {name: options.pop(name) for name in SIZES if name in options}
    shape = [sizes.get(side) or next(iter(sizes.values())) for side in ("rows", "cols")] if sizes else None
    propose = refilling.proposed if refilling.refills(kind) else from_fields.proposed
    return partial(propose, kind, kind._grid_type(*shape) if shape else kind.example().grid, options)


def unpacked(kind: type[Puzzle], hook: str, returned: object) -> Proposal | None:
    match returned:
        case None:
            return None
        case Puzzle():
            return Proposal(returned)
        case (Puzzle() as puzzle, Mapping() as solution):
            return Proposal(puzzle, {name: np.array(values, np.int64) for name, values in solution.items()})
    raise ModelError(
        f"{kind.__name__}.{hook}() returns a puzzle, a puzzle and its solution, or None, not {returned!r:.40}"
    )


@remembered
def _takes_the_rest(kind: type[Puzzle]) -> bool:
    return any(each.kind is each.VAR_KEYWORD for each in inspect.signature(kind.propose).parameters.values())
