"""The versioned JSON form of any frozen dataclass, driven by its type hints."""

import dataclasses
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np

from puzzlekit import limits
from puzzlekit.cleaning.characters import counted, plain, quoted
from puzzlekit.errors import InputError, ModelError, nearest

T = TypeVar("T")

VERSION = 1
_SCALARS: dict[Any, str] = {int: "a whole number", bool: "true or false", str: "a string", NoneType: "null"}
_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def to_json(instance: object, name: str) -> dict[str, Any]:
    """The JSON form of a puzzle that is registered under `name`."""
    return {"format": "puzzlekit", "version": VERSION, "puzzle": name, "data": _dumped(instance)}


def from_json(cls: type[T], name: str, document: object) -> T:
    """The inverse of `to_json`. `document` is the object, or its text."""
    if isinstance(document, str):
        parsed = _parsed(document)
        try:
            return _from_object(cls, name, parsed)
        except InputError:
            if _nests_too_deep(parsed):
                raise _too_deep() from None
            raise
    return _from_object(cls, name, document)


def _from_object(cls: type[T], name: str, document: object) -> T:
    if not isinstance(document, dict) or document.get("format") != "puzzlekit":
        raise InputError('this JSON is not a saved puzzle, which has "format": "puzzlekit"; see convert --to json')
    version, puzzle = document.get("version"), document.get("puzzle")
    if type(version) is not int or version < 1:
        raise InputError(f'"version" must be a whole number, such as {VERSION}')
    if version > VERSION:
        raise InputError(f"this file is in a newer format than version {VERSION}; upgrade puzzlekit to open it")
    if puzzle != name:
        found = f"a puzzle of the kind {quoted(puzzle)}" if isinstance(puzzle, str) else 'no "puzzle" name'
        raise InputError(f"this file holds {found}, not {name}")
    loaded: T = _loaded(cls, document.get("data"), "data", 0)
    return loaded


def text_within(name: str, text: str) -> str | None:
    """The puzzle's own text, if this is a record that `generate` or `convert` printed."""
    record = _parsed(text) if '"text"' in text else None
    if not isinstance(record, dict) or "status" not in record or not isinstance(within := record.get("text"), str):
        return None
    if isinstance(puzzle := record.get("puzzle"), str) and puzzle != name:
        raise InputError(f"this file holds a puzzle of the kind {quoted(puzzle)}, not {name}")
    return within


def kind_in_record(text: str) -> str | None:
    """The name of the kind, if this is a saved puzzle or a record that a command printed."""
    record = _parsed(text)
    is_ours = isinstance(record, dict) and ("status" in record or record.get("format") == "puzzlekit")
    name = record.get("puzzle") if is_ours else None  # type: ignore[attr-defined]
    return name if isinstance(name, str) else None


def _parsed(text: str) -> object:
    import json

    try:
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if (retyped := plain(text)) != text:  # the curly quotes and fixed spaces of a chat or a web page
            return _parsed(retyped)
        raise InputError(f"this is not valid JSON: {error.msg} at column {error.colno}", error.lineno) from None
    except RecursionError:
        raise _too_deep() from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a number in the JSON has too many digits") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"{quoted(key)} is given twice")
        found[key] = value
    return found


def _nests_too_deep(document: object) -> bool:
    level: list[Any] = [document] if isinstance(document, list | dict) else []
    for _ in range(limits.NESTING):
        inside = (item for each in level for item in (each.values() if isinstance(each, dict) else each))
        level = [item for item in inside if isinstance(item, list | dict)]
    return bool(level)


def _too_deep() -> InputError:
    return InputError(f"the JSON is nested past the limit of {limits.NESTING} levels")


