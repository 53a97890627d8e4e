"""Merge rules that were stated one at a time, in a loop, into the array that they could have been.

Lowering costs a few NumPy calls for each node, whatever its size, so a thousand rules of the same form are far
cheaper as one array with a thousand entries.
"""

import copy
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np

from puzzlekit.model import nodes, shapes
from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.all_different import AllDifferent
from puzzlekit.model.expr import Expr
from puzzlekit.model.rules import Rule

FEWEST = 32
"""Fewer rules of one form than this are not worth merging."""
LARGEST = 64
"""A node with more entries than this already pays for its NumPy calls."""


def merged(rules: Sequence[Rule]) -> Iterator[tuple[Expr, Ints | range]]:
    """Conditions that together say what the rules say, each with the rule member of each of its entries."""
    merger, groups = _Merger(), dict[int, list[Rule]]()
    forms = [merger.form(rule.condition) if len(rules) >= FEWEST else 0 for rule in rules]
    for rule, form in zip(rules, forms, strict=True):
        groups.setdefault(form, []).append(rule)
    for rule, form in zip(rules, forms, strict=True):
        if len(group := groups[form]) < FEWEST:
            yield rule.condition, range(rule.start, rule.stop)
        elif rule is group[0]:
            members = np.array([each.start for each in group])[:, None] + np.arange(rule.condition.size)
            yield merger.stacked([each.condition for each in group]), members.ravel()


class _Merger:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._forms: dict[int, int] = {}
        self._stacked: dict[tuple[int, ...], Expr] = {}

    def form(self, expr: Expr) -> int:
        """A number that two expressions share if they differ only in their constants and variables."""
        if (form := self._forms.get(id(expr))) is None:
            form = self._forms[id(expr)] = self._numbers.setdefault(self._key(expr), len(self._numbers))
        return form

    def _key(self, expr: Expr) -> Hashable:
        if expr._present is not None or (expr.shape and expr.size > LARGEST):
            return id(expr)
        kind: Hashable
        if type(expr) is nodes.Variables:
            kind = expr.block
        elif type(expr) is nodes.Constant:
            kind = "constant"
        else:
            kind = self._structure(expr)
        return kind, expr.shape, expr._low >= 0 and expr._high <= 1

    def _structure(self, expr: Expr) -> Hashable:
        if type(expr) is nodes.Apply:
            key = expr.op, *map(self.form, expr.operands)
            if expr.op in ("//", "%", "**"):  # bounds that covered several divisors might take in 0
                return key, *((each._low, each._high) for each in expr.operands[expr.op != "**" :])
            return key
        if type(expr) is nodes.Take:
            return "take", self.form(expr.operand)
        if type(expr) is nodes.Join:
            return "join", *map(self.form, expr.operands)
        if type(expr) is nodes.Reduce:
            return "reduce", expr.op, expr.neutral, self.form(expr.operand)
        if type(expr) is AllDifferent:
            return "all different", self.form(expr.operand)
        return id(expr)  # any other node is alike only to itself

    def stacked(self, exprs: list[Expr]) -> Expr:
        """Expressions of one form, along a new first axis."""
        if type(exprs[0]) is nodes.Constant and not exprs[0].shape:
            return nodes.Constant(np.array([each._low for each in exprs], _dtype(exprs)))
        identities = tuple(map(id, exprs))
        if identities not in self._stacked:
            distinct, places = self._distinct(exprs)
            whole = self._node(distinct) if len(distinct) > 1 else distinct[0]
            if whole is distinct[0] or len(distinct) < len(exprs):
                whole = shapes.take(whole, np.arange(whole.size).reshape(len(distinct), *exprs[0].shape)[places])
            self._stacked[identities] = whole
        return self._stacked[identities]

    def _distinct(self, exprs: list[Expr]) -> tuple[list[Expr], Ints]:
        """The different expressions, and the place of each among them. A part that rules share is lowered once."""
        distinct = {id(each): each for each in exprs}
        if len(distinct) == len(exprs):
            return exprs, np.arange(len(exprs))
        place = dict(zip(distinct, range(len(distinct)), strict=True))
        return list(distinct.values()), np.array([place[id(each)] for each in exprs])

    def _node(self, exprs: list[Any]) -> Expr:
        first, count = exprs[0], len(exprs)
        node: Expr
        if isinstance(first, nodes.Variables):
            whole = np.arange(first.size).reshape(first.shape)
            offsets = np.array([whole if each.offsets is None else each.offsets for each in exprs], np.int64)
            node = nodes.Variables(first._origin, first.block, offsets.shape, offsets)
        elif isinstance(first, nodes.Constant):
            values: Ints = np.array([each.values.tolist() for each in exprs], _dtype(exprs))
            node = nodes.Constant(values.reshape(count, *first.shape))
        elif isinstance(first, nodes.Take):
            operands, places = self._distinct([each.operand for each in exprs])
            starts = places.reshape(count, *(1,) * len(first.shape)) * first.operand.size
            source = self.stacked(operands) if len(operands) > 1 else first.operand
            node = nodes.Take(source, np.array([each.index for each in exprs]) + starts, None)
        elif isinstance(first, nodes.Join):
            parts = [self.stacked(list(column)) for column in zip(*(each.operands for each in exprs), strict=True)]
            starts = np.cumsum([0, *(part.size for part in parts)])
            index = [
                start + np.arange(part.size).reshape(count, part.size // count)
                for part, start in zip(parts, starts, strict=False)
            ]
            node = nodes.Take(nodes.Join(parts), np.concatenate(index, axis=1), None)
        elif isinstance(first, nodes.Apply):
            node = copy.copy(first)
            columns = zip(*(each.operands for each in exprs), strict=True)
            node.operands = tuple(self._operand(list(column), len(first.shape)) for column in columns)
        else:
            node = copy.copy(first)
            node.operand = self.stacked([each.operand for each in exprs])
        node.shape = (count, *first.shape)
        # Bounds worked out afresh from the merged operands would be looser, and lose what `where` knows.
        node._low, node._high = min([each._low for each in exprs]), max([each._high for each in exprs])
        return node

    def _operand(self, exprs: list[Expr], rank: int) -> Expr:
        """One operand of merged operations that each have `rank` axes, shaped to broadcast with the others."""
        first = exprs[0]
        if type(first) is nodes.Constant and not first.shape and all(each._low == first._low for each in exprs):
            return first  # a modulus is recognised only as a single number
        return self.stacked(exprs).reshape(len(exprs), *(1,) * (rank - len(first.shape)), *first.shape)


def _dtype(constants: list[Expr]) -> type:
    return np.int64 if all(max(-each._low, each._high) < 2**62 for each in constants) else object
