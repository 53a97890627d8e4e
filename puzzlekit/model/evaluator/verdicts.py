"""What the rules say of an answer: that it is a solution, or which of them it breaks and where."""

from collections.abc import Collection, Mapping

import numpy as np

from puzzlekit.errors import InternalFault
from puzzlekit.linalg.matrices import listed
from puzzlekit.model import nodes, shapes
from puzzlekit.model.blocks import Block, Flags, Ints
from puzzlekit.model.constraints.base import Global, GlobalArray
from puzzlekit.model.constraints.linear_mod import LinearMod
from puzzlekit.model.evaluator.diagnoses import diagnosis
from puzzlekit.model.evaluator.registry import at_fault, at_fault_in
from puzzlekit.model.evaluator.scalars import ScalarEvaluation
from puzzlekit.model.evaluator.spans import Evaluation
from puzzlekit.model.expr import Expr
from puzzlekit.model.model import Model

FEW_SOLUTIONS = 4
"""Up to this many, Python's integers judge a single condition sooner than NumPy does."""


def verify(model: Model, solutions: Ints) -> None:
    """Raise `InternalFault` unless each row, a value for every variable, keeps the domains, givens and rules."""
    if solutions.ndim != 2 or solutions.shape[1] != model._size or solutions.dtype.kind not in "iu":
        raise InternalFault(f"a backend gave {solutions.dtype} of shape {solutions.shape} for {model._size} variables")
    for block in model._blocks:
        if not _within(block, solutions[:, block.start : block.stop]):
            raise InternalFault(f"a backend put a value in {block.name} that is outside its domain")
    if model._givens and (solutions[:, list(model._givens)] != list(model._givens.values())).any():
        raise InternalFault("a backend changed a given")
    evaluate = Evaluation(solutions)
    unsettled = model._rules
    if len(solutions) <= FEW_SOLUTIONS:
        doubted = {rule for row in solutions for rule in ScalarEvaluation(row).not_met(model._rules)}
        unsettled = [rule for rule in model._rules if rule in doubted]
    for rule in unsettled:
        met = evaluate(rule.condition).low
        if np.count_nonzero(met) < met.size:
            failed = ((met == 0) & shapes.presence(rule.condition)).any(axis=0)
            for member in np.flatnonzero(failed)[:1]:
                raise InternalFault(f"a backend's solution breaks a rule: {rule.sentence(rule.start + int(member))}")


def _within(block: Block, values: Ints) -> bool:
    if block.domains is not None:
        columns = zip(range(block.start, block.stop), values.T.tolist(), strict=True)
        return all(value in block.values(variable) for variable, column in columns for value in set(column))
    if block.where is not None:
        if values[:, ~block.where].any():
            return False
        values = values[:, block.where]
    if not values.size:
        return True
    if isinstance(block.domain, tuple):
        return bool(np.isin(values, block.domain).all())
    low_is_safe = values.dtype.kind == "u" and block.domain[0] <= 0
    return int(values.max()) <= block.domain[-1] and (low_is_safe or int(values.min()) >= block.domain[0])


def objective_value(model: Model, solution: Ints) -> int:
    assert model._objective is not None
    return int(Evaluation(solution[None])(model._objective).low[0])


