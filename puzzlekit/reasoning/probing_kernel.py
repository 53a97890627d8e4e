"""The kernel. It climbs to a deeper depth only when all below are stuck, and comes straight down again after it.

A pass's refutations all take effect together, so the order of the variables has no say in a grade.
"""

import numpy as np

from puzzlekit.backends.backtracking import layout as at
from puzzlekit.backends.backtracking.domains import clip, exclude, size
from puzzlekit.backends.backtracking.layout import Store
from puzzlekit.backends.backtracking.trail import dequeue, enqueue, record
from puzzlekit.kernels import kernel
from puzzlekit.kernels.words import bare

from . import probing_layout as on
from .probing import pair_refutes, probe, probe_all, suppose
from .propagation_rounds import go_back, is_settled, run_next, run_round, strike

BUILDS_ON = ("puzzlekit.backends.backtracking",)


@kernel(example=lambda: (*[np.zeros(1, np.int64)] * 3, 0, 0))
def reason(memory: Store, notebook: Store, words: Store, task: int, until: int) -> int:
    """Do a task, or as much of it as fits before the tick `until`. `words` is what the task works on."""
    store, notes = bare(memory), bare(notebook)
    if task == on.BEGIN:
        _begin(store, bare(words), len(words))
    elif task == on.PLAY:
        _play(store, notes, bare(words), len(words))
    elif task == on.ROUND:
        run_round(store, notes, True)
    elif task == on.TRACE:
        if words[2] != on.PAIR or not pair_refutes(store, notes, words[0], words[1]):
            probe(store, notes, words[0], words[1], words[2])
    else:
        return _deduce(store, notes, task == on.PROBE_ALL, until)
    return on.BROKEN if store[at.FAILED] else on.DONE


def _begin(store: Store, givens: Store, count: int) -> None:
    """`givens` is the numbers of some variables, and then their values."""
    for place in range(count // 2):
        value = givens[count // 2 + place]
        clip(store, at.REGISTERS + givens[place] * at.VARIABLE, value, value)
    for place in range(store[at.PRESET], store[at.OPEN]):
        x = store[place]
        record(store, x + at.BITS, store[x + at.BITS], store[x + at.BITS])  # so that its rivals hear of it


def _deduce(store: Store, notes: Store, one_pass: bool, until: int) -> int:
    while not store[at.FAILED]:
        if store[at.CLOCK] >= until:
            return on.PAUSED
        depth = notes[on.DEPTH]
        if depth == on.SINGLE:
            if not is_settled(store, notes):
                run_round(store, notes, True)
                notes[on.USES] += 1
            elif _is_solved(store, notes):
                return on.SOLVED
            else:
                _start_pass(notes, on.SHORT)
        elif (on.PAIR if depth == on.SHORT else depth) > notes[on.HIGHEST]:
            return on.STUCK
        elif not probe_all(store, notes, until):
            return on.PAUSED
        elif notes[on.FOUND_DEPTH] == on.SEARCH:
            _start_pass(notes, depth + 1)
        else:
            notes[on.DEPTH] = on.SINGLE
            notes[on.USES + notes[on.FOUND_DEPTH]] += 1
            if one_pass or notes[on.FOUND_DEPTH] > notes[on.HIGHEST]:
                return on.DONE
            _drop_refuted(store, notes)
    return on.BROKEN


def _start_pass(notes: Store, depth: int) -> None:
    notes[on.DEPTH], notes[on.CURSOR] = depth, on.REGISTERS
    notes[on.FOUND_DEPTH], notes[on.FOUND_TOP] = on.SEARCH, notes[on.ANSWERS_STOP]


def _drop_refuted(store: Store, notes: Store) -> None:
    store[at.RUNNING] = at.BY_SEARCH
    for found in range(notes[on.ANSWERS_STOP], notes[on.FOUND_TOP], on.REFUTATION):
        exclude(store, notes[found + on.SUPPOSED], notes[found + on.VALUE])


def _is_solved(store: Store, notes: Store) -> bool:
    place = on.REGISTERS
    while place < notes[on.ANSWERS_STOP] and size(store, notes[place]) == 1:
        place += 1
    return bool(place == notes[on.ANSWERS_STOP])


def _play(store: Store, notes: Store, script: Store, length: int) -> None:
    """Make these moves and no others. CONCLUDE takes back its supposition, and drops the value if that failed."""
    outer, mark, failed = store[at.LEVEL_START], store[at.TRAIL_TOP], 0
    for move in range(0, length, on.MOVE):
        kind, subject, detail = script[move + on.KIND], script[move + on.SUBJECT], script[move + on.DETAIL]
        if kind == on.RUN:
            while dequeue(store):
                pass
            enqueue(store, subject)
            run_next(store, notes)
        elif kind == on.STRIKE:
            strike(store, notes, subject, detail)
        elif kind == on.UNDO:
            go_back(store, notes, subject)
            store[at.LEVEL_START] = subject
        elif kind == on.SUPPOSE:
            outer, mark, failed = store[at.LEVEL_START], store[at.TRAIL_TOP], store[at.FAILED]
            suppose(store, subject, detail)
        else:
            refuted = kind == on.DROP or store[at.FAILED] != 0
            if kind == on.CONCLUDE:
                go_back(store, notes, mark)
                store[at.LEVEL_START], store[at.FAILED] = outer, failed
            if refuted:
                store[at.RUNNING] = at.BY_SEARCH
                exclude(store, subject, detail)
