"""The judges of the global constraints on lines of values: all-different, table, automaton and the like."""

from collections import Counter

import numpy as np

from puzzlekit.model.blocks import Flags, Ints
from puzzlekit.model.constraints.all_different import AllDifferent
from puzzlekit.model.constraints.automaton import Automaton
from puzzlekit.model.constraints.predicate import Predicate
from puzzlekit.model.constraints.runs_total import ARMS, RunsTotal
from puzzlekit.model.constraints.table import Table
from puzzlekit.model.evaluator.registry import Line, at_fault, may_hold, may_hold_rows


@may_hold_rows.register
def _no_repeats(node: AllDifferent, low: Ints, high: Ints | None) -> Flags:
    counted = node.operand._present
    if high is not None:
        counted = low == high if counted is None else counted & (low == high)
    if counted is not None:  # what does not count gets a value of its own, above all the others
        kind = object if max(-node.operand._low, node.operand._high) >= 2**62 else np.int64
        low = np.where(counted, low, np.arange(low.shape[-1]).astype(kind) + (node.operand._high + 1))
    ordered = np.sort(low, axis=-1)
    return np.asarray((ordered[..., 1:] != ordered[..., :-1]).all(axis=-1))


@at_fault.register
def _repeated(node: AllDifferent, low: Line, high: Line) -> list[int]:
    decided = {place: least for place, (least, most) in enumerate(zip(low, high, strict=True)) if least == most}
    times = Counter(decided.values())
    return [place for place, value in decided.items() if times[value] > 1]


@may_hold.register
def _some_case_fits(node: Table, low: Line, high: Line) -> bool:
    return bool(((node.allowed >= low) & (node.allowed <= high)).all(axis=1).any())


@may_hold_rows.register
def _total_within_reach(node: RunsTotal, low: Ints, high: Ints | None) -> Flags:
    def seen(rows: Ints) -> Ints:
        arms = rows[..., :-1].reshape(*rows.shape[:-1], ARMS, rows.shape[-1] // ARMS)
        return np.asarray(np.logical_and.accumulate(arms, axis=-1).sum(axis=(-2, -1)))

    return np.asarray((seen(low) <= low[..., -1]) & (low[..., -1] <= seen(low if high is None else high)))


@may_hold.register
def _undecided_or_true(node: Predicate, low: Line, high: Line) -> bool:
    return low != high or node.holds(*low)


@may_hold.register
def _may_accept(node: Automaton, low: Line, high: Line) -> bool:
    machine = node.machine
    following, states = machine.following.tolist(), {0}
    if low == high:  # one path, which is several times quicker to walk
        state, columns = 0, {symbol: column for column, symbol in enumerate(machine.symbols)}
        for value in low:
            if value not in columns or (state := following[state][columns[value]]) < 0:
                return False
        return bool(machine.accepting[state])
    for least, most in zip(low, high, strict=True):
        readable = [column for column, symbol in enumerate(machine.symbols) if least <= symbol <= most]
        states = {following[state][column] for state in states for column in readable} - {-1}
    return any(machine.accepting[state] for state in states)
