"""Where things are in the store: the one flat array that holds a program and the state of a search on it.

The store is the registers, a record for each variable, a record for each propagator, the lists that those point to,
and then room to work in. A variable `x` or a propagator `p` is the address of its record, so that `store[x + LOW]`
reads a field. With everything in one array, a call between kernel functions passes one pointer and a job starts with
one copy.
"""

from typing import Any, TypeAlias

Store: TypeAlias = Any
"""A pointer in the compiled tier and a memoryview in the plain one."""

# Registers that last for a whole batch of jobs.
GOAL = 0
WANTED = 1  # solutions after which a job ends
ALLOWANCE = 2  # ticks after which a job is given up
CLOCK = 3  # ticks of work done
JOB = 4
STORED = 5  # solutions waiting to be collected
TRAIL_LIMIT = 6  # past this, the trail may not have room for another level

# Registers that start afresh with each job, as does all that follows them.
STARTED = 7  # the clock when the job began, or -1
NODES = 8
SOLUTIONS = 9
FAILED = 10  # the propagator that found a contradiction, or BY_SEARCH, or 0
RUNNING = 11  # the propagator that is making changes, or BY_SEARCH
TRAIL_TOP = 12
TRAIL_SEEN = 13  # changes from here up have not yet woken anything
LEVEL_START = 14  # the top of the trail at the latest open choice
FRAME_TOP = 15
OPEN_STOP = 16  # the declared variables that may still be open are listed from OPEN up to here
QUICK_QUEUE = 17  # the first and the last propagator of a linked list
SLOW_QUEUE = 19
PATIENCE = 21  # failures between two decisions whether to restart, or 0 for no restarts and no Hall sets
FAILURES = 22  # since the last such decision
SHALLOWEST = 23  # the lowest that FRAME_TOP has been after one of those failures
RANDOM = 24  # the state of the generator that orders values, which is 0 until the first restart
CHECKS = 25  # the checks for Hall sets that have refuted nothing
CHECK_DUE = 26  # ticks from the first such check to the next
PROBED = 27  # the variable that the lookahead has come to
SWEEP = 28  # the number of its sweep, from 1
REMOVED = 29  # whether that sweep has removed a value

# Registers that describe the program.
OPEN = 30
FRAMES = 31
SCRATCH = 32
OBJECTIVE = 33  # the propagator that keeps the cost under the best so far
GROUPS = 34  # the all-differents that are checked for Hall sets are listed from here up to PRESET
PRESET = 35  # the variables of all-differents that never had a choice are listed from here up to OPEN
LAST_VARIABLE = 36
REGISTERS = 37

# A variable. It is narrow while its values span at most WORD, and then BITS is its domain, counted from LOW.
BITS = 0  # or WIDE
LOW = 1
HIGH = 2  # while it is wide
SIZE = 3  # while it is wide: how many values it has if it keeps holes, else 0
HOLES = 4  # store[HOLES + value] is 1 once the value is gone
SAVED = 5  # where on the trail its bounds were last saved
WEIGHT = 6  # grows with each failure that it has a part in
RANK = 7  # a lower rank is branched on first: 1 for a helper, and 0 or less for an answer
DOWNWARD = 8  # whether its greatest value is tried first
WATCHERS = 9  # a list of the propagators that a change wakes, which ends where the next variable's starts
RIVALS = 10  # likewise, a list of (all-different, own term) pairs
VARIABLE = 11

WORD = 62
WIDE = -1
FALSE, TRUE, EITHER = 1, 2, 3  # BITS of a Boolean

# A propagator.
KIND = 0
ASLEEP = 1  # set while it holds whatever happens, or is switched off
QUEUED = 2
NEXT = 3
QUEUE = 4
IDEMPOTENT = 5  # whether its own changes can teach it nothing
FIRST = 6  # its terms, each a variable and a number, run from FIRST to STOP
STOP = 7
RESULT = 8  # the variable that it defines, or one that is always 1
CONSTANT = 9
DATA = 10
MEMBER = 11  # the rule member that it speaks for, or NO_MEMBER, or DEFINITION
PROPAGATOR = 12

NUMBER = 1
TERM = 2

AT_MOST, EQUAL, UNEQUAL, SUM, DIFFERENT, OPERATION, ELEMENT, TABLE, AUTOMATON, CONNECTED, PREDICATE = range(11)
PIECE_SIZE, ONE_EACH, TOGETHER = range(11, 14)
CAGE, DIFFERENCE, CHAIN = range(14, 17)  # only a strengthened program has these, and only the search runs them
TIMES, QUOTIENT, REMAINDER, POWER, LEAST, GREATEST = range(6)
BY_SEARCH = -1
NO_MEMBER, DEFINITION = -1, -2

# A change on the trail.
ADDRESS = 0
BEFORE = 1
AFTER = 2  # the new BITS of a variable, or 0 for any other change
CAUSE = 3
CHANGE = 4

# An open choice, with the branch that is still to be tried.
CHOSEN = 0
OTHER_LOW = 1
OTHER_HIGH = 2  # if this is less than OTHER_LOW, the branch is every value but OTHER_LOW
OUTER_START = 3
OUTER_OPEN = 4
FRAME = 5

LIST, COUNT, IMPROVE, SETTLE, PROBE = range(5)  # goals
FINISHED, PAUSED, ASKING, CRAMPED, SETTLED, DELEGATED = range(6)  # why a kernel returned

STEP = 1024
"""Ticks in a step. A node takes a step, and a propagator about a tick for each term that it reads."""
HUGE = 2**63 - 1
FREE = -HUGE
"""In a row of givens, a variable that has none."""
