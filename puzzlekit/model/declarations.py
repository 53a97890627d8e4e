"""Check the shape, the domain and the mask that an author gives for an array of variables, and make its block."""

import itertools
import math
import operator
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from puzzlekit import limits
from puzzlekit.errors import InputError, ModelError
from puzzlekit.model.blocks import Block, Domain, Flags
from puzzlekit.model.expr import Expr
from puzzlekit.model.places import Cell

Shape: TypeAlias = int | tuple[int, ...]
Values: TypeAlias = Iterable[Any] | type[bool]
"""`bool`, whole numbers or names; or nested lists, shaped like the array, with one of those for each variable."""

_LISTED_UNION = 10_000
"""Where the variables' own domains have more values than this in all, the array's domain is the range round them."""


def declared_block(
    name: str, start: int, shape: Shape, values: Values, where: ArrayLike | None, is_answer: bool
) -> Block:
    lengths = _as_shape(name, shape)
    if start + math.prod(lengths) > limits.VARIABLES:
        raise InputError(f"{name} is past the limit: a model has at most {limits.VARIABLES:,} variables")
    mask = None if where is None else _as_mask(name, where, lengths)
    if isinstance(values, Iterator):
        values = list(itertools.islice(values, limits.LISTED_VALUES + 1))
    is_nested = not isinstance(values, type) and _is_collection(values) and _is_collection(next(iter(values), None))
    written = _flattened(name, values, lengths) if is_nested else [values]
    if is_nested and mask is not None:  # a cell that takes no answer needs no domain
        written = [each if takes else written[mask.argmax()] for each, takes in zip(written, mask, strict=True)]
    distinct: dict[int, Any] = {id(each): list(each) if isinstance(each, Iterator) else each for each in written}
    names = _names(name, distinct.values())
    numbers = {word: number for number, word in enumerate(names or (), 1)}
    domains = {
        key: _as_domain(name, map(numbers.__getitem__, each) if names else each) for key, each in distinct.items()
    }
    if len(different := set(domains.values())) == 1:
        return Block(name, start, lengths, different.pop(), is_answer, mask, None, names)
    own = tuple(domains[id(each)] for each in written)
    return Block(name, start, lengths, _union(name, different), is_answer, mask, own, names)


def _is_collection(values: Any) -> bool:
    if isinstance(values, np.ndarray):
        return values.ndim > 0
    return values is bool or (isinstance(values, Iterable) and not isinstance(values, str | bytes | Expr))


def _flattened(name: str, nested: Any, shape: tuple[int, ...]) -> list[Any]:
    """The domain of each variable, in reading order."""
    level = [nested]
    for length in shape:
        if not all(isinstance(each, list | tuple | np.ndarray) and len(each) == length for each in level):
            break
        level = [inner for each in level for inner in each]
        if not all(map(_is_collection, level)):
            break
    else:
        if shape:
            return level
    raise ModelError(f"{name} has shape {shape}, so a domain for each variable must come in nested lists of that shape")


def _names(name: str, domains: Iterable[Any]) -> tuple[str, ...] | None:
    """The names in these domains in order of first mention, or None if they hold numbers."""
    words: list[Any] = []
    for each in domains:
        if isinstance(each, str):
            raise ModelError(f'the domain of {name} is a list of numbers or of names, as in ("red", "green")')
        if each is bool or isinstance(each, range) or not _is_collection(each):
            words.append(0)
        else:  # a set's own order changes from run to run
            words += sorted(each, key=str) if isinstance(each, set | frozenset) else each
    if not any(isinstance(word, str) for word in words):
        return None
    if not all(isinstance(word, str) and word and word == word.strip() and word.isprintable() for word in words):
        raise ModelError(f"the values of {name} must be all numbers or all names, and a name is one line of text")
    return tuple(dict.fromkeys(map(str, words)))


def _union(name: str, domains: set[Domain]) -> Domain:
    if sum(len(each[: _LISTED_UNION + 1]) for each in domains) <= _LISTED_UNION:
        return _as_domain(name, set().union(*domains))
    return range(min(each[0] for each in domains), max(each[-1] for each in domains) + 1)


def _as_domain(name: str, values: Iterable[int] | type[bool]) -> Domain:
    """Put the values that an author gave for an array in their one standard form."""
    if isinstance(values, type):
        if values is not bool:
            raise ModelError(f"{name} needs a finite domain, such as range(1, 10) or bool")
        return range(2)
    domain: Domain
    if isinstance(values, range) and values.step == 1:
        domain = values
    else:
        try:
            listed = list(map(operator.index, itertools.islice(values, limits.LISTED_VALUES + 1)))
        except TypeError:
            raise ModelError(
                f"the domain of {name} must be whole numbers, such as range(1, 10), names or bool"
            ) from None
        if len(listed) > limits.LISTED_VALUES:
            raise ModelError(
                f"the domain of {name} is past the limit: unless it is a range with a step of 1, "
                f"a domain has at most {limits.LISTED_VALUES:,} values"
            )
        domain = tuple(sorted(set(listed)))
    if not domain:
        raise ModelError(f"{name} has an empty domain; remember that range(a, b) stops before b")
    if max(-domain[0], domain[-1]) > limits.VALUE:
        raise ModelError(f"the domain of {name} is past the limit: a value is at most {limits.VALUE:,} in size")
    return range(domain[0], domain[-1] + 1) if domain[-1] - domain[0] + 1 == len(domain) else domain


def _as_mask(name: str, where: Any, shape: tuple[int, ...]) -> Flags | None:
    """Flat, or None if it leaves nothing out."""
    try:
        if isinstance(where, Expr) or (isinstance(where, list | tuple) and any(isinstance(e, Cell) for e in where)):
            raise TypeError
        mask = np.array(where, dtype=bool)
    except (TypeError, ValueError):
        raise ModelError(f"`where` of {name} is a fixed Boolean array, such as grid.mask(cells) gives") from None
    if mask.shape != shape:
        raise ModelError(f"{name} has shape {shape}, but `where` has shape {mask.shape}")
    return None if mask.all() else mask.ravel()


def _as_shape(name: str, shape: Shape) -> tuple[int, ...]:
    try:
        lengths = tuple(map(operator.index, shape if isinstance(shape, tuple | list) else (shape,)))
    except TypeError:
        raise ModelError(
            f"the shape of {name} is a length or a tuple of lengths, not {shape!r:.40}; "
            f'one variable is model.answer("{name}", (), range(1, 10))'
        ) from None
    if any(length < 0 for length in lengths):
        raise ModelError(f"{name} cannot have the negative shape {lengths}")
    return lengths
