"""The finders of a puzzle's own named patterns, which it states with `Model.pattern`."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property, partial
from itertools import groupby
from typing import Any

import numpy as np

from puzzlekit.errors import ModelError
from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering.rules import lower
from puzzlekit.model.model import Model
from puzzlekit.model.places import Groups
from puzzlekit.model.rules import Rule

from . import probing_layout as on
from .findings import Candidate, Finder, Finding
from .state import Reasoner, State
from .tabulating import TRIED_CASES, Cases, Tabulator
from .techniques import TECHNIQUES
from .wording import sentence


def source(reasoner: Reasoner) -> dict[str, Finder]:
    return {pattern.name: pattern for pattern in patterns_of(reasoner)}


def patterns_of(reasoner: Reasoner) -> list["Pattern"]:
    stated = reasoner.model._with_givens({})
    if stated._state_patterns:
        stated._state_patterns(stated)
    named: dict[str, list[Rule]] = {}
    for name, rule in stated._patterns:
        if name in TECHNIQUES:
            raise ModelError(f"{name} is a technique of every puzzle; give the pattern another name")
        named.setdefault(name, []).append(rule)
    return [Pattern(reasoner, name, rules) for name, rules in named.items()]


class Pattern:
    """The finder of one name. Each member is a table, and those of one shape are matched against a state together."""

    def __init__(self, reasoner: Reasoner, name: str, rules: list[Rule]) -> None:
        self.reasoner, self.name, self._rules, self._values = reasoner, name, rules, reasoner.program.values

    def __call__(self, state: State) -> Iterator[Finding]:
        """Members that have the same sentence are one finding."""
        off, matches = set(state.off), dict[str, list[tuple[int, int, int, int]]]()
        for members, variables, bits in self._tables:
            masks = state.masks(variables)
            fits = (bits & masks[:, None, :] != 0).all(axis=2)
            gone = masks & ~np.bitwise_or.reduce(bits * fits[:, :, None], axis=1)
            for row in np.flatnonzero(gone.any(axis=1) & fits.any(axis=1)).tolist():
                if off.isdisjoint(self.clues_of(member := members[row])):
                    columns = zip(variables[row].tolist(), masks[row].tolist(), gone[row].tolist(), strict=True)
                    said = self.model._rule_of(member).sentence(member)
                    matches.setdefault(said, []).extend((member, *column) for column in columns)
        return (self._finding(said, columns) for said, columns in matches.items())

    def _finding(self, said: str, columns: list[tuple[int, int, int, int]]) -> Finding:
        """Each column has a member, one of its variables, and as bitsets the values that it has and that it loses."""
        removed, absent, clues = dict[Candidate, None](), dict[Candidate, None](), dict[int, None]()
        for member, own in groupby(columns, key=lambda column: column[0]):
            cells = [(each, value, left, lost) for _, each, left, lost in own for value in self._values(each)]
            lost = [(each, value) for each, value, _, lost in cells if lost >> value & 1]
            if not self._holds_from_the_start(member, lost):
                absent |= dict.fromkeys((each, value) for each, value, left, _ in cells if not left >> value & 1)
            removed |= dict.fromkeys(lost)
            clues |= dict.fromkeys(self.clues_of(member))
        return Finding(
            self.name,
            lambda _, claim: sentence(f"{claim}: {said}"),
            removed=[*removed],
            absent=absent,
            members=[*clues],
            involved=[variable for variable, _ in absent],
            grounds=partial(_grounds, self.reasoner, [*clues], [*absent], [*removed]),
        )

    def _holds_from_the_start(self, member: int, removed: list[tuple[int, int]]) -> bool:
        variables, allowed = self.cases[member]
        return not any((allowed[:, variables.index(each)] == value).any() for each, value in removed)

    @cached_property
    def model(self) -> Model:
        """The puzzle's variables, with this pattern as the only rules."""
        twin = self.reasoner.model._with_givens({})
        twin._rules, twin._objective = [], None
        for rule in self._rules:
            twin.rule(rule.wording, rule.condition, each=rule.each)
        return twin

    @cached_property
    def cases(self) -> dict[int, Cases]:
        tabulator, found = Tabulator(program := lower(self.model)), {}
        for member in range(self.model._rules[-1].stop):
            cases = tabulator.cases([member])
            low, high = program.bounds[:, list(cases.variables if cases else ())]
            if cases is None or (low < 0).any() or (high > 61).any() or set(cases.variables) - self.reasoner.answers:
                raise ModelError(
                    f"the pattern {self.name} must be sums, tables and logic on a few answers from 0 to 61, "
                    f"which have at most {TRIED_CASES:,} combinations"
                )
            found[member] = cases
        return found

    @cached_property
    def _tables(self) -> list[tuple[list[int], Ints, Ints]]:
        """For each shape of table: its members, their variables, and each one's cases as bitsets."""
        alike: dict[tuple[int, ...], dict[int, Cases]] = {}
        for member, cases in self.cases.items():
            if cases.variables:
                alike.setdefault(cases.allowed.shape, {})[member] = cases
        return [
            (list(same), np.array([each.variables for each in cases]), 1 << np.array([each.allowed for each in cases]))
            for same in alike.values()
            for cases in [same.values()]
        ]

    def clues_of(self, member: int) -> list[int]:
        """The rule members that are about the clues or cells that this member of the pattern is about."""
        rule = self.model._rule_of(member)
        if rule.each is None:
            return []
        item = rule.each[(member - rule.start) * len(rule.each) // (rule.stop - rule.start)]
        return list(dict.fromkeys(each for key in _keys(item, item) for each in self._about.get(key, ())))

    @cached_property
    def _about(self) -> dict[Hashable, list[int]]:
        about: dict[Hashable, list[int]] = {}
        for rule in self.reasoner.model._rules:
            if rule.each is not None and len(rule.each) and not isinstance(rule.each, Groups):
                width = (rule.stop - rule.start) // len(rule.each)
                for row, item in enumerate(rule.each):
                    for key in _keys(item, item[:1] if isinstance(item, tuple) else ()):
                        about.setdefault(key, []).extend(range(start := rule.start + row * width, start + width))
        return about


def _grounds(reasoner: Reasoner, clues: list[int], absent: list[Candidate], removed: list[Candidate]) -> list[int]:
    """Rule members from which a use of a pattern follows: the nearest that probing shows to be enough, or else all."""
    scopes = reasoner.scopes
    everywhere = {member for member, scope in scopes.items() if len(scope) > len(reasoner.choices) / 2}
    near = {variable for variable, _ in (*absent, *removed)}
    for widely in (set[int](), set[int](), everywhere):
        kept = {member for member, scope in scopes.items() if member not in everywhere and not near.isdisjoint(scope)}
        near.update(*(scopes[member] for member in kept))
        kept = {each for first in reasoner.silenced({*kept, *clues, *widely}) for each in reasoner.members_of(first)}
        state = State(reasoner, {}, scopes.keys() - kept)
        state.remove(absent)
        while state.settle() == on.STUCK and any(value in state.values(each) for each, value in removed):
            if not len(refuted := state.refutations(on.LONG, on.MOST_ROUNDS[on.LONG])[1]):
                break
            state.remove(refuted[:, : on.EFFORT].tolist())
        if not any(value in state.values(each) for each, value in removed):
            return sorted(kept)
    return sorted({each for member in scopes for each in reasoner.members_of(member)})


def _keys(item: Any, parts: Iterable[Any]) -> list[Hashable]:
    """The item, and those of the parts that are cells or clues."""
    inner = [part for part in parts if isinstance(part, tuple)] if isinstance(item, tuple) else []
    return [each for each in (item, *inner) if isinstance(each, Hashable)]
