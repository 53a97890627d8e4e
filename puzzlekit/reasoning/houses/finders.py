"""Offer the techniques on houses to the solving loop: its states become pencil marks, and patterns findings."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from itertools import islice

import numpy as np

from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program
from puzzlekit.reasoning.findings import Finder, Finding, Literal
from puzzlekit.reasoning.state import Reasoner, State
from puzzlekit.reasoning.techniques import ONE_RULE, TECHNIQUES

from . import pattern as patterns
from .bit_sets import members, set_of
from .cages import cages_in
from .catalogue import techniques_for
from .grounds import gone_from, grounds_for
from .layout import Layout
from .pattern import Claim, Pattern
from .pencil_marks import PencilMarks
from .words import Words

SINGLES = 3
"""The most that are offered at once, since there can be hundreds and only one is told."""


def house_finders(reasoner: Reasoner) -> Mapping[str, Finder]:
    houses = _houses_of(reasoner)
    return {name: partial(houses.find, name, TECHNIQUES[name].rating < ONE_RULE) for name in houses.techniques}


def beyond_propagation(reasoner: Reasoner) -> list[Finder]:
    """The finders that are as easy as single rules, but find more in this program than propagating those does.

    With them a row gets one grade whether it is written as one rule or as pairs, and so does a cage as one or as two.
    """
    houses = _houses_of(reasoner)
    return [partial(houses.find, name, False) for name in houses.unpropagated]


def has_only_houses(reasoner: Reasoner) -> bool:
    """Whether the techniques apply, and every rule on several cells is an all-different, as in a plain sudoku."""
    program = reasoner.program
    others = [each for each in program.constraints if not isinstance(each, f.AllDifferent)]
    is_plain = all(isinstance(each, f.Family) and (each.variables[:, 1:] < 0).all() for each in others)
    return is_plain and not program.definitions and bool(_houses_of(reasoner).techniques)


def _houses_of(reasoner: Reasoner) -> "_Houses":
    if _Houses not in reasoner.cache:
        reasoner.cache[_Houses] = _Houses(reasoner)
    houses: _Houses = reasoner.cache[_Houses]
    return houses


class _Houses:
    """What the finders of one program share."""

    def __init__(self, reasoner: Reasoner) -> None:
        self._engine, program = reasoner.engine, reasoner.program
        self._whole = layout = Layout(program)
        # Two cells that differ are a rule like any other, so it takes a house of three to make this kind of puzzle.
        applies = any(len(house.listed) > 2 for house in layout.houses) and not _has_offsets(program)
        self._cages = list(cages_in(layout)) if applies else []
        self.techniques = techniques_for(layout, self._cages) if applies else {}
        self.unpropagated = ["hidden-single"] * (applies and any(house.rules[1:] for house in layout.full))
        self.unpropagated += ["cage-combination"] * any(
            not (cage.is_propagated or cage.is_line) for cage in self._cages
        )
        self._rules = layout.rules.union(cage.rule for cage in self._cages)
        self._without = lru_cache(maxsize=4)(self._reduced)
        self._marks = lru_cache(maxsize=1)(self._read)

    def find(self, name: str, to_tell: bool, state: State) -> Iterator[Finding]:
        """A cell with one candidate counts as placed, except that a single is `to_tell` if it is not on the board."""
        layout, techniques = self._without(self._rules.intersection(state.off))
        if name not in techniques:
            return
        placed = layout.all_cells & set_of(state.placed) if to_tell else None
        marks = self._marks(layout, state.masks(layout.variables).tobytes(), placed)
        for pattern in islice(techniques[name](marks), SINGLES if to_tell and name.endswith("single") else None):
            yield _finding(name, marks, pattern)

    def _reduced(self, off: frozenset[int]) -> tuple[Layout, dict[str, patterns.Finder]]:
        if not off:
            return self._whole, self.techniques
        layout = self._whole if off.isdisjoint(self._whole.rules) else Layout(self._whole.program, off)
        cages = self._cages if layout is self._whole else cages_in(layout)
        return layout, techniques_for(layout, [cage for cage in cages if cage.rule not in off])

    def _read(self, layout: Layout, masks: bytes, placed: int | None) -> PencilMarks:
        low, high = layout.program.bounds[:, layout.variables]
        bits, shifts = np.frombuffer(masks, np.int64), self._engine.bases(layout.variables) - layout.base
        digits = np.zeros(layout.width, np.int64)
        digits[layout.variables] = bits << shifts.clip(min=0) >> (-shifts).clip(min=0)
        single = bits & bits - 1 == 0 if placed is None else low == high
        known = [each & domain for each, domain in zip(digits.tolist(), layout.domains, strict=True)]
        return PencilMarks(layout, known, (placed or 0) | set_of(layout.variables[single].tolist()))


def _has_offsets(program: Program) -> bool:
    """Queens on one diagonal clash on different values, which no house accounts for."""
    groups = (each for each in program.constraints if isinstance(each, f.AllDifferent))
    return any(((each.offsets != each.offsets[:, :1]) & (each.variables >= 0)).any() for each in groups)


def _finding(name: str, marks: PencilMarks, pattern: Pattern) -> Finding:
    layout, base = marks.layout, marks.layout.base
    grounds = grounds_for(marks, gone_from(marks, pattern.cells, pattern.places))
    houses = [*(house for house, _ in pattern.places), *pattern.houses]
    pairs = [(one, other) for ones, others in pattern.rivals for one in members(ones) for other in members(others)]
    houses += [*(layout.between(one, other) for one, other in pairs), *grounds.houses]
    read = pattern.cells | pattern.marked
    for house in (*(house for house, _ in pattern.places), *pattern.houses) if layout.limits else ():
        read |= house.cells
    limits = [rule for cell in members(read) for rule in layout.limits.get(cell, ())]
    used = {**pattern.pencilled, **marks.among(pattern.cells, -1)}
    for house, digit in pattern.places:
        for cell in members(house.cells & marks.places[digit]):
            used[cell] = used.get(cell, 0) | 1 << digit
    # A single is seen from the digits on the board, and any other pattern from its candidates.
    is_single = name.endswith("single")
    involved = pattern.marked | (grounds.placed if is_single else set_of(used))
    example = pattern.placed.cell if pattern.placed else min(pattern.removed)

    def literal(claim: Claim) -> Literal:
        return Literal(claim.cell, claim.digit + base, claim.holds)

    def candidates(digits: Mapping[int, int]) -> list[tuple[int, int]]:
        return [(cell, digit + base) for cell in sorted(digits) for digit in members(digits[cell])]

    return Finding(
        name,
        lambda wording, _: pattern.say(Words(wording, marks, example)),
        placed=[literal(pattern.placed)[:2]] if pattern.placed else (),
        removed=candidates(pattern.removed),
        absent=[(cell, digit + base) for cell, digit in grounds.earlier],
        members=list(dict.fromkeys([*pattern.rules, *(rule for house in houses for rule in house.rules), *limits])),
        involved=members(involved & ~(1 << example if pattern.placed else 0)),
        candidates=() if is_single else candidates(used),
        links=[(literal(first), literal(second)) for first, second in pattern.links],
        size=pattern.size,
    )
