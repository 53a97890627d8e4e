"""Reason about the shape and the size of a small island together, as a player does.

Where a few cells must be in one piece and some rule also counts them, neither rule alone sees that three connected
cells of a column of five cover its middle. So the count becomes one variable, which all such rules share, and a table
lists every shape with its size.
"""

from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.lowering import families as f
from puzzlekit.model.lowering.program import Program

from .whole_rules import KEPT_CASES

MOST_CELLS = 30

Adding = TypeVar("Adding", bound=f.Linear | f.Sum | f.Reified)


def with_islands(program: Program) -> Program:
    """The program with a new variable for the size of each island that some rule counts."""
    for family in [each for each in program.constraints if isinstance(each, f.Connected)]:
        count = family.variables.shape[1] - len(family.edges)
        for row, member in zip(family.variables, family.members, strict=True) if 1 < count <= MOST_CELLS else ():
            cells, links = row[:count], row[count:]
            if len(set(cells)) == count and cells.max() < program.declared and program.bounds[0, links].all():
                program = _with_island(program, cells, family.edges, member)
    return program


def _with_island(program: Program, cells: Ints, edges: Ints, member: int) -> Program:
    """A rule that counts the cells keeps its plain form too, since that gives the simpler reasons."""
    size, definitions, added = program.size, list[f.Definition](), list[f.Constraint]()
    for each in program.definitions:
        definitions.append(_counting_by(size, cells, each) if isinstance(each, f.Sum | f.Reified) else each)
    for rule in program.constraints:
        if isinstance(rule, f.Linear) and (twin := _counting_by(size, cells, rule)) is not rule:
            added.append(twin.select((twin.variables == size).any(axis=1)))
    if not added and tuple(definitions) == program.definitions:
        return program
    if (shapes := _shapes(len(cells), tuple(map(tuple, edges.tolist())))) is not None:
        added.append(f.Table(np.append(cells, size)[None], np.array([member]), shapes))
    adding = f.Sum(cells[None], np.array([size]), np.ones((1, len(cells)), np.int64), np.zeros(1, np.int64))
    return replace(
        program,
        _added=np.concatenate([program._added, [[0], [len(cells)]]], axis=1),
        definitions=(adding, *definitions),
        constraints=(*program.constraints, *added),
    )


def _counting_by(size: int, cells: Ints, family: Adding) -> Adding:
    """The family with the one variable `size` in place of the cells, in each row that weighs them all alike."""
    variables, coefficients = family.variables.copy(), family.coefficients.copy()
    among = np.isin(variables, cells)
    for row in np.flatnonzero(among.sum(axis=1) == len(cells)):
        if len(weights := set(coefficients[row, among[row]].tolist())) == 1:
            for terms, first, padding in (variables, size, -1), (coefficients, weights.pop(), 0):
                terms[row] = [first, *terms[row, ~among[row]], *[padding] * (len(cells) - 1)]
    return replace(family, variables=variables, coefficients=coefficients) if size in variables else family


@lru_cache(maxsize=1000)
def _shapes(count: int, edges: tuple[tuple[int, ...], ...]) -> Ints | None:
    """A row for each connected set of the cells, the empty one too: a flag for each cell, and then their number."""
    beside = [sum({1 << (one + other - cell) for one, other in edges if cell in (one, other)}) for cell in range(count)]
    found, level = [0], {1 << cell for cell in range(count)}
    while level:
        found += sorted(level)
        if len(found) > KEPT_CASES:
            return None
        level = {shape | 1 << cell for shape in level for cell in range(count) if beside[cell] & shape} - level
    flags = np.array(found)[:, None] >> np.arange(count) & 1
    return f.frozen(np.column_stack([flags, flags.sum(axis=1)]))
