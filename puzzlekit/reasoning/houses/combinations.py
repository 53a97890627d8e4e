"""Cage combinations: the ways to fill a cage rule out digits in its own cells, or lock a digit into it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from puzzlekit.reasoning.wording import listed, sentence

from .bit_sets import members, only, set_of
from .cages import Cage, Sum
from .fillings import LISTED_WAYS, Outline, outline
from .pattern import Claim, Pattern
from .pencil_marks import PencilMarks
from .words import Words


def cage_combinations(cages: Iterable[Cage], marks: PencilMarks) -> Iterator[Pattern]:
    for reading in _readings(cages, marks):
        yield from reading.within()


def locked_combinations(cages: Iterable[Cage], marks: PencilMarks) -> Iterator[Pattern]:
    for reading in _readings(cages, marks):
        yield from reading.beyond()


def _readings(cages: Iterable[Cage], marks: PencilMarks) -> Iterator["Reading"]:
    for cage in cages:
        if cage.cells & marks.open and (found := cage.outline(marks)):
            premise = Pattern({}, _rule_of(cage), rules=[cage.rule], marked=cage.cells)
            yield Reading(marks, cage, found, premise)


def _rule_of(cage: Cage) -> Callable[[Words], str]:
    return lambda w: sentence(w.wording.rule(cage.rule))


@dataclass
class Reading:
    """What follows from a cage in one position. The `premise` says what the cage is, and where it comes from."""

    marks: PencilMarks
    cage: Cage
    outline: Outline
    premise: Pattern

    def within(self) -> Iterator[Pattern]:
        """The cage's own cells lose the digits that they have in no way to fill it."""
        digits, supports = self.marks.digits, dict(zip(self.cage.listed, self.outline.supports, strict=True))
        cells = self.cage.cells & self.marks.open
        removed = {cell: gone for cell in members(cells) if (gone := digits[cell] & ~supports[cell])}
        if not removed or not all(supports.values()):
            return
        if cells.bit_count() == 1 and supports[only(cells)].bit_count() == 1:
            yield self._last_cell(Claim(only(cells), only(supports[only(cells)])))
            return
        unused = self.marks.among(cells, ~reduce(or_, map(supports.__getitem__, members(cells))))
        if unused != removed and self.outline.is_few:
            yield self._pattern(removed, lambda w: f"{self._ways(w)} {w.so_not(removed)}", cells)
            return
        if unused:
            yield self._unused(unused)
        for cell, gone in removed.items():
            if misplaced := gone & ~unused.get(cell, 0):
                yield self._misplaced(cell, misplaced)

    def beyond(self) -> Iterator[Pattern]:
        """A digit that some of its cells hold in every way is lost by the cells that see all of those."""
        marks, done = self.marks, dict[int, int]()
        for part, certain in zip(self.cage.parts, self.outline.certain, strict=True):
            for digit in members(certain):
                places = (at for at in members(part) if self.outline.supports[at] >> digit & 1)
                holders = set_of(self.cage.listed[at] for at in places)
                targets = marks.layout.seeing(holders) & marks.places[digit] & ~self.cage.cells & ~done.get(digit, 0)
                if targets:
                    done[digit] = done.get(digit, 0) | targets
                    yield self._locked(digit, holders, targets)

    def _last_cell(self, claim: Claim) -> Pattern:
        def say(w: Words) -> str:
            return f"That leaves only {w.digit(claim.digit)} for {w.cell(claim.cell)}."

        read = 0 if isinstance(self.cage.machine, Sum) else 1 << claim.cell
        return replace(self._pattern({}, say, read), placed=claim)

    def _unused(self, removed: dict[int, int]) -> Pattern:
        """No combination has these digits. The reason leaves out the candidates if it can do without them."""
        marks, cage, gone = self.marks, self.cage, reduce(or_, removed.values())
        cells = cage.cells & marks.open
        bare = [marks.layout.domains[cell] if cells >> cell & 1 else each for cell, each in enumerate(marks.digits)]
        found = outline(cage.machine, tuple(map(bare.__getitem__, cage.listed)), cage.peers, cage.parts)
        held = (
            [digits for cell, digits in zip(cage.listed, found.supports, strict=True) if cells >> cell & 1]
            if found
            else []
        )
        is_bare = bool(held) and not reduce(or_, held) & gone

        def say(w: Words) -> str:
            sort = "combination" if is_bare else "combination of the candidates"
            none = f"No {sort} for {w.cells(cells)} has {w.digits(gone, 'or')}."
            told = self._combinations(w, bare if is_bare else marks.digits)
            return f"{told or none} {w.so_no_other(removed, gone)}"

        return self._pattern(removed, say, 0 if is_bare else cells)

    def _misplaced(self, cell: int, gone: int) -> Pattern:
        others = self.cage.cells & self.marks.open ^ 1 << cell

        def say(w: Words) -> str:
            failure = f"no candidates of {w.cells(others)} would fit with it"
            if (rest := self._rest()) is not None:
                totals = listed((rest - digit - self.marks.layout.base for digit in members(gone)), "or")
                failure = f"{w.cells(others)} would have to make {totals}, and the candidates left cannot"
            return f"If {w.cell(cell)} were {w.digits(gone, 'or')}, {failure}. {w.so_not({cell: gone})}"

        return self._pattern({cell: gone}, say, others, len(members(others)))

    def _locked(self, digit: int, holders: int, targets: int) -> Pattern:
        cells = self.cage.cells & self.marks.open

        def say(w: Words) -> str:
            in_any_cell = holders == cells & self.marks.places[digit]
            told = (in_any_cell and self._combinations(w, self.marks.digits)) or (self.outline.is_few and self._ways(w))
            opening = f"{told} So there is" if told else "Every way to fill it from the candidates has"
            return f"{opening} {w.one(digit)} in {w.cells(holders, 'or')}. {w.seen_by(targets, holders, digit)}"

        pattern = self._pattern(self.marks.among(targets, 1 << digit), say, cells)
        return replace(pattern, rivals=[*pattern.rivals, (targets, holders)])

    def _pattern(self, removed: dict[int, int], say: Callable[[Words], str], cells: int, more: int = 0) -> Pattern:
        cage, premise = self.cage, self.premise
        rivals = (
            [] if cage.is_propagated else [(1 << cell, cage.cells & cage.layout.peers[cell]) for cell in cage.listed]
        )
        size = premise.size + (cage.cells & self.marks.open).bit_count() + bool(cells) + more
        return replace(
            premise, removed=removed, say=lambda w: f"{premise.say(w)} {say(w)}", cells=cells, rivals=rivals, size=size
        )

    # Words.

    def _rest(self) -> int | None:
        """What the open cells must add up to, if the cage is a plain sum."""
        machine, base = self.cage.machine, self.marks.layout.base
        if not isinstance(machine, Sum) or -1 in machine.signs:
            return None
        placed = [only(self.marks.digits[cell]) for cell in members(self.cage.cells & self.marks.placed)]
        return machine.total - sum(placed) + base * (len(machine.signs) - len(placed))

    def _combinations(self, w: Words, digits: list[int]) -> str:
        """The sets of digits that the open cells can have, or "" if they are too many."""
        found = list(map(list, self.cage.fillings(digits).combinations()))
        if len(found) > LISTED_WAYS:
            return ""
        for cell in members(self.cage.cells & self.marks.placed):
            for combination in found:
                combination.remove(only(digits[cell]))
        cells, rest = w.cells(self.cage.cells & self.marks.open), self._rest()
        given = " from their candidates" if digits is self.marks.digits else ""
        if rest is None:
            sets = listed((f"({','.join(map(w.digit, each))})" for each in found), "or")
            return sentence(f"in some order, {cells} can only take {sets}{given}")
        sums = listed(("+".join(map(w.digit, each)) for each in found), "or")
        made = f"the other {rest}" if self.cage.cells & self.marks.placed else rest
        return sentence(f"{cells} can only make {made}{given} as {sums}")

    def _ways(self, w: Words) -> str:
        places = [at for at, cell in enumerate(self.cage.listed) if self.marks.open >> cell & 1]
        places.sort(key=self.cage.listed.__getitem__)
        ways = sorted([way[at] for at in places] for way in self.cage.fillings(self.marks.digits).ways())
        told = listed((f"({','.join(map(w.digit, way))})" for way in ways), "or")
        return f"From their candidates, {w.cells(self.cage.cells & self.marks.open)} can only be {told}, in that order."
