"""Answer layers: which variable each place shows, how each value looks, and how a player enters it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlekit.model.places import Cell
from puzzlekit.puzzle.looks import LOOKS
from puzzlekit.puzzle.marks import Masked, Place

Index: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Slot:
    """A place in a written sum that shows one variable: its `label`, or else a box, until it has a value."""

    array: str
    index: int | Index = ()
    label: str = ""


@dataclass
class Layer:
    """One answer array laid on the board."""

    array: str
    values: Masked
    on: Literal["cells", "columns", "horizontal", "vertical", "right", "below", "listed"]
    """`cells`: a cell for each variable, from `origin` on. `columns`: a row of cells for each variable, one for each
    value from `first` on. `horizontal`, `vertical`: an edge for each. `right`, `below`: that side of each cell, where
    it has a neighbour. `listed`: the places in `listed`."""
    entry: Literal["type", "cycle", "drag", "press"]
    """Type a value; click through the looks; drag along places to go through them; or click to add 1, in a ring."""
    looks: Mapping[int, str]
    given: NDArray[np.bool_] | None = None
    origin: tuple[int, int] = (0, 0)
    first: int = 0
    listed: dict[Index, list[Place]] = field(default_factory=dict)

    def places(self, index: Index, cols: int) -> list[Place]:
        """Where a variable is shown on a board with so many columns."""
        if self.on == "listed":
            return self.listed.get(index, [])
        if self.on == "columns":
            return [Place.of(index[0], col) for col in range(cols)]
        if self.on == "cells":
            # The last axis runs along a row and all the others down the board.
            row = 0
            for position, size in zip(index[:-1], self.values.shape, strict=False):
                row = row * size + position
            return [Place.of(self.origin[0] + row, self.origin[1] + (index[-1] if index else 0))]
        row, col = index[0] + (self.on == "below"), index[1] + (self.on == "right")
        end = Cell(row, col + 1) if self.on in ("horizontal", "below") else Cell(row + 1, col)
        return [Place("edge", Cell(row, col), end)]

    def show_names(self, names: tuple[str, ...]) -> None:
        """Write the values 1, 2 and so on by name, unless the plugin has given them looks of its own."""
        if self.on in ("cells", "listed") and self.looks in ({}, {1: "shade", 0: "empty"}):
            # A capital keeps a name such as "star" from being taken for a look.
            texts = [name.title() if name in LOOKS else name for name in names]
            self.looks, self.entry = dict(enumerate(["", *texts])), "cycle"

    def bindings(self, cols: int) -> Iterator["Binding"]:
        """Every place of every variable, rows first."""
        for index, value in zip(np.ndindex(self.values.shape), self.values.ravel().tolist(), strict=True):
            given = self.given is not None and bool(self.given[index])
            for place in self.places(index, cols):
                stands_for = self.first + place.start.col if self.on == "columns" else None
                yield Binding(self, index, place, None if value is None else int(value), given, stands_for)


@dataclass(slots=True)
class Binding:
    """One place that shows one variable."""

    layer: Layer
    index: Index
    place: Place
    value: int | None
    given: bool
    stands_for: int | None
    """Where a variable has a place for each value: this place's value. Its look is then that of 1 when they agree."""

    @property
    def look(self) -> str:
        """One of `LOOKS`, text to write, or "" for nothing."""
        if self.value is None:
            return ""
        if self.stands_for is not None:
            return self.layer.looks[1] if self.value == self.stands_for else ""
        return self.layer.looks.get(self.value, str(self.value))
