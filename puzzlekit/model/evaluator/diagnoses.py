"""What is wrong with an answer that breaks a rule, as a clause such as "there are two loops" or "it has 3"."""

from collections import Counter
from collections.abc import Callable
from functools import singledispatch
from itertools import groupby

import numpy as np

from puzzlekit.model import nodes, shapes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.all_different import AllDifferent
from puzzlekit.model.constraints.automaton import Automaton
from puzzlekit.model.constraints.base import Global, GlobalArray
from puzzlekit.model.constraints.connected import Connected
from puzzlekit.model.constraints.cycles import Acyclic, SingleCycle
from puzzlekit.model.constraints.distinct_sum import DistinctSumMachine
from puzzlekit.model.constraints.joins_alike import JoinsAlike
from puzzlekit.model.constraints.loop import Loop
from puzzlekit.model.constraints.piece_rules import OneEach, PieceSizes
from puzzlekit.model.constraints.runs_total import RunsTotal
from puzzlekit.model.evaluator.cycles import pieces_of
from puzzlekit.model.expr import Expr

WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

Span = Callable[[Expr], tuple[Ints, Ints]]
"""It gives the least and the greatest value of each entry of an expression, flat."""


def diagnosis(condition: Expr, entry: int, span: Span, sentence: str) -> str | None:
    """For one entry of a rule's condition, whose words are the `sentence`."""
    if isinstance(condition, nodes.Apply) and condition.op == "min":  # several conditions joined by &
        parts = [each for each in condition.operands if each.shape == condition.shape and not span(each)[1][entry]]
        return diagnosis(parts[0], entry, span, sentence) if parts else None
    if not isinstance(condition, Global):
        return _miscount(condition, entry, span, sentence)
    (low, high), width = span(condition.operand), condition.operand.shape[-1]
    if isinstance(condition, GlobalArray):
        return _wrong_size(condition, entry, low, high) if type(condition) is PieceSizes else None
    row = np.arange(entry * width, (entry + 1) * width)
    row = row[shapes.presence(condition.operand).ravel()[row]]
    return _wrong(condition, low[row], high[row])


def _miscount(condition: Expr, entry: int, span: Span, sentence: str) -> str | None:
    """A sum is compared with a number. What it comes to means something only if the sentence has that number."""
    if not (isinstance(condition, nodes.Apply) and condition.op in ("==", "<=", "<") and len(condition.operands) == 2):
        return None
    for total, target in (condition.operands, condition.operands[::-1]):
        if isinstance(total, nodes.Reduce | nodes.Apply) and total.op == "+" and target._origin is None:
            low, high, wanted = (
                int(np.broadcast_to(values.reshape(each.shape), condition.shape).ravel()[entry])
                for each, values in ((total, span(total)[0]), (total, span(total)[1]), (target, span(target)[0]))
            )
            if {str(wanted), _in_words(wanted)}.isdisjoint(sentence.replace(",", " ").split()):
                return None
            is_count = _is_count(total)
            if low < high and low <= wanted <= high:
                return None
            if low < high and high < wanted:
                return f"there is room for only {high}" if is_count else f"it can come to at most {high}"
            amount = f"has {low or 'none'}" if is_count else f"comes to {low}"
            return f"it {amount}{' already' * (low < high)}"
    return None


def _is_count(total: Expr) -> bool:
    """Whether all that it adds up is conditions, by sum() or by +."""
    if isinstance(total, nodes.Reduce | nodes.Apply) and total.op == "+":
        return all(map(_is_count, total.operands if isinstance(total, nodes.Apply) else [total.operand]))
    return nodes.is_condition(total)


@singledispatch
def _wrong(node: Global, low: Ints, high: Ints) -> str | None:
    return None


@_wrong.register
def _repeat(node: AllDifferent, low: Ints, high: Ints) -> str | None:
    return _repeated(node.operand, low[low == high])


