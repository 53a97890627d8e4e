"""Make a dataclass of a `PencilPuzzle` from what its class body declares, and check the values of its fields."""

from __future__ import annotations

import dataclasses
import inspect
from collections import Counter
from functools import wraps
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar

from puzzlekit.answers.base import AnswerKind
from puzzlekit.codes import PuzzLink, Tatham
from puzzlekit.errors import InputError, ModelError
from puzzlekit.fields import Givens, Pairs
from puzzlekit.fields.base import Field
from puzzlekit.model.places import Cell
from puzzlekit.pencil import cell_shapes
from puzzlekit.pencil.text_form import TextForm
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.options import SIZES, fields, remembered

if TYPE_CHECKING:
    from puzzlekit.pencil.puzzle import PencilPuzzle


def complete(cls: type[PencilPuzzle], base: type[PencilPuzzle]) -> None:
    """Work out, once for each class, all that follows from its declarations."""
    body = dict(vars(cls))
    own = {name: field for name, field in body.items() if isinstance(field, Field)}
    inherited = cls._typed_fields
    cls._typed_fields = {**inherited, **own}
    cls._answer_kinds = _answer_kinds(cls)
    cls._edge_fields = [field for field in cls._typed_fields.values() if isinstance(field, Pairs)]
    _check_names(cls, own, base)
    cell_shapes.settle(cls, own)
    if "rules" in body and "declare" not in body:
        _check_arguments(cls)
    if isinstance(givens := own.get("givens"), Givens) and cls._answer_kinds:
        in_cells = next(filter(lambda kind: "cells" in kind._arrays, cls._answer_kinds))
        givens._take_after(in_cells._numbers, in_cells._given_as)
    if isinstance(link := body.get("puzzlink"), PuzzLink):
        cls._link_code = link
    if isinstance(game := body.get("tatham"), Tatham):
        cls._game_code = game
    if "droppable" not in body:
        added = sorted((name for name, field in own.items() if field._droppable), key=lambda name: name != "givens")
        cls.droppable = (*(cls.droppable if inherited else ()), *added)

    extends_a_puzzle = bool(inherited) and any(
        parent._has_rules() for parent in cls.__bases__ if issubclass(parent, base)
    )
    plain = _make_dataclass(cls, own)
    cls._has_untyped_fields = "write" not in body and (bool(plain - SIZES.keys()) or cls._has_untyped_fields)
    if not extends_a_puzzle:
        cls._text_form = TextForm(list(cls._typed_fields.values()), cls._is_square, cls.largest)
    elif (new := [field for name, field in own.items() if name not in inherited]) and "read" not in body:
        _add_sections(cls, TextForm(new, cls._is_square, cls.largest, has_board=False))


def check_values(puzzle: PencilPuzzle) -> None:
    """Put every field of a new puzzle in its standard form."""
    values, shape = vars(puzzle), puzzle._shape
    puzzle._check_shape(shape)
    for name, field in puzzle._typed_fields.items():
        values[name] = field._checked(values[name], shape, values)
        values |= field._implied(values, shape)
    if len(edge_fields := puzzle._edge_fields) > 1:
        marked = Counter(min(pair, pair[::-1]) for field in edge_fields for pair in values[field._name])
        if twice := [pair for pair, marks in marked.items() if marks > 1]:
            raise InputError("there are two marks between {} and {}".format(*min(twice)))
    if len(rivals := puzzle._text_form.rivals) > 1:
        taken: dict[Cell, Field[Any]] = {}
        for field in rivals:
            for cell, _ in field._pairs(values[field._name]):
                if taken.setdefault(cell, field) is not field:
                    raise InputError(f"{cell} has a {taken[cell]._noun}, and cannot hold a {field._noun} too")


@remembered
def defaults(cls: type[PencilPuzzle]) -> dict[str, Any]:
    """What each field is when a link or a game ID says nothing of it."""
    return {field.name: field.default for field in dataclasses.fields(cls) if field.name not in SIZES}


