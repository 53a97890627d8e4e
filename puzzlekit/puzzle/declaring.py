"""From a puzzle to its model. Puzzles that differ only in `givens` may share one, and all that is lowered from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from puzzlekit.errors import InputError, ModelError
from puzzlekit.model.blocks import Block
from puzzlekit.model.model import Model, place_givens
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import fields, remembered


@dataclass
class _Held:
    subject: object
    model: Model | None = None


_held: ContextVar[_Held | None] = ContextVar("held", default=None)


def model_of(subject: Puzzle | Model) -> Model:
    if isinstance(subject, Model):
        return subject
    if not isinstance(subject, Puzzle):
        raise InputError(f"expected a puzzle or a Model, not {subject!r:.60}; puzzlekit.load() makes a puzzle")
    if (held := _held.get()) is None or held.subject is not subject:
        return _modelled(subject)
    held.model = held.model or _modelled(subject)
    return held.model


@contextmanager
def declared_once(subject: object) -> Iterator[None]:
    """Within the block, all who ask for this puzzle's model get the same one. It is let go when the block ends."""
    outer = _held.get()
    token = _held.set(outer if outer and outer.subject is subject else _Held(subject))
    try:
        yield
    finally:
        _held.reset(token)


def _modelled(puzzle: Puzzle) -> Model:
    if shared := frame_of(puzzle):
        frame, block = shared
        return frame._with_givens(frame._givens | place_givens(block, puzzle.givens))  # type: ignore[attr-defined]
    return declared(puzzle)


def declared(puzzle: Puzzle) -> Model:
    """A model that shares nothing with any other."""
    model = Model()
    puzzle.declare(model)
    if not any(block.is_answer for block in model._blocks):
        raise ModelError(f"{type(puzzle).__name__}.declare() must call model.answer(), or there is nothing to solve")
    return model


def givens_block(puzzle: Puzzle, model: Model) -> Block | None:
    """The array to which the puzzle passed its field `givens`."""
    takers = [block for block, given in model._given_to if given is getattr(puzzle, "givens", None)]
    takers = takers or [block for block, _ in model._given_to]
    return takers[0] if len(takers) == 1 and hasattr(puzzle, "givens") else None


def frame_of(puzzle: Puzzle) -> tuple[Model, Block] | None:
    """The model without the puzzle's givens, and the array that they go in, if its rules do not depend on them."""
    key = frame_key(puzzle)
    return None if key is None else _frame(*key)


def frame_key(puzzle: Puzzle) -> tuple[Any, tuple[tuple[str, Any], ...]] | None:
    """What is equal for puzzles that differ only in givens, and so may share a model."""
    kind: Any = type(puzzle)
    if not kind.rules_ignore_givens:
        return None
    key = kind, tuple([(name, getattr(puzzle, name)) for name in _other_fields(kind)])
    try:
        hash(key)
    except TypeError:
        return None
    return key


@remembered
def _other_fields(kind: type[Puzzle]) -> list[str]:
    return [field.name for field in fields(kind) if field.name != "givens"]


@lru_cache(maxsize=8)
def _frame(kind: type[Puzzle], rest: tuple[tuple[str, Any], ...]) -> tuple[Model, Block]:
    blank = object.__new__(kind)  # its fields have been checked once, and checking them costs as much as declaring
    for name, value in (*rest, ("givens", ())):
        object.__setattr__(blank, name, value)
    model = declared(blank)
    if (block := givens_block(blank, model)) is None:
        raise ModelError(f"{kind.__name__} sets rules_ignore_givens, so it must pass its givens to one model.answer()")
    return model, block