def _dumped(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if type(value) in _SCALARS:
        return value
    if dataclasses.is_dataclass(value):
        held = ((field, getattr(value, field.name)) for field in dataclasses.fields(value) if field.init)
        return {field.name: _dumped(each) for field, each in held if not field.metadata.get("omit_empty") or each}
    if isinstance(value, tuple):
        return list(map(_dumped, value))
    if isinstance(value, range):
        return [value.start, value.stop, value.step]
    if isinstance(value, frozenset):
        try:
            return list(map(_dumped, sorted(value)))
        except TypeError:  # any fixed order will do
            return sorted(map(_dumped, value), key=repr)
    raise _no_form(type(value))


def _no_form(hint: object) -> ModelError:
    return ModelError(f"a field of type {hint} has no JSON form; use int, bool, str, tuples or frozen dataclasses")


def _loaded(hint: Any, value: Any, path: str, depth: int) -> Any:
    if hint in _SCALARS:
        if type(value) is not hint:
            raise _mismatch(path, _SCALARS[hint], value)
        return value
    if depth > limits.NESTING:
        raise _too_deep()
    if hasattr(hint, "__value__"):  # an alias made by the type statement, as NDArray is in newer NumPy
        alias = hint.__value__
        return _loaded(alias[get_args(hint)] if get_args(hint) else alias, value, path, depth)
    origin: Any = get_origin(hint) or hint
    args = get_args(hint)
    if origin is Literal:
        if not any(type(value) is type(choice) and value == choice for choice in args):
            raise _mismatch(path, " or ".join(map(repr, args)), value)
        return value
    if origin in (Union, UnionType):
        return _first_fit(args, value, path, depth)
    if isinstance(origin, type) and dataclasses.is_dataclass(origin):
        return origin(**_fields(origin, value, path, depth))
    if not (isinstance(origin, type) and issubclass(origin, tuple | frozenset | range | np.ndarray)):
        raise _no_form(hint)
    if not isinstance(value, list):
        raise _mismatch(path, "a list", value)
    if origin is np.ndarray:
        return _array(args, value, path)
    if origin is range:
        start, stop, step = _loaded(tuple[int, int, int], value, path, depth)
        if not step:
            raise InputError(f"{path}[2] is a step, and must not be 0")
        return range(start, stop, step)
    named = hasattr(origin, "_fields")
    if not named and not args:
        raise _no_form(hint)
    hints = [*_hints(origin).values()] if named else args
    if origin is frozenset or hints[-1] is ...:
        hints = [hints[0]] * len(value)
    if len(hints) != len(value):
        raise InputError(f"{path} must have {counted(len(hints), 'item')}, not {len(value)}")
    items = [_loaded(hints[index], item, f"{path}[{index}]", depth + 1) for index, item in enumerate(value)]
    return origin(*items) if named else origin(items)


def _fields(cls: Any, value: object, path: str, depth: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _mismatch(path, "an object", value)
    fields = {field.name: field for field in dataclasses.fields(cls) if field.init}
    for key in value:
        if key not in fields:
            raise InputError(f"{path} has an unknown field {quoted(key)}; {nearest(key[:100], fields)}")
    for key, field in fields.items():
        if key not in value and field.default is field.default_factory is dataclasses.MISSING:
            raise InputError(f"{path} lacks the field {key}")
    return {key: _loaded(_hints(cls)[key], item, f"{path}.{key}", depth + 1) for key, item in value.items()}


def _first_fit(hints: tuple[Any, ...], value: object, path: str, depth: int) -> Any:
    errors = []
    for hint in [hint for hint in hints if (hint is NoneType) == (value is None)] or hints:
        try:
            return _loaded(hint, value, path, depth)
        except InputError as error:
            errors.append(error)
    # The choice that got furthest into the value names the fault best.
    raise max(errors, key=lambda error: len(error.reason.partition(" ")[0]))


def _array(args: tuple[Any, ...], value: list[Any], path: str) -> Any:
    """A read-only array, of the hint's element type if that is a definite one."""
    element: Any = (get_args(args[1]) or [None])[0] if len(args) == 2 else None
    try:
        array = np.array(value)
    except ValueError:
        raise InputError(f"{path} must be a list of rows of equal length") from None
    definite = element in np.sctypeDict.values()
    converted = array.astype(element) if definite and (array.dtype.kind in "biu" or not array.size) else array
    if converted.dtype.kind not in "biu" or not np.array_equal(array, converted):
        raise InputError(f"{path} must hold only whole numbers that fit {element.__name__ if definite else 'int64'}")
    converted.flags.writeable = False
    return converted


def _mismatch(path: str, wanted: str, value: object) -> InputError:
    kinds: dict[type, str] = {list: "a list", dict: "an object", float: "a number with a decimal point"}
    found = quoted(value) if isinstance(value, str) else (_SCALARS | kinds).get(type(value), type(value).__name__)
    return InputError(f"{path} must be {wanted}, not {found}")
