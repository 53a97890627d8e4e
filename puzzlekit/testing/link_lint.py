"""Finds a plugin that offers a kind of link and yet can write none."""

import dis
import inspect
from collections.abc import Callable, Iterator
from types import MethodType
from typing import Any

from puzzlekit.errors import InputError
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import fields


def unwritten_links(puzzle: Puzzle) -> Iterator[str]:
    """A link need not hold every puzzle, and may hold very few, so no number of refusals is a fault in itself.

    It is one if the writer has no way to return, or if it refuses without having looked at the puzzle.
    """
    kind = type(puzzle)
    for form in ("tatham", "puzzlink"):
        writer = getattr(kind, f"to_{form}")
        try:
            writer(puzzle)
        except InputError as error:
            if _offers(kind, form) and (_cannot_return(writer) or _refuses_unseen(kind, writer)):
                yield f"to_{form}() always raises ({error}); mend it, or leave it out"
        except Exception as error:
            yield f"to_{form}() raises {error!r}; to refuse a puzzle that a link cannot hold, raise InputError"


def _offers(kind: type[Puzzle], form: str) -> bool:
    """A subclass that adds rules to its parent's is right to refuse its parent's links, which would lose them."""
    if getattr(kind, f"to_{form}") is getattr(Puzzle, f"to_{form}"):
        return False
    own = [each for each in kind.__mro__ if not each.__module__.startswith("puzzlekit.")]
    for member in (form, f"to_{form}"):
        for depth, owner in enumerate(own):
            if member in vars(owner):
                adds_rules = any({"declare", "rules"} & vars(each).keys() for each in own[:depth])
                return bool(vars(owner)[member]) and not adds_rules
    return False


def _cannot_return(writer: object) -> bool:
    return inspect.isfunction(writer) and not any("RETURN" in step.opname for step in dis.get_instructions(writer))


def _refuses_unseen(kind: type[Puzzle], writer: Callable[[Any], object]) -> bool:
    """Call the writer on a stand-in that has the class's methods and constants, and notes any other use."""
    own, uses = {field.name for field in fields(kind)}, []

    class Unseen:
        def __getattr__(self, name: str) -> Any:
            member = inspect.getattr_static(kind, name, None)
            if inspect.isfunction(member):
                return MethodType(member, self)
            if name in own or not hasattr(kind, name) or hasattr(member, "__get__"):
                uses.append(name)
                raise AttributeError(name)
            return member

        def __eq__(self, other: object) -> bool:
            uses.append("==")
            return False

    try:
        writer(Unseen())
    except Exception as error:
        return isinstance(error, InputError) and not uses
    return False
