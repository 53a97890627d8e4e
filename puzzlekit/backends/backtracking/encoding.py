"""Write each family of a program as propagator records, terms and data."""

from collections import defaultdict

import numpy as np

from puzzlekit.model.blocks import Ints
from puzzlekit.model.constraints.automaton import Machine
from puzzlekit.model.lowering import families as f

from . import layout as at
from .connected import VISIT
from .domains import SUPPORT
from .piece_encoding import Walk, write_walk
from .strengthening import Cage, Chain, Differences

RELATIONS = {"<=": at.AT_MOST, "==": at.EQUAL, "!=": at.UNEQUAL}
OPERATORS = {"*": at.TIMES, "//": at.QUOTIENT, "%": at.REMAINDER, "**": at.POWER, "min": at.LEAST, "max": at.GREATEST}


def address(variable: Ints) -> Ints:
    addresses: Ints = at.REGISTERS + variable * at.VARIABLE
    return addresses


class Encoding:
    """The propagators of `families`, a row for each. Variable `size` is the one that is always 1."""

    def __init__(self, families: list[f.Family], size: int, asks_python: tuple[type[f.Family], ...]) -> None:
        self.records = np.zeros((sum(map(len, families)), at.PROPAGATOR), np.int64)
        self.records[:, at.RESULT] = at.REGISTERS + size * at.VARIABLE
        self.first = at.REGISTERS + (size + 1) * at.VARIABLE
        """The address of the first record."""
        self.end = self.first + self.records.size
        self.data: list[Ints] = []
        self.scratch = 3 * SUPPORT
        self.cases = 0
        self.questions: dict[int, tuple[f.Family, int]] = {}
        """For each propagator that Python answers for, its family and row."""
        self.wholes: dict[int, Ints] = {}
        """By its data, all the variables that a propagator reads, where those are more than its terms."""
        self._variables, self._numbers = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
        row = 0
        for family in families:
            records = self.records[row : row + len(family)]
            if isinstance(family, asks_python):
                self.questions |= {self.first + (row + k) * at.PROPAGATOR: (family, k) for k in range(len(family))}
            self._add(family, records, isinstance(family, asks_python))
            row += len(family)
        self.variables, self.numbers = np.concatenate(self._variables), np.concatenate(self._numbers)
        self.lengths = self.records[:, at.STOP].copy()

    def append(self, words: Ints) -> int:
        """Put a list in the store and return its address."""
        self.data.append(words.ravel())
        self.end += words.size
        return self.end - words.size

    def _add(self, family: f.Family, records: Ints, asks_python: bool) -> None:
        variables, numbers = family.variables, None
        field, width = records.T, variables.shape[1]
        match family:
            case _ if asks_python:
                field[at.KIND] = at.PREDICATE
            case f.Linear() | f.Reified():
                field[at.KIND], field[at.CONSTANT] = RELATIONS[family.relation], family.bounds
                variables, numbers = np.where(family.coefficients == 0, -1, variables), family.coefficients
            case f.Sum():
                field[at.KIND], field[at.CONSTANT] = at.SUM, -family.constants
                numbers = np.concatenate([family.coefficients, np.full((len(family), 1), -1)], axis=1)
                variables = np.where(numbers == 0, -1, np.concatenate([variables, family.results[:, None]], axis=1))
            case f.Operation():
                field[at.KIND], field[at.CONSTANT] = at.OPERATION, OPERATORS[family.operator]
            case f.Element():
                field[at.KIND] = at.ELEMENT
            case f.AllDifferent():
                field[at.KIND], numbers = at.DIFFERENT, family.offsets
            case f.Table():
                count = len(family.allowed)
                cases = self.append(family.allowed) + np.arange(count) * width
                field[at.KIND], field[at.CONSTANT] = at.TABLE, count
                field[at.DATA] = self.append(cases[None].repeat(len(family), axis=0)) + np.arange(len(family)) * count
                self.cases += count * len(family)
            case f.Automaton():
                machine = _moves(family.machine)
                field[at.KIND], field[at.DATA] = at.AUTOMATON, self.append(np.array(machine))
                self.scratch = max(self.scratch, SUPPORT + (width + 2) * machine[0])
            case f.Connected():
                count = width - len(family.edges)
                field[at.KIND], field[at.CONSTANT], field[at.DATA] = at.CONNECTED, count, self._graph(family, count)
                self.scratch = max(self.scratch, count * VISIT)
            case Cage():
                onlookers = np.column_stack([address(family.onlookers[:, 0]), family.onlookers[:, 1]])
                data = np.concatenate([family.combinations, [len(onlookers)], onlookers.ravel()])
                field[at.KIND], field[at.CONSTANT], field[at.DATA] = (
                    at.CAGE,
                    len(family.combinations),
                    self.append(data),
                )
            case Differences():
                field[at.KIND] = at.DIFFERENCE
            case Chain():
                field[at.KIND] = at.CHAIN
            case Walk():
                write_walk(family, field, self.append, address(family.whole))
                self.wholes[int(field[at.DATA, 0])] = family.whole
            case _:
                raise f.unknown(family, "the backtracking backend")
        if isinstance(family, f.Definition):
            field[at.RESULT], field[at.MEMBER] = address(family.results), at.DEFINITION
        elif isinstance(family, f.Constraint):
            field[at.MEMBER] = family.members
        present = variables >= 0
        field[at.STOP] = present.sum(axis=1)
        self._variables.append(variables[present])
        self._numbers.append(np.zeros(len(self._variables[-1]), np.int64) if numbers is None else numbers[present])
        self.scratch = max(self.scratch, (width + 1) * SUPPORT)

    def _graph(self, family: f.Connected, count: int) -> int:
        ends = family.edges.ravel()
        order = np.argsort(ends, kind="stable")
        pairs = self.append(np.stack([ends[order ^ 1], order // 2], axis=1))
        return self.append(pairs + 2 * np.searchsorted(ends[order], np.arange(count + 1)))


def _moves(machine: Machine) -> list[int]:
    """The data of an automaton, as `extensional` reads it."""
    words = -(-len(machine.following) // at.WORD)
    moves: dict[tuple[int, int, int, int], int] = defaultdict(int)
    for symbol, targets in zip(machine.symbols, machine.following.T.tolist(), strict=True):
        for source, target in enumerate(targets):
            if target >= 0:
                place = source % at.WORD
                moves[symbol, source // at.WORD, target // at.WORD, target % at.WORD - place] |= 1 << place
    accepting = sum(1 << state for state in np.flatnonzero(machine.accepting).tolist())
    data = [words, len(moves), *(accepting >> word * at.WORD & (1 << at.WORD) - 1 for word in range(words))]
    for (symbol, source, target, shift), states in moves.items():
        data += symbol, source, target, states, max(shift, 0), max(-shift, 0)
    return data
