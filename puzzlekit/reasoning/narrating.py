"""Put deductions into words, as steps that say what follows and why.

A rule's sentence is only ever quoted. It has no say in which facts are told, in their order or in how they are grouped.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from puzzlekit.puzzle.steps import Fact, Step

from .deductions import Change, Deduction
from .findings import Finding, Literal
from .techniques import rank_of, technique_named
from .wording import Wording, listed, sentence

NAMED_RULES = 4
TOLD_LINKS = 8
"""Links of a trial's chain that are given with their reasons. A longer one is told in brief."""
MERGED, MERGED_LETTERS = 6, 200
"""The most deductions of one kind that share a step, and about the most text that those after the first may add."""
RULE_LETTERS = 35
"""What a rule's sentence counts for in that, whatever its length, so that rewording it never changes the steps."""
MARKED = 60
"""A reason that is spread over more variables than this marks none."""


class Narrator:
    def __init__(self, wording: Wording) -> None:
        self._wording, self._model = wording, wording.model

    def steps(self, told: Sequence[Deduction]) -> list[Step]:
        """One step for each deduction, except that a run of like ones shares one."""
        steps: list[Step] = []
        for _, alike in groupby(enumerate(told), key=lambda each: self._kind(each[1]) or each[0]):
            for group in self._in_groups(deduction for _, deduction in alike):
                steps += self._found(group[0], group[0].finding) if group[0].finding else [self._step(group)]
        return steps

    def _in_groups(self, alike: Iterable[Deduction]) -> list[list[Deduction]]:
        """Split a run of like deductions into groups that are short enough for one step."""
        groups: list[list[Deduction]] = []
        added = 0
        for deduction in alike:
            added += len(self._wording.claim(deduction.changes)) + RULE_LETTERS * (deduction.form == "rule")
            if not groups or added > MERGED_LETTERS or len(groups[-1]) == MERGED:
                groups.append([])
                added = 0
            groups[-1].append(deduction)
        return groups

    def _kind(self, deduction: Deduction) -> object:
        """What deductions must have in common to be told together, or None."""
        if deduction.form == "trial":
            short = len(deduction.chain) <= 2 and not self._is_last_rival(deduction.changes[0])
            missing = [change.gone for change in deduction.chain[-1].changes]
            return (frozenset(deduction.members), *missing) if short else None
        if len(deduction.changes) > 4 or any(len(change.left) > 1 for change in deduction.changes):
            return None
        if deduction.form == "rule" and (len(deduction.members) == 1 or self._only_ties(deduction)):
            return self._model._rule_of(deduction.members[0])
        return deduction.form if deduction.form in ("only place", "last value") else None

    def _step(self, group: list[Deduction]) -> Step:
        text = self._told(group[0])
        if group[1:] and all(each.form == "rule" and each.members == group[0].members for each in group):
            text += f" Likewise, {self._wording.claim([change for each in group[1:] for change in each.changes])}."
        elif group[1:]:
            text += f" Likewise, {'; '.join(map(self._brief, group[1:]))}."
        members = [member for each in group for member in each.members + each.support]
        changes = [change for each in group for change in each.changes]
        # The reasons of all of them at once would cover the board.
        involved = group[0].involved.difference(change.variable for change in changes)
        involved = involved if len(involved) <= MARKED else set()
        facts = tuple(fact for change in changes for fact in self._facts(change))
        rules = tuple(dict.fromkeys(map(self._wording.rule, members)))
        name, title, _ = technique_named(max((each.technique for each in group), key=rank_of))
        return Step(text, facts, rules, self._wording.variables(involved), technique=name, title=title)

    def _found(self, deduction: Deduction, finding: Finding) -> list[Step]:
        """The steps of a finder's technique. If it takes several, the last has the facts."""
        said = finding.words(self._wording, self._wording.claim(deduction.changes))
        *opening, closing = [said] if isinstance(said, str) else said
        step = Step(
            closing,
            tuple(fact for change in deduction.changes for fact in self._facts(change)),
            tuple(dict.fromkeys(map(self._wording.rule, deduction.members + deduction.support))),
            self._wording.variables(finding.involved),
            technique=finding.technique,
            title=technique_named(finding.technique).title,
            _candidates=tuple(self._fact(Literal(*each, True)) for each in finding.candidates),
            _links=tuple((self._fact(first), self._fact(second)) for first, second in finding.links),
        )
        return [*(replace(step, sentence=text, facts=()) for text in opening), step]

    def _fact(self, literal: Literal) -> Fact:
        ((array, index),) = self._wording.variables([literal.variable])
        shown = self._model._block_of(literal.variable).shown(literal.value)
        return Fact(array, index, "=" if literal.holds else "!=", shown)

    def _facts(self, change: Change) -> list[Fact]:
        ((array, index),) = self._wording.variables([change.variable])
        shown = self._model._block_of(change.variable).shown
        if len(change.left) == 1:
            return [Fact(array, index, "=", shown(change.left[0]))]
        return [Fact(array, index, "!=", shown(value)) for value in change.gone]

    def _told(self, deduction: Deduction) -> str:
        claim = self._wording.claim(deduction.changes)
        if deduction.form == "search":
            return sentence(f"{claim}, by a case split: every other choice there fails, but only after more guesses")
        if deduction.form == "piece":
            piece, rules = self._wording.piece(deduction.piece), self._rules(deduction.members)
            return f"{sentence(f'{piece} is the only one that fits, given that {rules}')} {sentence(f'So {claim}')}"
        if deduction.form != "trial":
            return sentence(claim + self._reason(deduction))
        (variable, _, (value,)), (*links, ending) = deduction.changes[0], deduction.chain
        last = self._is_last_rival(deduction.changes[0])
        parts = [
            sentence(claim),
            f"Suppose that {self._wording.has(variable, value)}{', its only other choice' * last}.",
        ]
        if len(links) > TOLD_LINKS:
            parts.append(f"Then, one after another: {'; '.join(self._wording.claim(link.changes) for link in links)}.")
        else:
            parts += [f"Then {self._wording.claim(link.changes)}{self._reason(link)}." for link in links]
        return " ".join([*parts, self._contradiction(ending)])

    def _is_last_rival(self, change: Change) -> bool:
        """Whether the value that is gone was the last of several that stood against the one now placed."""
        return len(change.left) == 1 and len(self._model._block_of(change.variable).values(change.variable)) > 2

    def _brief(self, deduction: Deduction) -> str:
        claim = self._wording.claim(deduction.changes)
        if deduction.form == "only place" and (unit := self._unit(deduction, deduction.members[0])):
            return f"{claim} ({unit})"
        named = deduction.form == "rule" and deduction.members and not self._lack(deduction)
        return f"{claim} ({self._rules(deduction.members)})" if named else claim

    def _reason(self, deduction: Deduction) -> str:
        (variable, left, _), *others = deduction.changes
        if deduction.form == "last value":
            if units := self._units(deduction):
                subject = "they" if others else "it"
                return f": every other value that {subject} could take is already in {listed(units, 'or')}"
            return f": that is the only choice left, since {self._rules(deduction.members)}"
        if deduction.form == "only place" and not others and not self._wording.phrase(variable, left, False):
            if unit := self._unit(deduction, deduction.members[0]):
                return f": it is the only place for {self._one(variable, left[0])} in {unit}"
            rule = self._rules(deduction.members)
            if self._wording.is_on_board(variable):
                return f": it is the only place for {self._one(variable, left[0])} under the rule that {rule}"
            return f": nothing else can be {self._model._block_of(variable).shown(left[0])}, and {rule}"
        if deduction.form == "only place":
            return f": nothing else can take that choice, and {self._rules(deduction.members)}"
        if not deduction.members:
            return ", which is all that is left"
        if lack := self._lack(deduction):
            named = [member for member in deduction.members if not self._wording.is_tie(member)]
            return f": {lack}{f', since {self._rules(named)}' if named else ''}"
        rules = self._rules(deduction.members)
        # "because r2c2 is lit" would read as something that is so already.
        return f", by the rule that {rules}" if re.match(r"r\d+c\d+ is ", rules) else f", because {rules}"

    def _only_ties(self, deduction: Deduction) -> bool:
        return bool(deduction.members) and all(map(self._wording.is_tie, deduction.members))

    def _lack(self, deduction: Deduction) -> str | None:
        """If the deduction follows from there being no placement left somewhere, the words for that."""
        member, (_, left, _) = deduction.members[0], deduction.changes[0]
        lacks = (meaning.lack(member, left[0]) for meaning in self._model._meanings.values() if member in meaning.ties)
        return next(lacks, None)

    def _contradiction(self, ending: Deduction) -> str:
        if not ending.changes:
            broken = "a rule" if len(self._worth_naming(ending.members)) == 1 else "these rules between them"
            return f"That breaks {broken}: {self._rules(ending.members)}." if ending.members else "That cannot be."
        variable, _, (value,) = ending.changes[0]
        unit = self._unit(ending, ending.members[0])
        if ending.form == "last value":
            cause = f"in {unit}" if unit else f"since {self._wording.rule(ending.members[0])}"
            return f"That leaves no choice for {self._wording.place(variable)} {cause}."
        if (unit or self._wording.is_on_board(variable)) and not self._wording.phrase(variable, (value,), False):
            where = f"in {unit}" if unit else f"under the rule that {self._wording.rule(ending.members[0])}"
            return f"That leaves no place for {self._one(variable, value)} {where}."
        return f"That leaves too few choices to go round, since {self._wording.rule(ending.members[0])}."

    def _one(self, variable: int, value: int) -> str:
        """A number with its article, as in "an 8", or a value's name."""
        if isinstance(name := self._model._block_of(variable).shown(value), str):
            return name
        return f"an {value}" if value in (11, 18) or str(value).startswith("8") else f"a {value}"

    def _rules(self, members: Sequence[int]) -> str:
        rules = list(dict.fromkeys(map(self._wording.rule, self._worth_naming(members))))
        if len(rules) > NAMED_RULES + 1:
            rules[NAMED_RULES:] = [f"{len(rules) - NAMED_RULES} more rules"]
        return "; and ".join(rules) if any("," in rule or " and " in rule for rule in rules) else listed(rules)

    def _worth_naming(self, members: Sequence[int]) -> list[int]:
        """The first is the rule that acts last. Of the others, those that only tie pieces to the answer go unsaid."""
        return [*members[:1], *(member for member in members[1:] if not self._wording.is_tie(member))]

    def _unit(self, deduction: Deduction, member: int) -> str | None:
        """A name such as "box 2" for a rule member, if the deduction uses it only as an all-different."""
        return self._wording.subject(member, deduction.units[member]) if member in deduction.units else None

    def _units(self, deduction: Deduction) -> list[str]:
        """The names of all the deduction's rule members, or none if any lacks one."""
        units = [self._unit(deduction, member) or "" for member in sorted(deduction.members)]
        return units if all(units) else []
