"""Propose a variant sudoku: draw a solution of the rules for the whole board, and then read marks off it.

The proposal has every given too. The generator drops givens first and then marks, so few givens are left.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from puzzlekit import Chance, InputError, solve
from puzzlekit_plugins.numbers.sudoku import overlapping
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants import catalogue, marked
from puzzlekit_plugins.numbers.sudoku.variants.draft import Draft
from puzzlekit_plugins.numbers.sudoku.variants.layout import Layout
from puzzlekit_plugins.numbers.sudoku.variants.places import Pair, Switch
from puzzlekit_plugins.numbers.sudoku.variants.rule import Rule
from puzzlekit_plugins.numbers.sudoku.variants.rules.pairs import Negative

if TYPE_CHECKING:
    from puzzlekit_plugins.numbers.sudoku import Sudoku

S = TypeVar("S", bound="Sudoku")
Rules = Sequence[type[Rule]]

FAMILIES = {
    "kropki": ("white-dot", "black-dot"),
    "dots": ("white-dot", "black-dot"),
    "xv": ("x", "v"),
    "odd-even": ("odd", "even"),
    "cages": ("cage",),
}
"""Names in `--with` that stand for several rules, or that the text form uses for something else."""
_LEAST_FOR_X = 6
_PROOF_SECONDS = 10


def proposed(
    cls: type[S],
    chance: Chance,
    option: str,
    n: int,
    box_rows: int | None,
    diagonal: bool,
    jigsaw: bool,
    killer: bool,
    difficulty: str,
) -> tuple[S, Mapping[str, Any]] | None:
    words = re.findall(r"[^\s,;]+", option.lower())
    shapes = [word for word in words if word in overlapping.NAMED]
    diagonal, jigsaw = diagonal or "diagonal" in words, jigsaw or "jigsaw" in words
    words = ["v" if word == "xv" and n < _LEAST_FOR_X else word for word in words]
    rules = rules_in([word for word in words if word not in (*shapes, "diagonal", "jigsaw")] + ["cage"] * killer)
    _check_size(rules, n)
    if jigsaw:
        if not (classic := cls.propose(chance, n=n, box_rows=box_rows, diagonal=diagonal, jigsaw=True)):
            return None
        blank = replace(classic[0], givens=(), variants=switches(rules))
    else:
        blank, classic = cls(n, (), box_rows, diagonal, variants=switches(rules)), None
    if len(set(shapes)) > 1:
        raise InputError(f"a board is either {' or '.join(shapes[:2])}; choose one")
    if shapes:
        blank = replace(blank, grids=overlapping.named(shapes[0], n, blank.box_shape))
    if (solution := classic[1] if classic and not blank.variants else chance.solution(blank)) is None:
        if not jigsaw and blank.variants and _has_no_solution(blank):
            names = " and ".join([mark.rule for mark in blank.variants] + ["diagonal"] * diagonal)
            raise InputError(f"no sudoku of {n}×{n} keeps {names}; leave one out, or try another size")
        return None
    numbers = solution["cells"]
    if not (puzzle := with_marks(blank, rules, numbers, chance)):
        return None
    return replace(puzzle, givens=[(cell, int(numbers[cell])) for cell in puzzle.grid if numbers[cell]]), solution


def _check_size(rules: Rules, n: int) -> None:
    numbers = np.arange(1, n + 1)
    for rule in rules:
        if issubclass(rule, Pair) and rule.holds is Pair.holds:
            allowed = rule(Mark(rule.name), Layout(n, (), ())).allows(numbers[:, None], numbers)
            if not (allowed & (numbers[:, None] != numbers)).any():
                raise InputError(f"the numbers 1 to {n} leave no room for the rule {rule.name}")


def _has_no_solution(blank: Sudoku) -> bool:
    """The time limit decides only how soon the user is told, and never which puzzle a seed gives."""
    return solve(blank, timeout=_PROOF_SECONDS).status == "unsolvable"


def rules_in(words: Sequence[str]) -> Rules:
    """The rules that `--with` names, in the catalogue's order, so that the order of the words changes no puzzle."""
    wanted = {catalogue.rule_named(name) for word in words for name in FAMILIES.get(word, [word])}
    for rule in wanted:
        if not can_generate(rule):
            able = ", ".join(name for name, each in catalogue.rules().items() if can_generate(each))
            raise InputError(f"the rule {rule.name} cannot be generated; those that can are {able}")
    return [rule for rule in catalogue.rules().values() if rule in wanted]


def can_generate(rule: type[Rule]) -> bool:
    return issubclass(rule, Switch) or rule.propose.__func__ is not Rule.propose.__func__  # type: ignore[attr-defined]


def switches(rules: Rules) -> tuple[Mark, ...]:
    """The rules that the solution itself must keep. A negative rule whose signs are wanted is kept by giving all."""
    return tuple(Mark(rule.name) for rule in rules if issubclass(rule, Switch) and not _is_kept_by_signs(rule, rules))


def _is_kept_by_signs(rule: type[Rule], rules: Rules) -> bool:
    return issubclass(rule, Negative) and any(sign in rules for sign in rule.signs)


def with_marks(puzzle: S, rules: Rules, solution: Any, chance: Chance) -> S | None:
    """The puzzle with as many marks as there is room for, or None if some rule found no place."""
    draft, marks = Draft(marked.layout_of(puzzle), solution, chance), list(puzzle.variants)
    turns: list[tuple[type[Rule], Iterator[Mark]]]
    turns = [(rule, rule.propose(draft)) for rule in rules if not issubclass(rule, Switch)]
    while turns:
        rule, offers = turn = turns.pop(0)
        if mark := next(offers, None):
            marks += rule(mark, draft.board).checked()
            draft.taken.update(rule(mark, draft.board).claims)
            turns.append(turn)
    for rule in rules:
        if issubclass(rule, Negative) and _is_kept_by_signs(rule, rules):
            board = Layout(puzzle.n, puzzle.grids, draft.board.boxes, marks)
            marks += [Mark(rule.name), *rule(Mark(rule.name), board).missing(solution)]
    found = {mark.rule for mark in marks}
    return replace(puzzle, variants=tuple(marks)) if all(rule.name in found for rule in rules) else None


def lasting(marks: Sequence[Mark]) -> set[Mark]:
    """The longest mark of each rule, so that every rule is used, and all the signs that a negative rule counts on."""
    rules = {name: catalogue.rule_named(name) for name in {mark.rule for mark in marks}}
    longest = {mark.rule: mark for mark in sorted(marks, key=lambda mark: (len(mark.cells), _scattered(mark)))}
    needed = {sign.name for rule in rules.values() if issubclass(rule, Negative) for sign in rule.excuses}
    return {*longest.values(), *(mark for mark in marks if mark.rule in needed)}


def _scattered(mark: Mark) -> int:
    """An order of equally long marks that favours no part of the board."""
    return sum(37 * row + 59 * col for row, col in mark.cells) % 101
