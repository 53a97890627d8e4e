"""A field that changes a puzzle's rules: a switch, or a number."""

from typing import Annotated, Any, TypeVar

from puzzlekit import limits
from puzzlekit.errors import ModelError
from puzzlekit.fields.base import Field, Values
from puzzlekit.formats import checked_number, read_number, read_switch
from puzzlekit.formats.board import Shape
from puzzlekit.puzzle.scene import Scene

S = TypeVar("S", bool, int)


class Setting(Field[S]):
    """Typed as a line such as `stars: 2`, and also an option of every command, such as `--stars 2`.

    `meaning` is its help. A switch that is on shows it under the board too. The text leaves out a setting that is at
    its default, unless it is `always_written`.
    """

    def __init__(
        self, default: S, meaning: str, within: range = range(limits.VALUE + 1), *, always_written: bool = False
    ) -> None:
        if not isinstance(default, int):
            raise ModelError(f"a setting starts with its default, a bool or an int, not {default!r:.40}")
        self._default, self._meaning, self._within, self._always_written = default, meaning, within, always_written
        self._stored = Annotated[type(default), meaning]

    @property
    def _is_switch(self) -> bool:
        return isinstance(self._default, bool)

    def _checked(self, value: Any, shape: Shape, values: Values) -> Any:
        return bool(value) if self._is_switch else checked_number(value, self._within, self._name)

    def _draw(self, scene: Scene, values: Values) -> None:
        if self._is_switch and values[self._name]:
            scene.caption(self._meaning)

    def _parse(self, text: str) -> Any:
        return read_switch(text) if self._is_switch else read_number(text, self._within)

    def _write(self, values: Values, shape: Shape) -> dict[str, object]:
        value = values[self._name]
        if value == self._default and not self._always_written:
            return {}
        return {self._name: "no" if value is False else value}
