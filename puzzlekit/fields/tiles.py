"""A field of white, black or grey circles or blocks, each of which may carry a number or an arrow."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from puzzlekit.errors import InputError, ModelError
from puzzlekit.fields.base import UNKNOWN, Values
from puzzlekit.fields.cells import Clues, InCells, Numbers
from puzzlekit.fields.symbols import Arrow, Arrows
from puzzlekit.formats import checked_clues
from puzzlekit.formats.board import Shape
from puzzlekit.model.places import Cell
from puzzlekit.puzzle.scene import Scene

_COLOURS = {"circle": ("white", "black"), "block": ("white", "black", "grey")}

if TYPE_CHECKING:
    Label = Any  # a plugin knows which it declared, and should not have to prove that to a type checker
else:
    Label = int | Literal["?"] | Arrow | None


class Tile(NamedTuple):
    colour: str
    label: Label = None

    def __str__(self) -> str:
        return f"{self.colour[0]}{'' if self.label is None else self.label}"


class TileClues(Clues[Tile]):
    __slots__ = ()

    def coloured(self, *colours: str) -> "TileClues":
        return TileClues(clue for clue in self if clue[1].colour in colours)

    @property
    def labelled(self) -> "TileClues":
        """Those that carry a label whose number is known."""
        return TileClues(
            clue for clue in self if getattr(clue[1].label, "number", clue[1].label) not in (None, UNKNOWN)
        )

    @property
    def labels(self) -> list[Any]:
        return [tile.label for _, tile in self]


class Tiles(InCells[TileClues]):
    """In some cells, a white or black `circle`, or a white, black or grey `block`. It may carry a clue of `labels`.

    It is typed as the first letter of its colour and then its label, as in `w`, `b4` or `g2>`.
    """

    _stored = tuple[tuple[Cell, Tile], ...]
    _droppable = _spaced = True
    _blanks = ".-_"

    def __init__(self, look: Literal["circle", "block"], labels: Numbers | Arrows) -> None:
        if look not in _COLOURS or not isinstance(labels, Numbers | Arrows):
            raise ModelError('Tiles() takes "circle" or "block", and then fields.Numbers(...) or fields.Arrows(...)')
        self._noun, self._labels, self._colours = look, labels, {colour[0]: colour for colour in _COLOURS[look]}
        letters = _either([f"{letter} ({colour})" for letter, colour in self._colours.items()])
        label = "a number and an arrow, as in b2>" if isinstance(labels, Arrows) else "a number, as in b4"
        self._expected = f"{letters} for a {look}, alone or with {label}"

    def _parse(self, token: str) -> Tile:
        if token[0].lower() not in self._colours:  # the colour may come last
            token = token[-1] + token[:-1]
        colour, label = self._colours.get(token[0].lower()), token[1:]
        if colour is None:
            raise ValueError(token)
        if label in self._labels._symbols or label in ("", UNKNOWN):
            return Tile(colour, self._labels._symbols.get(label))
        if isinstance(self._labels, Numbers) and label.isascii() and label.isdecimal() and len(label) < 10:
            return Tile(colour, int(label))
        return Tile(colour, self._labels._parse(label))

    def _checked(self, value: Any, shape: Shape, values: Values) -> TileClues:
        tiles = Clues(checked_clues(((cell, Tile(*tile)) for cell, tile in value), shape, None, self._noun))
        for cell, (colour, _) in tiles:
            if colour not in self._colours.values():
                raise InputError(f"the {self._noun} at {cell} is {colour!r:.30}; use {_either(_COLOURS[self._noun])}")
        labels = [(cell, label) for cell, (_, label) in tiles if label is not None]
        if any(isinstance(label, tuple | list) != isinstance(self._labels, Arrows) for _, label in labels):
            raise InputError(f"a {self._noun} carries one {self._labels._noun}, or nothing")
        checked = dict(self._labels._checked(labels, shape, values))
        return TileClues((cell, Tile(colour, checked.get(cell))) for cell, (colour, _) in tiles)

    def _draw(self, scene: Scene, values: Values) -> None:
        tiles: TileClues = values[self._name]
        for colour in self._colours.values():
            cells = tiles.coloured(colour).cells
            if self._noun == "block":
                scene.tints(cells, colour)
            else:
                scene.circles(cells, "white" if colour == "white" else "black")
        if self._noun == "block" and tiles:
            scene.regions([[cell] for cell in tiles.cells])
        labels = Clues((cell, tile.label) for cell, tile in tiles if tile.label is not None)
        self._labels._draw(scene, {self._labels._name: labels})

    def _choices(self, shape: Shape) -> list[Any]:
        labels = self._labels._choices(shape)
        return [Tile(colour, label) for label in labels for colour in _COLOURS["circle"]]


def _either(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} or {words[-1]}"
