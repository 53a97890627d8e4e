"""Where things are in the notes: the flat array in which probing keeps its own state, beside the solver's store.

The notes are the registers, the addresses of the answer variables, the refutations of a pass, and the log.
"""

# The depths of probing, from the shallowest reasoning to the deepest.
SINGLE, PAIR, SHORT, CHAIN, LONG, SEARCH = range(6)
SHORT_ROUNDS, CHAIN_ROUNDS, LONG_ROUNDS = 2, 4, 1000

# Registers that describe the program.
DECLARED_STOP = 0  # the address of the first variable that lowering added
ANSWERS_STOP = 1  # the answer variables are listed from REGISTERS up to here, and the refutations from here on
LOG = 2
LOG_STOP = 3
RUNS = 4  # the most propagators that one round runs, since two wide bounds can chase each other for ever

# Registers that start afresh with each position.
HEARD_ANSWERS = 5  # changes to answers from here up the trail have not yet woken anything
HEARD_OTHERS = 6
LOGGING = 7
LOG_TOP = 8
DEPTH = 9  # of the pass that is under way, or SINGLE
HIGHEST = 10  # the last depth to try
CURSOR = 11
FOUND_TOP = 12
FOUND_DEPTH = 13
PAIRS_APART = 14  # whether a pass tells PAIR from SHORT
USES = 15  # for each depth, the rounds or passes that got somewhere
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

BEGIN, PLAY, ROUND, PROBE_ALL, TRACE, DEDUCE = range(6)  # tasks
PAUSED, DONE, SOLVED, BROKEN, STUCK = range(5)  # why the kernel returned
