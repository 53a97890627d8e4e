"""The base class that turns declared fields and a kind of answer into every method of `Puzzle`."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NoReturn, Self

from puzzlekit import limits
from puzzlekit.answers.base import AnswerKind
from puzzlekit.codes import PuzzLink, Tatham
from puzzlekit.errors import InputError, ModelError
from puzzlekit.fields.base import Field
from puzzlekit.formats.board import Shape
from puzzlekit.pencil import declarations
from puzzlekit.pencil.text_form import TextForm
from puzzlekit.puzzle.base import Puzzle
from puzzlekit.puzzle.grid import Grid
from puzzlekit.puzzle.scene import Scene

if TYPE_CHECKING:
    from puzzlekit.formats import GameId, Link
    from puzzlekit.generating.chance import Chance
    from puzzlekit.model.model import Model
    from puzzlekit.model.places import Cell
    from puzzlekit.puzzle.marks import Answer


class PencilPuzzle(Puzzle):
    """Declare the clues from `puzzlekit.fields` and the `answer` from `puzzlekit.answers`, and write `rules`.

    The class becomes a frozen dataclass whose first fields are `rows` and `cols`, or `n` if it declares `n: int`.
    Every method of `Puzzle` may still be overridden.
    """

    answer: ClassVar[AnswerKind | Sequence[AnswerKind]] = ()
    """Its kind of answer, or several. With none, `rules` declares the arrays itself."""
    example_text: ClassVar[str] = ""
    """The puzzle to show when none is given, in any of its formats."""
    largest: ClassVar[int] = limits.PENCIL_SIDE
    cell_shape: ClassVar[Literal["square", "hexagon"]] = "square"
    """Hexagons are in rows and columns too, with every other row half a cell to the right."""

    _grid_type: ClassVar[type[Grid]] = Grid
    _typed_fields: ClassVar[Mapping[str, Field[Any]]] = {}
    _edge_fields: ClassVar[Sequence[Field[Any]]] = ()
    _answer_kinds: ClassVar[Sequence[AnswerKind]] = ()
    _is_square: ClassVar[bool] = False
    _has_untyped_fields: ClassVar[bool] = False
    _text_form: ClassVar[TextForm]
    _link_code: ClassVar[PuzzLink | None] = None
    _game_code: ClassVar[Tatham | None] = None

    if TYPE_CHECKING:
        __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]
        rows: int
        cols: int

        def __init__(self, *values: Any, **named: Any) -> None: ...

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        declarations.complete(cls, PencilPuzzle)

    def __post_init__(self) -> None:
        """Check every field. A subclass with checks of its own calls this first."""
        declarations.check_values(self)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise dataclasses.FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> NoReturn:
        raise dataclasses.FrozenInstanceError(f"cannot delete field {name!r}")

    @property
    def grid(self) -> Grid:
        return self._grid_type(*self._shape)

    @property
    def _shape(self) -> Shape:
        values = vars(self)
        return (values["n"],) * 2 if self._is_square else (values["rows"], values["cols"])

    def rules(self, model: Model, *arrays: Any, **unused: Any) -> None:
        """State the rules. It is given one argument for each kind of answer."""
        raise ModelError(f"{type(self).__name__} needs a method rules(self, model, cells)")

    def patterns(self, model: Model, *arrays: Any, **unused: Any) -> None:
        """Teach hints the puzzle's well-known patterns, with `model.pattern`. It is given what `rules` is."""

    def declare(self, model: Model) -> None:
        self._declare(model, vars(self))

    def _declare(self, model: Model, values: Mapping[str, Any]) -> None:
        """`values` decide which cells take no answer. The generator leaves out clues, to open their cells."""
        grid = self.grid
        model._origin.hexagons = grid.shape if self.cell_shape == "hexagon" else None
        givens = values["givens"] if "givens" in self._typed_fields else None
        arrays = [kind._declare(model, grid, values, givens) for kind in self._answer_kinds]
        self.rules(model, *arrays)
        model._state_patterns = lambda twin: self.patterns(twin, *arrays)

    @classmethod
    def _has_rules(cls) -> bool:
        return cls.rules is not PencilPuzzle.rules or cls.declare is not PencilPuzzle.declare

    @classmethod
    def example(cls) -> Self:
        from puzzlekit.puzzle.making import make

        if not cls.example_text:
            raise ModelError(f'{cls.__name__} needs one puzzle to show, as in example_text = "1../.2./..3"')
        try:
            return make(cls, cls.example_text, {})
        except InputError as error:
            raise ModelError(f"{cls.__name__}.example_text cannot be read: {error}") from None

    def refill(self, chance: Chance, cells: Sequence[Cell]) -> Self | None:
        """For a puzzle that divides the board: the same puzzle with new pieces and clues in some cells, or None.

        With this, it needs no `propose` and no `mend`.
        """
        return None

    # Formats

    @classmethod
    def read(cls, text: str) -> Self:
        return cls._of_shape(*cls._text_form.read(text))

    def write(self) -> str:
        return self._text_form.write(vars(self), self._shape)

    @classmethod
    def _text_may_omit_fields(cls) -> bool:
        return cls._has_untyped_fields

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        if cls._game_code is None:
            return super().from_tatham(game)
        cls._check_shape(game.shape)
        return cls._of_shape(game.shape, cls._game_code._read(game))

    def to_tatham(self) -> GameId:
        if self._game_code is None:
            return super().to_tatham()
        rows, cols = self._shape
        size = str(rows) if self._is_square else f"{cols}x{rows}"
        return self._game_code._write(size, self._shape, vars(self), declarations.defaults(type(self)))

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        if cls._link_code is None:
            return super().from_puzzlink(link)
        cls._check_shape(link.shape)
        return cls._of_shape(link.shape, cls._link_code._read(link))

    def to_puzzlink(self) -> Link:
        if self._link_code is None:
            return super().to_puzzlink()
        return self._link_code._write(self.puzzlink[0], self._shape, vars(self), declarations.defaults(type(self)))

    @classmethod
    def _check_shape(cls, shape: Shape) -> None:
        rows, cols = shape
        if cls._is_square and rows != cols:
            raise InputError(f"the board is {rows}×{cols}; a variant that is not square is not supported")
        if not 1 <= min(shape) <= max(shape) <= cls.largest:
            size = min(shape) if min(shape) < 1 else max(shape)
            raise InputError(f"the size is {size}, but must be from 1 to {cls.largest}, the size limit of {cls.name}")

    @classmethod
    def _of_shape(cls, shape: Shape, values: Mapping[str, Any]) -> Self:
        return cls(n=shape[0], **values) if cls._is_square else cls(rows=shape[0], cols=shape[1], **values)

    # Pictures and words

    def blank_scene(self) -> Scene:
        """The board before any clue is drawn on it. Override it for another style of grid, or for a caption."""
        if self.cell_shape == "hexagon":
            return Scene(*self._shape, "hexagons")
        return Scene(*self._shape, self._answer_kinds[0]._grid if self._answer_kinds else "lines")

    def draw(self, answer: Answer) -> Scene:
        scene = self.blank_scene()
        for field in self._typed_fields.values():
            field._draw(scene, vars(self))
        for kind in self._answer_kinds:
            kind._draw(scene, answer)
        return scene

    def read_answer(self, text: str) -> Mapping[str, Any] | None:
        return self._read_kinds(text, unfinished=False)

    def _answer_in(self, text: str, unfinished: bool) -> Mapping[str, Any] | None:
        is_own = type(self).read_answer is not PencilPuzzle.read_answer
        return self.read_answer(text) if is_own else self._read_kinds(text, unfinished)

    def _board_alone(self, text: str) -> str:
        return self._text_form.board_alone(text, self._shape) if type(self).write is PencilPuzzle.write else text

    def _read_kinds(self, text: str, unfinished: bool) -> Mapping[str, Any] | None:
        from puzzlekit.answers.reading import read_answer

        return read_answer(self._answer_kinds, text, self.grid, vars(self), unfinished)

    def place(self, array: str, index: tuple[int, ...]) -> str | None:
        kind = self._kind_with(array)
        return kind._place(array, index, self.grid) if kind else None

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str | None:
        kind = self._kind_with(array)
        return kind._phrase(values, negated) if kind else None

    def _kind_with(self, array: str) -> AnswerKind | None:
        return next((kind for kind in self._answer_kinds if array in kind._arrays), None)
