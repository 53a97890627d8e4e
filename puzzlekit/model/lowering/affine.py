"""Arrays of linear forms, which is what most expressions are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from puzzlekit.model.blocks import Ints

SAFE = 2**62
"""Below this, sums of two values still fit in 64 bits."""
_FEW_TERMS = 32
"""Up to this many, a loop is quicker than the calls that NumPy needs."""


@dataclass(frozen=True, eq=False)
class Affine:
    """For each row, Σ coefficient × variable + constant. A coefficient of 0 is padding."""

    variables: Ints
    coefficients: Ints
    constants: Ints
    reach: int
    """No coefficient, constant or partial sum is larger in size. From SAFE up, the arrays hold Python integers."""

    @classmethod
    def of_constants(cls, values: Ints, reach: int) -> "Affine":
        none = np.zeros((len(values), 0), np.int64)
        return cls(none, none, values, max(reach, 1))._held()

    @classmethod
    def of_variables(cls, ids: Ints, reach: int) -> "Affine":
        zeros = np.zeros(len(ids), np.int64)
        return cls(ids[:, None], zeros[:, None] + 1, zeros, max(reach, 1))._held()

    def __len__(self) -> int:
        return len(self.constants)

    @property
    def is_constant(self) -> bool:
        return not self.variables.shape[1]

    def widened(self, reach: int) -> "Affine":
        """The same forms, in arrays that can hold values up to `reach`."""
        return Affine(self.variables, self.coefficients, self.constants, max(reach, self.reach, 1))._held()

    def _held(self) -> "Affine":
        if self.reach < SAFE:
            return self
        return Affine(self.variables, self.coefficients.astype(object), self.constants.astype(object), self.reach)

    def __getitem__(self, rows: Ints | slice) -> "Affine":
        return Affine(self.variables[rows], self.coefficients[rows], self.constants[rows], self.reach)

    def times(self, factors: Ints, reach: int) -> "Affine":
        wide = self.widened(self.reach * reach)
        factors = factors.astype(wide.constants.dtype)
        return Affine(wide.variables, wide.coefficients * factors[:, None], wide.constants * factors, wide.reach)

    def __neg__(self) -> "Affine":
        return Affine(self.variables, -self.coefficients, -self.constants, self.reach)

    def __add__(self, amount: int) -> "Affine":
        wide = self.widened(self.reach + abs(amount))
        return Affine(wide.variables, wide.coefficients, wide.constants + amount, wide.reach)

    def __sub__(self, other: "Affine") -> "Affine":
        return total([self, -other])

    def padded(self, present: Ints, value: int) -> "Affine":
        """Put `value` in the rows that are not present."""
        wide = self.widened(abs(value))
        constants = np.where(present, wide.constants, np.array(value, wide.constants.dtype))
        return Affine(wide.variables, wide.coefficients * present[:, None], constants, wide.reach)

    def summed(self, count: int, length: int) -> "Affine":
        """Add up each of `count` runs of `length` rows."""
        wide = self.widened(self.reach * length)
        shape = (count, length * self.variables.shape[1])
        constants = wide.constants.reshape(count, length).sum(axis=1)
        return Affine(wide.variables.reshape(shape), wide.coefficients.reshape(shape), constants, wide.reach)

    def tidy(self, bounds: Ints) -> "Affine":
        """Fold in variables that have one value, merge repeated ones, and put the padding last, as -1."""
        if self.reach < SAFE and len(self) * (self.variables.shape[1] + 2) <= _FEW_TERMS:
            return self._tidy_few(bounds)
        variables, coefficients, constants = self.variables, self.coefficients, self.constants
        low, high = bounds[0].take(variables), bounds[1].take(variables)
        if (fixed := (low == high) & (coefficients != 0)).any():
            constants = constants + (coefficients * fixed * low).sum(axis=1).astype(constants.dtype)
            coefficients = coefficients * ~fixed
        variables, coefficients = _in_order(variables, coefficients)
        repeated = (variables[:, 1:] == variables[:, :-1]) & (variables[:, 1:] >= 0)
        if repeated.any():
            firsts = np.flatnonzero(np.pad(~repeated, ((0, 0), (1, 0)), constant_values=True))
            merged = np.zeros(coefficients.size, coefficients.dtype)
            merged[firsts] = np.add.reduceat(coefficients.ravel(), firsts)
            variables, coefficients = _in_order(variables, merged.reshape(variables.shape))
        if self.reach < SAFE:
            return Affine(variables, coefficients, constants, self.reach)
        sizes = np.maximum(abs(bounds[:, variables]).max(axis=0), 1)
        reach = int(((abs(coefficients) * sizes).sum(axis=1) + abs(constants)).max(initial=1))
        kind = np.int64 if reach < SAFE else object
        return Affine(variables, coefficients.astype(kind), constants.astype(kind), reach)

    def _tidy_few(self, bounds: Ints) -> "Affine":
        rows, constants = [], self.constants.tolist()
        lines = zip(
            self.variables.tolist(), self.coefficients.tolist(), *bounds[:, self.variables].tolist(), strict=True
        )
        for row, line in enumerate(lines):
            terms: dict[int, int] = {}
            for variable, coefficient, low, high in zip(*line, strict=True):
                if low == high:
                    constants[row] += coefficient * low
                else:
                    terms[variable] = terms.get(variable, 0) + coefficient
            rows.append(sorted([term for term in terms.items() if term[1]]))
        width = max(map(len, rows), default=0)
        table = np.array([row + [(-1, 0)] * (width - len(row)) for row in rows], np.int64).reshape(len(rows), width, 2)
        return Affine(table[..., 0], table[..., 1], np.array(constants, np.int64), self.reach)

    def extremes(self, bounds: Ints) -> Ints:
        """The least (row 0) and the greatest (row 1) value of each form."""
        ends = bounds[:, self.variables] * self.coefficients
        return np.array([ends.min(axis=0).sum(axis=1) + self.constants, ends.max(axis=0).sum(axis=1) + self.constants])


def _in_order(variables: Ints, coefficients: Ints) -> tuple[Ints, Ints]:
    used = coefficients != 0
    if variables.shape[1] <= 1 and used.all():
        return variables, coefficients
    order = np.argsort(np.where(used, variables, SAFE), axis=1)[:, : used.sum(axis=1).max(initial=0)]
    flat = order + np.arange(len(variables))[:, None] * variables.shape[1]
    return np.where(used, variables, -1).take(flat), coefficients.take(flat)


def total(forms: Sequence[Affine]) -> Affine:
    """Add forms row by row."""
    reach = sum(form.reach for form in forms)
    if reach >= SAFE:
        forms = [form.widened(reach) for form in forms]
    return Affine(
        np.concatenate([form.variables for form in forms], axis=1),
        np.concatenate([form.coefficients for form in forms], axis=1),
        sum((form.constants for form in forms[1:]), forms[0].constants),
        reach,
    )


def end_to_end(forms: Sequence[Affine]) -> Affine:
    """All the rows of all the forms."""
    constants = np.concatenate([form.constants for form in forms])
    shape = len(constants), max(form.variables.shape[1] for form in forms)
    variables, coefficients, row = np.full(shape, -1), np.zeros(shape, constants.dtype), 0
    for form in forms:
        place = np.s_[row : row + len(form), : form.variables.shape[1]]
        variables[place], coefficients[place], row = form.variables, form.coefficients, row + len(form)
    return Affine(variables, coefficients, constants, max(form.reach for form in forms))