class Standing:
    """How the rules stand on a partial answer. Each expression is bounded once, however much is asked."""

    def __init__(self, model: Model, decided: Mapping[int, int], at_least: Collection[int] = ()) -> None:
        """The decided variables that are in `at_least` may still grow."""
        meanings = model._meanings
        self._needs = {block: meanings[block.name].needs() for block in model._blocks if block.name in meanings}
        self._model, self._plain = model, _partial(model, decided, at_least, {})
        self._evaluate = _partial(model, decided, at_least, self._needs) if meanings else self._plain

    def broken(self) -> list[int]:
        """The rule members that no way of filling in the other variables can mend, as far as their bounds show."""
        members, meanings = self._members_with(self._evaluate, 0, 0), self._model._meanings.values()
        # One misplaced piece breaks a tie at each of its cells, which says less than the piece's own rule does.
        return [each for each in members if not any(each in meaning.ties for meaning in meanings)] or members

    def met(self) -> list[int]:
        """The rule members that hold however the other variables are filled in."""
        return self._members_with(self._plain, 1, 1)

    def open(self) -> list[int]:
        """The rule members that are neither surely met nor surely broken."""
        broken = self._members_with(self._evaluate, 0, 0) if self._needs else []
        return sorted(set(self._members_with(self._plain, 0, 1)).difference(broken))

    def diagnosis(self, member: int) -> str | None:
        """What is wrong with a broken member, as a clause, if more can be said than which variables are at fault."""
        rule = self._model._rule_of(member)

        def span(expr: Expr) -> tuple[Ints, Ints]:
            low, high = (np.broadcast_to(values[0], expr.shape).ravel() for values in self._evaluate(expr))
            return low, high

        entry = member - rule.start
        return None if span(rule.condition)[1][entry] else diagnosis(rule.condition, entry, span, rule.sentence(member))

    def culprits(self, member: int) -> list[int]:
        """The variables to point at when a member is broken: those that its judge blames, or else its whole scope."""
        rule = self._model._rule_of(member)
        if isinstance(node := rule.condition, GlobalArray):
            ends = (values.ravel().tolist() for values in self._evaluate(node.operand))
            return sorted(_scope(node.operand, np.array(at_fault_in(node, member - rule.start, *ends)), {}))
        if isinstance(node, Global):
            row = _rows(node.operand, np.array([member - rule.start]))
            places = at_fault(node, *(values.ravel()[row].tolist() for values in self._evaluate(node.operand)))
            if places is not None:
                return sorted(_scope(node.operand, row[places], {}))
        found = scope(self._model, member)
        if any(self._model._block_of(variable).is_answer for variable in found):
            return found
        # A rule on helpers alone is about the answers that those stand for.
        flags = np.array(found, np.int64)
        for block, needs in self._needs.items():
            found += _scope(needs, flags[(flags >= block.start) & (flags < block.stop)] - block.start, {})
        return sorted(found)

    def _members_with(self, evaluate: Evaluation, least: int, most: int) -> list[int]:
        members = []
        for rule in self._model._rules:
            low, high = evaluate(rule.condition)
            matching = (low[0] == least) & (high[0] == most) & shapes.presence(rule.condition)
            members += (np.flatnonzero(matching) + rule.start).tolist()
        return members


def _partial(
    model: Model, decided: Mapping[int, int], at_least: Collection[int], needs: Mapping[Block, Expr]
) -> Evaluation:
    bounds = np.zeros((2, 1, model._size), np.int64)
    for block in model._blocks:
        bounds[:, 0, block.start : block.stop] = block.bounds()
    greatest = bounds[1, 0, list(at_least)]
    bounds[:, 0, list(decided)] = list(decided.values())
    bounds[1, 0, list(at_least)] = greatest
    for block, condition in needs.items():
        bounds[1, 0, block.start : block.stop] &= Evaluation(*bounds)(condition).high[0].astype(np.int64)
    return Evaluation(*bounds)


def scope(model: Model, member: int) -> list[int]:
    """The variables that one member of a rule is about."""
    rule = model._rule_of(member)
    return sorted(_scope(rule.condition, np.array([member - rule.start]), {}))


def _scope(expr: Expr, picked: Ints, seen: dict[int, set[int]]) -> set[int]:
    """`seen` has the entries already visited, without which shared parts would take exponential time."""
    visited = seen.setdefault(id(expr), set())
    picked = np.array(sorted(set(picked.tolist()) - visited), dtype=np.int64)
    visited.update(picked.tolist())
    if isinstance(expr, nodes.Variables):
        return set(expr.ids.ravel()[picked].tolist())
    parts = _sources(expr, picked) if len(picked) else []
    return set().union(*(_scope(part, entries, seen) for part, entries in parts))


def _sources(expr: Expr, picked: Ints) -> list[tuple[Expr, Ints]]:
    """The entries of each operand that the picked entries of `expr` are made from."""
    match expr:
        case nodes.Apply():
            spread = [np.broadcast_to(shapes.positions(each), expr.shape) for each in expr.operands]
            return [(each, index.ravel()[picked]) for each, index in zip(expr.operands, spread, strict=True)]
        case nodes.Take():
            return [(expr.operand, expr.index.ravel()[picked])]
        case nodes.Join():
            starts = np.cumsum([0, *(each.size for each in expr.operands)])
            parts = zip(expr.operands, starts, starts[1:], strict=False)
            return [(each, picked[(picked >= start) & (picked < stop)] - start) for each, start, stop in parts]
        case nodes.Element():
            return [(expr.index, picked), (expr.options, np.arange(expr.options.size))]
        case GlobalArray():
            return [(expr.operand, np.arange(expr.operand.size))]
        case nodes.Reduce() | Global():
            return [(expr.operand, _rows(expr.operand, picked))]
        case LinearMod():
            entries = listed(expr.matrix)
            return [(expr.operand, entries.cols[np.isin(entries.rows, picked)])]
        case nodes.Constant():
            return []
    raise InternalFault(f"the evaluator has no case for {type(expr).__name__}")


def _rows(operand: Expr, picked: Ints) -> Ints:
    entries = (picked[:, None] * operand.shape[-1] + np.arange(operand.shape[-1])).ravel()
    present: Flags = shapes.presence(operand).ravel()[entries]
    return np.asarray(entries[present])
