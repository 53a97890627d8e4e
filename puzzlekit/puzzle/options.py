"""A puzzle's options, read from its fields and from the optional parameters of its class methods."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TextIO,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np

from puzzlekit.errors import InputError, ModelError, nearest
from puzzlekit.puzzle.base import Puzzle

SIZES = {"n": "The size.", "rows": "The number of rows.", "cols": "The number of columns."}


F = TypeVar("F", bound=Callable[..., Any])


def remembered(function: F) -> F:
    """Cache a function of a class, keeping the signature that `lru_cache` would hide from type checkers."""
    return cast(F, lru_cache(maxsize=256)(function))


class Option(NamedTuple):
    type: type
    help: str = ""
    choices: tuple[Any, ...] = ()
    from_file: bool = False
    """Whether the command line takes a file's name for its text. `TextIO` among the annotations says so."""


@remembered
def options_of(kind: type[Puzzle]) -> dict[str, Option]:
    """Every option, the sizes first."""
    found = field_options(kind)
    if "rows" in found and "cols" in found:
        found = {"n": Option(int, SIZES["n"])} | found
    found = found | parameters(kind.read) | parameters(kind.build)
    return {name: found[name] for name in (*SIZES, *found) if name in found}


@remembered
def field_options(kind: type[Puzzle]) -> dict[str, Option]:
    return _options(kind, [field.name for field in fields(kind) if field.init])


@remembered
def parameters(method: Callable[..., Any]) -> dict[str, Option]:
    listed = inspect.signature(method).parameters.values()
    return _options(
        method, [each.name for each in listed if each.kind is each.KEYWORD_ONLY or each.default is not each.empty]
    )


def fields(kind: type[Puzzle]) -> tuple[dataclasses.Field[Any], ...]:
    return dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()


def checked(kind: type[Puzzle], given: Mapping[str, Any], known: Mapping[str, Option]) -> dict[str, Any]:
    """The options that are not None, once their names, types and sizes have passed."""
    options = {}
    for name, value in given.items():
        if name not in known:
            raise InputError(f"{kind.name} has no option {name!r}; {nearest(name, known)}")
        if value is None:
            continue
        option, value = known[name], value.item() if isinstance(value, np.generic) else value
        if type(value) is not option.type:
            wanted = {int: "a whole number", bool: "True or False", str: "text"}[option.type]
            raise InputError(f"{name} must be {wanted}, not {value!r:.40}")
        if option.choices and value not in option.choices:
            raise InputError(f"{name} cannot be {value!r}; {nearest(str(value), map(str, option.choices))}")
        if name in SIZES and isinstance(value, int):
            check_size(kind, name, value)
        options[name] = value
    if "n" in options and any(options.get(side, options["n"]) != options["n"] for side in ("rows", "cols")):
        raise InputError("give the size either as n or as rows and cols, not both")
    return options


def check_size(kind: type[Puzzle], name: str, value: int) -> None:
    if value < 1:
        raise InputError(f"the size {name} must be at least 1, not {value}")
    if value > kind.largest:
        raise InputError(f"the size {name} is past the limit: for {kind.name} it is at most {kind.largest:,}")


def _options(owner: Any, names: list[str]) -> dict[str, Option]:
    if not names:
        return {}
    hints = inspect.get_annotations(owner) if not isinstance(owner, type) else _own_hints(owner)
    found = {name: _option(resolved(owner, name, hints.get(name))) for name in names if not name.startswith("_")}
    return {name: each._replace(help=each.help or SIZES.get(name, "")) for name, each in found.items() if each}


def _own_hints(kind: type) -> dict[str, Any]:
    return {field.name: field.type for field in fields(kind)}


def resolved(owner: Any, name: str, hint: Any) -> Any:
    """A type hint, which `from __future__ import annotations` leaves as text, as the type that it names."""
    if not isinstance(hint, str):
        return hint
    # One hint at a time, since others may name things that are imported only for type checking.
    holder = type("Holder", (), {"__annotations__": {name: hint}, "__module__": owner.__module__})
    try:
        return get_type_hints(holder, include_extras=True)[name]
    except NameError as error:
        raise ModelError(f"the type of {name} cannot be found: {error}") from None


def _option(hint: Any) -> Option | None:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        inner = _option(parts[0])
        described = next((part for part in parts[1:] if isinstance(part, str)), "")
        return inner and inner._replace(help=described, from_file=TextIO in parts[1:])
    if origin in (Union, UnionType):
        others = [part for part in parts if part is not NoneType]
        return _option(others[0]) if len(others) == 1 else None
    if origin is Literal:
        return Option(type(parts[0]), choices=parts)
    return Option(hint) if hint in (int, bool, str) else None
