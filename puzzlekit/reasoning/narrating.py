"""Gather deductions into steps that are short enough to read, with their facts and what a picture of them needs.

A rule's sentence is only ever quoted. It has no say in which facts are told, in their order or in how they are grouped:
the length of a step is judged with every rule standing for the same number of words.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from puzzlekit.puzzle.steps import Fact, Step

from . import sentences
from .deductions import Deduction
from .findings import Literal, Supposition
from .techniques import rank_of, technique_named
from .wording import Change, Wording

STEP_WORDS = 76
MARKED = 60
"""A reason that is spread over more variables than this marks none."""
AT_A_GLANCE = ("full-clue", "dead-end")
"""What these leave blank is bookkeeping, which a player sees without being told."""
BASIC = (*AT_A_GLANCE, "all-needed", "only-way-out")
"""These may share a step."""


class _Passage(NamedTuple):
    """A deduction, with the bookkeeping that it rests on."""

    main: Deduction
    bookkeeping: Sequence[Deduction] = ()
    brevity: int = 0


class Narrator:
    """`blanks` are the variables that a player need not fill in. Bookkeeping has facts only in the `whole` solution."""

    def __init__(self, wording: Wording, blanks: Collection[int], whole: bool) -> None:
        self._wording, self._blind, self._blanks, self._whole = wording, wording.blind(), blanks, whole

    def steps(self, told: Sequence[list[Deduction]]) -> list[Step]:
        steps: list[Step] = []
        group: list[_Passage] = []
        for passage in (passage for deductions in told for passage in self._passages(deductions)):
            if group and not self._may_join(group, passage) and self._may_join(group, passage._replace(brevity=1)):
                passage = passage._replace(brevity=1)
            elif group and not self._may_join(group, passage):
                steps += self._steps(group)
                group = []
            group.append(passage)
        return steps + (self._steps(group) if group else [])

    def _passages(self, deductions: list[Deduction]) -> Iterator[_Passage]:
        *earlier, last = _merged(deductions)
        waiting: list[Deduction] = []
        for deduction in (*earlier, last):
            is_blank = all(change.variable in self._blanks for change in deduction.changes)
            if deduction is not last and is_blank and deduction.technique in AT_A_GLANCE:
                waiting.append(deduction)
                continue
            is_simple = deduction.form in ("rule", "piece")
            due = _needed_by(deduction, waiting) if is_simple and deduction is not last else waiting
            waiting = [each for each in waiting if not any(each is other for other in due)]
            if not is_simple:
                yield from (_Passage(part) for each in due for part in self._halved(each))
                due = []
            for part in self._halved(deduction):
                passages = [_Passage(part, due, brevity) for brevity in range(sentences.BRIEFEST + 1)]
                yield next((each for each in passages if self._fits([each])), passages[-1]) if due else passages[0]
                due = []

    def _halved(self, deduction: Deduction) -> list[Deduction]:
        """One rule may decide too many places for one step."""
        changes = deduction.changes
        if deduction.form != "rule" or not changes[1:] or self._fits([_Passage(deduction)], STEP_WORDS - 10):
            return [deduction]
        if deduction.reason and (detail := deduction.reason.detail):  # its words for one place may be about another
            deduction = replace(
                deduction, reason=deduction.reason._replace(detail=lambda words, _: detail(words, True))
            )
        halves = changes[: len(changes) // 2], changes[len(changes) // 2 :]
        return [part for half in halves for part in self._halved(replace(deduction, changes=half))]

    def _may_join(self, group: list[_Passage], passage: _Passage) -> bool:
        first, then = group[0].main, passage.main
        are_alike = first.technique == then.technique or {first.technique, then.technique} <= {*BASIC}
        are_simple = {first.form, then.form} <= {"rule", "only place", "last value"}
        return are_alike and are_simple and self._fits([*group, passage])

    def _fits(self, group: list[_Passage], words: int = STEP_WORDS) -> bool:
        return len(_text(self._blind, group).split()) <= words

    def _steps(self, group: list[_Passage]) -> list[Step]:
        """A long chain takes several steps, and the last has the facts."""
        wording, first = self._wording, group[0].main
        told = [deduction for passage in group for deduction in (*passage.bookkeeping, passage.main)]
        stated = told if self._whole else [passage.main for passage in group]
        changes = [change for deduction in stated for change in deduction.changes]
        involved = set[int]().union(*(first.finding.involved if first.finding else each.involved for each in told))
        name, title, _ = technique_named(max((passage.main.technique for passage in group), key=rank_of))
        step = Step(
            "",
            tuple(fact for change in changes for fact in self._facts(change)),
            tuple(dict.fromkeys(wording.rule(member) for deduction in told for member in deduction.members)),
            self._marked(involved if first.finding else involved.difference(change.variable for change in changes)),
            technique=name,
            title=title,
            _candidates=self._literals(Literal(*each, True) for each in (first.finding or first).candidates),
        )
        if first.form == "trial":
            return self._trial(step, first)
        if first.form == "split":
            return self._split(step, first)
        if first.form == "search":
            return [replace(step, sentence=sentences.search(wording, first))]
        if not first.finding:
            return [replace(step, sentence=_text(wording, group))]
        said = first.finding.words(wording, wording.claim(first.changes))
        *opening, closing = [said] if isinstance(said, str) else said
        step = replace(step, _links=self._arrows(first.finding.links))
        return [*(replace(step, sentence=text, facts=()) for text in opening), replace(step, sentence=closing)]

    def _trial(self, step: Step, told: Deduction) -> list[Step]:
        """The last part has the facts."""
        variable, _, gone = told.changes[0]
        told = replace(told, chain=self._as_links(told.chain))
        say = partial(sentences.trial, told=told)
        *opening, last = self._in_parts(step, (Literal(variable, gone[0], True),), told.chain, say)
        return [*opening, replace(last, facts=step.facts)]

    def _split(self, step: Step, told: Deduction) -> list[Step]:
        told = replace(told, cases=[(supposed, self._as_links(chain)) for supposed, chain in told.cases])
        opening, closing = sentences.split(self._wording, told)
        steps = [replace(step, sentence=opening, facts=(), involved=self._marked(told.involved))]
        for number, (supposed, chain) in enumerate(told.cases):
            steps += self._in_parts(step, supposed, chain, partial(sentences.case, told=told, number=number))
        return [*steps, replace(step, sentence=closing, involved=())]

    def _as_links(self, chain: list[Deduction]) -> list[Deduction]:
        parts = ([link] if link.reason and link.reason.cases else self._halved(link) for link in _merged(chain))
        return [part for each in parts for part in each]

    def _in_parts(
        self, step: Step, supposed: Supposition, chain: list[Deduction], say: Callable[..., str]
    ) -> list[Step]:
        """Each part of a chain has as many links as fit, and its picture has the chain so far."""
        parts = [range(1)]
        for link in range(1, len(chain)):
            longer = range(parts[-1].start, link + 1)
            fits = len(say(self._blind, links=longer).split()) <= STEP_WORDS
            parts[-1:] = [longer] if fits else [parts[-1], range(link, link + 1)]
        shown, steps = [each for each in supposed if self._wording.variables([each.variable])], []
        for part in parts:
            involved = set[int]().union(*(link.involved for link in chain[part.start : part.stop]))
            marked = self._marked(involved.difference(each.variable for each in supposed))
            text, arrows = say(self._wording, links=part), self._arrows(_links(shown, chain[: part.stop]))
            steps.append(replace(step, sentence=text, facts=(), involved=marked, _links=arrows))
        return steps

    def _marked(self, variables: Collection[int]) -> tuple[tuple[str, tuple[int, ...]], ...]:
        return self._wording.variables(variables if len(variables) <= MARKED else ())

    def _facts(self, change: Change) -> tuple[Fact, ...]:
        if len(change.left) == 1:
            return self._literals([Literal(change.variable, change.left[0], True)])
        return self._literals(Literal(change.variable, value, False) for value in change.gone)

    def _arrows(self, links: Iterable[tuple[Literal, Literal]]) -> tuple[tuple[Fact, Fact], ...]:
        return tuple((one, other) for one, other in map(self._literals, links))

    def _literals(self, literals: Iterable[Literal]) -> tuple[Fact, ...]:
        facts = []
        for variable, value, holds in literals:
            block = self._wording.model._block_of(variable)
            facts.append(Fact(block.name, block.index(variable), "=" if holds else "!=", block.shown(value)))
        return tuple(facts)


def _text(wording: Wording, group: list[_Passage]) -> str:
    """A detail that has just been given is not given again."""
    said: list[str] = []
    for place, (main, bookkeeping, brevity) in enumerate(group):
        is_repeat = any(earlier.main.technique == main.technique for earlier in group[:place])
        said.append(sentences.deduction(wording, main, is_repeat, bool(place or bookkeeping)))
        said.append(sentences.bookkeeping(wording, bookkeeping, brevity))
    return " ".join(filter(None, said))


def _needed_by(deduction: Deduction, earlier: list[Deduction]) -> list[Deduction]:
    read, needed = set(deduction.reads), []
    for each in reversed(earlier):
        if not read.isdisjoint(change.variable for change in each.changes):
            read |= each.reads
            needed.append(each)
    return needed[::-1]


def _merged(deductions: Iterable[Deduction]) -> list[Deduction]:
    """Deductions in a row that have one reason become one."""
    merged: list[Deduction] = []
    for new in deductions:
        old = merged[-1] if merged else None
        is_plain = old and old.form == new.form == "rule" and old.changes and new.changes
        if old and is_plain and old.reason and new.reason and old.reason.key == new.reason.key:
            changes = {change.variable: change for change in old.changes}
            for variable, left, gone in new.changes:
                changes[variable] = Change(variable, left, (*changes.get(variable, (0, 0, ()))[2], *gone))
            members, behind = (
                [*dict.fromkeys(a + b)] for a, b in ((old.members, new.members), (old.behind, new.behind))
            )
            merged[-1] = replace(
                old,
                changes=[*changes.values()],
                members=members,
                behind=behind,
                involved=old.involved | new.involved,
                reads=old.reads | new.reads,
            )
        elif old and _fail_alike(old, new):
            ((variable, left, gone),), members = new.changes, [*dict.fromkeys(old.members + new.members)]
            merged[-1] = replace(old, changes=[Change(variable, left, old.changes[0].gone + gone)], members=members)
        else:
            merged.append(new)
    return merged


def _fail_alike(one: Deduction, other: Deduction) -> bool:
    """Whether both are trials of one variable, whose values break the same rule at once."""
    if not (len(one.chain) == len(other.chain) == 1 and one.changes[0].variable == other.changes[0].variable):
        return False
    first, second = one.chain[0], other.chain[0]
    return (
        bool(first.reason and second.reason and first.reason.key == second.reason.key) and first.behind == second.behind
    )


def _links(supposed: Sequence[Literal], chain: Iterable[Deduction]) -> Iterator[tuple[Literal, Literal]]:
    """An arrow to each conclusion, from the latest one that its reason looks at. A supposition points at itself."""
    known = list(supposed)
    yield from zip(known[:], known[:], strict=True)
    for link in chain:
        causes = [each for each in known if each.variable in link.involved] or known[:]
        for each, left, lost in link.changes:
            known.append(Literal(each, left[0], True) if len(left) == 1 else Literal(each, lost[0], False))
            yield (causes or known)[-1], known[-1]
