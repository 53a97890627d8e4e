"""Put the working of some steps on a sketch: the candidates that they use and remove, and a chain."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from puzzlekit.model.model import Model
from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.sketch import Sketch
from puzzlekit.puzzle.steps import Fact, Step, Variable
from puzzlekit.puzzle.working import Arrow, Spot, Working
from puzzlekit.render.board import WRITTEN
from puzzlekit.tasks.candidate_pictures import has_words, marks_for

_NAMES_A_LINE = re.compile(r"\br\d+c\d+|\b(?:[Rr]ow|[Cc]olumn)s? \d")


def add_working(sketch: Sketch, model: Model, steps: Sequence[Step], gone: Collection[Fact] = ()) -> None:
    """Of several chains only the last is drawn. `gone` has what earlier steps removed."""
    if sketch.grid in WRITTEN:
        return
    sketch.working = Working(is_shown=True, is_numbered=any(_NAMES_A_LINE.search(step.sentence) for step in steps))
    links = next((step._links for step in reversed(steps) if step._links), ())
    struck = [fact for step in steps for fact in (*step.facts, *_still_needed(step, gone)) if fact.op == "!="]
    chained = [fact for link in links for fact in link]
    if not (used := [*(fact for step in steps for fact in step._candidates), *struck, *chained]):
        return
    pencil = _Pencil(sketch, model, used)
    sketch.working.struck = {spot for fact in struck if (spot := pencil.spot(fact)) and spot.look}
    for first, second in links:
        if (start := pencil.spot(first)) and (end := pencil.spot(second)) and start != end:
            sketch.working.arrows.append(Arrow(start, end, second.op == "="))
    sketch.working.supposed = [bound for fact in dict.fromkeys(chained) for bound in pencil.supposed(fact)]


def _still_needed(step: Step, gone: Collection[Fact]) -> list[Fact]:
    """For a value that has one place left, the places nearby that lost it in an earlier step."""
    placed = {fact.value for fact in step.facts if fact.op == "=" and not (step._links or step._candidates)}
    return [fact for variable in step.involved for value in placed if (fact := Fact(*variable, "!=", value)) in gone]


class _Pencil:
    """Writes the values of some facts into the open places of a sketch, and finds them again."""

    def __init__(self, sketch: Sketch, model: Model, facts: Iterable[Fact]) -> None:
        self._sketch, self._blocks = sketch, {block.name: block for block in model._blocks}
        values: dict[Variable, set[int]] = {}
        for fact in facts:
            values.setdefault(fact[:2], set()).add(self._number(fact))
        self._bindings: dict[Variable, list[Binding]] = {}
        for bound in sketch.bindings():
            if (variable := (bound.layer.array, bound.index)) in values:
                self._bindings.setdefault(variable, []).append(bound)
                if any(marks := self._marks(bound, values[variable])):
                    # Under a cage's label there is too little room to keep a seat for every value.
                    sketch.pencil_marks[bound.place] = tuple(filter(None, marks)) if sketch.corner_texts else marks

    def spot(self, fact: Fact) -> Spot | None:
        if (bound := self._binding(fact)) is None:
            return None
        look = "".join(self._marks(bound, [self._number(fact)]))
        return Spot(bound.place, look if look in self._sketch.pencil_marks.get(bound.place, ()) else "")

    def supposed(self, fact: Fact) -> list[Binding]:
        """How the fact would look, if it is about an open place that has two states and so takes no pencil marks."""
        bound, domain = self._binding(fact), self._blocks[fact.array].domain
        if bound is None or bound.value is not None or len(domain) != 2 or bound.place in self._sketch.pencil_marks:
            return []
        shown = replace(bound, value=self._number(fact) if fact.op == "=" else sum(domain) - self._number(fact))
        return [shown] if shown.look else []

    def _binding(self, fact: Fact) -> Binding | None:
        bindings = self._bindings.get(fact[:2], ())
        return next((bound for bound in bindings if bound.stands_for in (None, self._number(fact))), None)

    def _marks(self, bound: Binding, values: Iterable[int]) -> tuple[str, ...]:
        block = self._blocks[bound.layer.array]
        return () if bound.value is not None or has_words(bound, block) else marks_for(bound, block, sorted(values))

    def _number(self, fact: Fact) -> int:
        return self._blocks[fact.array].number(fact.value)
