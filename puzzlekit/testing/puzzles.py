"""The conformance kit for puzzle plugins."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from xml.etree import ElementTree

from puzzlekit import registry, render
from puzzlekit.errors import InputError, Undecided, Unsupported
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.declaring import declared, model_of
from puzzlekit.puzzle.options import fields
from puzzlekit.tasks.explaining import hint
from puzzlekit.tasks.loading import convert, load
from puzzlekit.tasks.results import Result, solution_json
from puzzlekit.tasks.solving import check
from puzzlekit.tasks.viewing import scene_of
from puzzlekit.testing import plugin_lint
from puzzlekit.testing.link_lint import unwritten_links
from puzzlekit.testing.pattern_lint import unsound_patterns


def check_puzzle(kind: type[Puzzle] | str, *examples: Puzzle | str, timeout: float = 1.0) -> None:
    """Check a plugin on its own example and any others: each is solved, read back, drawn and given a hint.

    The backends must agree. A backend or a hint that is not done in `timeout` seconds is left out, and so is a backend
    that cannot take the model.
    """
    first = load(kind)
    cls = type(first)
    for fault in chain(plugin_lint.in_class(cls), unwritten_links(first), plugin_lint.in_proposing(cls)):
        raise AssertionError(f"{cls.name}: {fault}")
    for number, example in enumerate([first, *examples]):
        puzzle = load(cls, example) if isinstance(example, str) else example
        for fault in _faults(puzzle, timeout):
            raise AssertionError(f"{cls.name}, {f'further example {number}' if number else 'its example'}: {fault}")


def _faults(puzzle: Puzzle, timeout: float) -> Iterator[str]:
    try:
        hash(puzzle)
    except TypeError:
        yield "it cannot be hashed; use tuples for its fields, not lists, sets or dicts"
    yield from plugin_lint.in_declaring(puzzle)
    result = check(puzzle)
    if puzzle.rules_ignore_givens and not _is_as_declared(puzzle, result):
        yield "its rules depend on its givens, so it must not set rules_ignore_givens"
    if result.solution is None:
        yield "it has no solution; `puzzlekit explain` shows which rules clash"
    yield from _disagreements(puzzle, result, timeout)
    yield from _misreadings(puzzle)
    for scene in (scene_of(puzzle), scene_of(puzzle, result.solution)):
        ElementTree.fromstring(render.svg(scene))
        render.text(scene)
    if render.svg(scene_of(puzzle)) == render.svg(scene_of(puzzle, result.solution)):
        yield "draw() gives the same picture with the solution as without it"
    yield from unsound_patterns(puzzle, timeout)
    yield from _wrong_hints(puzzle, result, timeout)


def _is_as_declared(puzzle: Puzzle, result: Result) -> bool:
    """Whether the model that it shares with other puzzles has the rules and the outcome of one made for it alone."""
    own, shared = declared(puzzle), model_of(puzzle)
    sizes = ([rule.condition.size for rule in model._rules] for model in (own, shared))
    return next(sizes) == next(sizes) and _outcome(check(own)) == _outcome(result)


def _wrong_hints(puzzle: Puzzle, expected: Result, timeout: float) -> Iterator[str]:
    try:
        told = hint(puzzle, timeout=timeout)
    except (Undecided, Unsupported):
        return
    except Exception as error:
        raise AssertionError(f"{puzzle.name}: asking for a hint raises {error!r}") from error
    if told.status == "unsolvable":
        yield "its hint says that it has no solution, though it has one"
    for step in told.steps:
        if step.scene is not None:
            ElementTree.fromstring(render.svg(step.scene))
        # Where there are several solutions, a plugin's own hint may lead to any of them.
        for array, index, op, value in step.facts if expected.status == "unique" else ():
            if (expected.solutions[0][array][index] == value) != (op == "="):
                yield f"its hint {step.sentence!r} is not true of the solution"


def _disagreements(puzzle: Puzzle, expected: Result, timeout: float) -> Iterator[str]:
    for entry in registry.entries():
        if entry.role == "backend" and not entry.fault and entry.name not in ("auto", expected.backend):
            with suppress(Unsupported):
                found = check(puzzle, entry.name, timeout)
                if found.status != "unknown" and _outcome(found) != _outcome(expected):
                    yield f"{entry.name} finds it {found.status}, but {expected.backend} finds it {expected.status}"


def _outcome(result: Result) -> object:
    return solution_json(result.solutions[0]) if result.status == "unique" else result.status


def _misreadings(puzzle: Puzzle) -> Iterator[str]:
    for form in ("text", "json", "tatham", "puzzlink", *puzzle.exports):
        try:
            text = convert(puzzle, form)
        except InputError as error:
            if form in ("text", "json"):
                yield f"it cannot be written as {form}: {error}"
            continue  # a link need not hold every puzzle
        try:
            again = load(type(puzzle), text)
        except InputError as error:
            yield f"its {form} form does not read back: {error}"
        else:
            if again != puzzle:
                yield f"its {form} form reads back with {_difference(again, puzzle)}; are its tuples sorted?"


def _difference(found: Puzzle, wanted: Puzzle) -> str:
    pairs = (
        (each.name, repr(getattr(found, each.name)), repr(getattr(wanted, each.name))) for each in fields(type(found))
    )
    return next(
        (f"{name} = {one:.200}, not {other:.200}" for name, one, other in pairs if one != other), "a difference"
    )
