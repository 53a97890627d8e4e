"""The variant rules of sudoku, and the classes from which another package makes its own. See docs/variant-sudoku.md."""

from puzzlekit_plugins.numbers.sudoku.marks import Mark
from puzzlekit_plugins.numbers.sudoku.variants.conditions import accepted, related
from puzzlekit_plugins.numbers.sudoku.variants.line import Line
from puzzlekit_plugins.numbers.sudoku.variants.places import Area, InCell, Outside, Pair, Switch
from puzzlekit_plugins.numbers.sudoku.variants.rule import Rule

__all__ = ["Area", "InCell", "Line", "Mark", "Outside", "Pair", "Rule", "Switch", "accepted", "related"]
