"""Refuse at once the controls that no puzzle of a kind could meet, judging by its first few proposals."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from puzzlekit.deadline import Deadline
from puzzlekit.errors import InputError, nearest
from puzzlekit.generating.applicable import scores_of_techniques
from puzzlekit.generating.chance import Chance
from puzzlekit.generating.clues import Clues, droppable_fields, fixed_count, has_droppable
from puzzlekit.generating.controls import Controls
from puzzlekit.generating.proposals import Proposer
from puzzlekit.generating.symmetry import check_possible
from puzzlekit.generating.target import scores_of_levels
from puzzlekit.pencil.puzzle import PencilPuzzle
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import model_of
from puzzlekit.reasoning.grading import reasoner_of
from puzzlekit.reasoning.techniques import TECHNIQUES, rank_of

SAMPLES, TRIES = 3, 60
"""The proposals that show which techniques apply, and the most tries at getting them."""


def aim_for(propose: Proposer, level: str | None, technique: str | None, deadline: Deadline) -> str:
    """The level that proposals are made for."""
    kind = propose.kind
    if not (technique and (levels := _levels_with(technique, propose, deadline))):
        return level or ("medium" if "medium" in kind.generated_levels else kind.generated_levels[0])
    if level and level not in levels:
        made = " or ".join(levels)
        raise InputError(f"{technique} makes this kind of {kind.name} {made}, never {level}; leave out difficulty")
    return level or levels[0]


def check_clues(proposal: Puzzle, controls: Controls, deadline: Deadline) -> None:
    """Refuse a number of clues or a symmetry that puzzles like this one cannot have."""
    name, counts = proposal.name, controls.clues
    if counts and counts[-1] < proposal.fewest_clues():
        raise InputError(f"no such {name} has one solution with fewer than {proposal.fewest_clues()} clues")
    if not has_droppable(proposal):
        if controls.is_symmetric:
            raise InputError(f"this kind of {name} has no clues that can be dropped, so leave out symmetry")
        if counts and not fixed_count(proposal):
            raise InputError(f"this kind of {name} has no clues that can be dropped or counted, so leave out clues")
        return
    if controls.is_symmetric:
        check_possible(proposal, droppable_fields(type(proposal)), controls.symmetry or "none")
    if counts and isinstance(proposal, PencilPuzzle):
        clues = Clues(proposal, controls.symmetry or "none", deadline)
        (rows, cols), total = proposal.grid.shape, clues.count(clues.bundles)
        # Only a proposal with a clue in every cell shows what numbers all the others can have.
        most = total - 1 if "givens" in clues.fields else total  # something must be left to find
        if total == rows * cols and counts.start > most:
            raise InputError(f"a {name} of {rows}×{cols} has at most {most} clues")
        if total == rows * cols and not clues.can_number(counts):
            raise InputError(f"a board of {rows}×{cols} cannot have {' and '.join(controls.in_words()[-2:])}")


def _levels_with(technique: str, propose: Proposer, deadline: Deadline) -> list[str]:
    """The levels of puzzles whose hardest step it is. None if nothing is proposed, as the search will explain."""
    known: set[str] = set()
    for puzzle in _samples(propose, technique, deadline):
        if technique in (spans := scores_of_techniques(reasoner_of(model_of(puzzle), deadline))):
            least, top = spans[technique]
            return [name for name, span in scores_of_levels(puzzle).items() if span[0] < top and least < span[1]]
        known.update(spans)
    if technique not in TECHNIQUES:
        advice = nearest(technique, known | TECHNIQUES.keys())
        raise InputError(f"there is no technique {technique!r:.40}; {advice if '?' in advice else _choose(known)}")
    if known:
        raise InputError(f"{technique} does not apply to this kind of {propose.kind.name}; {_choose(known)}")
    return []


def _choose(names: set[str]) -> str:
    return f"choose from {', '.join(sorted(sorted(names or TECHNIQUES), key=rank_of))}"


def _samples(propose: Proposer, technique: str, deadline: Deadline) -> Iterator[Puzzle]:
    """A kind's own pattern is stated only where its clues call for it, so the example may show one more."""
    chance, level = Chance(0, deadline), propose.kind.generated_levels[0]
    proposals = filter(None, (propose(chance, level) for _ in range(TRIES)))
    yield from (proposal.puzzle for proposal in islice(proposals, SAMPLES))
    if technique not in TECHNIQUES:
        with suppress(InputError):
            yield propose.kind.example()
