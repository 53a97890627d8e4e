"""Where things are in the notes: the flat array in which the ladder keeps its own state, beside the solver's store.

The notes are the registers, the addresses of the answer variables, the refutations of a sweep, and the log.
"""

# The rungs of the ladder, from the shallowest reasoning to the deepest.
SINGLE, PAIR, SHORT, CHAIN, LONG, SEARCH = range(6)
SHORT_WAVES, CHAIN_WAVES, LONG_WAVES = 2, 4, 1000

# Registers that describe the program.
DECLARED_STOP = 0  # the address of the first variable that lowering added
ANSWERS_STOP = 1  # the answer variables are listed from REGISTERS up to here, and the refutations from here on
LOG = 2
LOG_STOP = 3
RUNS = 4  # the most propagators that one wave runs, since two wide bounds can chase each other for ever

# Registers that start afresh with each position.
HEARD_ANSWERS = 5  # changes to answers from here up the trail have not yet woken anything
HEARD_OTHERS = 6
LOGGING = 7
LOG_TOP = 8
RUNG = 9  # of the sweep that is under way, or SINGLE
HIGHEST = 10  # the last rung to try
CURSOR = 11
FOUND_TOP = 12
FOUND_RUNG = 13
PAIRS_APART = 14  # whether a sweep tells PAIR from SHORT
USES = 15  # for each rung, the waves or sweeps that got somewhere
REGISTERS = USES + SEARCH

SILENT, CHANGES, EVERYTHING = range(3)  # what is logged; the trail does not show every change to a wide variable

# A refutation.
SUPPOSED = 0
VALUE = 1
EFFORT = 2
REFUTATION = 3

# A move. In the log it is followed by a count and then the variables that it changed.
KIND = 0
SUBJECT = 1  # a propagator for RUN and STRIKE, and otherwise a variable
DETAIL = 2  # for STRIKE, the term whose value is struck from the others; for a variable, a value
MOVE = 3
RUN, STRIKE, DROP, SUPPOSE, CONCLUDE, UNDO = range(6)

BEGIN, PLAY, WAVE, SWEEP, TRACE, CLIMB = range(6)  # tasks
PAUSED, DONE, SOLVED, BROKEN, STUCK = range(5)  # why the kernel returned
