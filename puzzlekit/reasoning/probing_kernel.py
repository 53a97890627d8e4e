"""The kernel behind hints and grades. It propagates single rules, probes, and plays proofs again."""

import numpy as np

from puzzlekit.backends.engine import operations as engine
from puzzlekit.backends.engine.operations import Store
from puzzlekit.kernels import kernel
from puzzlekit.kernels.primitives import as_pointer

from . import probing_layout as on
from .probing import pair_refutes, probe, probe_all
from .propagation_rounds import go_back, is_settled, run_round, survey

BUILDS_ON = ("puzzlekit.backends.engine",)


@kernel(example=lambda: (*[np.zeros(1, np.int64)] * 3, 0, 0), rare=engine.PIECE_PROPAGATORS)
def run_task(memory: Store, workspace: Store, arguments: Store, task: int, until: int) -> int:
    """Do a task, or as much of it as fits before the tick `until`. The methods of `State` describe the tasks."""
    store, work, words = as_pointer(memory), as_pointer(workspace), as_pointer(arguments)
    if task == on.BEGIN:
        work[on.ANSWERS_SEEN] = work[on.OTHERS_SEEN] = engine.now(store)
        engine.begin(store, words, len(arguments) // 2)
    elif task == on.PLAY:
        _play(store, work, words, len(arguments))
    elif task == on.SURVEY:
        for place in range(len(arguments)):
            engine.enqueue(store, words[place])
        survey(store, work)
    elif task == on.TRACE:
        variable, value, depth = words[0], words[1], words[2]
        if depth != on.PAIR or not pair_refutes(store, work, variable, value):
            probe(store, work, variable, value, on.MOST_ROUNDS[depth])
    elif task == on.SETTLE:
        return _settle(store, work, until)
    elif not probe_all(store, work, until):
        return on.PAUSED
    return on.BROKEN if engine.failed(store) else on.DONE


def _settle(store: Store, work: Store, until: int) -> int:
    while not engine.failed(store):
        if is_settled(store, work):
            return on.SOLVED if _is_solved(store, work) else on.STUCK
        if engine.ticks(store) >= until:
            return on.PAUSED
        run_round(store, work, True)
        work[on.ROUNDS] += 1
    return on.BROKEN


def _is_solved(store: Store, work: Store) -> bool:
    place: int = work[on.ANSWERS]
    stop: int = work[on.ANSWERS_STOP]
    while place < stop and engine.is_fixed(store, work[place]):
        place += 1
    return place == stop


def _play(store: Store, work: Store, script: Store, length: int) -> None:
    """Make the moves of a script and no others. Suppositions do not nest."""
    supposed = 0
    is_due = True
    for move in range(0, length, on.MOVE):
        kind, first, second = script[move], script[move + 1], script[move + 2]
        if kind == on.UNLESS:
            base, bits = engine.candidates(store, first)
            is_due = is_due and not (0 <= second - base < engine.LISTED_VALUES and bits >> second - base & 1)
        elif kind == on.END or not is_due:
            is_due = kind == on.END
        elif kind == on.RUN:
            engine.propagate(store, first)
        elif kind == on.RUN_FOR:
            engine.propagate_for(store, first, second)
        elif kind == on.ASSUME:
            engine.assume(store, first, second)
        elif kind == on.STRIKE:
            engine.strike(store, first, second)
        elif kind == on.REMOVE:
            engine.remove(store, first, second)
        elif kind == on.SUPPOSE:
            supposed = engine.checkpoint(store)
            engine.assume(store, first, second)
        elif kind == on.CONCLUDE:
            refuted = engine.failed(store)
            go_back(store, work, supposed)
            if refuted:
                engine.remove(store, first, second)
        else:
            go_back(store, work, first)
            engine.checkpoint(store)
