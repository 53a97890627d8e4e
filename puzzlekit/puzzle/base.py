"""The contract of a puzzle plugin."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar, Self

from puzzlekit import limits
from puzzlekit.errors import InputError, ModelError
from puzzlekit.puzzle import inheritance
from puzzlekit.puzzle.shown import Shown, brief_repr

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from puzzlekit.formats import GameId, Link, Record
    from puzzlekit.generating.chance import Chance
    from puzzlekit.model.blocks import Ints
    from puzzlekit.model.model import Model
    from puzzlekit.puzzle.marks import Answer
    from puzzlekit.puzzle.scene import Scene
    from puzzlekit.puzzle.steps import Explanation, Grade


class Puzzle(Shown):
    """A subclass is a kind of puzzle, and each of its frozen instances is one puzzle. Its docstring gives the rules.

    Write it as a frozen dataclass with `declare` and `example`. Each other method adds one thing. Fields that are an
    int, a bool or a str are options, as are the optional parameters of `build` and `read`.
    """

    name: ClassVar[str]
    """What it is called on the command line: by default the class's name, as `star-battle` is StarBattle's."""
    known_as: ClassVar[tuple[str, ...]] = ()
    """Other names by which players know it, and which find it too. It is not inherited.

    One that only spells `name` in another way, such as "LITS", is its heading.
    """
    largest: ClassVar[int] = limits.SIDE
    """The most that `n`, `rows` or `cols` may be."""
    tatham: ClassVar[str | None] = None
    """The game in Simon Tatham's collection that `from_tatham` and `to_tatham` speak for."""
    puzzlink: ClassVar[tuple[str, ...]] = ()
    """The kinds on puzz.link that `from_puzzlink` reads."""
    exports: ClassVar[Mapping[str, Callable[[Any], str]]] = {}
    """Further formats of `convert`, each with the function that writes a puzzle in it."""
    bands: ClassVar[tuple[float, float]] = (1, 2)
    """The least scores of a medium and of a hard puzzle. By default an easy one needs only single rules."""
    generated_levels: ClassVar[tuple[str, ...]] = ("easy", "medium", "hard")
    """The levels that its generator can reach. `generate` refuses another at once."""
    droppable: ClassVar[tuple[str, ...]] = ("givens", "clues")
    """The tuple fields from which the generator drops clues, as many as it can from each before the next."""
    symmetric: ClassVar[bool] = False
    """Whether a clue in a cell is dropped together with the one that faces it across the middle of the board."""
    unique: ClassVar[bool] = True
    """Whether a generated puzzle must have only one solution."""
    rules_ignore_givens: ClassVar[bool] = False
    """A promise that the rules do not depend on the field `givens`, which is only passed on to `model.answer`.

    Puzzles that differ only in their givens then share one model, which makes a collection much faster to solve.
    A subclass with rules of its own must make the promise again.
    """
    line_symbols: ClassVar[Mapping[int, Mapping[str, int | None]]] = {}
    """For each length of a line that has one character for each cell, the given that a character is, or None.

    It promises that `read` takes every such line, and that only the givens differ. With `rules_ignore_givens`, a
    collection of them is then solved without making a puzzle for each. It is not inherited.
    """
    menu: ClassVar[Mapping[str, tuple[int | str, ...]]] = {}
    """The values that `play` offers for options of `generate`, such as `{"n": (4, 6, 9)}`."""
    guide: ClassVar[Mapping[str, str]] = {}
    """Paragraphs by heading, which `play` shows after the rules."""

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()
        if cls.known_as and "known_as" not in vars(cls):
            cls.known_as = ()
        for member, value in vars(cls).items():
            if isinstance(vars(Puzzle).get(member), classmethod) and isinstance(value, FunctionType):
                raise ModelError(f"{cls.__name__}.{member}() is called on the class, so put @classmethod above it")
        if "__repr__" not in vars(cls):  # @dataclass replaces an inherited one with one that lists every clue
            cls.__repr__ = cls.__repr__  # type: ignore[method-assign]
        if isinstance(kinds := vars(cls).get("puzzlink"), str):  # a tuple of one that lost its comma
            cls.puzzlink = (kinds,)
        inheritance.withhold_from_other_rules(cls, Puzzle)

    def __repr__(self) -> str:
        return brief_repr(self)

    def declare(self, model: Model) -> None:
        """Add the puzzle's variables and rules to the model."""
        raise ModelError(f"{type(self).__name__} needs a method declare(self, model)")

    @classmethod
    def _has_rules(cls) -> bool:
        return cls.declare is not Puzzle.declare

    @classmethod
    def example(cls) -> Self:
        """A puzzle to show when none is given. It need not be written if every field has a default."""
        fields: tuple[dataclasses.Field[Any], ...] = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
        if any(field.default is field.default_factory is dataclasses.MISSING for field in fields):
            raise ModelError(f"{cls.__name__} needs a class method example() that returns one puzzle")
        return cls()

    @classmethod
    def build(cls) -> Self:
        """Make a puzzle from options alone, such as `n`. Without this, a size gives a board with no clues."""
        return cls.example()

    @classmethod
    def read(cls, text: str) -> Self:
        """Read the form that a person types, or raise `InputError`."""
        raise InputError(f"{cls.name} has no text form, so give it as JSON; `puzzlekit convert` shows an example")

    def write(self) -> str:
        """The text that `read` turns back into this puzzle."""
        raise InputError(f"{self.name} has no text form; use its JSON form")

    @classmethod
    def _text_may_omit_fields(cls) -> bool:
        """Whether `write` comes from a parent that has fewer fields."""
        writer = inheritance.definer(cls, "write")
        known, own = (getattr(each, "__dataclass_fields__", {}) for each in (writer, cls))
        return bool(known) and known.keys() != own.keys()

    @classmethod
    def split(cls, lines: Iterable[tuple[int, str]]) -> Iterator[Record]:
        """Divide the numbered lines of a file into the texts of its puzzles."""
        from puzzlekit.formats.splitting import split_like

        def sample() -> str:
            try:
                return cls.example().write()
            except (InputError, ModelError):  # it has no example, or it cannot write
                return ""

        return split_like(lines, sample)

    @classmethod
    def recognises(cls, text: str) -> bool:
        """Whether this is another program's link or JSON that `read` takes, so that a user need not name the kind."""
        return False

    @classmethod
    def from_tatham(cls, game: GameId) -> Self:
        raise InputError(f"that is a game ID of Simon Tatham's, but the plugin {cls.name} reads none")

    def to_tatham(self) -> GameId:
        raise InputError(f"{self.name} has no game ID in Simon Tatham's collection; convert to text or json")

    @classmethod
    def from_puzzlink(cls, link: Link) -> Self:
        raise InputError(f"that is a link of puzz.link, but the plugin {cls.name} reads none")

    def to_puzzlink(self) -> Link:
        raise InputError(f"{self.name} has no link on puzz.link; convert to text or json")

    def read_answer(self, text: str) -> Mapping[str, Any] | None:
        """Read a player's answer as nested lists by array, with None for undecided. None leaves it to the core."""
        return None

    def _answer_in(self, text: str, unfinished: bool) -> Mapping[str, Any] | None:
        """`read_answer`, for a base class that reads the blanks of an `unfinished` board in another way."""
        return self.read_answer(text)

    def _board_alone(self, text: str) -> str:
        """Of a text in the puzzle's own form, only the cells, so that an answer may be written over the puzzle."""
        return text

    def place(self, array: str, index: tuple[int, ...]) -> str | None:
        """What a player calls one variable, such as "the top of r1c1". None leaves it to the core."""
        return None

    def phrase(self, array: str, index: tuple[int, ...], values: tuple[int, ...], negated: bool) -> str | None:
        """Say that a variable has one of the values or, if `negated`, none of them. None leaves it to the core.

        `{}` is the place. Equal phrases share one list of places, so give both forms: "{} [is|are] shaded".
        """
        return None

    def written_out(self, values: Mapping[tuple[str, tuple[int, ...]], tuple[int, ...]]) -> str | None:
        """The rule on some variables with the values that each has left, such as "1□ × 4 = (6|7)8", for a hint."""
        return None

    def grade(self, timeout: float | None) -> Grade | None:
        """A grade of the puzzle's own, where no move is forced. None leaves it to the rules, as for the next two."""
        return None

    def hint(self, answer: Answer, timeout: float | None) -> Explanation | None:
        """The next move from the player's answer."""
        return None

    def explain(self, answer: Answer, timeout: float | None) -> Explanation | None:
        """Every move from the player's answer."""
        return None

    @classmethod
    def propose(cls, chance: Chance) -> Self | tuple[Self, Mapping[str, Any]] | None:
        """A random puzzle with all its clues, perhaps with the solution in mind, or None to be asked again.

        Keyword-only parameters are options of `generate`, except that `difficulty` is given the level to aim for.
        Without this, the whole of a random solution is proposed as `givens`.
        """
        return chance.filled(cls.example())

    def mend(
        self, chance: Chance, solution: Mapping[str, Ints], rival: Mapping[str, Ints]
    ) -> Self | tuple[Self, Mapping[str, Any]] | None:
        """A slightly changed puzzle that rules out `rival`, perhaps with its new solution, or None to start afresh.

        The rival is a second solution or, if the puzzle only misses its level, the solution with one wrong value.
        """
        return None

    def lasting_clues(self) -> Collection[Any]:
        """The items of a proposal's droppable fields that the generator must keep."""
        return ()

    @classmethod
    def from_picture(cls, shaded: NDArray[np.bool_]) -> Self:
        """The puzzle whose one answer array is this picture. With this, `generate` takes a `picture`."""
        raise InputError(f"{cls.name} cannot be made from a picture")

    def fewest_clues(self) -> int:
        """A number below which no puzzle like this proposal has one solution, so that `generate` need not try."""
        return 0

    def draw(self, answer: Answer) -> Scene:
        """The clues, and as much of the answer as is not masked."""
        from puzzlekit.puzzle.plain import plain_scene

        return plain_scene(answer)

    def relaxations(self) -> Iterable[tuple[str, Puzzle]]:
        """Sentences, each with a looser puzzle. If this one has no solution, the user is told the first that has."""
        return ()

    def guide_pictures(self) -> Iterable[tuple[str, Scene]]:
        """Pictures that help with this very puzzle, each with a sentence, which `play` shows after the `guide`."""
        return ()

    def with_lamps(self, states: Ints) -> Self | None:
        """The same puzzle with its lamps in other states. With this, `play` lets a player edit the board."""
        return None

    def draw_certificate(self, answer: Answer, weights: Ints) -> Scene | None:
        """Show why linear rules have no solution: their equations, with these weights, contradict each other."""
        return None


def name_of(subject: Puzzle | Model | None) -> str | None:
    """A bare model has none."""
    return subject.name if isinstance(subject, Puzzle) else None
