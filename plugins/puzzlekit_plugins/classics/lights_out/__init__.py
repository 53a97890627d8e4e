"""Lights Out, on any board, with any number of states and any wiring. All of them are one linear system."""

import re
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

import numpy as np

from puzzlekit import Answer, Cell, Grid, InputError, Model, Puzzle, Scene, hookimpl, linear_mod, load
from puzzlekit_plugins import limits
from puzzlekit_plugins.classics.lights_out import chasing, drawing, game_id, goals, play_menu, wiring
from puzzlekit_plugins.classics.lights_out import text as text_form
from puzzlekit_plugins.classics.lights_out.buttons import checked_buttons, on_grid
from puzzlekit_plugins.classics.lights_out.wiring import Button, Lights, Matrix

if TYPE_CHECKING:
    from puzzlekit import Chance, Explanation, Grade

Mod = Annotated[int, "The number of states of a light; by default 2. A press adds 1, and the last goes back to 0."]
Target = Annotated[
    str | None, "The board to reach, such as 010/111/010, or same for any one state; by default all dark."
]
Buttons = Annotated[str | None, "Any wiring, with lights numbered in reading order: 'A: 1 2; B: 2 3 4'."]
PATTERN = f"What a press changes: {', '.join(wiring.PATTERNS)} (its whole row and column), or a stencil: 010/111/010."
TORUS = "Join the opposite edges of the board."
FROM_ONE = "Number the states from 1, as games with turning cubes do. The default target is then all 1."


