"""The named techniques of sudoku and its relatives, for any puzzle that has all-different rules.

`layout` finds the houses in the rules, and `pencil_marks` holds a position. Each family of techniques has a module that
looks for its `Pattern` in the pencil marks. `finders` offers them all to the solving loop.
"""