def _repeated(operand: Expr, values: Ints) -> str | None:
    is_plain = isinstance(operand, nodes.Variables) and not operand.block.names
    for value, times in Counter(values.tolist()).most_common(1) if is_plain else ():
        if times > 1:
            return f"{value} comes {'twice' if times == 2 else f'{_in_words(times)} times'}"
    return None


@_wrong.register
def _unaccepted(node: Automaton, low: Ints, high: Ints) -> str | None:
    if isinstance(node.machine, DistinctSumMachine):
        return _repeated(node.operand, low[low == high]) or (
            f"it comes to {low.sum()}" if (low == high).all() else None
        )
    if tuple(node.machine.symbols) != (0, 1) or (low != high).any():
        return None
    runs = [str(len(list(run))) for value, run in groupby(low.tolist()) if value]
    return f"it has {'runs' if runs[1:] else 'one run'} of {', '.join(runs)}" if runs else "it has none"


@_wrong.register
def _not_one_loop(node: Loop | SingleCycle, low: Ints, high: Ints) -> str:
    count, drawn = int(node.edges.max(initial=0)) + 1, node.edges[low != 0]
    degree, room = (np.bincount(each.ravel(), minlength=count) for each in (drawn, node.edges[high != 0]))
    if not len(drawn):
        return "there is no line"
    if (degree > 2).any() or ((degree == 1) & (room == 1)).any():
        return "a line branches" if (degree > 2).any() else "a line has a loose end"
    piece = pieces_of(count, drawn.tolist())
    loops = len(set(piece[degree > 0].tolist()) - set(piece[degree == 1].tolist()))
    if loops > 1:
        return f"there are {_in_words(loops)} loops"
    return "a loop is closed and leaves other lines out" if loops else "some lines are cut off from the others"


@_wrong.register
def _wrong_view(node: RunsTotal, low: Ints, high: Ints) -> str:
    seen = np.logical_and.accumulate(low[:-1].reshape(4, -1), axis=1).sum()
    return "it sees too many" if seen > low[-1] else "it sees too few"


@_wrong.register
def _cycle(node: Acyclic, low: Ints, high: Ints) -> str:
    return "there is one"


@_wrong.register
def _strangers(node: JoinsAlike, low: Ints, high: Ints) -> str:
    return "one joins two ends that differ"


@_wrong.register
def _parts(node: Connected, low: Ints, high: Ints) -> str:
    count = len(low) - len(node.edges)
    parts = set(_pieces(node.edges, high, count)[low[:count] != 0].tolist())
    return f"there are {_in_words(len(parts))} separate parts"


@_wrong.register
def _not_one_each(node: OneEach, low: Ints, high: Ints) -> str | None:
    count, edges = node.graph.count, node.graph.edges
    if len(set(_pieces(edges, low, count)[node.anchors].tolist())) < len(node.anchors):
        return "two of them are in one piece"
    reach = _pieces(edges, high, count)
    return "a piece has none" if set(reach[low[:count] != 0].tolist()) - set(reach[node.anchors].tolist()) else None


def _wrong_size(node: PieceSizes, entry: int, low: Ints, high: Ints) -> str:
    count, anchor = node.graph.count, node.anchors[entry]
    least, most = (
        int(ends[anchor] and (pieces == pieces[anchor]).sum())
        for ends in (low, high)
        for pieces in [_pieces(node.graph.edges, ends, count)]
    )
    if least < most and least <= high[node.extra + entry]:
        return f"there is room for only {most}"
    return f"it has {least}{' already' * (least < most)}"


def _pieces(edges: Ints, row: Ints, count: int) -> Ints:
    """A label for each node of a row that has the nodes and then the links."""
    is_joined = (row[count : count + len(edges)] != 0) & (row[edges] != 0).all(axis=1)
    return pieces_of(count, edges[is_joined].tolist())


def _in_words(number: int) -> str:
    return WORDS[number] if 0 <= number < len(WORDS) else f"{number:,}"
