"""Search on bitboards, for a small program that has only all-different constraints, such as a Latin square.

Each value has a bitboard: two words with a bit for every variable that can still take it. Placing a value is then one
mask, and the naked singles of the whole board are found with a few operations for each value. A position is so small
that a choice copies it, and there is no trail. The registers and the reports are those of `search`.
"""

import numpy as np

from puzzlekit.kernels import kernel
from puzzlekit.kernels.primitives import as_pointer, bit_count, lowest_bit

from . import layout as at
from .layout import WORD, Store
from .search import DECIDED, NODES, REPORT, SOLUTIONS

MOST_VARIABLES, MOST_HOUSES = 2 * WORD, WORD
"""A house is an all-different that must use every value."""

# The store, after the registers. Bit k of word w stands for variable w × WORD + k.
VALUES = at.REGISTERS  # how many there are
ORIGIN = VALUES + 1  # the least of them
POSITION = ORIGIN + 1  # the address of the current position
ANSWER = POSITION + 1  # the value last placed in each variable
CELLS = ANSWER + MOST_VARIABLES  # for each variable, the bitboard of its peers and then the set of its houses
IN_HOUSES, CELL = 2, 4
HOUSES = CELLS + CELL * MOST_VARIABLES  # a bitboard for each
ROOT = HOUSES + 2 * MOST_HOUSES  # the position before any given. The stack of positions follows it.

# A position is the bitboard of the open variables, and then for each value a bitboard and these two fields.
BOARDS = 2
UNPLACED = 2  # the set of houses that still need the value
SCANNED = 3  # how many variables could take it when those houses were last searched for hidden singles
BOARD = 4

CONTRADICTION, STUCK, PROGRESS = range(3)


@kernel(example=lambda: (*[np.zeros(1, np.int64)] * 4, 0, 0))
def search_bitboards(memory: Store, givens: Store, reports: Store, found: Store, declared: int, until: int) -> int:
    """Work until the tick `until`, or until `found` is full."""
    store = as_pointer(memory)
    length = BOARDS + BOARD * store[VALUES]
    while store[at.CLOCK] < until and (store[at.STORED] + 1) * declared <= len(found):
        job = store[at.JOB]
        if store[at.STARTED] < 0:
            _begin(store, as_pointer(givens), job * declared, declared, length)
        store[at.CLOCK] += at.STEP
        here = store[POSITION]
        if not _settle(store, here, here + length):
            store[POSITION] = here - length
        elif store[here] | store[here + 1]:
            _branch(store, here, length)
        else:
            _accept(store, as_pointer(found), declared)
            store[POSITION] = here - length
        finished = store[POSITION] == ROOT or store[at.SOLUTIONS] >= store[at.WANTED]
        if not finished and store[at.CLOCK] - store[at.STARTED] < store[at.ALLOWANCE]:
            store[at.NODES] += 1
            continue
        reports[job * REPORT + SOLUTIONS], reports[job * REPORT + NODES] = store[at.SOLUTIONS], store[at.NODES]
        reports[job * REPORT + DECIDED] = 1 if finished else 0
        if (job + 1) * REPORT == len(reports):
            return at.FINISHED
        store[at.JOB], store[at.STARTED] = job + 1, -1
    return at.PAUSED


def _begin(store: Store, givens: Store, row: int, declared: int, length: int) -> None:
    """A given that is no longer possible when its turn comes leaves its variable with no value."""
    store[at.STARTED], store[at.NODES], store[at.SOLUTIONS] = store[at.CLOCK], 0, 0
    here = store[POSITION] = ROOT + length
    for word in range(length):
        store[here + word] = store[ROOT + word]
    for variable in range(declared):
        if givens[row + variable] == at.FREE:
            continue
        value, half = givens[row + variable] - store[ORIGIN], 1 if variable >= WORD else 0
        bit = 1 << variable - half * WORD
        if 0 <= value < store[VALUES] and store[here + BOARDS + BOARD * value + half] & bit:
            _place(store, here, here + BOARDS + BOARD * value, half, bit)
        else:
            for board in range(here + BOARDS, here + length, BOARD):
                store[board + half] &= ~bit


