"""Tell the deductions of a logic grid in the puzzle's own words, quoting its clues by number."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from puzzlekit import Answer, Explanation, Fact, Model, Step, Undecided, candidates, solve

from .categories import Item
from .clashes import clashing
from .clauses import Mark
from .clues import meaning
from .deductions import Deducer, Deduction, Marks
from .text import numbered
from .vocabulary import vocabulary_of
from .words import listed

if TYPE_CHECKING:
    from . import LogicGrid

_TECHNIQUES = {
    "clue": ("single-rule", "Using a clue"),
    "link": ("single-rule", "Linked values"),
    "last": ("hidden-single", "Only one left"),
    "supposed": ("forcing-chain", "Suppose and see"),
    "search": ("case-split", "Case split"),
}
_FREE_CHOICE = "Nothing more is forced: there are several solutions from here, so the clues leave a choice."


def explanation(puzzle: "LogicGrid", answer: Answer, timeout: float | None, whole: bool) -> Explanation | None:
    """None if the player has made a mistake, which the core points out from the rules."""
    entries, model = answer["cells"], Model()
    puzzle.declare(model)
    if (entered := ~np.ma.getmaskarray(entries)).any():
        model.rule("the entries stay", model["cells"].ravel()[np.flatnonzero(entered)] == entries.compressed())
    status = solve(model, timeout=timeout).status
    if status == "unknown":
        raise Undecided("time ran out")
    if status == "unsolvable" and entered.any():
        return None
    if status == "unsolvable":
        conflict = tuple(f"clue {number}: {clue}" for number, clue in clashing(puzzle))
        summary = f"No solution: {'these clues cannot all hold' if conflict[1:] else 'this clue cannot hold'}."
        return Explanation(status, conflict=conflict, summary=summary)
    teller, steps = Teller(puzzle, entries, whole), list[Step]()
    with suppress(Undecided):
        while (whole or not steps) and (more := teller.advance(model, timeout)):
            steps += more
        if teller.is_finished:
            summary = "That finishes the puzzle." if steps else "The puzzle is finished: every clue holds."
        else:
            summary = _FREE_CHOICE if whole or not steps else ""
        return Explanation("solved", tuple(steps), summary=summary)
    return Explanation("unknown", tuple(steps), summary="Undecided: time ran out.")


class Teller:
    """Keeps the grid as the player sees it after each step."""

    def __init__(self, puzzle: "LogicGrid", entries: Any, whole: bool) -> None:
        self._whole = whole
        self._puzzle, self._stairs, self._clues = puzzle, puzzle._stairs, numbered(puzzle.clues)
        self._name = vocabulary_of(puzzle.categories).name
        clauses = (meaning(puzzle.categories, clue) for _, clue in self._clues)
        self._deducer = Deducer(len(puzzle.categories), puzzle.n, clauses)
        self._cells = np.ma.array(entries, np.int64, copy=True)
        filled = np.argwhere(~np.ma.getmaskarray(entries) & (self._stairs.blocks >= 0)).tolist()
        self._marks: Marks = {Mark(*self._stairs.items(row, col), bool(entries[row, col])): None for row, col in filled}
        self._forced: list[Mark] | None = None

    @property
    def is_finished(self) -> bool:
        """A player need not cross out anything."""
        count = len(self._puzzle.categories)
        return sum(each.tick for each in self._marks) == self._puzzle.n * count * (count - 1) // 2

    def advance(self, model: Model, timeout: float | None) -> list[Step]:
        """The steps to the next tick or, where no tick follows directly, to a cross that takes more thought."""
        if self.is_finished:
            return []
        if deductions := self._deducer.next_tick(self._marks):
            return list(self._steps(deductions))
        if refuted := self._deducer.refutation(self._marks):
            return [*self._steps(refuted[0]), self._supposition(refuted[1])]
        for each in self._by_search(model, timeout):
            if each.tick and each not in self._marks:
                return [self._step("search", f"Only trying every case shows that {self._claim([each])}.", [each])]
        crosses = [each for each in self._by_search(model, timeout) if each not in self._marks]
        said = f"Going through the solutions that are left shows that {self._claim(crosses)}." if crosses else ""
        return [self._step("search", said, crosses)] if crosses else []

    def _by_search(self, model: Model, timeout: float | None) -> list[Mark]:
        if self._forced is None:
            found = candidates(model, timeout=timeout)
            if not found.complete:
                raise Undecided("time ran out")
            cells = [(row, col) for row, col in np.argwhere(self._stairs.blocks >= 0).tolist()]
            values = found.values["cells"]
            self._forced = [Mark(*self._stairs.items(*at), values[at] == (1,)) for at in cells if not values[at][1:]]
        return self._forced

    def _steps(self, deductions: Sequence[Deduction]) -> Iterator[Step]:
        for group in _grouped(deductions):
            first, marks = group[0], [each.mark for each in group]
            premises = list(dict.fromkeys(premise for each in group for premise in each.premises))
            if first.way == "last":
                said = "The only {} left for {} is {}.".format(*self._line_of(first))
            elif premises:
                said = f"Since {self._claim(premises)}, it follows that {self._claim(marks)}."
            else:
                said = f"So {self._claim(marks)}."
            if first.way == "clue":
                number, clue = self._clues[first.clue]
                said = f"Clue {number} says “{clue.rstrip('.')}”. {said}"
            yield self._step(first.way, said, marks, premises, group)

    def _supposition(self, chain: Sequence[Deduction]) -> Step:
        supposed, last = chain[0].mark, chain[-1]
        links = [self._link(group, supposed) for group in _grouped(chain[1:-1])]
        if last.way == "last":
            links.append("no {} is left for {}".format(*self._line_of(last)))
        else:
            links.append(f"{self._link([last], supposed)}. That cannot be, since {self._claim([last.mark.opposite])}")
        said = (
            f"Suppose that {self._claim([supposed])}. Then {'; '.join(links)}. So {self._claim([supposed.opposite])}."
        )
        used = [premise for each in chain for premise in each.premises if premise in self._marks]
        return self._step("supposed", said, [supposed.opposite], used, chain)

    def _link(self, group: Sequence[Deduction], supposed: Mark) -> str:
        if group[0].way == "last":
            return "the only {} left for {} is {}".format(*self._line_of(group[0]))
        premises = dict.fromkeys(premise for each in group for premise in each.premises if premise != supposed)
        clue = f" by clue {self._clues[group[0].clue][0]}" if group[0].way == "clue" else ""
        return self._claim(each.mark for each in group) + clue + f", as {self._claim(premises)}" * bool(premises)

    def _line_of(self, found: Deduction) -> tuple[str, str, str]:
        """For the last cell of a line: the category along the line, the value that it belongs to, and the last one."""
        one, other = found.mark[:2] if found.mark.first in found.premises[0][:2] else found.mark[1::-1]
        category = self._puzzle.categories[other.category]
        return category.name, self._name(one), category.values[other.value]

    def _claim(self, marks: Iterable[Mark]) -> str:
        """Marks that share a value are said together: "red does not go with tea or milk"."""
        left, parts = list(marks), []
        while left:
            alike = [each for each in left if each.tick == left[0].tick]
            subject = max(left[0][:2], key=lambda item: sum(item in each[:2] for each in alike))
            alike = [each for each in alike if subject in each[:2]]
            others = [self._name(each.second if each.first == subject else each.first) for each in alike]
            verb = f"goes with {listed(others)}" if left[0].tick else f"does not go with {listed(others, 'or')}"
            parts.append(f"{self._name(subject)} {verb}")
            left = [each for each in left if each not in alike]
        return ", and ".join(parts)

    def _step(
        self, way: str, said: str, marks: list[Mark], premises: Sequence[Mark] = (), used: Sequence[Deduction] = ()
    ) -> Step:
        """A tick brings the ticks that it links, and crosses in all their rows and columns."""
        added = list(dict.fromkeys(later for each in marks for later in self._deducer.bookkeeping(self._marks, each)))
        linked = [each for each in added if each.tick and each not in marks]
        if linked:
            together: list[Item] = sorted({item for each in (*marks, *linked) for item in each[:2]})
            said += f" That puts {listed(list(map(self._name, together)))} together."
        added = added if self._whole else [*marks, *linked]  # a hint leaves the routine crosses to the player
        for each in added:
            self._cells[self._cell(each)] = each.tick
        involved = tuple(("cells", self._cell(each)) for each in dict.fromkeys(premises))
        scene = self._puzzle.draw({"cells": self._cells.copy()}).highlight(involved, "reason")
        scene.highlight([self._cell(each) for each in (*marks, *linked)], "conclusion")
        clues = sorted({self._clues[each.clue] for each in used if each.way == "clue"})
        return Step(
            said,
            tuple(Fact("cells", self._cell(each), "=", int(each.tick)) for each in added),
            tuple(f"clue {number}: {clue}" for number, clue in clues),
            involved,
            scene,
            technique=_TECHNIQUES[way][0],
            title=_TECHNIQUES[way][1],
        )

    def _cell(self, each: Mark) -> tuple[int, int]:
        return self._stairs.cell(each.first, each.second)


def _grouped(deductions: Sequence[Deduction]) -> Iterator[list[Deduction]]:
    """Crosses in a row that come from one clue, or across one tick, are told together. A tick's lines go unsaid."""

    def reason(found: Deduction) -> object:
        if found.mark.tick or found.way == "last":
            return found
        return found.clue if found.way == "clue" else found.premises[0]

    for _, alike in groupby((each for each in deductions if each.way != "line"), reason):
        group: list[Deduction] = []
        for each in alike:
            if any(earlier.mark in each.premises for earlier in group):
                yield group
                group = []
            group.append(each)
        yield group