@dataclass(frozen=True, eq=False)
class LightsOut(Puzzle):
    """Turn every light off. A press flips a light and its four neighbours."""

    lights: Lights
    mod: Mod = 2
    torus: Annotated[bool, TORUS] = False
    pattern: Annotated[str, PATTERN] = "cross"
    holes: tuple[Cell, ...] = ()
    target: Lights | Literal["same"] | None = None
    buttons: tuple[Button, ...] = ()
    """In place of the pattern. If they are named after cells they sit on the board, and otherwise beside it."""
    from_one: Annotated[bool, FROM_ONE] = False
    """This changes only how states are typed and shown. `lights` and `target` always count from 0."""

    known_as = ("Flip",)
    largest = limits.LIGHTS_SIDE
    tatham = "flip"
    unique = False
    bands = (0.25, 0.42)
    menu = play_menu.MENU
    guide = play_menu.GUIDE

    def __post_init__(self) -> None:
        wiring.check_modulus(self.mod)
        object.__setattr__(self, "pattern", wiring.standard_pattern(self.pattern))
        object.__setattr__(self, "lights", _frozen(self.lights, self.mod))
        object.__setattr__(self, "holes", on_grid(set(self.holes), self.shape))
        object.__setattr__(self, "buttons", checked_buttons(self.buttons, self.shape))
        if self.target is not None and not self.same:
            target = _frozen(self.target, self.mod)
            if target.shape != self.shape:
                raise InputError(
                    f"the target is {target.shape[0]}×{target.shape[1]}, but the board is {self.rows}×{self.cols}"
                )
            object.__setattr__(self, "target", target if target.any() else None)
        if self.buttons and (self.torus or self.pattern != "cross"):
            raise InputError("a list of buttons says what each one changes, so it takes no pattern and no torus")
        for board in (self.lights, self.target_board) if self.holes else ():
            if board is not None and board[tuple(zip(*self.holes, strict=True))].any():
                raise InputError("a hole has no light, so its state must be 0")

    def declare(self, model: Model) -> None:
        if self.mod > 2 and self.lights.size > limits.SPARSE_ENTRIES:  # before `needed` writes the whole board out
            most = f"above mod 2 the limit on all that the presses change is {limits.SPARSE_ENTRIES:,}"
            raise InputError(f"the board has {self.lights.size:,} lights; {most}")
        if self.buttons and not self.on_board:
            presses = model.answer("presses", len(self.buttons), range(self.mod))
        else:
            presses = model.answer("presses", self.shape, range(self.mod), where=self.pressable())
        matrix, needed = self.matrix(), self.needed()
        if self.same:
            matrix, needed = goals.differences(self, matrix, needed)
        model.rule(f"the light at {{}} {goals.ending(self)}", linear_mod(matrix, presses, needed, self.mod))
        model.minimise(presses.sum(), "fewest presses")

    @classmethod
    def example(cls) -> Self:
        return cls.build(n=5)

    @classmethod
    def build(
        cls,
        *,
        n: int | None = None,
        rows: int | None = None,
        cols: int | None = None,
        mod: Mod = 2,
        target: Target = None,
        buttons: Buttons = None,
        from_one: Annotated[bool | None, FROM_ONE] = None,
    ) -> Self:
        """Every light starts one step past dark."""
        shape = rows or n or cols or 5, cols or n or rows or 5
        extras = text_form.read_extras(shape, wiring.check_modulus(mod), bool(from_one), target, buttons)
        return cls(np.broadcast_to(np.uint8(1), shape), mod, **extras)

    @classmethod
    def read(
        cls,
        text: str,
        *,
        mod: int | None = None,
        torus: Annotated[bool | None, TORUS] = None,
        target: Target = None,
        buttons: Buttons = None,
        from_one: Annotated[bool | None, FROM_ONE] = None,
    ) -> Self:
        return cls(**text_form.read(text, mod, torus, from_one, target, buttons))

    def write(self) -> str:
        return text_form.write(self)

    split = staticmethod(text_form.split)
    from_tatham, to_tatham = classmethod(game_id.from_tatham), game_id.to_tatham

    def draw(self, answer: Answer) -> Scene:
        return drawing.board(self, answer)

    def draw_certificate(self, answer: Answer, weights: Lights) -> Scene:
        return drawing.no_solution(self, answer, weights)

    @classmethod
    def propose(cls, chance: "Chance", *, difficulty: str = "medium", **options: Any) -> "LightsOut | None":
        from puzzlekit_plugins.classics.lights_out import generate

        return generate.scrambled(load(cls, **options), chance, difficulty)

    def place(self, array: str, index: tuple[int, ...]) -> str | None:
        return f"button {self.buttons[index[0]].name}" if len(index) == 1 else None

    def grade(self, timeout: float | None) -> "Grade":
        from puzzlekit_plugins.classics.lights_out import hints

        return hints.grade(self, timeout)

    def hint(self, answer: Answer, timeout: float | None) -> "Explanation":
        from puzzlekit_plugins.classics.lights_out import hints

        return hints.advise(self, answer, timeout, whole=False)

    def explain(self, answer: Answer, timeout: float | None) -> "Explanation":
        from puzzlekit_plugins.classics.lights_out import hints

        return hints.advise(self, answer, timeout, whole=True)

    def guide_pictures(self) -> list[tuple[str, Scene]]:
        return chasing.pictures(self)

    def with_lamps(self, states: Lights) -> Self:
        return replace(self, lights=states)

    def matrix(self) -> Matrix:
        """A row for each light and a column for each button."""
        matrix: Matrix
        if not self.buttons:
            matrix = wiring.stencil(self.pattern, self.shape, self.torus)
        elif cells := self.on_board:
            matrix = wiring.listed(self.buttons, [r * self.cols + c for r, c in cells], self.shape, self.lights.size)
        else:
            matrix = wiring.listed(self.buttons, range(len(self.buttons)), self.shape, len(self.buttons))
        return wiring.without(matrix, self.holes, self.cols) if self.holes else matrix

    def needed(self) -> Lights:
        """What the presses must add to each light to reach the target board, or else a dark one."""
        if (target := self.target_board) is None and self.mod == 2:
            return self.lights
        return ((0 if target is None else target) - self.lights.astype(np.int64)) % self.mod

    @property
    def same(self) -> bool:
        """Whether any state will do, so long as all the lights have it."""
        return isinstance(self.target, str) and self.target == "same"

    @property
    def target_board(self) -> Lights | None:
        return None if isinstance(self.target, str) else self.target

    @property
    def rows(self) -> int:
        return int(self.lights.shape[0])

    @property
    def cols(self) -> int:
        return int(self.lights.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def on_board(self) -> list[Cell]:
        """The cell of each button, if they are all named after cells."""
        names = [re.fullmatch("r([0-9]{1,9})c([0-9]{1,9})", name) for name, _ in self.buttons]
        cells = [Cell(int(name[1]) - 1, int(name[2]) - 1) for name in names if name]
        return cells if len(cells) == len(names) and all(cell in Grid(*self.shape) for cell in cells) else []

    def pressable(self) -> Lights | None:
        """The cells that have a button, or None if all do or the buttons are beside the board."""
        if self.buttons and not self.on_board:
            return None
        grid = Grid(*self.shape)
        if self.buttons:
            return grid.mask(self.on_board) & ~grid.mask(self.holes)
        return ~grid.mask(self.holes) if self.holes else None

    def _key(self) -> tuple[Any, ...]:
        values = (getattr(self, field.name) for field in fields(self))
        return tuple((each.shape, each.tobytes()) if isinstance(each, np.ndarray) else each for each in values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LightsOut) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


def _frozen(states: Lights | str, mod: int) -> Lights:
    """A private read-only board. One that is the same everywhere stays a single number, however large it is."""
    board = np.asarray(states)
    if board.ndim != 2 or not board.size or board.dtype.kind not in "biu":
        raise InputError("a board is rows of whole numbers, all of one length")
    distinct = board if any(board.strides) else board[:1, :1]
    if (board.dtype.kind == "i" and int(distinct.min()) < 0) or int(distinct.max()) >= mod:
        raise InputError(f"a light's state is 0 to {mod - 1}; for lights with more than {mod} states, give mod")
    return np.broadcast_to(distinct.astype(np.uint8 if mod < 256 else np.int64), board.shape)


@hookimpl
def puzzlekit_puzzles() -> list[type[Puzzle]]:
    return [LightsOut]
