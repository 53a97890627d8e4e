"""The core's limits on input. Past one, the refusal comes before any real work. docs/limits.md is made from this."""

__all__ = [
    "BINARY_SPARSE_ENTRIES",
    "DRAWN_CELLS",
    "EXPRESSION_BITS",
    "GENERAL_VARIABLES",
    "SIDE",
    "SPARSE_ENTRIES",
    "TEXT_PER_CELL",
    "VALUE",
]

# Puzzles and their text

SIDE = 500
"""Rows or columns of a puzzle, unless its plugin sets another `largest`."""

PENCIL_SIDE = 200
"""The same for a `PencilPuzzle`. Akari, Binairo, Hashi, Hitori, Nonogram, Slitherlink and Star Battle allow 500."""

NUMBERED_ROOM = 255
"""Cells in a room whose numbers count up to its size, as in Suguru."""

TEXT_PER_CELL = 32
"""Characters in a board's text, for each cell of the largest board that its puzzle allows, or of 100×100 if more."""

PUZZLE_LINES = 300_000
"""Lines of one typed puzzle in a file."""

SHIPS = 1_000
"""Ships in a fleet."""

SHIP_SIDE = 35
"""Rows or columns of one ship, which is the most that a link can hold."""

NESTING = 32
"""Lists and objects inside one another in a puzzle's JSON form."""

# Models

VARIABLES = 400_000_000
"""Variables in one model: a 20,000×20,000 board."""

GENERAL_VARIABLES = 2_000_000
"""Variables that a search backend, a picture or an explanation will take on."""

VALUE = 2**62 - 1
"""The magnitude of a value in a variable's domain. Expressions may grow far past it."""

LISTED_VALUES = 2_000_000
"""Values that are listed one by one: in a domain with gaps, or in all the domains that python-constraint is given."""

EXPRESSION_BITS = 100_000
"""Bits in the largest value that an expression could take, which is what bounds a product or a power."""

EXPRESSION_DEPTH = 150
"""Operations nested inside one another in an expression. A long sum or a long `&` counts as one."""

SIGHT = 20_000_000
"""Cells that look along their row and column, times the most that one could see: an open board of 215×215."""

SEEING = 400_000
"""Clues that count what they see, as in Cave, times four times the longest line that one of them could see."""

PLACED_CELLS = 3_000_000
"""Cells in all the placements of a puzzle's pieces, such as every rectangle that each clue could have."""

SAT_LITERALS = 40_000_000
"""Literals in all the clauses of the sat backend, with each variable counted as five: about two gigabytes."""

CPMPY_TERMS = 2_000_000
"""Terms in all the constraints of the cpmpy backend, with tables and automata written out."""

CPSAT_TERMS = 10_000_000
"""Terms in all the constraints of the cpsat backend, with tables and automata written out."""

# Linear systems

MATRIX_BYTES = 200_000_000
"""One matrix that is written out in full, other than mod 2: 5,000×5,000 in machine words. Work takes a few copies."""

EXACT_RANK_ENTRIES = 90_000
"""A real matrix whose rank is settled in fractions if it is in doubt; fewer if its entries differ vastly in size."""

BINARY_DENSE_ENTRIES = 2**32
"""Entries in a matrix mod 2 that is written out in full, at one bit each: 65,536×65,536."""

SPARSE_ENTRIES = 10_000_000
"""Entries other than 0 in a sparse matrix with a modulus above 2: a 1,400×1,400 board with five in each row."""

BINARY_SPARSE_ENTRIES = 50_000_000
"""Entries other than 0 in a sparse matrix mod 2: a 3,000×3,000 torus with five in each row."""

MATRIX_TEXT_BYTES = 50_000_000
"""A linear system as text, and the digits that its exponents stand for. A `.npy` may be as large as a matrix."""

MATRIX_TEXT_ROWS = 250_000
"""Lines, or rows of the matrix, in that text."""

NUMBER_DIGITS = 10_000
"""Digits in one number of a linear system written as text, counting those that its exponent stands for."""

CANDIDATE_PLACES = 250_000
"""Places in a puzzle whose candidates are asked for."""

CANDIDATES = 1_000_000
"""Values that the open places of such a puzzle may take in all, unless it has fewer than eight solutions."""

# Pictures and batches

DRAWN_CELLS = SIDE * SIDE
"""Cells in a scene that is drawn mark by mark. A larger one can only be a PNG with a pixel for each cell."""

PICTURE_SIDE = 50
"""Rows or columns of a puzzle that is generated from a picture."""

PICTURE_PIXELS = 25_000_000
"""Pixels in that picture. A JPEG may have more, since it is read at a fraction of its size."""

PICTURE_CHARACTERS = 1_000_000
"""Characters in it, if it is text."""

PICTURED_SOLUTIONS = 1_000
"""Solutions of one puzzle on a printed page."""

PICTURED_STEPS = 2_000
"""Steps of an explanation on one page."""

PRINTED_PUZZLES = 2_000
"""Puzzles in one file of printable sheets, one book or one site."""

PUBLISHED_CHARACTERS = 20_000_000
"""One file that `publish` reads."""

PUBLISHED_LAMPS = 900
"""Lights on a board in a published site, which solves it in the browser."""

PUBLISHED_STATES = 1_000
"""States of one such light."""

JOBS = 256
"""Processes that `--jobs` starts."""

# Playing

PLAYED_CELLS = 10_000
"""Cells of a board in the browser: 100×100."""

PLAYED_PRESSES = 100_000
"""Presses in a solution that is played out there."""

REQUEST_BYTES = 2_000_000
"""One request to the server of `play`."""

UPLOAD_SECONDS = 5
"""The time that its body may take to arrive."""

REQUEST_SECONDS = 30
"""The work for one such request."""

REQUESTS_AT_ONCE = 8
"""Searches that it works on at one time, each in a process of its own. Further ones wait their turn."""

REQUESTS_WAITING = 300
"""Requests of all sorts that may be waiting or under way."""
