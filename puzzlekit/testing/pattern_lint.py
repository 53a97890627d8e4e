"""Check that a puzzle's named patterns follow from its rules."""

from collections.abc import Iterator
from contextlib import suppress

from puzzlekit.deadline import Deadline
from puzzlekit.errors import Undecided
from puzzlekit.generating.clues import droppable_fields, members_about
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.reasoning.grading import reasoner_of
from puzzlekit.reasoning.oracle import Oracle
from puzzlekit.reasoning.patterns import Pattern, patterns_of


def unsound_patterns(puzzle: Puzzle, timeout: float) -> Iterator[str]:
    """Each member is tried without the givens, and without the droppable clues that it does not name.

    So it is checked on far more boards than the puzzle's one solution. What is not done in time is left out.
    """
    model = model_of(puzzle)
    clues = (members_about(model, tuple(getattr(puzzle, name))) for name in droppable_fields(type(puzzle)))
    droppable = {member for field in clues for members in field for member in members}
    for pattern in patterns_of(reasoner_of(model)):
        with suppress(Undecided):
            yield from _counterexamples(pattern, droppable, Deadline(timeout))


def _counterexamples(pattern: Pattern, droppable: set[int], deadline: Deadline) -> Iterator[str]:
    denied = pattern.reasoner.model._with_givens({})
    count = denied._rules[-1].stop if denied._rules else 0
    for rule in pattern.model._rules:
        denied.rule("the pattern fails", ~rule.condition)
    oracle, lasting = Oracle(reasoner_of(denied, deadline), deadline), set(range(count)) - droppable
    for member in pattern.cases:
        kept = {*lasting, *pattern.clues_of(member), count + member}.intersection(oracle.members)
        if not oracle.refutes({}, sorted(kept)):
            said = pattern.model._rule_of(member).sentence(member)
            yield f"its pattern {pattern.name} does not follow from the rules and the clues in its `each`: {said}"
            return
