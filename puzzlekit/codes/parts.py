"""What the parts of a link and of a game ID have in common."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TypeAlias

from puzzlekit.codes.overlay import Overlay
from puzzlekit.errors import InputError, ModelError
from puzzlekit.fields.base import Field, Values
from puzzlekit.fields.cells import InCells
from puzzlekit.formats.board import Shape

Held: TypeAlias = Field[Any] | list[InCells[Any]]


class Part:
    """A stretch of a code that holds some fields. An `optional` one at the end is left out when they are empty.

    A list of fields in cells stands for one board that has all their clues.
    """

    def __init__(self, *fields: Held, optional: bool = False) -> None:
        listed = [Overlay(each) if isinstance(each, list) else each for each in fields]
        if not listed or not all(isinstance(field, Field) for field in listed):
            raise ModelError(f"{type(self).__name__}() takes the fields that it holds, as declared in the same class")
        self._fields, self._optional = listed, optional

    def _read(self, text: str, shape: Shape, values: dict[str, Any]) -> str:
        """Read the start of the text into `values`, and return the rest."""
        counts = [field._slot_count(shape, values) for field in self._fields]
        slots, rest = self._decode(text, sum(counts))
        remaining = iter(slots)
        for field, count in zip(self._fields, counts, strict=True):
            values |= field._from_slots(list(islice(remaining, count)), shape, values)
        return rest

    def _finish(self, shape: Shape, values: dict[str, Any]) -> None:
        """Complete what depends on a later part, once all have been read."""

    def _write(self, values: Values, shape: Shape) -> str:
        return self._encode([slot for field in self._fields for slot in field._to_slots(values, shape)])

    def _decode(self, text: str, count: int) -> tuple[Sequence[Any], str]:
        """The values of so many slots, and the rest of the text."""
        raise NotImplementedError

    def _encode(self, slots: list[Any]) -> str:
        raise NotImplementedError


def needed(parts: Sequence[Part], values: Values) -> list[Part]:
    """Without the optional parts at the end that have nothing to hold."""
    kept = list(parts)
    while kept and kept[-1]._optional and not any(values[name] for name in held_by(kept[-1:])):
        kept.pop()
    return kept


def held_by(parts: Iterable[Part]) -> set[str]:
    listed = (field for part in parts for field in part._fields)
    fields = [field for each in listed for field in (each.fields if isinstance(each, Overlay) else [each])]
    return {each._name for field in fields for each in (field, field._on) if each}


def check_nothing_lost(holder: str, held: set[str], values: Values, defaults: Values) -> None:
    for name, default in defaults.items():
        if name not in held and values[name] != default:
            what = f"{name} = {values[name]}" if isinstance(default, int) else f"its {name}"
            raise InputError(f"{holder} cannot hold {what}; convert to text or json")
