"""The working of a step, which its picture shows on top of the position and its pencil marks."""

from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlekit.puzzle.layers import Binding
from puzzlekit.puzzle.marks import Place


class Spot(NamedTuple):
    """One pencil mark of a place, by its look, or with no look the place itself."""

    place: Place
    look: str = ""


class Arrow(NamedTuple):
    """A link of a chain. It leads to a value that a place must have or, unless it `holds`, cannot have."""

    start: Spot
    end: Spot
    holds: bool


@dataclass
class Working:
    is_shown: bool = False
    """Whether the picture is that of a step."""
    struck: set[Spot] = field(default_factory=set)
    arrows: list[Arrow] = field(default_factory=list)
    supposed: list[Binding] = field(default_factory=list)
    """The lines, shading and symbols that there would be if the chain's supposition were true."""
    is_numbered: bool = False
    """Whether the rows and columns are numbered."""
