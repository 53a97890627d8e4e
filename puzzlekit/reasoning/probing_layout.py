"""Where things are in the workspace: the flat array in which the probing kernel keeps its own state.

The workspace holds, in order: the registers, for each variable whether a player sees it, the list of
the answer variables, the refutations that a probing pass has found, and the log of moves.
"""

# The depths of reasoning, from the shallowest to the deepest. A depth limits the rounds of a supposition.
SINGLE, PAIR, SHORT, CHAIN, LONG, SEARCH = range(6)
MOST_ROUNDS = (0, 2, 2, 4, 1000)
"""For each depth, the rounds within which a supposition must fail."""

# Registers that describe the program.
ANSWERS = 0  # where the list of answer variables starts
ANSWERS_STOP = 1  # where it ends, and the refutations start
LOG = 2
LOG_STOP = 3
RUNS = 4  # the most constraints that one round runs, since two wide bounds can chase each other for ever

# Registers that start afresh with each position.
ANSWERS_SEEN = 5  # the mark from which changes to answers have not yet been passed on
OTHERS_SEEN = 6  # the same for all other variables
LOGGING = 7
LOG_TOP = 8
DEPTH = 9  # the depth of the probing pass that is under way
CURSOR = 10  # the next answer variable that the pass will probe
FOUND_TOP = 11
ROUNDS = 12  # the rounds of single rules so far
LIMIT = 13  # the most rounds that a probe of this pass may take, which falls as shorter refutations are found
ENOUGH = 14  # but not below this
LAST_ONLY = 15  # whether a constraint is passed over while more than one of its variables is open
SIGHT = 16

# When a player sees a change to a variable: an answer always, a wide one when it is fixed, and a placement when true.
# One that mirrors an answer, as "not shaded" does, is seen when a rule on the whole board decides it.
NEVER, ALWAYS, WHEN_FIXED, WHEN_TRUE, AS_MIRROR = range(5)

# What is logged. The engine does not report every change to a wide variable, so a program with one logs every move.
SILENT, CHANGES, EVERYTHING = range(3)

# A refutation: a value that led to a contradiction.
VARIABLE = 0
VALUE = 1
EFFORT = 2  # the number of changes that it took
REFUTATION = 3

# A move is its kind and two arguments. In the log it is followed by a count of words, and then by each
# variable that it changed with the base and the bitset of its new domain.
MOVE = 3
RUN = 0  # (constraint, unused): run the constraint once
STRIKE = 1  # (variable, group): take the variable's value from the others in that group
REMOVE = 2  # (variable, value)
SUPPOSE = 3  # (variable, value): make a checkpoint and assume the value
CONCLUDE = 4  # (variable, value): undo the supposition, and remove the value if it led to a contradiction
REWIND = 5  # (mark, unused): return to a checkpoint, and keep it for further use
UNLESS = 6  # (variable, value): if the value is still possible, skip the moves up to the next END
END = 7
ASSUME = 8  # (variable, value)
RUN_FOR = 9  # (constraint, variable): run the constraint once, and keep only what it does to the variable
OFFER = 10  # only in a log: as RUN, but it was taken back
LOGGED_CHANGE = 3

BEGIN, PLAY, PROBE_ALL, TRACE, SETTLE, SURVEY = range(6)  # the kernel's tasks
PAUSED, DONE, SOLVED, BROKEN, STUCK = range(5)  # why the kernel returned
