"""The kinds of answer that a `PencilPuzzle` can declare. See docs/fields.md.

Each kind knows its arrays, its picture, how it is entered in the browser and typed, and the words for its facts.
"""

from puzzlekit.answers.borders import Borders
from puzzlekit.answers.cells import Letters, Numbers, Shading, Symbols
from puzzlekit.answers.line_rules import Lines
from puzzlekit.answers.lines import Edges, Paths

__all__ = ["Borders", "Edges", "Letters", "Lines", "Numbers", "Paths", "Shading", "Symbols"]
