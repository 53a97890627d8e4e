"""The bundled puzzles' own limits, beside the core's that they check too. docs/limits.md is made from this."""

from puzzlekit.limits import BINARY_SPARSE_ENTRIES as BINARY_SPARSE_ENTRIES
from puzzlekit.limits import DRAWN_CELLS as DRAWN_CELLS
from puzzlekit.limits import EXPRESSION_BITS as EXPRESSION_BITS
from puzzlekit.limits import GENERAL_VARIABLES as GENERAL_VARIABLES
from puzzlekit.limits import SIDE as SIDE
from puzzlekit.limits import SPARSE_ENTRIES as SPARSE_ENTRIES
from puzzlekit.limits import TEXT_PER_CELL as TEXT_PER_CELL
from puzzlekit.limits import VALUE as VALUE

# Pencil puzzles

LATIN_SIDE = 25
"""Rows of sudoku and Futoshiki."""

OVERLAPPING_SIDE = 100
"""Rows or columns of a sudoku whose grids overlap, all together."""

MARKS = 5_000
"""Marks on a variant sudoku, such as thermometers, dots and drawings."""

MARK_CELLS = 625
"""Cells of one such mark."""

MARK_NUMBER = 20_000
"""A number of one such mark."""

MARK_TEXT = 20_000
"""Characters in a variant sudoku's title, its rules in words, or one drawing."""

FPUZZLES_CHARACTERS = 500_000
"""Characters in an f-puzzles link, and in what it unpacks to."""

CLUED_LATIN_SIDE = 16
"""Rows of KenKen, Skyscrapers and Easy as ABC."""

KAKURO_SIDE = 200
"""Rows or columns of Kakuro."""

GENERATED_KAKURO_SIDE = 25
"""Rows or columns of a generated Kakuro."""

DISTINCT_BINAIRO_SIDE = 100
"""Rows or columns of Binairo with `--distinct`, where every line is compared with every other."""

PIECES_SIDE = 100
"""Rows or columns of Nurikabe, Fillomino, Kurotto, Shimaguni, Aquarium and Galaxies."""

NUMBERED_ROOMS_SIDE = 60
"""Rows or columns of Ripple Effect, Suguru, Makaro and Nanro."""

PAIRED_SIDE = 40
"""Rows or columns of Araf and Double Choco."""

GENERATED_NURIKABE_CELLS = 400
"""Cells of a generated Nurikabe."""

BRIDGES = 4
"""Bridges between two islands of Hashi."""

HITORI_NUMBER = 999
"""A number in Hitori."""

# Lights Out

LIGHTS_SIDE = 20_000
"""Rows or columns."""

LIGHT_STATES = 2**31 - 1
"""States of a light."""

HOLES = 250_000
"""Holes in a board."""

FLIP_CELLS = 2_500
"""Cells in a game ID, which holds a bit for each pair of them."""

# Logic grids

LOGIC_CATEGORIES = 8
"""Categories in a logic grid."""

LOGIC_VALUES = 10
"""Values in each of them."""

THEME_VALUES = 100
"""Values in a category of a theme, from which a generated puzzle takes some."""

LOGIC_NAME = 60
"""Characters in a value, a verb or the name of a category."""

LOGIC_CLUES = 300
"""Clues in a logic grid."""

LOGIC_CLUE = 400
"""Characters in one of them."""

# Digit puzzles

EQUATION_CHARACTERS = 100_000
"""Characters in one digit puzzle, and so in its longest word."""

EQUATIONS = 200
"""Equations in one digit puzzle, counting each `=` and each step of a column layout."""

EQUATION_UNKNOWNS = 1_000
"""Different letters, and blanks, in one digit puzzle."""

EQUATION_FACTORS = 200
"""Multiplications, divisions and powers in one digit puzzle. Additions are not limited."""

EQUATION_NESTING = 20
"""Brackets and powers inside one another in a digit puzzle."""

BASE = 36
"""The base of a digit puzzle, whose digits are shown as 0 to 9 and A to Z."""

WORD_LIST_CHARACTERS = 5_000_000
"""Characters in the list of words that alphametics are made from."""
