"""Grow a program: add variables with their definitions, and constraints."""

from dataclasses import replace

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families
from puzzlekit.model.lowering.affine import SAFE, Affine
from puzzlekit.model.lowering.program import Program
from puzzlekit.model.lowering.semantics import OPERATORS
from puzzlekit.model.ranges import result_range


class Builder:
    """Starts from the variables and definitions of `program`, and none of its constraints."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.size = program.size
        self._bounds: Ints | None = None  # made on first use, since a huge linear model never needs them
        self._constants: dict[int, int] = {}
        self.definitions = list(program.definitions)
        self.constraints: list[families.Constraint | families.Congruence] = []

    def finish(self) -> Program:
        grown = self.size > self._program.size
        added = self.bounds[:, self._program.declared : self.size] if grown else self._program._added
        return replace(
            self._program, _added=added, definitions=tuple(self.definitions), constraints=tuple(self.constraints)
        )

    @property
    def bounds(self) -> Ints:
        """The bounds of every variable, and spare columns, so that the padding id -1 finds one too."""
        if self._bounds is None:
            self._bounds = np.concatenate([self._program.bounds, np.zeros((2, 1), np.int64)], axis=1)
        return self._bounds

    def form(self, ids: Ints) -> Affine:
        return Affine.of_variables(ids, int(abs(self.bounds[:, ids]).max(initial=1)))

    def constants(self, values: Ints) -> Ints:
        """A variable for each value, which can take only that."""
        listed = values.tolist()
        if new := [value for value in dict.fromkeys(listed) if value not in self._constants]:
            self._constants.update(zip(new, self.add(np.array([new, new], dtype=values.dtype)).tolist(), strict=True))
        return np.array([self._constants[value] for value in listed], dtype=np.int64)

    def variables(self, form: Affine) -> Ints:
        """A variable for each row, defined as its value unless it is just a variable already."""
        if form.variables.shape[1] == 1 and not (
            np.count_nonzero(form.coefficients - 1) or np.count_nonzero(form.constants)
        ):
            return form.variables[:, 0]
        form = form.tidy(self.bounds)
        terms = (form.variables >= 0).sum(axis=1)
        plain = (terms == 1) & (form.coefficients.sum(axis=1) == 1) & (form.constants == 0)
        ids: Ints = form.variables.max(axis=1, initial=-1)
        if len(rows := (terms == 0).nonzero()[0]):
            ids[rows] = self.constants(form.constants[rows])
        if len(rows := (~plain & (terms > 0)).nonzero()[0]):
            sums = form[rows]
            ids[rows] = self.add(sums.extremes(self.bounds))
            self.definitions.append(families.Sum(sums.variables, ids[rows], sums.coefficients, sums.constants))
        return ids

    def reify(self, form: Affine, relation: families.Relation) -> Affine:
        """1 where `form relation 0` holds, else 0."""
        form = form.tidy(self.bounds)
        if form.is_constant:
            return Affine.of_constants(OPERATORS[relation](form.constants, 0).astype(np.int64), 1)
        results = self.add(np.arange(2)[:, None].repeat(len(form), axis=1))
        self.definitions.append(families.Reified(form.variables, results, form.coefficients, relation, -form.constants))
        return Affine.of_variables(results, 1)

    def operate(self, operator: families.Operator, first: Affine, second: Affine) -> Affine:
        if operator == "*" and (first.is_constant or second.is_constant):
            factor, other = (first, second) if first.is_constant else (second, first)
            return other.times(factor.constants, factor.reach)
        pairs = np.array([self.variables(first), self.variables(second)]).T
        corners = list(map(tuple, self.bounds[:, pairs].transpose(1, 2, 0).reshape(-1, 4).tolist()))
        ranges = {corner: result_range(operator, [corner[:2], corner[2:]]) for corner in set(corners)}
        reach = max((max(-low, high) for low, high in ranges.values()), default=1)
        ends = np.array([ranges[corner] for corner in corners], dtype=np.int64 if reach < SAFE else object)
        results = self.add(ends.reshape(-1, 2).T)
        self.definitions.append(families.Operation(pairs, results, operator))
        return Affine.of_variables(results, reach)

    def within(self, form: Affine, low: int, high: int) -> Affine:
        """The same values, with bounds that show what is known of them. A divisor or an index needs that."""
        form = self.form(self.variables(form))
        least, most = form.extremes(self.bounds)
        if len(form) and least.min() < low:
            form = self.operate("max", form, filled(low, len(form)))
        if len(form) and most.max() > high:
            form = self.operate("min", form, filled(high, len(form)))
        return form

    def element(self, options: Ints, index: Affine) -> Affine:
        """For each row of `index`, the value of the variable that it numbers in `options`."""
        chosen = self.variables(self.within(index, 0, len(options) - 1))
        low, high = self.bounds[:, options]
        results = self.add(np.array([[low.min()], [high.max()]], dtype=low.dtype).repeat(len(index), axis=1))
        rows = np.column_stack([chosen, np.broadcast_to(options, (len(index), len(options)))])
        self.definitions.append(families.Element(rows, results))
        return self.form(results)

    def require(self, form: Affine, relation: families.Relation, members: Ints) -> None:
        """`form relation 0` must hold."""
        form = form.tidy(self.bounds)
        self.constraints.append(families.Linear(form.variables, members, form.coefficients, relation, -form.constants))

    def add(self, bounds: Ints) -> Ints:
        """New variables, with these least (row 0) and greatest (row 1) values."""
        start, self.size = self.size, self.size + bounds.shape[1]
        if bounds.dtype == object and abs(bounds).max(initial=0) >= SAFE:
            self._bounds = self.bounds.astype(object)
        if self.size >= self.bounds.shape[1]:
            self._bounds = np.concatenate([self.bounds, np.zeros((2, self.size + 1), np.int64)], axis=1)
        self.bounds[:, start : self.size] = bounds
        return np.arange(start, self.size)


def filled(value: int, count: int) -> Affine:
    return Affine.of_constants(np.zeros(count, np.int64), 0) + value