def _answer_kinds(cls: type[PencilPuzzle]) -> tuple[AnswerKind, ...]:
    kinds = tuple(cls.answer) if isinstance(cls.answer, tuple | list) else (cls.answer,)
    if wrong := [kind for kind in kinds if not isinstance(kind, AnswerKind)]:
        raise ModelError(f"{cls.__name__}.answer must be a kind of answer, such as answers.Shading(), not {wrong[0]!r}")
    arrays = list(chain.from_iterable(kind._arrays for kind in kinds))
    if len(set(arrays)) < len(arrays):
        raise ModelError(f"{cls.__name__}.answer has two kinds that use the same array")
    return kinds


def _check_names(cls: type[PencilPuzzle], own: dict[str, Field[Any]], base: type[PencilPuzzle]) -> None:
    has_cells = any("cells" in kind._arrays for kind in cls._answer_kinds)
    for name, field in own.items():
        if hasattr(base, name) or name in ("name", "board", "size", *SIZES):
            raise ModelError(f"{cls.__name__} cannot have a field called {name}, a name that every puzzle uses")
        if isinstance(field, Givens) != (name == "givens"):
            raise ModelError(f"{cls.__name__}.{name}: fields.Givens() is called givens, and no other field is")
        if name == "givens" and not has_cells:
            raise ModelError(f"{cls.__name__} has givens, so its answer must be Numbers, Shading or Symbols")
    for name, value in vars(cls).items():
        if isinstance(value, type) and issubclass(value, Field):
            raise ModelError(f"{cls.__name__}.{name} needs brackets, as in fields.{value.__name__}(...)")


def _check_arguments(cls: type[PencilPuzzle]) -> None:
    """A base class may have `rules` and leave the answer to its subclasses, so a class with no answer passes."""
    wanted = ["self", "model", *("cells" if "cells" in kind._arrays else "lines" for kind in cls._answer_kinds)]
    try:
        inspect.signature(cls.rules).bind(*wanted)
    except TypeError:
        if cls._answer_kinds:
            raise ModelError(f"{cls.__name__}.rules must take its answer too: rules({', '.join(wanted)})") from None


def _make_dataclass(cls: type[PencilPuzzle], own: dict[str, Field[Any]]) -> set[str]:
    """The fields are in the order of the class body, after the size. Return the new ones that have only a type hint."""
    annotated, earlier = inspect.get_annotations(cls), {field.name for field in fields(cls)}
    hints = {name: hint for name, hint in annotated.items() if name not in vars(cls)}
    if "n" in annotated and not cls._is_square:
        if earlier - SIZES.keys():
            raise ModelError(f"{cls.__name__} cannot declare n, since its parent has fields after rows and cols")
        cls._is_square = True
        hints = dict.fromkeys(earlier, ClassVar[int]) | {"n": int} | hints  # a ClassVar undoes a parent's field
    elif not earlier:
        hints = {"rows": int, "cols": int} | hints
    for name in vars(cls):
        if name in own or name in annotated:
            hints[name] = own[name]._stored if name in own else annotated[name]
    cls.__annotations__ = hints
    specified = {name: value for name, value in vars(cls).items() if isinstance(value, dataclasses.Field)}
    dataclasses.dataclass(frozen=True)(cls)
    # Leave the class so that a @dataclass written above it, which is needless but harmless, finds what it expects.
    del cls.__setattr__, cls.__delattr__
    for name, value in specified.items():
        setattr(cls, name, value)
    return {field.name for field in fields(cls)} - earlier - own.keys()


def _add_sections(cls: type[PencilPuzzle], form: TextForm) -> None:
    """The text of a puzzle that extends another is its parent's, and then a section for each new field."""
    read_parent, write_parent = inspect.getattr_static(cls, "read").__func__, cls.write

    @wraps(read_parent)
    def read(kind: type[PencilPuzzle], text: str, **options: Any) -> PencilPuzzle:
        own, rest = form.separated(text)
        puzzle: PencilPuzzle = read_parent(kind, rest, **options)
        return dataclasses.replace(puzzle, **form.read(own, puzzle._shape)[1])

    def write(puzzle: PencilPuzzle) -> str:
        return "\n".join(filter(None, [write_parent(puzzle), form.write(vars(puzzle), puzzle._shape)]))

    reader: Any = read
    for name, member in ("read", classmethod(reader)), ("write", write), ("split", vars(Puzzle)["split"]):
        setattr(cls, name, member)
