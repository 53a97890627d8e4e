"""Decode a SAT model into the values of variables, and give the literals that stand for certain values."""

import numpy as np

from puzzlekit.backends.sat.grouping import runs_of
from puzzlekit.backends.sat.integers import Integers
from puzzlekit.model.blocks import Flags, Ints

_DIRECT, _ORDER, _BITS = range(3)


class Decoder:
    """Reads each variable through one view, as its least value plus the weights of the true literals."""

    def __init__(self, integers: Integers, variables: Ints) -> None:
        wide, spans = integers.wide[variables], integers.span[variables]
        ordered = (integers.order[variables] > 0) & (integers.direct[variables] == 0)
        views = np.where(wide, _BITS, np.where((spans <= 1) | ordered, _ORDER, _DIRECT))
        bits = [integers.bits(variable) for variable in variables[wide].tolist()]
        self._lengths = spans + (views == _DIRECT)
        self._lengths[wide] = list(map(len, bits))
        self._starts = np.cumsum(self._lengths) - self._lengths
        self._low = integers.program.bounds[0, variables]
        if self._low.dtype == object and abs(integers.program.bounds[:, variables]).max(initial=0) < 2**62:
            self._low = self._low.astype(np.int64)
        integers.cnf.expect(int(self._lengths.sum()))
        self._owners, self._steps = runs_of(self._lengths)
        self._views = views[self._owners]

        ids, flag = variables[self._owners], spans[self._owners] == 1
        direct, order, binary = self._views == _DIRECT, (self._views == _ORDER) & ~flag, self._views == _BITS
        values = integers.low[ids] + self._steps
        self._literals = np.empty(len(ids), np.int64)
        self._literals[flag] = integers.flags(ids[flag])
        self._literals[direct] = integers.equals(ids[direct], values[direct])
        self._literals[order] = integers.at_least(ids[order], values[order] + 1)
        self._literals[binary] = [bit for each in bits for bit in each]
        self._weights = np.where(direct, self._steps, 1).astype(self._low.dtype)
        self._weights[binary] = [1 << step for step in self._steps[binary].tolist()]

    def values(self, model: Flags) -> Ints:
        values: Ints = self._low.copy()
        varying = self._lengths > 0
        values[varying] += np.add.reduceat(self._weights * model[self._literals], self._starts[varying])
        return values

    def literals_for(self, places: Ints, values: Ints) -> Ints:
        """Literals that are all true just when the variables at these places have these values, within their bounds."""
        owners, steps = runs_of(self._lengths[places])
        entries, above = self._starts[places][owners] + steps, (values - self._low[places])[owners]
        views = self._views[entries]
        digits = above >> np.where(views == _BITS, steps, 0) & 1
        true = np.where(views == _BITS, digits == 1, np.where(views == _DIRECT, steps == above, steps < above))
        telling = (views == _BITS) | (steps == above) | ((views == _ORDER) & (steps == above - 1))
        said: Ints = np.where(true, self._literals[entries], -self._literals[entries])[telling]
        return said