def _place(store: Store, here: int, board: int, half: int, bit: int) -> None:
    variable = half * WORD + lowest_bit(bit)
    cell = CELLS + CELL * variable
    store[ANSWER + variable] = board - here
    store[here + half] &= ~bit
    store[board] &= ~store[cell]
    store[board + 1] &= ~store[cell + 1]
    store[board + UNPLACED] &= ~store[cell + IN_HOUSES]


def _settle(store: Store, here: int, stop: int) -> bool:
    """Place singles until there are none, and say whether that went without a contradiction."""
    outcome = PROGRESS
    while outcome == PROGRESS:
        outcome = _naked_singles(store, here, stop)
        if outcome == STUCK and store[here] | store[here + 1]:
            outcome = _hidden_singles(store, here, stop)
    return outcome == STUCK


def _naked_singles(store: Store, here: int, stop: int) -> int:
    outcome = STUCK
    for half in range(2):
        once = twice = 0
        for board in range(here + BOARDS, stop, BOARD):
            twice |= once & store[board + half]
            once |= store[board + half]
        if store[here + half] & ~once:
            return CONTRADICTION
        singles, board = store[here + half] & ~twice, here + BOARDS
        while singles and board < stop:
            mine = singles & store[board + half]
            if mine:
                singles ^= mine & -mine
                _place(store, here, board, half, mine & -mine)
                outcome = PROGRESS
            else:
                board += BOARD
    return outcome


def _hidden_singles(store: Store, here: int, stop: int) -> int:
    outcome = STUCK
    for board in range(here + BOARDS, stop, BOARD):
        first, second = store[board] & store[here], store[board + 1] & store[here + 1]
        count = bit_count(first) + bit_count(second)
        if count == store[board + SCANNED]:
            continue
        store[board + SCANNED], houses, scarce = count, store[board + UNPLACED], 0
        while houses:  # without a branch that depends on the house, which the processor could not predict
            house = HOUSES + 2 * lowest_bit(houses)
            places = bit_count(first & store[house]) + bit_count(second & store[house + 1])
            scarce |= houses & -houses & places - 2 >> WORD
            houses &= houses - 1
        while scarce:
            house = HOUSES + 2 * lowest_bit(scarce)
            first, second = (
                store[board] & store[here] & store[house],
                store[board + 1] & store[here + 1] & store[house + 1],
            )
            if not first | second:
                return CONTRADICTION
            _place(store, here, board, 0 if first else 1, first | second)
            scarce &= store[board + UNPLACED]
            outcome = PROGRESS
    return outcome


def _branch(store: Store, here: int, length: int) -> None:
    """Try the chosen variable's least value in a copy of the position, and strike it from the original."""
    variable = _choose(store, here, here + length)
    half = 1 if variable >= WORD else 0
    bit, board = 1 << variable - half * WORD, here + BOARDS
    while not store[board + half] & bit:
        board += BOARD
    for word in range(here, here + length):
        store[word + length] = store[word]
    store[board + half] &= ~bit
    store[POSITION] = here + length
    _place(store, here + length, board + length, half, bit)


def _choose(store: Store, here: int, stop: int) -> int:
    """An open variable with the fewest values, counting up to four, and of those the one with the most open peers."""
    best, best_score = 0, -1
    for half in range(2):
        once = twice = thrice = more = 0
        for board in range(here + BOARDS, stop, BOARD):
            more |= thrice & store[board + half]
            thrice |= twice & store[board + half]
            twice |= once & store[board + half]
            once |= store[board + half]
        choices, score = store[here + half] & ~thrice, 2 * MOST_VARIABLES
        if not choices:
            choices, score = store[here + half] & ~more, MOST_VARIABLES
        if not choices:
            choices, score = store[here + half], 0
        while choices:
            variable = half * WORD + lowest_bit(choices)
            cell = CELLS + CELL * variable
            peers = bit_count(store[cell] & store[here]) + bit_count(store[cell + 1] & store[here + 1])
            if score + peers > best_score:
                best, best_score = variable, score + peers
            choices &= choices - 1
    return best


def _accept(store: Store, found: Store, declared: int) -> None:
    store[at.SOLUTIONS] += 1
    if store[at.GOAL] != at.COUNT:
        row, origin = store[at.STORED] * declared, store[ORIGIN]
        store[at.STORED] += 1
        for variable in range(declared):
            found[row + variable] = origin + store[ANSWER + variable] // BOARD
