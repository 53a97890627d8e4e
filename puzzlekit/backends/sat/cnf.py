"""A formula in conjunctive normal form. A literal is a variable's number, with a minus sign for its negation."""

import math
from collections import defaultdict
from typing import TypeAlias

import numpy as np

from puzzlekit import limits
from puzzlekit.backends.sat.grouping import by_length
from puzzlekit.deadline import Deadline
from puzzlekit.errors import Unsupported
from puzzlekit.model.blocks import Ints

TRUE, FALSE = 1, -1
"""Constants are literals like any other, so encoders need no special cases. They are folded away before solving."""

Literals: TypeAlias = Ints | int
_BLOCK = 1 << 18
"""Literals handled between two looks at the deadline."""
VARIABLE_COST = 5
"""A variable takes about as much of the solver's memory as so many literals."""


class Cnf:
    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.variables = 1
        self._size = 0
        self._arrays: dict[int, list[Ints]] = defaultdict(list)
        self._singles: dict[int, list[int]] = defaultdict(list)

    def expect(self, literals: int) -> None:
        """Refuse now, before anything is allocated, if so many more literals would be too many."""
        self.deadline.check()
        if self._size + literals > limits.SAT_LITERALS:
            raise Unsupported(f"its clauses would have more than the limit of {limits.SAT_LITERALS:,} literals")

    def fresh(self, *shape: int) -> Ints:
        """An array of new variables."""
        count = math.prod(shape)
        self._grow(count * VARIABLE_COST)
        self.variables += count
        return np.arange(self.variables - count + 1, self.variables + 1, dtype=np.int32).reshape(shape)

    def variable(self) -> int:
        self._size += VARIABLE_COST
        self.variables += 1
        return self.variables

    def clause(self, *literals: int) -> None:
        self._grow(len(literals))
        self._singles[len(literals) or 1] += literals or [FALSE]

    def add(self, *literals: Literals) -> None:
        """A clause for each entry of the arrays, which are broadcast together."""
        used = [each for each in literals if not _all_false(each)] or [FALSE]
        shape = np.broadcast(*literals).shape
        self._grow(len(used) * math.prod(shape))
        block = np.empty((len(used), *shape), np.int32)
        for place, each in enumerate(used):
            block[place] = each
        self._arrays[len(used)].append(block.reshape(len(used), -1))

    def add_any(self, options: Ints, when: Literals = TRUE) -> None:
        """Where `when` holds, so does one of the options, which run along the last axis."""
        width = options.shape[-1] + 1
        self._grow(width * math.prod(options.shape[:-1]))
        block = np.empty((*options.shape[:-1], width), np.int32)
        block[..., 0], block[..., 1:] = -when, options
        self._arrays[width].append(block.reshape(-1, width).T)

    def add_supports(self, groups: Ints, options: Ints, when: Ints, also: Literals = TRUE) -> None:
        """Where `when[g]` and `also[g]` hold, so does one of the options in group g."""
        others = np.broadcast_to(also, when.shape)
        for chosen, listed in by_length(groups, options, len(when)):
            self.add_any(listed if also is TRUE else np.column_stack([listed, -others[chosen]]), when[chosen])

    def blocks(self) -> list[Ints]:
        """All the clauses, as the columns of matrices of a bounded size."""
        blocks = []
        for width in sorted({*self._arrays, *self._singles}):
            self.deadline.check()
            singles = np.array(self._singles.pop(width, []), np.int32).reshape(-1, width).T
            joined = np.concatenate([*self._arrays.pop(width, []), singles], axis=1)
            step = _BLOCK // width + 1
            blocks += [joined[:, start : start + step].copy() for start in range(0, joined.shape[1], step)]
        return blocks

    def _grow(self, literals: int) -> None:
        self.expect(literals)
        self._size += literals


def _all_false(literals: Literals) -> bool:
    if isinstance(literals, int):
        return literals == FALSE
    return bool(literals.size and literals.flat[0] == FALSE and (literals == FALSE).all())
