"""Cage combinations: the ways to fill a cage rule out digits in its own cells, or lock a digit into it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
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


def _tuples(w: Words, ways: list[list[int]]) -> str:
    if len(ways) == 1:
        return listed(map(w.digit, ways[0]))
    return listed((f"({','.join(map(w.digit, way))})" for way in ways), "or")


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
        for cell in removed if self.outline.is_few else ():
            if supports[cell].bit_count() == 1:
                yield self._agreed(Claim(cell, only(supports[cell])))
        unused = self.marks.among(cells, ~self._held(self.outline))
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
                if targets and holders.bit_count() > 1:  # with one, the digit is simply placed
                    done[digit] = done.get(digit, 0) | targets
                    yield self._locked(digit, holders, targets)

    @cached_property
    def _bare_digits(self) -> list[int]:
        """The board as it would be with no candidate ruled out of the cage's open cells."""
        digits = list(self.marks.digits)
        for cell in members(self.cage.cells & self.marks.open):
            digits[cell] = self.marks.layout.domains[cell]
        return digits

    @cached_property
    def _bare(self) -> Outline | None:
        """What follows from the cage alone. A reason that can do without the candidates leaves them out."""
        cage = self.cage
        return outline(cage.machine, tuple(map(self._bare_digits.__getitem__, cage.listed)), cage.peers, cage.parts)

    def _held(self, found: Outline) -> int:
        """The digits that the open cells have in some way to fill the cage."""
        supports = zip(self.cage.listed, found.supports, strict=True)
        return reduce(or_, (digits for cell, digits in supports if self.marks.open >> cell & 1))

    def _last_cell(self, claim: Claim) -> Pattern:
        def say(w: Words) -> str:
            placed = [w.digit(only(self.marks.digits[cell])) for cell in members(self.cage.cells & self.marks.placed)]
            opening = f"With {listed(placed)} placed, that" if placed else "That"
            among = "" if is_bare else " among its candidates"
            return f"{opening} leaves only {w.digit(claim.digit)} for {w.cell(claim.cell)}{among}."

        if len(self.cage.listed) == 1:  # an implied sum on one cell has said it all
            return replace(self.premise, placed=claim)
        is_bare = self._bare is not None and self._held(self._bare) == 1 << claim.digit
        return replace(self._pattern({}, say, 0 if is_bare else 1 << claim.cell), placed=claim)

    def _agreed(self, claim: Claim) -> Pattern:
        """Every way has the same digit in one cell."""

        def say(w: Words) -> str:
            return f"{self._ways(w)} So {w.has(claim.cell, claim.digit)}."

        return replace(self._pattern({}, say, self.cage.cells & self.marks.open, -1), placed=claim)

    def _unused(self, removed: dict[int, int]) -> Pattern:
        """No combination has these digits."""
        cells, gone = self.cage.cells & self.marks.open, reduce(or_, removed.values())
        held = self._held(self._bare) if self._bare else gone
        is_bare = not held & gone

        def say(w: Words) -> str:
            if not (told := self._combinations(w, is_bare)):
                sort = "combination" if is_bare else "combination of the candidates"
                told = f"No {sort} for {w.cells(cells)} has {w.digits(gone, 'or')}."
            elif (kept := held if is_bare else self._held(self.outline)).bit_count() < gone.bit_count():
                return f"{told} So they lose every candidate but {w.digits(kept)}."
            return f"{told} {w.so_no_other(removed, gone)}"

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
        is_bare = holders == cells and self._bare is not None and bool(self._bare.certain[0] >> digit & 1)

        def say(w: Words) -> str:
            told = self._combinations(w, is_bare) if holders == cells & self.marks.places[digit] else ""
            told = told or (self._ways(w) if self.outline.is_few and not is_bare else "")
            opening = (
                f"{told} So there is"
                if told
                else f"Every way to fill it{'' if is_bare else ' from the candidates'} has"
            )
            return f"{opening} {w.one(digit)} in {w.cells(holders, 'or')}. {w.seen_by(targets, holders, digit)}"

        pattern = self._pattern(self.marks.among(targets, 1 << digit), say, 0 if is_bare else cells)
        pencilled = self.marks.among(holders, 1 << digit)
        return replace(pattern, rivals=[*pattern.rivals, (targets, holders)], pencilled=pencilled)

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

    def _combinations(self, w: Words, is_bare: bool) -> str:
        """The sets of digits that the open cells can have, or "" if they are too many."""
        digits = self._bare_digits if is_bare else self.marks.digits
        found = list(map(list, self.cage.fillings(digits).combinations()))
        if len(found) > LISTED_WAYS:
            return ""
        for cell in members(self.cage.cells & self.marks.placed):
            for combination in found:
                combination.remove(only(digits[cell]))
        cells, rest = w.cells(self.cage.cells & self.marks.open), self._rest()
        given = "" if is_bare else " from their candidates"
        if rest is None:
            opening = sentence(cells)[:-1] if is_bare else f"From their candidates, {cells}"
            return f"{opening} can only take {_tuples(w, found)}, in some order."
        sums = listed(("+".join(map(w.digit, each)) for each in found), "or")
        made = f"the other {rest}" if self.cage.cells & self.marks.placed else rest
        return sentence(f"{cells} can only make {made}{given} as {sums}")

    def _ways(self, w: Words) -> str:
        places = [at for at, cell in enumerate(self.cage.listed) if self.marks.open >> cell & 1]
        places.sort(key=self.cage.listed.__getitem__)
        ways = sorted([way[at] for at in places] for way in self.cage.fillings(self.marks.digits).ways())
        told = _tuples(w, ways)
        return f"From their candidates, {w.cells(self.cage.cells & self.marks.open)} can only be {told}, in that order."
