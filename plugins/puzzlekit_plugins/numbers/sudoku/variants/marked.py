"""What a sudoku does with all its marks together: check them, declare them and draw them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import TYPE_CHECKING

from puzzlekit import Cell, InputError, Scene
from puzzlekit_plugins import limits
from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants import catalogue, text
from puzzlekit_plugins.numbers.sudoku.variants.drawings import UNAPPLIED, Byline, Drawing, Heading, Ruleset
from puzzlekit_plugins.numbers.sudoku.variants.layout import Layout
from puzzlekit_plugins.numbers.sudoku.variants.rule import Rule

if TYPE_CHECKING:
    from puzzlekit_plugins.numbers.sudoku import Sudoku

_TERMINAL_WIDTH = 100


def layout_of(puzzle: Sudoku) -> Layout:
    return Layout(puzzle.n, puzzle.grids, puzzle.boxes, puzzle.variants)


def placed(puzzle: Sudoku) -> list[Rule]:
    board = layout_of(puzzle)
    return [catalogue.rule_named(mark.rule)(mark, board) for mark in puzzle.variants]


def checked(marks: Iterable[Mark], n: int, grids: tuple[Cell, ...]) -> tuple[Mark, ...]:
    """Each once, and in a standard order, so that equal puzzles compare equal. Drawings keep theirs."""
    marks = list(map(_plain, marks))
    if len(marks) > limits.MARKS:
        raise InputError(f"the puzzle is past the limit of {limits.MARKS:,} marks")
    board, found = Layout(n, grids, (), marks), list[Mark]()
    for position, mark in enumerate(marks):
        try:
            found += catalogue.rule_named(mark.rule)(mark, board).checked()
        except InputError as error:
            raise text.BadMark(error.reason, position) from None
    rank = {name: at for at, name in enumerate(catalogue.rules())}
    return tuple(sorted(dict.fromkeys(found), key=lambda mark: (rank[mark.rule], mark.cells, mark.numbers)))


def _plain(mark: Mark) -> Mark:
    if not isinstance(mark, Mark):
        raise InputError(f"the variants of a sudoku are Marks, not {mark!r:.60}")
    cells = tuple(Cell(int(row), int(col)) for row, col in mark.cells)
    return Mark(catalogue.rule_named(mark.rule).name, cells, tuple(map(int, mark.numbers)), mark.text)


def is_partly_unapplied(marks: Iterable[Mark]) -> bool:
    """Whether words or drawings may state a rule that no mark does."""
    return any(issubclass(catalogue.rule_named(mark.rule), Ruleset | Drawing) for mark in marks)


def draw(puzzle: Sudoku, scene: Scene) -> None:
    rules = placed(puzzle)
    for rule in rules:
        rule.draw(scene)
    scene.caption(*_captions(puzzle, rules))
    for name, values in text.values_by_rule(rule.mark for rule in rules if rule.is_listed).items():
        lines = wrap(f"{name}: {'; '.join(values)}", _TERMINAL_WIDTH, subsequent_indent="  ", break_on_hyphens=False)
        scene.caption(*lines, terminal_only=True)


def _captions(puzzle: Sudoku, rules: list[Rule]) -> Iterator[str]:
    words = {type(rule): rule.mark.text for rule in rules if not rule.is_binding}
    credit = [words.get(Heading), Byline in words and f"by {words[Byline]}"]
    if any(credit):
        yield ", ".join(part for part in credit if part)
    yield from dict.fromkeys(rule.caption for rule in rules if rule.is_binding)
    if Ruleset in words:
        yield from filter(str.strip, f"The setter's rules: {words[Ruleset].strip()}".splitlines())
    if is_partly_unapplied(puzzle.variants):
        yield UNAPPLIED
